"""What holds for every game in the registry."""

import io
import math
import re
from contextlib import suppress
from fractions import Fraction
from functools import partial
from operator import ne
from urllib.parse import urlsplit

import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.analysis import playtest
from solvers.analysis.changes import figure_changes, rule_changes
from solvers.analysis.sensitivity import Sensitivity
from solvers.analysis.simulate import SampleGame
from solvers.analysis.trials import variable_rules
from solvers.core.errors import Refused, RuleError
from solvers.core.rules import Rules
from solvers.games import GAMES
from tabletop_odds import seek, simulate, solve, sweep
from tabletop_odds.charts.chart import NoChart, page_spec, plotly_spec
from tabletop_odds.charts.style import STYLES
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import link_to, read_query
from tabletop_odds.files.playtests import read_playtests, sample_playtests
from tabletop_odds.files.saved import read_design, write_design
from tabletop_odds.presentation import caption_of, offers_of, presentation_of, summary
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.work.results import NotQuick, QuickResult
from tests.agreement import close
from tests.random_rules import examples_of, rules_of

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
WITH_IDLE_RULES = {slug: game for slug, game in GAMES.items() if game.rules.idle != Rules.idle}
some = settings(max_examples=settings.default.max_examples // 3)
titles = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn", "Zl", "Zp"]), max_size=20)


@every_game
@some
@given(data=st.data())
def test_floats_match_fractions_and_chances_are_chances(game, data):
    rules = data.draw(rules_of(game))
    floats, exact = solve(rules), solve(rules, exact=True)
    for name, value in exact.figures.items():
        assert floats.figures[name] == close(value)
        declared = exact.declared[name]
        assert value is None or isinstance(value, Fraction) or not declared.has_fraction
        if value is not None and declared.unit == "chance":
            assert 0 <= floats.figures[name] <= 1
            assert (floats.figures[name] in (0, 1)) == (value in (0, 1)) or declared.is_difference


@every_game
@some
@given(data=st.data())
def test_the_outcomes_of_a_game_sum_to_one(game, data):
    """One that is only the opposite of a figure is found another way, by the game's examples."""
    rules = data.draw(rules_of(game))
    result = solve(rules)
    for outcomes in game.log(rules).outcomes.values():
        chances = [
            examples_of(game).chance_against(rules, each.figure)
            if each.opposite
            else result.figures[each.figure]
            for each in outcomes
        ]
        assert sum(chances) == close(1)
        assert [playtest.chance_of(each, result) for each in outcomes] == [*map(close, chances)]


@every_game
@given(data=st.data(), title=titles, notes=st.text(max_size=30))
def test_a_design_survives_a_link_and_a_file(game, data, title, notes):
    rules, baseline = data.draw(rules_of(game)), data.draw(st.none() | rules_of(game))
    link = link_to(Design(rules, title, notes, baseline), tab="compare")
    opened = read_query(game, urlsplit(link).query)
    assert (opened.design, opened.tab, opened.problems) == (
        Design(rules, title, "", baseline),
        "compare",
        (),
    )
    design = Design(rules, title, notes, baseline)
    assert read_design(io.BytesIO(write_design(design).encode())) == design


@every_game
@some
@given(data=st.data())
def test_the_simulator_agrees_with_the_solver(game, data):
    rules = data.draw(rules_of(game))
    result, table = solve(rules), simulate(rules, 4000, seed=1)
    figures = result.figures
    assert list(table.index) == list(figures)
    for name, estimate, low, high in table.itertuples():
        if figures[name] is None:
            assert math.isnan(estimate) or result.declared[name].cut_off
        elif math.isnan(estimate):  # it is conditional on something that never came up
            assert figures[result.declared[name].unless] > 0.995
        else:
            slack = (high - low) / 2 + 1e-9  # twice the 99% interval, for the many comparisons
            assert low - slack <= figures[name] <= high + slack, name


@every_game
@pytest.mark.slow
def test_about_99_in_100_intervals_hold_the_exact_figure(game):
    figures = solve(game.rules()).figures
    runs = [simulate(game.rules(), 1000, seed) for seed in range(100)]
    for name, value in figures.items():
        if value is not None:
            assert sum(run.low[name] <= value <= run.high[name] for run in runs) >= 95, name
    focus = game.focus[0]
    assert max(run.high[focus] - run.low[focus] for run in runs) < 0.2 * max(1, figures[focus])


@every_game
def test_a_sweep_of_any_rule_gives_what_solving_gives(game):
    rules, name = game.rules(), game.focus[0]
    for rule in variable_rules(rules):
        values = rules.usual(rule)[1:4]
        for value, found in zip(values, sweep(rules, {rule: values}, [name])[name], strict=True):
            try:
                changed = rules.replace(**{rule: value})
            except RuleError:  # it clashes with another rule
                assert math.isnan(found)
            else:
                assert found == close(solve(changed).figures[name])


@every_game
@pytest.mark.slow
def test_seek_finds_the_rules_that_gave_a_figure(game):
    rules, (name, vary) = game.rules(), game.focus
    found = seek(rules, name, solve(rules).figures[name], vary=vary)
    assert (found.rules, found.reachable) == (rules, True)


@every_game
def test_sensitivity_ranks_true_steps(game):
    rules, name = game.rules(), game.focus[0]
    effects = Sensitivity(rules, name).run()
    assert [each.size for each in effects] == sorted((each.size for each in effects), reverse=True)
    top, now = effects[0], solve(rules).figures[name]
    assert top.size > 0
    assert top.changes[1] == close(
        solve(rules.replace(**{top.rule: top.values[1]})).figures[name] - now
    )


@every_game
def test_every_preset_differs_from_the_first_and_compares_with_it(game):
    first, *others = game.presets.values()
    assert rule_changes(first, first) == []
    for rules in others:
        assert rule_changes(first, rules)
        assert any(each.change for each in figure_changes(solve(first), solve(rules)))


@every_game
def test_a_sample_game_follows_its_seed(game):
    stories = [SampleGame(game.rules(), seed).run() for seed in (1, 1, 2)]
    assert stories[0].equals(stories[1])
    assert not stories[0].equals(stories[2])


@every_game
def test_the_sample_playtest_file_can_be_checked(game):
    log = game.log(game.rules())
    counts = read_playtests(io.BytesIO(sample_playtests(solve(game.rules()))), log).counts(log)
    checks, p_value = playtest.check_log(counts, solve(game.rules()))
    assert sum(check.hits for check in checks) == 12
    assert 0 < p_value <= 1


@every_game
@some
@given(data=st.data(), style=st.sampled_from([*STYLES.values()]), on_page=st.booleans())
def test_every_chart_is_valid_plotly_or_says_why_not(game, data, style, on_page):
    rules, baseline = data.draw(rules_of(game)), data.draw(st.none() | rules_of(game))
    solved, shown = SolvedDesign(Design(rules, baseline=baseline)), presentation_of(game)
    words = [summary(solved).verdict, summary(solved).sentence, str(shown.aid(solved))]
    for draw in shown.charts.values():
        try:
            chart = draw(solved)
        except NoChart as reason:
            words.append(str(reason))
            continue
        caption = caption_of(chart, solved)
        spec = page_spec(chart, style) if on_page else plotly_spec(chart, caption, style)
        drawn = go.Figure(spec["data"], spec["layout"])
        assert drawn.data
        assert drawn.layout.xaxis.title.text or drawn.layout.xaxis.visible is False
        words += [chart.title, caption_of(chart, solved)]
    assert all(words)
    assert not {"nan", "nan%", "None", "inf"} & set(" ".join(words).split())


def all_that_is_shown(rules):
    solved = SolvedDesign(Design(rules))
    shown = presentation_of(solved.design.game)

    def drawn(draw):
        try:
            chart = draw(solved)
        except Refused as refusal:
            return str(refusal)
        return repr((chart, caption_of(chart, solved)))

    tables = [table.to_csv(float_format="%.10g") for table in solved.result.tables.values()]
    charts = [drawn(draw) for draw in shown.charts.values()]
    return summary(solved), offers_of(solved), shown.aid(solved), tables, charts


@pytest.mark.parametrize("game", WITH_IDLE_RULES.values(), ids=WITH_IDLE_RULES)
@settings(max_examples=settings.default.max_examples // 10)
@given(data=st.data())
def test_an_idle_rule_changes_nothing_that_is_shown(game, data):
    rules = data.draw(rules_of(game).filter(game.rules.idle))
    others, shown = data.draw(rules_of(game)), all_that_is_shown(rules)
    for name in rules.idle():
        for value in dict.fromkeys([getattr(others, name), *rules.declared[name].allowed()[:1]]):
            try:
                changed = rules.replace(**{name: value})
            except ValueError:
                continue
            assert changed == rules or all_that_is_shown(changed) == shown, name


@every_game
def test_each_rule_that_is_not_idle_changes_a_result_of_some_preset(game):
    def results(rules):
        result = solve(rules)
        yield dict(result.figures)
        yield from (table.to_csv(float_format="%.10g") for table in result.tables.values())

    def changes_a_result(name, rules):
        for value in rules.usual(name)[:4] if name not in rules.idle() else ():
            with suppress(RuleError):
                if any(map(ne, results(rules), results(rules.replace(**{name: value})))):
                    return True
        return False

    names = [name for name in variable_rules(game.rules()) if name in game.rules.declared]
    presets = game.presets.values()
    dead = [name for name in names if not any(changes_a_result(name, each) for each in presets)]
    assert names
    assert [name for name in dead if any(name not in each.idle() for each in presets)] == []


@every_game
@some
@given(data=st.data())
def test_rules_at_the_ends_of_their_ranges_are_shown_or_refused(game, data):
    rules = data.draw(rules_of(game))
    for name in data.draw(st.lists(st.sampled_from(variable_rules(rules)), min_size=1, max_size=4)):
        with suppress(RuleError):
            allowed = rules.locate(name)[0].allowed(100)
            rules = rules.replace(**{name: allowed[data.draw(st.sampled_from([0, 1, -2, -1]))]})
    solved = SolvedDesign(Design(rules), solver=partial(QuickResult, until=math.inf))
    shown = presentation_of(game)
    for part in summary, offers_of, shown.aid, *shown.charts.values(), *shown.tables.values():
        with suppress(NotQuick, Refused):
            said = part(solved)
            for each in said if isinstance(said, list) else [said]:  # an aid may have charts
                assert not re.search(r"\b(nan|inf)\b", getattr(each, "title", None) or str(each))
