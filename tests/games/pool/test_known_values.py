"""Values from plain exact models, and from print."""

from fractions import Fraction

import pytest

from solvers.games import solve
from solvers.pool import DicePool
from tests.agreement import close

ATTACK = {
    "dice": ["Attack", "Defence"],
    "faces": ["3x hit, 2 hit, 2x -", "2x block, 4x -"],
    "count": [4, 3],
    "score": "max(0, hit - block)",
    "need": 3,
}
FIVE = {"count": 5, "need": 5, "rerolls": 2}
TWO_ROWS = {"dice": ["A", "B"], "need": 2}
KNOWN = [
    ({}, "1/2", "21/2"),
    ({"rerolls": 1}, "2143/2592", "605/48"),
    ({"rerolls": 1, "aim": "mean"}, "77/96", "51/4"),
    ({"rerolls": 2, "reroll_most": 1, "need": 15}, "733/1944", "469/36"),
    ({"rerolls": 2, "locked": "1"}, "34679/46656", "59911/5184"),
    (
        {"count": 4, "need": 20, "rerolls": 3, "keeping": "one_more", "aim": "mean"},
        "1124635/2519424",
        "989065/52488",
    ),
    (FIVE | {"score": "alike"}, "347897/7558272", None),  # Yahtzee: OEIS A096256
    (FIVE | {"score": "run"}, "319695199/1224440064", None),
    (ATTACK, "5335/11664", "10387/4374"),
    (ATTACK | {"rerolls": 1, "role": ["own", "after"]}, "44656/59049", "610616/177147"),
    (ATTACK | {"rerolls": 1, "role": ["own", "fixed"]}, "11517781/15116544", "19381363/5668704"),
    (TWO_ROWS | {"score": "beats(A, B)", "count": [3, 2]}, "1445/3888", "2797/2592"),
    (TWO_ROWS | {"score": "unblocked(A, B)", "count": [4, 3]}, "42527/93312", "224777/139968"),
    ({"faces": "4x -, hit, hit!", "score": "hit", "need": 3}, "19/162", "12093235/10077696"),
    ({"faces": "d6!", "count": 2, "score": "highest", "need": 8}, "335/1296", None),
    (
        {"faces": "4x ace, 48x -", "count": 5, "role": "deck", "score": "ace", "need": 1},
        "18472/54145",
        "5/13",
    ),
    # A 5 is as good as a reroll for the mean, and it has already won.
    ({"faces": "d9", "count": 1, "rerolls": 1, "aim": "mean", "need": 5}, "65/81", "55/9"),
    ({"faces": "dF", "count": 4, "rerolls": 1, "aim": "mean", "need": 0}, "5984/6561", "4/3"),
    # A face with no number is in no run; a printed 0 is.
    ({"faces": "1, 2, -", "role": "deck", "score": "run", "need": 3}, "0", "2"),
    ({"faces": "1, 2, 0", "role": "deck", "score": "run", "need": 3}, "1", "3"),
    ({"faces": "1, 2, 0 + hit", "role": "deck", "score": "run", "need": 3}, "1", "3"),
    ({"faces": "1, hit, -", "count": 2, "score": "run", "need": 1}, "5/9", "5/9"),
]


@pytest.mark.parametrize(("rules", "success", "mean"), KNOWN)
def test_known_values_in_floats_and_fractions(rules, success, mean):
    floats, exact = (solve(DicePool(**rules), exact).figures for exact in (False, True))
    for name, value in ("success", success), ("mean", mean):
        if value is not None:
            assert exact[name] == Fraction(value)
            assert floats[name] == close(Fraction(value))


@pytest.mark.parametrize("exact", [False, True])
def test_the_mean_of_the_higher_of_two_exploding_dice(exact):
    rules = DicePool(faces="d6!", count=2, score="highest")
    assert float(solve(rules, exact).figures["mean"]) == pytest.approx(5.799999861, abs=1e-9)


@pytest.mark.parametrize("exact", [False, True])
def test_three_dice_have_the_textbook_spread_and_the_lower_median(exact):
    result = solve(DicePool(), exact)
    assert (result.figures["variance"], result.figures["median"]) == (close(35 / 4), 10)
    table = result.tables["scores"]
    assert list(table.columns) == ["score", "chance", "at_least"]
    assert table.iloc[0].tolist() == [3, close(1 / 216), 1]
    assert table.iloc[-2].tolist() == [17, close(3 / 216), close(4 / 216)]
