"""How faces and formulas are read, and how what is wrong with them is said."""

import re
import subprocess
import sys

import pytest

from scripts.pool_readers import POOL_READERS
from solvers.core.errors import RuleError
from solvers.games import solve
from solvers.pool import DicePool
from tests.agreement import close


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("3X Hit,2hit+SURGE!, 2× blank", "3x hit, 2 hit + surge!, 2x -"),
        ("⚔️⚔️; 🛡; —", "2 ⚔️, 🛡, -"),
        ("Меч, 2 ЩИТ, 剣", "меч, 2 щит, 剣"),
        ("-1,0,+1", "-1, 0, 1"),
        ("4D6DL1", "4d6kh3"),
        ('"Hit", "miss"', "hit, miss"),
        ('"W6"', '"w6"'),
        ("K1, K2, K3", "k1, k2, k3"),
        ([1, 1, 2], "d{1,1,2}"),
    ],
)
def test_faces_are_stored_in_a_tidy_form(typed, tidy):
    assert DicePool(faces=typed).faces == tidy


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ("hit x3, -", "write 3x hit for that many such faces, or 3 hit for one face"),
        ("hit, miss miss", "face 2, 'miss miss', cannot be read"),
        ("100, 500, 1,000", "write 1000 for thousands, or 1, 000 for separate faces"),
        ("W6, W8", 'write W6+W8 to add dice, or "w6", "w8" for symbols'),
        ("2 coins", "write 2d{0,1} to count heads"),
        ("4dFxyz", "cannot read it from 'yz' on"),
        ("hit,,-", "face 2 is empty"),
        ("hit, d8", "give each kind of die its own row"),
        ("1000x a, b", "the limit is 1,000 faces"),
        ("a, " * 3000 + "a", "the limit is 6,000 characters"),
        ("a!, b!, c!, d!, e!, f!", "let fewer faces explode"),
    ],
    ids=lambda text: text[:20],
)
def test_wrong_faces_are_refused_with_the_way_out(faces, said):
    with pytest.raises(RuleError, match=re.escape(said)):
        DicePool(faces=faces)


@pytest.mark.parametrize(
    ("score", "said"),
    [
        ("1 + hti", "'hti' at character 5, which is not a name in this pool. Did you mean hit?"),
        ("crit", "It has the symbols hit, block; the rows Dice; and total, highest"),
        ("sum", "Did you mean total?"),
        ("count(5+)", "at character 9; did you mean count(>=5)?"),
        ("max(0,hit-block", "did you mean max(0, hit - block)?"),
        ("Dise.hit", "not a row of this pool. Did you mean Dice?"),
        ("hit / bonus", "divide by a whole number above 0; got 0, by the bonus"),
        ("hit / block", "not by dice"),
        ("mod(hit, bonus)", "divide by a whole number other than 0; got 0, by the bonus"),
        ("hit % 2", "did you mean mod(hit, 2)?"),
        ("abs(1, 2)", "which is written abs(x)"),
        ("highest(hit)", "takes a number or threshold or bonus in its brackets, not dice"),
        ("count(hit)", "to count a symbol, write hit alone"),
        ("hit\nblock", "each line but the last must name a part"),
        ("hit = 2\nhit", "'hit' at character 1, which already means something"),
        ("a = 2\nb = a + c\nb", "'c' at character 9 of line 2, which is not a name"),
        (
            ";".join(f"a{n + 1}=a{n}*a{n}" for n in range(40)).join(["a0=hit;", ";a40"]),
            "written out",
        ),
        ("3d6", "a formula rolls no dice"),
        ("__import__('os')", "not a name in this pool"),
        ("(" * 31 + "1" + ")" * 31, "the limit is 30 brackets"),
        ("-" * 900 + "1", "the limit is 30 brackets or operations"),
        ("1+" * 501 + "1", "score must be a formula"),
        ("total * 999999999 * 999999999", "multiply less"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_score_is_refused_with_the_way_out(score, said):
    with pytest.raises(RuleError, match=re.escape(said)):
        DicePool(faces="hit, block, 2", score=score)


@pytest.mark.parametrize(
    ("score", "value"),
    [
        ("-7 / 2", -4),
        ("1 + 2 * 3", 7),
        ("3 > 2 > 1", 1),
        ("not 1 = 2", 1),
        ("0 and 0 or 5", 1),
        ("if(-1, 4, 5)", 4),
        ("HIGHEST(9) - Total", 0),
        ("abs(-3) + mod(-7, 3) + 10 * mod(7, -3)", -15),
        ("pick(0, 1, 2) + 10 * pick(2, 1, 2, 3) + 100 * pick(9, 1, 2, 3)", 321),
        ("a = 2 = 2\nB = a + 2\nb * b", 9),
        ("a = 3; -a", -3),
        ("a = 3\n  - 1\na = 2", 1),
        ("1 +\n2\n* max(3,\n4)", 9),
    ],
)
def test_signs_bind_as_in_python(score, value):
    assert solve(DicePool(score=score), exact=True).tables["scores"]["score"].tolist() == [value]


def test_a_symbol_is_the_same_in_any_letter_case_or_style():
    rules = DicePool(dice=["A", "B"], faces=["⚔️, Öl", "⚔, öL"], count=1, score="⚔ + 2 * ÖL")
    assert solve(rules).figures["mean"] == close(3)


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"role": "deck", "faces": "d6!"}, "faces must list cards"),
        ({"role": "deck", "faces": "501x a"}, "at most 500 cards"),
        ({"role": "deck", "faces": "a, b"}, "count must be at most the 2 cards"),
        ({"faces": "skull, 1", "locked": "skul"}, "Did you mean skull?"),
    ],
)
def test_rules_that_do_not_go_together_are_refused(rules, said):
    with pytest.raises(RuleError, match=re.escape(said)):
        DicePool(**rules)


@pytest.mark.parametrize(
    ("rule", "typed"),
    [
        ("score", "total+bonus"),
        ("score", "max(0, hit + 1) + (2 and hit)+highest(2)"),
        ("faces", "3x hit, 2 hit + surge, 1 + hit, hit+2"),
        ("score", "a=hit+1\na+abs(a)"),
        ("faces", "d6+1"),
    ],
)
def test_a_plus_that_an_address_bar_lost_is_put_back(rule, typed):
    declared = DicePool.declared[rule]
    assert declared.read(declared.from_link(typed.replace("+", " "))) == declared.read(typed)


@pytest.mark.parametrize("name", POOL_READERS)
def test_the_fuzzers_inputs_pass_whole_and_cut_short(name):
    read, inputs = POOL_READERS[name]
    for content in inputs:
        read(content)
        read(content[: len(content) // 2])


def test_the_default_pool_is_solved_without_loading_the_parser():
    code = (
        "import sys; from solvers.pool import *; PoolSolution(DicePool()).success();"
        "sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
