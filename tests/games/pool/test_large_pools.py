"""Pools that are too large for the plain model: against icepool, and at the limits."""

from fractions import Fraction
from random import Random

import icepool
import numpy as np
import pytest

from solvers.core.errors import TooLarge
from solvers.core.grouping import added_up
from solvers.dice.die import die_of
from solvers.games import solve
from solvers.pool import DicePool, PoolSolution
from tests.agreement import close

IN_ICEPOOL = {
    "total": lambda a, b: a.sum() + b.sum(),
    "count(>=3)": lambda a, b: (a + b).keep_outcomes(lambda number: number >= 3).size(),
    "highest(3)": lambda a, b: (a + b).highest(3).sum(),
    "lowest(4)": lambda a, b: (a + b).lowest(4).sum(),
    "A.highest(2) - B.lowest": lambda a, b: a.highest(2).sum() - b.lowest(1).sum(),
    "alike": lambda a, b: (a + b).largest_count(),
    "different": lambda a, b: (a + b).unique().size(),
    "run": lambda a, b: (a + b).largest_straight(),
    "beats(A, B, 4)": lambda a, b: a.highest(4).sort_pair(">", b.highest(4)).size(),
    "ties(A, B, 4)": lambda a, b: a.highest(4).sort_pair("==", b.highest(4)).size(),
    "unblocked(A, B)": lambda a, b: a.max_pair_drop("<=", b).size(),
}


def in_icepool(row):
    if row.role == "deck":
        return icepool.Deck(range(1, 7), times=3).deal(row.dice)
    die = die_of(row.faces)
    return icepool.Die(dict(zip(die.faces, die.weights, strict=True))).pool(row.dice)


@pytest.mark.parametrize("second", ["after", "deck"])
@pytest.mark.parametrize("score", IN_ICEPOOL)
def test_random_throws_match_icepool(score, second):
    random = Random(score + second)
    faces = random.choices(["d4", "d6", "d8", "d{1,1,2,5,6}", "2d3", "d6ro1"], k=2)
    rules = DicePool(
        dice=["A", "B"],
        faces=[faces[0], "d{1..6:3}" if second == "deck" else faces[1]],
        count=[random.randint(5, 7), random.randint(4, 6)],
        role=["own", second],
        score=score,
    )
    theirs = IN_ICEPOOL[score](*map(in_icepool, rules.rows))
    expected = {n: Fraction(ways, theirs.denominator()) for n, ways in theirs.items() if ways}
    exact, floats = (solve(rules, exact).view(PoolSolution.odds) for exact in (True, False))
    assert dict(zip(exact.scores, exact.exactly, strict=True)) == expected
    assert list(floats.exactly) == list(map(close, expected.values()))


def test_a_chance_too_small_for_a_float_is_not_called_impossible():
    rules = DicePool(faces="999x -, hit", count=[100, 100], dice=["A", "B"], score="hit", need=200)
    assert 0 < solve(rules).figures["success"] < 1e-300
    assert len(solve(rules).tables["scores"]) == 201


RARE_TOPS = "2d{0:990,1:9,3}kl1"  # a 3 is one in a million


@pytest.mark.parametrize(
    "score", ["total", "highest(60)", "alike + total", "min(count(1), count(3))"]
)
def test_every_score_is_listed_however_rare(score):
    rules = DicePool(faces=RARE_TOPS, count=60, score=score, need=1)
    exact, floats = (solve(rules, exact).view(PoolSolution.odds) for exact in (True, False))
    assert list(floats.scores) == list(exact.scores)
    assert min(exact.exactly) < Fraction(1, 10**330) or score.startswith("min")
    assert min(floats.exactly) > 0
    assert list(floats.exactly) == [pytest.approx(float(n), 1e-11, 1e-300) for n in exact.exactly]


def test_rerolls_go_for_a_success_that_is_too_rare_for_a_float():
    # Only a 6 can do, with a 3 on all the later dice. For the mean, a 4 or a 5 would be kept.
    rules = DicePool(
        dice=["Own", "Later"],
        faces=["d6", RARE_TOPS],
        count=[1, 60],
        role=["own", "after"],
        need=186,
        rerolls=1,
    )
    figures = solve(rules).figures
    own_mean = 6 / 6 + 3.5 * 5 / 6
    assert figures["mean"] == close(own_mean + 60 * (99 + 3) / 10**6)
    assert 0 < figures["success"] < 1e-300
    assert {type(value) for value in figures.values()} == {float, type(None)}


def test_a_long_sum_of_floats_keeps_its_digits():
    weights = np.full(2_000_000, 0.1)
    assert list(added_up(weights, np.arange(len(weights)) % 2, 2)) == [100_000, 100_000]


def test_a_hundred_dice_with_rerolls_are_a_binomial():
    rules = DicePool(faces="d10", count=100, score="count(>=7)", need=100, rerolls=3)
    each = 1 - 0.6**4
    figures = solve(rules).figures
    assert figures["success"] == pytest.approx(each**100, rel=1e-11)
    assert figures["variance"] == close(100 * each * (1 - each))


EIGHT = {"dice": [*"ABCDEFGH"], "faces": [f"d{n}" for n in range(993, 1001)], "count": 100}


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        ({"dice": ["Few", "Many"], "faces": ["d6", "d20"], "count": [1, 12], "rerolls": 2}, "Many"),
        (EIGHT | {"rerolls": 10, "keeping": "one_more"}, "A"),
        (EIGHT | {"score": "highest(50) + run"}, "A"),
    ],
)
def test_what_is_too_large_is_refused_with_what_to_lower(rules, row):
    result = solve(DicePool(**rules))
    for ask in (
        lambda: result.figures["success"],
        lambda: result.tables["keeps"],
        lambda: result.view(PoolSolution.grid, 0),
        lambda: result.view(PoolSolution.additions),
    ):
        with pytest.raises(TooLarge, match=f"Lower the count of “{row}”"):
            ask()
