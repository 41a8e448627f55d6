"""What Compare, Explore and Check say, against solving each set of rules on its own."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solvers.analysis import playtest
from solvers.analysis.sensitivity import Sensitivity
from solvers.analysis.simulate import Simulation
from solvers.analysis.trials import variable_rules
from solvers.analysis.wishes import AT_LEAST, Wish
from solvers.core.errors import Refused, RuleError, TooLarge
from solvers.core.kinds import Numeric
from solvers.games import GAMES
from tabletop_odds import RetryCost, Risk, Skirmish, seek, solve, sweep
from tabletop_odds.charts import marks
from tabletop_odds.charts import tools as charts
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.files.design import Design
from tabletop_odds.solved import SolvedDesign, row_pick
from tabletop_odds.words import tools as words
from tabletop_odds.words.figures import changes_table
from tabletop_odds.words.numbers import counted, figure_value, percent, precise_value
from tabletop_odds.words.rules import differences
from tests.random_rules import rules_of
from tests.solvers.test_analysis import plain_p_value
from tests.ui.test_pages import opened, parts_of

ANY_RULES = st.one_of([rules_of(game) for game in GAMES.values()])
few = settings(max_examples=settings.default.max_examples // 6)


def solved(rules, **picks):
    return SolvedDesign(Design(rules), picks)


def figure_under(rules, name, **changes):
    """None where the rules are invalid, have no odds, or leave it undefined."""
    with suppress(RuleError, Refused):
        return solve(rules.replace(**changes)).figures.get(name)


def a_figure(data, rules):
    return data.draw(st.sampled_from([*solve(rules).declared.values()]))


def a_range(data, rules, but=()):
    """A rule that can be varied, and a few of its values."""
    names = [each for each in variable_rules(rules) if rules.locate(each)[0] not in but]
    name = data.draw(st.sampled_from(names))
    return name, rules.usual(name)[:3]


@given(ANY_RULES, st.data())
def test_rules_that_differ_are_listed_whenever_any_do(rules, data):
    name, values = a_range(data, rules)
    changes = [{name: value} for value in values]
    for table in rules.row_tables:
        changes.append({table: data.draw(st.permutations(rules.each(table)))})
    for change in changes:
        with suppress(RuleError):
            rows = differences(rules, other := rules.replace(**change)).rows
            assert bool(rows) == (other != rules)
            assert all(before != now for _, before, now in rows)


def test_moving_a_unit_is_a_difference():
    moved = Skirmish().replace(units=["Tank", "Infantry", "Artillery"])
    assert differences(Skirmish(), moved).rows == [
        ["Unit: order", "Infantry, Artillery, Tank", "Tank, Infantry, Artillery"]
    ]


@few
@given(ANY_RULES, st.data())
def test_compare_reads_in_floats_as_in_fractions(rules, data):
    name, values = a_range(data, rules)
    try:
        other = rules.replace(**{name: values[-1]})
    except RuleError:
        other = rules
    floats, exact = (changes_table(solve(rules, e), solve(other, e)) for e in (False, True))
    assert floats == exact
    for row, figure in zip(floats.rows, solve(other).declared.values(), strict=False):
        assert row[0::2] == [figure.label, figure_value(figure, figure_under(other, figure.name))]


@few
@given(ANY_RULES, st.data())
def test_the_rule_said_to_move_a_figure_most_does(rules, data):
    figure, sizes = a_figure(data, rules), {}
    now = figure_under(rules, figure.name)
    assume(now is not None)
    for name in variable_rules(rules):
        rule, value = rules.locate(name)[0], rules.value_of(name)
        is_one_number = value is not None and f"{name}_1" not in variable_rules(rules)
        for sign in (-1, 1) if isinstance(rule, Numeric) and is_one_number else ():
            then = figure_under(rules, figure.name, **{name: value + sign * rule.step()})
            if then is not None:
                sizes[rules.label_of(name), sign] = abs(then - now)
    most = max(sizes.values(), default=0)
    try:
        chart = charts.sensitivity(solved(rules), figure, Sensitivity(rules, figure.name).run())
    except NoChart:
        assert most < 1e-5
        return
    top = {label for (label, _), size in sizes.items() if size > most * (1 - 1e-9)}
    named = set(re.findall("“(.*?)”", chart.title.partition(" moves ")[0]))
    assert named == top or (named < top and f"{len(top) - len(named)} more" in chart.title)


def test_a_step_that_is_too_large_is_named_and_a_figure_that_is_too_large_is_refused():
    rules = Risk(attackers=1, defenders=1, attack_die="2d1000-1000")
    figure = solve(rules).declared["conquest"]
    chart = charts.sensitivity(solved(rules), figure, Sensitivity(rules, "conquest").run())
    assert chart.title.endswith("a step in “Attackers” or “Spare attack dice” is too large to try")
    with pytest.raises(TooLarge, match="Conquest"):
        Sensitivity(rules.replace(attackers=5), "conquest").run()
    table, across = sweep(rules, {"attackers": [1, 5]}), [solved(rules), "attackers", [1, 5]]
    title = charts.sweep_line(table, figure, charts.Varied(*across)).title
    assert title.endswith("leaving out 1 too large to work out")


@few
@given(ANY_RULES, st.data())
def test_a_sweep_states_its_true_extent_and_counts_what_meets_a_wish(rules, data):
    figure, first = a_figure(data, rules), a_range(data, rules)
    second = a_range(data, rules, but=[rules.locate(first[0])[0]])
    axes = dict([second, first])
    spots = [dict(zip(axes, spot, strict=True)) for spot in product(*axes.values())]
    values = [figure_under(rules, figure.name, **spot) for spot in spots]
    values = sorted(value for value in values if value is not None)
    assume(values)
    table, wish = sweep(rules, axes, [figure.name]), Wish(values[len(values) // 2], AT_LEAST)
    drawn = table, figure, *(charts.Varied(solved(rules), *each) for each in (first, second))
    assert charts.sweep_map(*drawn, {}).title == words.extent(figure, values[0], values[-1])
    met = {"it": wish.allows(table[figure.name].to_numpy())}
    meeting = sum(value > wish.value or math.isclose(value, wish.value) for value in values)
    assert charts.sweep_map(*drawn, met).title.startswith(f"{meeting} of {len(spots)} ")


@few
@given(ANY_RULES, st.data(), st.sampled_from([0, 0.5, 1]))
def test_a_search_claims_no_more_than_it_tried(rules, data, wish):
    figure, (name, values) = a_figure(data, rules), a_range(data, rules)
    tried = [figure_under(rules, figure.name, **{name: value}) for value in values]
    tried = [each for each in tried if each is not None]
    assume(tried)
    found = seek(rules, figure.name, Wish(wish, AT_LEAST), name, among=values)
    said = words.sought(found, figure, name)
    enough = [each for each in tried if each >= wish or (math.isclose(each, wish) and wish != 1)]
    assert figure_value(figure, min(enough, default=max(tried)), 1) in said[-1]
    assert ("cannot be reached" in said[0]) == (not enough)
    assert "” alone:" not in said[0] or len(tried) == len(rules.locate(name)[0].allowed())
    if obstacle := found.obstacle:
        assert obstacle.figure >= wish - 1e-12


@few
@given(ANY_RULES, st.data(), st.sampled_from([2, 1000]))
def test_a_simulation_is_said_to_hold_the_figure_just_when_it_does(rules, data, games):
    result, figure = solve(rules), a_figure(data, rules)
    estimates, course = Simulation(rules, games, 1, figure.name).run()
    for row, (name, _, low, high) in zip(
        words.simulated(estimates, result).rows, estimates.itertuples(), strict=True
    ):
        exact = result.figures[name]
        if exact is not None and math.isfinite(low):
            assert row[4] == ("yes" if low - 1e-9 <= exact <= high + 1e-9 else "no")
        assert not re.search(r"nan|Inf|−[\d.]+%|(?<![\d.])(?!100%)\d{3}[\d.]*%", " ".join(row[1:]))
    with suppress(NoChart):
        title = charts.convergence(course, figure, result.figures[figure.name]).title
        assert title.startswith(f"{games:,} games give ")


@few
@given(ANY_RULES, st.data(), st.integers(0, 12))
def test_playtests_are_as_surprising_as_counting_says(rules, data, hits):
    outcome = data.draw(st.sampled_from([*words.playtest_outcomes(solve(rules)).values()]))
    chance = Fraction(solve(rules, exact=True).figures[outcome.figure] or 0)
    luck = plain_p_value(hits, 12, 1 - chance if outcome.opposite else chance)
    said = words.checked(playtest.check(outcome, hits, 12, solve(rules)))
    verdict = "Not surprising" if luck > 0.05 else "Surprising" if luck >= 0.005 else "Very"
    assert f". {verdict if luck else 'Impossible'}" in said
    assert not luck or f"this {percent(luck)} of the time" in said


@pytest.mark.parametrize("chance", [1e-4, 1e-7])
def test_the_playtests_that_meet_a_rare_outcome_once(chance):
    """A baseline that rules it out is rejected at the first sight of it."""
    fewest = math.log(0.2) / math.log1p(-chance)
    for pair in (chance, 0), (1 - chance, 1):
        assert playtest.playtests_needed(*pair) == (pytest.approx(fewest, rel=0.02), False)


def test_the_tools_follow_the_picked_action():
    app = opened(GAMES["retry-cost"], "tab=explore")
    picks = app.session_state["editors"]["retry-cost"].picks
    picks["figure"] = "cost_variance_1"
    picks[row_pick("actions")] = "Build"
    [chart] = parts_of(app.run(), "chart")
    assert "Build: variance of cost against Success chance: Build" in chart["card"]["alt"]
    assert solved(RetryCost(), row="Build").for_picked_row("wound_cost") == "wound_cost"


def test_what_is_printed_as_one_takes_the_singular():
    declared = solve(Risk()).declared
    assert precise_value(declared["attackers_left"], 0.9999999) == "1 army"
    assert figure_value(declared["variance_sum"], 1) == "1 army²"
    assert [counted(each, "army") for each in (1 - 1e-15, 0.999)] == ["1 army", "1.00 armies"]


def test_rounding_does_not_decide_which_way_a_half_is_printed():
    assert {percent(0.375 + error, 0) for error in (-1e-15, 0, 1e-15)} == {"38%"}


def test_a_chance_axis_with_room_for_labels_has_no_tick_past_certainty():
    assert max(marks.chance_axis(range=[0, 1.25])["tickvals"]) == 1
