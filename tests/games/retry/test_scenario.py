import io
from itertools import product

import pytest
from hypothesis import given, settings

from solvers.core.errors import RuleError, TooLarge
from solvers.retry import GAME
from solvers.retry.simulator import SCENARIO_FIGURES
from solvers.retry.solver import RetrySolution
from tabletop_odds import RetryCost, solve
from tabletop_odds.files.playtests import read_playtests
from tests.agreement import assert_figures, assert_known, close
from tests.games.retry.examples import retries, scenarios
from tests.games.retry.plain import scenario_planner

some = settings(max_examples=settings.default.max_examples // 2)


def test_known_scenarios():
    five = "90925/124416"
    assert_known(RetryCost(needed=[5, 0, 0, 0]), finish_scenario=five, finish_best_1=five)
    mixed = RetryCost(needed=[2, 1, 0, 2])
    assert_known(mixed, finish_scenario="8675/11664")
    assert_known(mixed.replace(wound_on="failure"), finish_scenario="28825/34992")


@pytest.mark.parametrize(
    ("adventure_on", "costs"),
    [("any", "19/10 28/15 29/12 29/12"), ("success", "9/5 53/30 13/6 13/6")],
)
def test_known_costs_when_only_a_failure_wounds(adventure_on, costs):
    known = {f"expected_cost_{n}": cost for n, cost in enumerate(costs.split(), 1)}
    assert_known(RetryCost(wound_on="failure", adventure_on=adventure_on), **known)


def test_a_scenario_with_no_tasks_has_no_chance():
    assert_figures(RetryCost(), dict.fromkeys(SCENARIO_FIGURES.values()))


@some
@given(scenarios())
def test_each_style_matches_the_recursive_model(rules):
    start = rules.turns, rules.each("needed"), 0
    styles = SCENARIO_FIGURES.items()
    assert_figures(rules, {name: scenario_planner(rules, how)[0](*start) for how, name in styles})


@some
@given(scenarios())
def test_the_advice_is_as_good_as_any_and_of_equals_rolls_least_and_pays_most(rules):
    play, (_, choices) = solve(rules).view(RetrySolution.scenario_play), scenario_planner(rules)
    lefts = product(*(range(tasks + 1) for tasks in rules.each("needed")))
    for left, turns, owed in product(lefts, range(1, rules.turns + 1), range(rules.budget + 2)):
        chances, advice = choices(turns, left, owed), play.advice(turns, left, owed)
        ranks = {each: (p, -sum(each[1]), sum(each[0])) for each, p in chances.items()}
        best = max(ranks.values())
        assert ranks[advice.pay, advice.roll] == best
        assert (advice.chance, advice.chance in (0, 1)) == (close(best[0]), best[0] in (0, 1))


@some
@given(retries())
def test_a_scenario_of_one_action_is_its_plan(rules):
    rules = rules.replace(needed=0, needed_1=rules.tasks)
    plan = solve(rules, exact=True).figures
    assert_figures(rules, {name: plan[f"finish_{how}_1"] for how, name in SCENARIO_FIGURES.items()})


def test_the_widest_ranges_match_the_recursive_model():
    rules = RetryCost(
        actions=["Dig", "Swim"],
        pawns=[7, 4],
        sure_extra=[10, 9],
        wound_on=["failure", "success"],
        needed=[3, 2],
        wound_cost=20,
        adventure_cost="19.25",
        budget=30,
        tasks=3,
        turns=2,
    )
    finish, _ = scenario_planner(rules)
    expected = {"finish_scenario": finish(2, (3, 2), 0), "finish_best_1": finish(2, (3, 0), 0)}
    assert all(0 < chance < 1 for chance in expected.values())
    assert_figures(rules, expected)


def test_a_scenario_that_can_fail_is_not_reported_as_sure():
    rules = RetryCost(needed=[1, 1, 0, 0], turns=20, budget=12, success="0.999")
    figures = solve(rules).figures
    assert figures["finish_scenario_roll"] < figures["finish_scenario"] == 1


def test_too_many_tasks_are_refused():
    with pytest.raises(RuleError, match="needed must add up to at most 20; got 24"):
        RetryCost(needed=6)


def test_a_scenario_that_is_too_large_says_what_to_lower_and_leaves_the_rest():
    rules = RetryCost(actions=[*"ABCDEFGHIJ"], needed=2, budget=30, pawn_word="hour")
    with pytest.raises(TooLarge, match=r"Lower the scenario's tasks.* hours a turn"):
        solve(rules).figures["finish_scenario"]
    assert solve(rules).figures["finish_best_1"] == 1


def test_a_playtest_log_may_have_games_of_the_scenario():
    log = GAME.log(RetryCost(needed=1))
    file = io.StringIO("action,result\nscenario,won\nScenario,lost\nScenario,won\n")
    [counts] = read_playtests(file, log).counts(log)
    assert [(each.figure, each.opposite, games) for each, games in counts.items()] == [
        ("finish_scenario", False, 2),
        ("finish_scenario", True, 1),
    ]
