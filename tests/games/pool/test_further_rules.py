"""The word for the score, named results, what is given, and the goal."""

from fractions import Fraction
from itertools import islice
from math import ceil, log, log1p

import pytest

from solvers.core.errors import Refused, RuleError, TooLarge
from solvers.core.nouns import forms_of
from solvers.pool import PoolSolution
from solvers.pool.fitting import refitted
from tabletop_odds import DicePool, solve
from tabletop_odds.words.figures import reading
from tests.agreement import assert_figures, assert_known, close
from tests.games.pool.plain import Model, goal_figures, reached_by

MOVE = "Miss, Partial from 7, Hit from 10"
HITS = DicePool(faces="2x -, 3x hit, 2 hit", count=1, score="hit", goal=6)


def test_known_values():
    assert_known(DicePool(count=2, bands=MOVE), band_1="5/12", band_2="5/12", band_3="1/6")
    assert_known(DicePool(count=1, goal=10), expected_throws="33495175/10077696")
    assert_known(HITS, expected_throws="15237/2048")
    given = DicePool(count=2, need=10, given="highest = 6")
    assert_known(given, success="5/11", given_chance="11/36")


@pytest.mark.parametrize("rules", [HITS, DicePool(count=1, goal=10), DicePool(faces="dF", goal=4)])
def test_the_table_of_throws_is_the_plain_one(rules):
    exact, floats = (solve(rules, exact).tables["throws"] for exact in (True, False))
    done = [*islice(reached_by(Model(rules).unaided_scores(), rules.goal), len(exact))]
    assert list(exact["throws"]) == [*range(1, len(done) + 1)]
    assert list(exact["done_by"]) == list(exact["chance"].cumsum()) == done
    assert done[-2] < 1 - Fraction(1, 10**12) <= done[-1]
    for column in "chance", "done_by":
        assert list(floats[column]) == [*map(close, exact[column])]
        assert [each in (0, 1) for each in floats[column]] == [n in (0, 1) for n in exact[column]]
    outline = solve(rules).view(PoolSolution.throws_outline)
    assert list(outline.done_by) == [close(done[int(n) - 1]) for n in outline.throws]


def test_each_throw_to_the_goal_has_its_rerolls():
    rules = DicePool(count=1, rerolls=1, aim="mean", goal=9)
    scores = {n: Fraction(1 if n < 4 else 3, 12) for n in range(1, 7)}
    assert_figures(rules, goal_figures(scores, 9))


def test_an_even_chance_is_reached_exactly():
    """Of 1,999 coins, either the heads or the tails are 1,000 or more."""
    assert_figures(
        DicePool(faces="0, 1", count=1, goal=1000), {"expected_throws": 2000, "median_throws": 1999}
    )


def test_fractions_see_a_chance_that_is_only_nearly_even():
    rules = DicePool(
        dice=["Coin", "Rare"],
        faces=["0, 1", "999x 0, 1"],
        count=[1, 5],
        score="Coin.total - Rare.lowest",
        goal=1,
    )
    assert solve(rules, exact=True).figures["median_throws"] == 2


def test_a_goal_that_takes_billions_of_throws():
    rules, p = DicePool(count=15, score="total = 90", goal=1), 6.0**-15
    figures = solve(rules).figures
    assert figures["expected_throws"] == close(6**15)
    assert figures["throws_90"] == pytest.approx(ceil(log(0.1) / log1p(-p)), rel=1e-10)
    assert len(solve(rules).tables["throws"]) == 5000
    with pytest.raises(TooLarge, match="Lower the goal"):
        solve(rules, exact=True).figures["throws_90"]


@pytest.mark.parametrize("rules", [DicePool(), DicePool(score="3 - total", goal=5)])
def test_a_goal_that_is_missing_or_out_of_reach_has_no_throws(rules):
    result = solve(rules)
    assert (result.figures["expected_throws"], len(result.tables["throws"])) == (None, 0)


def test_what_never_holds_gives_no_odds():
    result = solve(DicePool(given="total > 18"))
    assert result.figures["given_chance"] == 0
    with pytest.raises(Refused, match="never holds"):
        result.figures["success"]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"given": "highest = 6", "rerolls": 1}, "given must be empty while there are rerolls"),
        ({"given": "hihgest = 6"}, "given .* Did you mean highest"),
        ({"given": "total / bonus"}, "given must divide by .* by the bonus"),
        ({"bands": "Miss, Hit"}, "from which score 'Hit' starts"),
        ({"bands": "Hit from 3, Crit from 3"}, "two start from 3"),
        ({"bands": "Hit from 3, hit from 4"}, "same name"),
        ({"bands": "Graze 7-8, Hit 10+"}, "'Graze' must end at 9"),
        ({"bands": "Miss, Hit 10-12"}, "the highest has no end"),
        ({"bands": "from 3"}, "needs a name"),
        ({"bands": ", ".join(f"B{n} from {n}" for n in range(9))}, "there are 9"),
        ({"unit": "a/b/c"}, "unit must be a word"),
        ({"unit": ""}, "unit must be a word"),
        ({"goal": 0}, "goal must be a whole number from 1 to 1000"),
    ],
)
def test_what_is_wrong_is_named(rules, said):
    with pytest.raises(RuleError, match=said):
        DicePool(**rules)


@pytest.mark.parametrize(
    "typed",
    [
        "Hit: 10+;  Partial FROM 7 , Miss,",
        "6- Miss, 7–9: Partial, 10+ Hit",
        "Miss is 6 or less, Partial from 7 to 9, Hit on 10 or more",
    ],
)
def test_named_results_may_be_typed_in_any_order_and_as_rule_books_have_them(typed):
    assert DicePool(bands=typed).bands == MOVE


def test_what_is_given_follows_its_row_and_goes_with_its_symbol():
    rules = DicePool(dice=["A", "B"], faces=["d6", "hit, -"], given="A.total > 3 and hit")
    assert refitted(rules, dice=["Red", "B"]).given == "Red.total > 3 and hit"
    assert refitted(rules, faces=["d6", "d6"]).given == ""


@pytest.mark.parametrize(
    "forms",
    ["point points", "damage damage", "success successes", "army armies", "die dice", "VP VP"],
)
def test_either_form_of_a_word_gives_the_other(forms):
    assert {forms_of(form) for form in forms.split()} == {tuple(forms.split())}


def test_figures_are_in_the_designers_unit():
    result = solve(DicePool(faces="0, 1", count=2, unit="foot/feet"))
    assert [reading(name, result).unit for name in ("mean", "spread")] == ["foot", "feet"]
