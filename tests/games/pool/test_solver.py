"""The solver against the plain model."""

from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.core.arithmetic import FLOATS, FRACTIONS
from solvers.games import solve
from solvers.pool import PRESETS, DicePool
from solvers.throws.distribution import Distribution
from solvers.throws.face_by_face import FaceByFace
from solvers.throws.summary import crossed, scores_of
from solvers.throws.throwing import Listing
from solvers.throws.topmost import Topmost
from tests.agreement import assert_figures, close
from tests.games.pool.examples import RANDOM_RULES, pools, whole_pools
from tests.games.pool.plain import Model, chance_of, goal_figures


@given(RANDOM_RULES)
def test_random_pools_match_the_plain_model(rules):
    assert_figures(rules, Model(rules).figures())


@given(whole_pools(most=3, most_rerolls=0))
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
            **goal_figures(dict(expected), rules.goal),
        },
    )
    lows = [band.low for band in rules.named_results]
    for place, (low, next_low) in enumerate(pairwise([*lows, 10**15] if lows else []), 1):
        assert_figures(rules, {f"band_{place}": chance_of(dict(expected), low, next_low - 1)})


def assert_summary(pool, summary, expected, arithmetic):
    odds = Distribution.of(scores_of(pool, summary), summary.weights, arithmetic).odds()
    found = dict(zip(odds.scores.tolist(), odds.exactly, strict=True))
    assert found == (expected if arithmetic.exact else {n: close(p) for n, p in expected.items()})


@pytest.mark.parametrize("taken", [3, 1, 2])
@given(rules=pools(most=3, most_rerolls=0))
def test_going_face_by_face_gives_the_plain_distribution(rules, taken):
    """Small pools are otherwise listed. Taking only some kinds leaves their dice open."""
    expected = Model(rules).unaided_scores()
    pool = rules.pool()
    kinds = tuple(n for n, kind in enumerate(pool.kinds) if kind.dice and kind.marks)
    for arithmetic in (FRACTIONS, FLOATS) if kinds else ():
        parts = (
            FaceByFace(pool, kinds[:taken], arithmetic),
            Listing(pool, kinds[taken:], arithmetic),
        )
        assert_summary(pool, crossed(pool, [part.run() for part in parts]), expected, arithmetic)


@given(pools(most=3, most_rerolls=0), st.sampled_from(["highest", "lowest"]), st.integers(1, 5))
def test_the_table_of_the_highest_gives_the_plain_distribution(rules, end, kept):
    rules = rules.replace(score=f"{end}({kept})", role="own", count_1=2)
    expected, pool = Model(rules).unaided_scores(), rules.pool()
    for arithmetic in FRACTIONS, FLOATS:
        assert_summary(
            pool, Topmost(pool, pool.playing("own"), arithmetic).run(), expected, arithmetic
        )


@given(RANDOM_RULES)
def test_floats_and_fractions_make_the_same_choices(rules):
    floats, exact = (solve(rules, exact).tables["scores"] for exact in (False, True))
    assert list(floats["score"]) == list(exact["score"])
    assert list(floats["chance"]) == list(map(close, exact["chance"]))


@pytest.mark.parametrize("aim", ["mean", "need"])
@pytest.mark.parametrize("faces", ["d3", "d5", "d7", "d9", "dF", "d{0,0,3}", "d{-3,0,1,2}"])
def test_rounding_never_chooses_between_equal_keeps(faces, aim):
    """On these dice the mean is one of the faces, so keeping it ties with throwing it."""
    for count, rerolls in product([1, 2, 4], [1, 2]):
        rules = DicePool(faces=faces, count=count, rerolls=rerolls, aim=aim)
        middle = int(solve(rules.replace(rerolls=0)).figures["median"])
        for need in middle, middle + 1:
            floats, exact = (solve(rules.replace(need=need), exact) for exact in (False, True))
            assert floats.figures["success"] == close(exact.figures["success"])
            assert list(floats.tables["keeps"]["keep"]) == list(exact.tables["keeps"]["keep"])


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_matches_the_plain_model(name):
    assert_figures(PRESETS[name], Model(PRESETS[name]).figures())
