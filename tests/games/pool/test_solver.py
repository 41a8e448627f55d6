"""The solver against the plain model."""

import pytest
from hypothesis import given

from solvers.core.arithmetic import FLOATS, FRACTIONS
from solvers.dice.totals import totals_of
from solvers.games import solve
from solvers.pool.distribution import Distribution
from solvers.pool.model import Pool
from solvers.pool.summary import crossed, scores_of
from solvers.pool.sweep import Sweep
from solvers.pool.throwing import Listing
from tests.agreement import assert_figures, close
from tests.games.pool.examples import RANDOM_RULES, pools
from tests.games.pool.plain import Model


@given(RANDOM_RULES)
def test_random_pools_match_the_plain_model(rules):
    assert_figures(rules, Model(rules).figures())


@given(pools(most=3, most_rerolls=0))
def test_one_throw_has_the_plain_distribution(rules):
    expected = sorted(Model(rules).unaided_scores().items())
    result = solve(rules, exact=True)
    table = result.tables["scores"]
    assert list(zip(table["score"], table["chance"], strict=True)) == expected
    assert list(table["at_least"]) == [sum(table["chance"][n:]) for n in range(len(table))]
    mean = sum(score * chance for score, chance in expected)
    below = table["chance"].cumsum()
    assert_figures(
        rules,
        {
            "variance": sum((score - mean) ** 2 * chance for score, chance in expected),
            "median": table["score"][below * 2 >= 1].iloc[0],
        },
    )


@pytest.mark.parametrize("swept", [3, 1, 2])
@given(rules=pools(most=3, most_rerolls=0))
def test_sweeping_gives_the_plain_distribution(rules, swept):
    """Small pools are otherwise listed. Sweeping only some kinds leaves their dice open."""
    expected = dict(sorted(Model(rules).unaided_scores().items()))
    pool = Pool.of(rules, totals_of)
    kinds = tuple(n for n, kind in enumerate(pool.kinds) if kind.dice and kind.marks)
    for arithmetic in (FRACTIONS, FLOATS) if kinds else ():
        parts = Sweep(pool, kinds[:swept], arithmetic), Listing(pool, kinds[swept:], arithmetic)
        summary = crossed(pool, [part.run() for part in parts])
        odds = Distribution.of(scores_of(pool, summary), summary.weights, arithmetic).odds()
        assert list(odds.scores) == list(expected)
        assert list(map(float, odds.exactly)) == list(map(close, expected.values()))


@given(RANDOM_RULES)
def test_floats_and_fractions_make_the_same_choices(rules):
    floats, exact = (solve(rules, exact).tables["scores"] for exact in (False, True))
    assert list(floats["score"]) == list(exact["score"])
    assert list(floats["chance"]) == list(map(close, exact["chance"]))
