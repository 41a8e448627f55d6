"""Dice in words, in links and in lists; and chances written as a roll to make."""

from fractions import Fraction

import pytest

from solvers.core.errors import RuleError
from solvers.dice.chances import read_chance
from solvers.dice.describe import describe
from solvers.dice.die import die_of
from solvers.dice.lists import mend_chance, mend_pluses, split_dice
from solvers.dice.mean import quick_mean
from tabletop_odds import DiceRace, RetryCost, Skirmish

EXPLODING = (
    "An exploding die that shows its highest face is thrown again and added to, "
    "at most 9 more times."
)
WORDS = {
    "d6": "",
    "1D20": "",
    "d%": "",
    "4d6dl1": "Roll four six-sided dice and add the highest three. From 3 to 18.",
    "2d20dh": "Roll two twenty-sided dice and keep the lowest. From 1 to 20.",
    "d8-d4": "Roll an eight-sided die and take away a four-sided die. From −3 to 7.",
    "4-d20": "Roll a twenty-sided die and take that from 4. From −16 to 3.",
    "5d10>7": "Roll five ten-sided dice and count how many show more than 7. From 0 to 5.",
    "(d20+5)>=15": "Roll a twenty-sided die, add 5 and score 1 if that is 15 or more. From 0 to 1.",
    "d6/2": "Roll a six-sided die and divide by 2 (rounding down). From 0 to 3.",
    "d6rr1": "Roll a six-sided die (always rerolled on 1). From 2 to 6.",
    "0,0,1": "Roll a die with the faces 0, 0, 1. From 0 to 1.",
    "d{0:30,1:2}": "Roll a die with 32 faces (30 of 0, 2 of 1). From 0 to 1.",
    "d1+1": "Roll a one-sided die and add 1. Always 2.",
    "d6ro<3+d6": (
        "Roll a six-sided die (rerolled once on less than 3) and add a six-sided die. From 2 to 12."
    ),
    "{d8!,d6!}k": (
        "Roll an exploding eight-sided die and an exploding six-sided die, and keep the highest. "
        f"{EXPLODING} From 1 to 80."
    ),
    "{(2d6),10}k": (
        "Roll two six-sided dice (as one total) and a fixed 10, and keep the highest. "
        "From 10 to 12."
    ),
    "d20-2*(d4+1)": (
        "Roll a twenty-sided die and take away 2 times (a four-sided die plus 1). From −9 to 16."
    ),
    "d66": "Roll a d66. A d66 is two six-sided dice, read as tens and units. From 11 to 66.",
    "d{1..66}": "Roll a 66-sided die. From 1 to 66.",
    "2d10>=6!": (
        "Roll two exploding ten-sided dice and count every throw that shows 6 or more. An "
        "exploding die that shows its highest face is thrown again, at most 9 more times. "
        "From 0 to 20."
    ),
}


@pytest.mark.parametrize("typed", WORDS)
def test_dice_in_words(typed):
    assert describe(typed) == WORDS[typed]


@pytest.mark.parametrize(
    "typed",
    [
        *("2d6+1", "d%+dF+d{0, 1}+2W6", "d6!+d8!+1", "(d6+1)*2+(d4,d6)k1+{d4,d6}kh+d4", "4d6-L+2"),
        *("4d6dl+1", "4d6k+1", "2d20kh+5", "2d20kh+1d4", "5d10>=7+1", "k6+k8", "T6+T8", "8d6+d4"),
        *("d6 x 10+1", "4d6 dl1+1", "4d6 k3", "4d6kh 3", "d {1, 2}", "1, 2, 3", "d20 -5"),
        *("4d6 drop lowest", "best 3 of 4d6", "3 dice", "5d10>=7!+1"),
    ],
)
def test_pluses_come_back(typed):
    assert mend_pluses(typed.replace("+", " ")) == typed


@pytest.mark.parametrize("typed", ["5+", "7+ on d10", "9+ on 2d6+1", "1 ", "0 ", "0.5 ", "5 / 6"])
def test_a_chance_gets_its_plus_back(typed):
    assert mend_chance(typed.replace("+", " ")) == typed


def test_a_list_of_dice_splits_outside_brackets():
    dice = ["d6", "d{0,1}", "(2d6,d8)k2", "{d{0..3,9},d4}kh1", "2d6"]
    assert split_dice(",".join(dice)) == dice


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("5+", "2/6"),
        (" 2 ＋ ", "5/6"),
        ("1+", "1"),
        ("7+ on d10", "4/10"),
        ("7+ ON a D10", "4/10"),
        ("11+ on d10", "0"),
        ("8+ on 2d6", "15/36"),
        ("11+ on 2d20kh1", "3/4"),
        ("30+ on d66", "4/6"),
        ("7+ (d10)", "4/10"),
        ("d10 7+", "4/10"),
        ("5 or more", "2/6"),
        ("≥5", "2/6"),
        (">5", "1/6"),
        ("2 or less", "2/6"),
        ("2 Or Less on d10", "2/10"),
        ("3-", "3/6"),
        ("<3", "2/6"),
        ("d100<=45", "45/100"),
        ("5–6", "2/6"),
        ("exactly 7 on 2d6", "6/36"),
        ("1 in 6", "1/6"),
        ("83 percent", "83/100"),
        ("1,000", "1"),
    ],
)
def test_a_chance_as_a_roll_to_make(typed, meant):
    assert RetryCost(success=typed).success == Fraction(meant)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("101+", "a d6 cannot show 101; name the dice"),
        ("50+ on 100d20", "100,000 steps"),
        ("150+ on 45d6", "30 digits"),
    ],
)
def test_a_bad_roll_to_make_gets_a_hint(typed, hint):
    with pytest.raises(ValueError, match=f"success must be a chance.*{hint}"):
        RetryCost(success=typed)


def test_a_roll_is_made_on_the_dice_of_its_column_unless_it_names_its_own():
    assert [read_chance(each, "d10") for each in ("5+", "8 or less", "5+ on d6", "0.5")] == [
        Fraction(each) for each in ("6/10", "8/10", "2/6", "1/2")
    ]


@pytest.mark.parametrize(
    ("game", "rule", "typed", "readings"),
    [
        (RetryCost, "success", "4", ["4+", "4 or less", "4%"]),
        (RetryCost, "success", "50", ["50%"]),
        (RetryCost, "success", "7 on d10", ["7+ on d10", "7 or less on d10", "exactly 7 on d10"]),
        (RetryCost, "success", "15+", ["15+ on d20", "15+ on d100"]),
        (RetryCost, "success", "7+ on 10", ["7+ on d10"]),
        (Skirmish, "cost_1", "1,000", ["1000", "1"]),
        (Skirmish, "cost_1", "1.000", ["1000", "1"]),
        (Skirmish, "cost_1", "2,500", ["2.5"]),
        (DiceRace, "target", "1,000", ["1000", "1"]),
    ],
)
def test_a_number_that_could_be_meant_in_two_ways_is_offered_each(game, rule, typed, readings):
    with pytest.raises(RuleError) as refusal:
        game().replace(**{rule: typed})
    assert [each.meant for each in refusal.value.readings] == readings
    for each in readings:
        game().replace(**{rule: each})


def test_three_decimal_places_are_plain_where_thousands_are_out_of_range():
    assert Skirmish(cost="2.500").cost == Fraction(5, 2)


def test_digit_dice_and_further_successes_have_their_known_odds():
    assert die_of("d66") == die_of("d6*10+d6")
    assert die_of("d666") == die_of("d6*100+d6*10+d6")
    assert quick_mean("10d10>=6!") == 5 * sum(Fraction(1, 10**throw) for throw in range(10))


def test_a_cost_is_never_a_roll_to_make():
    with pytest.raises(ValueError, match="wound_cost must be a number"):
        RetryCost(wound_cost="5+")
