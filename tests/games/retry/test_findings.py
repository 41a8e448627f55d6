"""Every title, verdict, offer and table, against the plain model's fractions."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, count, product

from hypothesis import given
from hypothesis import strategies as st

from solvers.retry.balance import LEVERS
from solvers.retry.solver import RetrySolution
from tabletop_odds import RetryCost
from tabletop_odds.games.retry import aid, words
from tabletop_odds.games.retry.cost_table import cost_table
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough, span
from tests.findings import highest, solved, some, titles_of
from tests.games.retry import plain
from tests.games.retry.examples import RANDOM_RULES


def mean_cost(action):
    return plain.moments(action)[0] if action.success else float("inf")


def actions_of(rules):
    return {name: rules.action(index) for index, name in enumerate(rules.actions)}


def finishes(rules, action, style):
    return plain.planner(action, rules.budget, style)[0](rules.turns, rules.tasks, 0)


def assert_cheaper(said, actions):
    rolled = [name for name, each in actions.items() if mean_cost(each) < each.sure_cost]
    level = [name for name, each in actions.items() if mean_cost(each) == each.sure_cost]
    if rolled:
        whose = "" if len(rolled) == len(actions) else f" for {listed(rolled)}"
        assert said.startswith(f"On average, rolling beats paying{whose}")
    else:
        assert (f"the same for {listed(level)}" if level else "paying beats rolling") in said
        paid = [name for name in actions if name not in level]
        assert (f"paying is cheaper for {listed(paid)}" in said) == bool(level and paid)
    return rolled


@some
@given(RANDOM_RULES, st.sampled_from(["Dig", "Swim"]))
def test_every_title_is_true(rules, row):
    design, actions = solved(rules, row=row), actions_of(rules)
    name, titles = rules.actions[design.picked_row], titles_of(design)
    action, able = actions[name], {name: each for name, each in actions.items() if each.success}

    rolled = assert_cheaper(titles.pop("cost-table"), actions)
    assert f" for {len(rolled)} of {len(actions)} action" in titles.pop("choice-map")

    cheaper, rolls = titles.pop("cost-distribution"), titles.pop("rolls-needed")
    if name in able:
        chance = sum(plain.costs_below(action, action.sure_cost).values())
        assert cheaper == f"{name}: rolling comes out cheaper {percent(chance)} of the time"
        enough = next(n for n in count(1) if (1 - action.success) ** n <= Fraction(1, 10))
        assert rolls == f"{name}: 90% of tries take at most {counted(enough, 'roll')}"
    else:
        assert cheaper is rolls is None

    evens = {}
    for each_name, each in actions.items():
        one_roll = mean_cost(replace(each, success=1))
        if one_roll <= each.sure_cost:
            one_failure = mean_cost(replace(each, success=Fraction(1, 2))) - one_roll
            evens[each_name] = one_failure / (one_failure + each.sure_cost - one_roll)
            assert mean_cost(replace(each, success=evens[each_name])) == each.sure_cost
    never, title = [each for each in actions if each not in evens], titles.pop("break-even")
    if evens:
        but = f", but never for {never[0]}" if never else ""
        assert title.endswith(
            f" {span(rough(min(evens.values())), rough(max(evens.values())))}{but}"
        )
    else:
        assert title == "Rolling costs more even if it always succeeds"

    sources = titles.pop("cost-sources")
    for each_name, each in able.items():
        if sources.startswith(("The ", f"{each_name}: ")):
            share = {"any": 1, "success": each.success, "failure": 1 - each.success}
            parts = {
                "attempts": each.pawns,
                "wounds": each.wound * each.wound_cost * share[each.wound_on],
                "adventures": each.adventure * each.adventure_cost * share[each.adventure_on],
            }
            assert sources.removesuffix(", equally").endswith(f" is {listed(highest(parts))}")
    assert bool(sources) == bool(able)

    best, paying = (rough(finishes(rules, action, style)) for style in ("best", "sure"))
    assert titles.pop("finish").endswith(f"finishes {best} of plans, only paying {paying}")
    finish, after = plain.planner(action, rules.budget, "best")
    rolling = sum(
        after(turns, tasks, min(tasks, rules.budget // action.sure_cost), 0)
        < finish(turns, tasks, 0)
        for turns, tasks in product(range(1, rules.turns + 1), range(1, rules.tasks + 1))
    )
    assert f"right in {rolling} of {rules.turns * rules.tasks} " in titles.pop("best-play")
    elsewhere = {"scenario-gain", "scenario-map", "bottleneck"}  # test_scenario_findings.py
    assert set(titles) == elsewhere, "a chart's title is not checked"

    said, chance = words.when_to_roll(design), finish(rules.turns, rules.tasks, 0)
    assert said.startswith("No play finishes") == (chance == 0)
    assert ("never need to roll" in said) == (paying == "100%")
    if "first turn" in said:
        first = [re.search(rf"{verb} for (\d+)", said) for verb in ("pay", "roll")]
        assert after(rules.turns, rules.tasks, *(int(n[1]) if n else 0 for n in first)) == chance
        assert f" {percent(chance)} " in said


@some
@given(RANDOM_RULES)
def test_the_verdict_its_offers_and_the_tables_are_true(rules):
    rules = rules.replace(needed=0)
    design, actions = solved(rules), actions_of(rules)
    verdict = words.verdict(design)
    rolled = assert_cheaper(verdict, actions)

    def stuck(rules):
        unfinished = (name for name in actions if not finishes(rules, actions[name], "sure"))
        return [name for name in unfinished if name not in rolled]

    assert ("cannot finish" in verdict) == bool(stuck(rules))
    assert len(stuck(rules)) in (0, len(actions)) or verdict.endswith(f" for {stuck(rules)[0]}.")
    for offer in words.offers(design):
        fewer, offered = (rules.replace(**{offer.rule: offer.value - n}) for n in (1, 0))
        assert stuck(fewer) and not stuck(offered)
        assert f"Allow {offer.value} " in offer.label

    [card], advice = aid.tables(design), words.balance_table(design).rows
    for row, action in enumerate(actions.values()):
        for pawns, cell in enumerate(card.rows[row][1:], 1):
            tried = replace(action, pawns=pawns)
            cost = f"Roll {amount(mean_cost(tried))}" if action.success else "Rolling fails"
            rule = " (the rule)" if pawns == action.pawns else ""
            assert cell == f"{cost} · pay {tried.sure_cost}{rule}"
            assert ((row, pawns) in card.marked) == (mean_cost(tried) < tried.sure_cost)
        assert (advice[row][3] == "About even already.") == is_even(action)
        if not is_even(action):
            assert_smallest_change(design.result.view(RetrySolution.changes, row, 6), action)

    if (action := rules.action(0)).success > 0.6:  # the plain model is slow
        costs = dict(sorted(plain.costs_below(action, 70).items()))
        sums = dict(zip(costs, accumulate(costs.values()), strict=True))
        points = [min(c for c in sums if sums[c] >= Fraction(n, 100)) for n in (90, 99)]
        assert words.luck_table(design).rows[0][1:3] == [*map(amount, points)]


def is_even(action):
    return 20 * abs(mean_cost(action) - action.sure_cost) <= action.sure_cost


def assert_smallest_change(changes, action):
    steps = [
        abs(value - getattr(action, name)) / RetryCost.declared[name].step()
        for name in LEVERS
        for value in RetryCost.declared[name].allowed()
        if name in ("sure_extra", "morale_value") or 0 < value < 1
        if is_even(replace(action, **{name: value}))
    ]
    assert [each.steps for each in changes[:1] if each.even] == [*map(float, sorted(steps)[:1])]
    for each in changes:
        changed = replace(action, **{each.rule: each.value})
        assert (each.expected_cost, each.even) == (float(mean_cost(changed)), is_even(changed))


def test_the_cost_table_frames_each_actions_present_pawns_and_its_title_is_about_those():
    chart = cost_table(solved(RetryCost(pawns=[1, 2, 4, 1], sure_extra=2)))
    frames = chart.traces[-1]
    corners = zip(frames["x"][::6], frames["y"][::6], strict=True)
    assert [(round(x), round(y)) for x, y in corners] == [(1, 0), (2, 1), (4, 2), (1, 3)]
    assert chart.title.endswith("at the present pawns a roll")
