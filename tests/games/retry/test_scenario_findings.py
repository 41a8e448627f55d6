"""All that is said of a scenario, against the plain model's fractions."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.retry import PRESETS
from tabletop_odds import RetryCost
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.cli import main
from tabletop_odds.games.retry import aid, scenario_charts, scenario_words, words
from tabletop_odds.presentation import summary
from tabletop_odds.words.numbers import amount, listed, percent, rough
from tests.findings import highest, solved, some, titles_of
from tests.games.retry.examples import scenarios
from tests.games.retry.plain import less, scenario_planner

SCENARIOS = st.just(PRESETS["Heist"].replace(needed_3=1, turns=3)) | scenarios()


def chance_of(rules, style="best"):
    return scenario_planner(rules, style)[0](rules.turns, rules.each("needed"), 0)


def counts_in(text, rules):
    found = {name: int(count) for count, name in re.findall(r"(\d+)\s×\s(\w+)", text)}
    return tuple(found.get(name, 0) for name in rules.actions)


@some
@given(SCENARIOS)
def test_the_verdict_the_gain_and_the_first_turn_are_true(rules):
    design = solved(rules)
    best, paying, rolling = (chance_of(rules, style) for style in ("best", "sure", "roll"))
    verdict, title = words.verdict(design), scenario_charts.gain(design).title
    said, how = scenario_words.finding(design)
    assert {"No play finishes" in each for each in (verdict, title, said)} == {best == 0}
    assert ("Paying alone finishes" in verdict) == ("finishes every time" in title) == (paying == 1)
    assert ("never finishes" in title) == (paying == 0 < best)
    assert ("as good as" in title) == (paying == 0 < best == rolling)
    if not paying and best - rolling > 0.001:
        assert f"gains {amount(100 * (best - rolling), 1)} pp" in title
    if best:
        ending = "every time." if best == 1 else f"{percent(best)} of the time."
        assert said.endswith(ending)
        assert paying or verdict.endswith(ending)
        first = tuple(counts_in(part, rules) for part in how.partition("roll for")[::2])
        assert scenario_planner(rules)[1](rules.turns, rules.each("needed"), 0)[first] == best
    assert words.offers(design) == []


@some
@given(SCENARIOS)
def test_the_bottleneck_is_the_action_that_is_best_lightened(rules):
    needed, (finish, _) = rules.each("needed"), scenario_planner(rules)
    lighter = {
        name: finish(rules.turns, less(needed, [each == name for each in rules.actions]), 0)
        for name, tasks in zip(rules.actions, needed, strict=True)
        if tasks
    }
    now, title, worst = chance_of(rules), titles_of(solved(rules))["bottleneck"], highest(lighter)
    assert (title is None) == (now == 1)
    if title and any(lighter.values()):
        is_level = len(worst) == len(lighter) > 1
        assert title.startswith("No one action" if is_level else f"{listed(worst)} ")
        assert title.endswith(f"from {rough(now)} to {rough(max(lighter.values()))}")
    elif title:
        assert title.endswith("too little time")


@some
@given(SCENARIOS)
def test_each_cell_of_the_map_is_that_scenario(rules):
    chart = scenario_charts.by_turns_and_budget(solved(rules))
    cells, chances = chart.traces[0], {}
    for column, budget in enumerate(map(int, cells["x"])):
        finish, _ = scenario_planner(rules.replace(budget=budget))
        for row, turns in enumerate(map(int, cells["y"])):
            if turns <= rules.turns + 1 and abs(budget - rules.budget) <= 1:  # the model is slow
                chances[turns, budget] = finish(turns, rules.each("needed"), 0)
                assert cells["z"][row][column] == pytest.approx(chances[turns, budget], abs=1e-12)
    now = chances[rules.turns, rules.budget]
    step = -1 if now == 1 else 1
    beside = (rules.turns + step, rules.budget), (rules.turns, rules.budget + step)
    expected = [now, *(chances[at] for at in beside if at in chances)]
    assert re.findall(r"\S+%", chart.title) == [*map(rough, expected)]
    assert ("more" in chart.title) == (now < 1)


@some
@given(SCENARIOS, st.lists(st.integers(0, 2), min_size=4, max_size=4), st.integers(0, 6))
def test_what_to_do_this_turn_is_best_for_any_tasks_and_debt(rules, left, owed):
    left, owed = tuple(map(min, left, rules.each("needed"))), min(owed, rules.turns * rules.budget)
    picks = {scenario_words.left_pick(index): tasks for index, tasks in enumerate(left)}
    design, (finish, choices) = solved(rules, debt=owed, **picks), scenario_planner(rules)
    if not any(left):
        with pytest.raises(NoChart, match="finished"):
            scenario_words.this_turn(design)
        return
    table = scenario_words.this_turn(design)
    assert (counts_in(table.caption, rules), len(table.rows)) == (left, rules.turns)
    for turns, pay, roll, said in table.rows:
        best, move = finish(int(turns), left, owed), (counts_in(pay, rules), counts_in(roll, rules))
        assert said == (percent(best) if best else "Too late")
        assert choices(int(turns), left, owed)[move] == best


def test_a_scenario_that_is_too_large_leaves_the_rest_of_the_summary():
    shown = summary(solved(RetryCost(actions=[*"ABCDEFGHIJ"], needed=2, budget=30)))
    assert shown.verdict == "On average, paying beats rolling for every action."
    assert "Lower the scenario's tasks" in shown.readings[0].why_missing
    assert shown.readings[1].value == "2.40"


def test_the_aid_has_the_scenarios_advice_where_there_is_any():
    heist = solved(PRESETS["Heist"], debt=1)
    assert aid.tables(heist)[1:] == [scenario_words.this_turn(heist)]
    assert len(aid.tables(solved(RetryCost()))) == 1


def test_the_command_leaves_out_only_a_scenario_that_is_too_large(capsys):
    main(["solve", "retry-cost", "--needed", "5", "--budget", "30", "--turns", "20", "--json"])
    printed = capsys.readouterr()
    assert json.loads(printed.out)["figures"]["expected_cost_1"] == 2.4
    assert re.search("left out finish_scenario.* Lower the scenario's tasks", printed.err)
