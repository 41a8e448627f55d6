"""Dice as people write them: each is read rightly, or refused with something to write instead."""

import re
import subprocess
import sys

import pytest

from scripts.harness import ROOT
from solvers.dice.notation import parse
from tabletop_odds import DicePool, DiceRace

# What links and files of the first release can hold, with the form that it wrote for each.
RELEASED = {
    "+d6": "d6",
    "-1d20+4": "-d20+4",
    "1-d6+2": "-d6+3",
    "d6+0": "d6",
    "02d06": "2d6",
    "2 d 6 k h 1": "2d6kh1",
    "d6+2 d4": "d6+2d4",
    "4d6kl4": "4d6",
    "d20kh": "d20",
    "2W%KL": "2d100kl1",
    "d6+d6": "d6+d6",
    "d4-2d20kh1+dF": "d4-2d20kh1+dF",
    "d{1}": "d1",
    "d{1,0,-1}": "dF",
    "d{3,1,2}": "d3",
    "d{+2, 1.0, 2.00, − 3}": "d{-3,1,2,2}",
    "d{1e1,1.5E1,2e2%,.5e1}": "d{2,5,10,15}",
    "d{" + ",".join(map(str, range(30))) + "}": "d{" + ",".join(map(str, range(30))) + "}",
    "２ｄ６＋１": "2d6+1",
    "d6+99999999999-99999999998": "d6+1",
    "d6" + "+1" * 499: "d6+499",
    "20d1000kh1": "20d1000kh1",
    "100d20": "100d20",
}
READ = {
    "4d6k3": "4d6kh3",
    "4d6K3": "4d6kh3",
    "4d6dl1": "4d6kh3",
    "4d6dl": "4d6kh3",
    "4d6d1": "4d6kh3",
    "4d6 d1": "4d6kh3",
    "4d6d": "4d6kh3",
    "4d6-L": "4d6kh3",
    "4d6 − L + 1": "4d6kh3+1",
    "4d6-H": "4d6kl3",
    "2d20dh": "2d20kl1",
    "2d20k": "2d20kh1",
    "2d20kh+5": "2d20kh1+5",
    "{d6,d8}kh1": "{d6,d8}kh1",
    "{1d8!, 1d6!}kh": "{d8!,d6!}kh1",
    "(2d6,d8)k2": "{2d6,d8}kh2",
    "{d4,d6,d8}dl1": "{d4,d6,d8}kh2",
    "{1d20+7,10}kh1": "{d20+7,10}kh1",
    "{(2d6),(d8)}kl1": "{(2d6),d8}kl1",
    "{d6,d8}": "d6+d8",
    "{4d6}k3": "4d6kh3",
    "d6!": "d6!",
    "3d6!!": "3d6!",
    "5d10!k3": "5d10!kh3",
    "2d6ro1": "2d6ro1",
    "2d6ro=1": "2d6ro1",
    "2d6ro<3": "2d6ro<3",
    "2d6ro≤2+4": "2d6ro<=2+4",
    "d6rr1": "d6rr1",
    "4dFro-1": "4dFro-1",
    "4d6rr1k3": "4d6rr1kh3",
    "5d10>=7": "5d10>=7",
    "5d10 ≥ 7": "5d10>=7",
    "5d10>7": "5d10>7",
    "5d10>10": "5d10>10",
    "6d6==6": "6d6=6",
    "d%<=45": "d100<=45",
    "8d10!!>=8": "8d10!!>=8",
    "8d10!>=12": "8d10!>=12",
    "8d10>=8!": "8d10>=8!",
    "(d6!)>=4": "d6!!>=4",
    "{d8!,d6!}kh1>=4": "{d8!,d6!}kh1>=4",
    "2W66": "2d66",
    "d{1..66}": "d{1..66}",
    "100,200,300": "d{100,200,300}",
    "{3d6!}=7": "{3d6!}=7",
    "{d6,2d8}>=4": "{d6,2d8}>=4",
    "5d10>=7+1": "(5d10>=7)+1",
    "3d6>4+2d8>4": "(3d6>4)+(2d8>4)",
    "(d20+5)>=15": "(d20+5)>=15",
    "{1d20+5}>15": "(d20+5)>15",
    "2*d6": "d6*2",
    "d6x10": "d6*10",
    "3D6 X 10": "3d6*10",
    "2×d6": "d6*2",
    "2*d6*3": "d6*6",
    "d6/2": "d6/2",
    "d6÷2": "d6/2",
    "(d6+1)/2": "(d6+1)/2",
    "(2d6+6)*5": "(2d6+6)*5",
    "d8-(d4+1)": "d8-(d4+1)",
    "((d6))+(1+2)*2": "d6+6",
    "10-d6/2": "-(d6/2)+10",
    "d20+-5": "d20-5",
    "d20-(-5)": "d20+5",
    "d{1..4}": "d4",
    "2d{-2..2}": "2d{-2,-1,0,1,2}",
    "d{0:4,1:2}": "d{0,0,0,0,1,1}",
    "d{1..2:2,5}": "d{1,1,2,2,5}",
    "d{0..999}": "d{0..999}",
    "d{0:900,5:99,7}": "d{0:900,5:99,7}",
    "1,2,2,3": "d{1,2,2,3}",
    "-1, 0, 1": "dF",
    "0..3": "d{0,1,2,3}",
    "d00": "d100",
    "2D+1": "2d6+1",
    "3W": "3d6",
    "2T6": "2d6",
    "2k6": "2d6",
    "k20+k4": "d20+d4",
    "4k6k3": "4d6kh3",
    "2д6": "2d6",
    "2К6": "2d6",
}
RESPELLED = {
    # AnyDice
    "output 2d6": "2d6",
    'output [highest 3 of 4d6] named "stats"': "4d6kh3",
    "[highest 3 of 4d6]": "4d6kh3",
    "[lowest 1 of 2d20]+5": "2d20kl1+5",
    "[highest of d6 and d8]": "{d6,d8}kh1",
    "[explode d6]": "d6!",
    "3d[explode d6]": "3d6!",
    "[count {7..10} in 4d10]": "4d10>=7",
    "[count 6 in 4d6]": "4d6=6",
    "1@2d20": "2d20kh1",
    "{1..3}@4d6": "4d6kh3",
    "{1,2}@3d6": "3d6kh2",
    "d20+5>=15": "(d20+5)>=15",
    "[count {5,6} in 4d6]": "4d6>=5",
    "[count {1,2} in 4d6]": "4d6<=2",
    "[highest of 2d6 and d8]": "{(2d6),d8}kh1",
    "output d6>=5": "d6>=5",
    # Roll20 and Foundry
    "/r 2d6": "2d6",
    "/roll 1d20 + 5": "d20+5",
    "/gmroll 1d20+5 #attack": "d20+5",
    "[[1d20+5]]": "d20+5",
    "[[/r 4d6kh3]]": "4d6kh3",
    "2d6[fire]+1d4[cold]": "2d6+d4",
    "floor(d6/2)": "d6/2",
    "ceil(d6/2)": "(d6+1)/2",
    "1d6x": "d6!",
    "d6!6": "d6!",
    "5d10cs>=7": "5d10>=7",
    "max(2d6,d8)": "{(2d6),d8}kh1",
    "4d6k3ro1": "4d6ro1kh3",
    "d6!ro1": "d6ro1!",
    "[[1d6]]+[[1d8]]": "d6+d8",
    "1d6x+2": "d6!+2",
    "10d10xcs>=6": "10d10>=6!",
    "10d10x10cs>=8": "10d10>=8!",
    # Chat bots and forums
    "!roll 2d6+1": "2d6+1",
    "!r d20": "d20",
    ".r3d6": "3d6",
    "/roll dice:2d6": "2d6",
    "[roll]2d6[/roll]": "2d6",
    "`2d6`": "2d6",
    "adv": "2d20kh1",
    "dis": "2d20kl1",
    "d20+5 adv": "2d20kh1+5",
    "adv d20+2": "2d20kh1+2",
    "1d20 with disadvantage": "2d20kl1",
    "4d6b3": "4d6kh3",
    "4d6h3": "4d6kh3",
    "4d6^3": "4d6kh3",
    "4d6pl1": "4d6kh3",
    "5d6-2L": "5d6kh3",
    "3d6 ie6": "3d6!",
    "6d10 t7": "6d10>=7",
    # Words
    "4d6 drop lowest": "4d6kh3",
    "4d6, keep the best 3": "4d6kh3",
    "best 2 of 3d6": "3d6kh2",
    "roll two six-sided dice": "2d6",
    "3 dice": "3d6",
    "exploding d6": "d6!",
    "2d6 reroll 1s once": "2d6ro1",
    "d6 plus 1": "d6+1",
    "d6 and d8": "d6+d8",
    "d20+3 vs DC 15": "(d20+3)>=15",
    "4 fate dice": "4dF",
    "2d6 fire damage": "2d6",
    "4d6 keep highest 3": "4d6kh3",
    "best 3 of 4d6": "4d6kh3",
    "4d6 minus lowest": "4d6kh3",
    "4d6 - lowest": "4d6kh3",
    "4d6 minus highest": "4d6kl3",
    "4W6 (drop lowest)": "4d6kh3",
    "5d6, dropping the two lowest dice": "5d6kh3",
    "4d6+2 drop lowest": "4d6kh3+2",
    "4d6 reroll ones once, drop lowest": "4d6ro1kh3",
    "roll four dice and drop the lowest": "4d6kh3",
    "2d20 take the higher": "2d20kh1",
    "worst of 2d20 + 3": "2d20kl1+3",
    "higher of d6 or d8": "{d6,d8}kh1",
    "d6 and d8 keep highest": "{d6,d8}kh1",
    "2d6 and d8 keep best 2": "{2d6,d8}kh2",
    "advantage": "2d20kh1",
    "d20+d4 adv": "2d20kh1+d4",
    "d20 advantage vs DC 15": "(2d20kh1)>=15",
    "a pair of dice": "2d6",
    "two d twenty": "2d20",
    "2 dice with 8 sides": "2d8",
    "3d6 exploding sixes": "3d6!",
    "2d6 reroll 1s and 2s once": "2d6ro<=2",
    "5d6 hitting on 4+": "5d6>=4",
    "5d6 count sixes": "5d6=6",
    "d20+5 15 or more": "(d20+5)>=15",
    "half a d6 rounded up": "(d6+1)/2",
    "1d20+6 dex save": "d20+6",
    "1d8+3 slashing + 2d6 fire": "d8+2d6+3",
    # Faces
    "{1,2,2}": "d{1,2,2}",
    "[0, 0, 1]": "d{0,0,1}",
    "2d(0,0,1)": "2d{0,0,1}",
    "d{0;0;1}": "d{0,0,1}",
    "randint(1, 8)": "d8",
    "d6)": "d6",
    "(4d6)kh3": "4d6kh3",
    "5d10=>7": "5d10>=7",
}
OFFERED = {
    "2d6>=7": ["(2d6)>=7"],
    "d6+d8>=5": ["(d6+d8)>=5", "{d6,d8}>=5"],
    "5d10 7+": ["5d10>=7", "(5d10)>=7"],
    "output 3d6>=5": ["(3d6)>=5", "3d6>=5"],
    "/r 5d10>7": ["5d10>=7", "5d10>7"],
    "10d10!>=6": ["10d10>=6!", "10d10>=6"],
    "{10d10!}>5": ["10d10>5!", "10d10>5"],
    "10d10!>=6+1": ["10d10>=6!+1", "(10d10>=6)+1"],
    "{3d6!,2d8!}>=5": ["3d6>=5!+2d8>=5!", "{3d6,2d8}>=5"],
    "5d10!kh3>=8": ["5d10kh3>=8"],
    "5d10r1!>=7": ["5d10ro1>=7!", "5d10ro1>=7", "5d10rr1>=7!", "5d10rr1>=7"],
    "2d6r1": ["2d6ro1", "2d6rr1"],
    "2d6r<3+1": ["2d6ro<3+1", "2d6rr<3+1"],
    "4d6r": ["4d6ro1", "4d6rr1"],
    "/r 4d6r1k3": ["4d6ro1kh3", "4d6rr1kh3"],
    "2d6 reroll 1s": ["2d6ro1", "2d6rr1"],
    "2 coins": ["2d{0,1}", "2d2"],
    "d6,d8": ["d6+d8", "{d6,d8}kh1"],
    "8d6 d4": ["8d6+d4", "8d6kh4"],
    "d20+2d6 keep highest": ["{d20,2d6}kh1", "d20+2d6kh1"],
    "2d6 with advantage": ["3d6kh2", "{(2d6),(2d6)}kh1"],
    "half d6": ["d6/2", "(d6+1)/2"],
    "2(d6+1)": ["(d6+1)*2", "d6+d6+2"],
    "100, 500, 1,000": ["100, 500, 1000", "100, 500, 1, 000"],
    "d{100, 1,500}": ["d{100, 1500}", "d{100, 1, 500}"],
    # Slips
    "4d6kh3!": ["4d6!kh3"],
    "1d6e6": ["d6!"],
    "6#4d6k3": ["4d6kh3"],
    "6 4d6k3": ["4d6kh3"],
    "1-20": ["d20"],
    "1 2 2 3": ["d{1,2,2,3}"],
    "d": ["d6"],
    "2n6": ["2d6"],
    "2x6": ["2d6"],
    "2dd6": ["2d6"],
    "2d6+": ["2d6"],
    "(d6+1": ["d6+1"],
    "d{1,2,2": ["d{1,2,2}"],
    "4d6hk3": ["4d6kh3"],
    "2d6 1": ["2d6+1"],
    "d6 d8": ["d6+d8"],
    "d6*1.5": ["(d6*3)/2"],
    "1/2*d6": ["d6/2"],
    "6": ["d6"],
}
# Each has a word that could change the odds, and no reading that is sure to be among those meant.
NOT_GUESSED = [
    *("2d6 doubled", "d20 lucky", "d20 elven accuracy", "d6 or d8", "d20 vs d20", "d8+d20 adv"),
    *("2d6 reroll lowest", "3d6 explode on 5+", "5d6+1 hit on 4+", "highest of 2d6 and d12"),
    *("highest of d6+d8", "d6 keep highest", "4d6 keep 2 highest 3", "4d6 drop lowest six times"),
    *(
        "1d20[adv]",
        "/r 1d20+5 # with advantage",
        'output 2d6 named "a" output 3d6',
        "[explode 2d6]",
    ),
    *("floor(d6/2+d6/2)", "2d6+1/2 rounded up", "twenty-one sided die", "d20 vs 15 + 2", "1 000"),
    *("d6p", "4d6f3", "d20+6 dexx"),
]
ADVISED = {
    "!roll": "write one roll alone",
    "": "it is empty",
    "d6ro<1": "no face would be rerolled; < is strict",
    "d6rr<7": "for ever",
    "d6rr6!": "the face that explodes is always rerolled",
    "2d6ro1ro2": "2d6ro<3",
    "d6!p": "only the highest face explodes",
    "d6!5": "only the highest face explodes",
    "5d10!=7": "{3d6!}=7",
    "(2d6)=7": "by >= or <=",
    "[middle 1 of 3d20]": "at one end only",
    "5d6dl1dh1": "at one end only",
    "4d6dl4": "dropping 4 leaves no dice",
    "[count {2,4,6} in 4d6]": "5d10>=7",
    "10d10>6f1": "dice pool",
    "d{hit,miss}": "dice pool",
    "8d6mi2": "{d20,10}kh1",
    "{2d6+d8}kh1": "list dice with commas",
    "{3d20+5}>21": "list dice with commas",
    "2*5d10>=7": "put brackets round",
    "d6*d6": "multiply by a whole number",
    "d6/0": "divide by a whole number above 0",
    "d6/d4": "divide by a whole number above 0",
    "(d4)d6": "is a plain number",
    "d6+1.5": "numbers are whole",
    "d20+STR": "write a modifier as a number",
    "1d20+@mod": "write a modifier as a number",
}
PAST_A_LIMIT = {
    "d6" + " " * 999: "1000 characters",
    "(" * 11 + "d6" + ")" * 11: "nested 10 deep",
    "(" * 1000: "nested 10 deep",
    "d6" + "/2*3" * 10: "nested 10 deep",
    "d6" + "/2*3" * 249: "20 multiplications and divisions",
    "{d6" + ",1" * 20 + "}k1": "20 terms",
    "{60d6,60d6}k1": "100 dice",
    "d{1..1001}": "1000 sides",
    "d{1.." + "9" * 30 + "}": "1000 sides",
    "d{1:" + "9" * 900 + "}": "1000 sides",
    "d{1:0}": "1000 sides",
    "2d1000!": "±10,000",
    "d100*1000/1000": "±10,000",
    "d{0}*" + "9" * 30: "±10,000",
    "d{1,99999999999}rr>1": "±10,000",
    "100d6!": "3,000,000 steps",
    "{" + ",".join(f"2d{sides}" for sides in range(2, 22)) + "}kh20": "3,000,000 steps",
}


def refusal(typed):
    with pytest.raises(ValueError, match=r"^dice must be") as refused:
        DiceRace(dice=typed)
    return refused.value


def short(typed):
    return typed[:30]


@pytest.mark.parametrize("typed", RELEASED | READ | RESPELLED, ids=short)
def test_what_is_read(typed):
    tidy = (RELEASED | READ | RESPELLED)[typed]
    assert DiceRace(dice=typed).dice == tidy
    assert DiceRace(dice=tidy).dice == tidy


def test_the_pool_reads_all_that_the_other_games_do():
    for typed, tidy in (RELEASED | READ | RESPELLED).items():
        faces = DicePool.declared["faces"].read(typed)
        assert parse(faces) == parse(tidy), typed


@pytest.mark.parametrize("typed", OFFERED)
def test_what_is_offered_each_reading(typed):
    error = refusal(typed)
    assert [each.meant for each in error.readings] == OFFERED[typed]
    for label, meant in error.readings:
        assert label in str(error)
        assert parse(meant)


@pytest.mark.parametrize("typed", NOT_GUESSED)
def test_no_hint_is_better_than_a_wrong_one(typed):
    assert refusal(typed).readings == ()


@pytest.mark.parametrize("typed", ADVISED)
def test_what_gets_advice(typed):
    assert ADVISED[typed] in str(refusal(typed))


@pytest.mark.parametrize("typed", PAST_A_LIMIT, ids=short)
def test_what_is_too_large(typed):
    assert re.search(f"the limit is .*{PAST_A_LIMIT[typed]}", str(refusal(typed)))


def test_the_deepest_nesting_is_read():
    assert parse("(" * 10 + "d6" + ")" * 10) == parse("d6")
    assert parse("(" * 9 + "d6" + "+1)/2" * 9).highest == 1


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("2d6 + 3 ? 4", "from '? 4' on, at character 9"),
        ("5d10 ≥ 7 + 2d6 kh3", "from 'kh3' on, at character 16"),
        ("d6 * (d4 +", "it stops short after 'd6 * (d4 +'"),
    ],
)
def test_an_error_points_at_the_place_as_typed(typed, place):
    assert place in str(refusal(typed))


def test_plain_dice_do_not_load_the_parser():
    code = "import sys, tabletop_odds.cli as c; c.main(['solve', 'dice-race']); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert ("solvers.dice.notation" in printed, "lark" in printed) == (True, False)


def test_the_tables_in_the_docs_are_true():
    forms, refused = (ROOT / "docs/dice.md").read_text("utf-8").split("### What is refused")
    cells = re.findall(r"^\| (`.*?) \|", forms, re.MULTILINE)
    written = re.findall(r"`(.+?)`", "".join(cells))
    assert len([parse(each) for each in written]) > 40
    offers = re.findall(r"^\| `(.+?)` \| `(.+?)`", refused, re.MULTILINE)
    assert [offer in str(refusal(typed)) for typed, offer in offers] == [True] * 11
