from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given

from solvers.retry.solver import RetrySolution
from tabletop_odds import RetryCost, solve
from tests.agreement import as_dict, assert_figures, assert_known, close
from tests.games.retry import plain as naive
from tests.games.retry.examples import retries


@pytest.mark.parametrize(
    ("rules", "figure", "values"),
    [
        ({}, "expected_rolls", "6/5 6/5 3/2 3/2"),
        ({}, "expected_cost", "12/5 11/5 11/4 11/4"),
        ({}, "sure_cost", "2 2 2 2"),
        ({}, "cost_variance", "39/25 103/75 155/48 155/48"),
        ({}, "chance_cheaper", "5/24 5/18 2/9 2/9"),
        ({"pawns": 2}, "expected_cost", "18/5 17/5 17/4 17/4"),
    ],
)
def test_known_values_by_action(rules, figure, values):
    assert_known(
        RetryCost(**rules), **{f"{figure}_{n}": v for n, v in enumerate(values.split(), 1)}
    )


def test_known_break_even_chances_and_plans():
    assert_known(RetryCost(), break_even_success_1="1", break_even_success_3="11/12")
    assert_known(RetryCost(), finish_best_1="90925/124416", finish_roll_1="0.502114170")
    assert_known(RetryCost(), finish_sure_1="0", finish_best_3="0.521262003")
    rules = RetryCost(pawns=2, wound_cost=2, adventure_cost=0.5, morale_value=0.5)
    assert_known(rules, expected_cost_3="33/8", cost_variance_3="5.807291667")
    assert_known(rules, chance_cheaper_3="4/9", break_even_success_3="29/30")


def test_rolling_costs_more_than_paying_at_every_pawn_count():
    costs = solve(RetryCost()).tables["costs"]
    assert list(costs["pawns"]) == [1, 2, 3, 4] * 4
    assert (costs["expected_cost"] > costs["sure_cost"]).all()


@given(retries())
def test_figures_match_the_recursive_model(rules):
    for number in range(1, len(rules.actions) + 1):
        action = rules.action(number - 1)
        mean, variance = naive.moments(action) if action.success else (None, None)
        cheaper = sum(naive.costs_below(action, action.sure_cost).values())
        expected = {"expected_cost": mean, "cost_variance": variance, "chance_cheaper": cheaper}
        for style in ("best", "sure", "roll"):
            finish, _ = naive.planner(action, rules.budget, style)
            expected[f"finish_{style}"] = finish(rules.turns, rules.tasks, 0)
        assert_figures(rules, {f"{name}_{number}": value for name, value in expected.items()})
        even = solve(rules, exact=True).figures[f"break_even_success_{number}"]
        cost = naive.moments(replace(action, success=even or Fraction(1)))[0]
        assert cost == action.sure_cost if even else cost > action.sure_cost


@given(retries())
def test_the_distribution_matches_the_recursive_model(rules):
    expected = naive.costs_below(rules.action(0), 7)
    table = solve(rules).tables["distribution"].query("action == 'Dig'")
    assert table["chance"].sum() == pytest.approx(float(rules.action(0).success > 0), abs=1.1e-12)
    found = as_dict(table.query("cost < 7"))
    assert {cost: found.get(("Dig", cost), 0) for cost in expected} == {
        cost: close(chance) for cost, chance in expected.items()
    }


def test_the_exact_distribution_stops_where_under_a_trillionth_is_left():
    chances = list(
        solve(RetryCost(actions="Dig", morale_value=0.25), exact=True).tables["distribution"][
            "chance"
        ]
    )
    assert chances[0] == Fraction(5, 24)
    assert 1 - sum(chances) < 1e-12 < 1.001 * (1 - sum(chances[:-1]))


@given(retries())
def test_the_best_play_is_as_good_as_any_and_of_equals_rolls_least(rules):
    play, action = solve(rules).view(RetrySolution.best_play, 0), rules.action(0)
    _, after = naive.planner(action, rules.budget, "best")
    for turns, tasks, free in product(
        range(1, rules.turns + 1), range(1, rules.tasks + 1), range(1, rules.budget + 1)
    ):
        chances = {
            (pay, roll): after(turns, tasks, pay, roll)
            for roll in range(tasks + 1)
            for pay in range(tasks - roll, -1, -1)
            if pay * action.sure_cost + roll * action.pawns <= free
        }
        best, at = max(chances, key=chances.get), (turns - 1, tasks, free)
        assert (play.pay[at], play.roll[at], play.chance[at]) == (*best, close(chances[best]))
        assert (play.chance[at] in (0, 1)) == (chances[best] in (0, 1))
        assert play.cautious[at] == close(max(p for (_, roll), p in chances.items() if not roll))


def test_a_one_in_a_thousand_success():
    result = solve(RetryCost(success="1/1000"))
    assert result.figures["expected_cost_1"] == close(2000)
    table = result.tables["distribution"].query("action == 'Explore'")
    assert table["cost"] @ table["chance"] == pytest.approx(2000, rel=1e-9)
    assert result.view(RetrySolution.roll_bars, 0).at_90 == 2302  # ln 0.1 ÷ ln 0.999 = 2301.4
    assert result.view(RetrySolution.cost_bars, 0).chances.sum() == pytest.approx(0.999, abs=1e-5)


def test_a_plan_that_can_fail_is_not_reported_as_sure():
    figures = solve(RetryCost(tasks=1, turns=20, budget=12, success="0.99")).figures
    assert figures["finish_roll_1"] < figures["finish_best_1"] == 1


def test_one_face_fewer_on_the_wound_die_evens_gather():
    best = solve(RetryCost()).view(RetrySolution.changes, 1, 6)[0]  # (1 + 1/6 + 3/6) ÷ 5/6 = 2
    assert (best.rule, best.value, best.expected_cost, best.even) == (
        "wound",
        Fraction(1, 6),
        2,
        True,
    )
