"""One reroll by tallies, against the plain model and against listing every throw."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.analysis.simulate import simulate
from solvers.pool import DicePool, PoolSolution, plan
from solvers.pool.from_the_top import slope_of
from solvers.pool.showing import example_throw
from tabletop_odds import solve
from tests.agreement import assert_figures, close
from tests.findings import some
from tests.games.pool.examples import NUMBERED
from tests.games.pool.plain import Model

TALLIES = ["A.total", "total", "highest(2)", "A.highest", "lowest(2)", "A.count(>=2)"]
RISING = [
    "{}",
    "0 - {}",
    "max(2, {} - B.highest)",
    "{} / 2",
    "{} >= 4",
    "min({}, 5) * -2",
    "{} < 3",
]


def rising_pool(seed):
    pick = Random(seed).choice
    return DicePool(
        dice=["A", "B"],
        faces=[pick(NUMBERED), pick(NUMBERED)],
        count=[pick([2, 3, 4]), pick([0, 1])],
        role=["own", pick(["fixed", "after"])],
        score=pick(RISING).format(pick(TALLIES)),
        need=pick([-6, -3, 1, 1, 2, 4, 6]),
        rerolls=1,
        reroll_most=pick([None, None, 1, 2]),
        keeping=pick(["free", "one_more"]),
        aim=pick(["need", "mean"]),
    )


def all_of_the_play(rules, exact):
    result = solve(rules, exact)
    options = result.view(PoolSolution.advice, example_throw(rules), 1)
    return (
        result.tables["scores"].to_csv(float_format="%.10g"),
        result.tables["keeps"].drop(columns="keep").round(10).to_csv(),
        [(round(each.success, 10), round(each.mean, 10), each.thrown) for each in options],
        result.view(PoolSolution.grid, 0).success[:3].astype(float).round(10).tolist(),
    )


@some
@given(st.integers(0, 2**32).map(rising_pool), st.booleans())
def test_small_pools_come_out_as_they_do_when_listed(rules, exact):
    assert slope_of(rules.pool())
    listed = all_of_the_play(rules, exact)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plan, "FEW_THROWS", -(10**9))
        assert_figures(rules, Model(rules).figures())
        assert all_of_the_play(rules, exact) == listed


@pytest.mark.parametrize(
    "rules",
    [
        *({"score": score} for score in ("total = 9", "abs(total - 9)", "alike", "mod(total, 2)")),
        {"score": "max(total, 20 - total)"},
        {"score": "highest - lowest"},
        {"locked": "1"},
    ],
)
def test_where_a_higher_die_may_be_worse_the_throws_are_listed(rules):
    assert not slope_of(DicePool(rerolls=1, **rules).pool())


def test_five_exploding_dice_with_a_reroll():
    """For the mean, each die is on its own: it is thrown again below the mean of 4.2."""
    mean = solve(DicePool(faces="d6!", count=1), exact=True).figures["mean"]
    each = mean + sum(Fraction(mean - low, 6) for low in (1, 2, 3, 4))
    assert_figures(DicePool(faces="d6!", count=5, rerolls=1, aim="mean"), {"mean": 5 * each})


@pytest.mark.parametrize(
    "rules",
    [
        DicePool(faces="d6!", count=5, need=25, rerolls=1),
        DicePool(faces="d10!", count=4, score="highest(2)", need=20, rerolls=1),
    ],
)
def test_exploding_pools_fit_and_real_throws_agree(rules):
    success = solve(rules).figures["success"]
    assert success == close(solve(rules, exact=True).figures["success"])
    real = simulate(rules, 30_000, seed=3)
    assert real.high["success_unaided"] < real.low["success"] < success < real.high["success"]
