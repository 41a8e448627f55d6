"""Every finding on the best play, against ways of playing that are worked out plainly."""

from collections import defaultdict
from functools import partial
from itertools import product

import pytest
from hypothesis import given, settings

from solvers.core.errors import TooLarge
from solvers.own import PRESETS, OwnGame, OwnSolution
from solvers.own.advice import guide as guides
from solvers.own.advice import thumb
from tabletop_odds import solve
from tests.agreement import close
from tests.games.own.examples import game, pig
from tests.games.own.plain_advice import PLAYED, Played

some = settings(max_examples=settings.default.max_examples // 4)
SMALL = [
    OwnGame(start=[0, 9, 2]),
    pig(5, players=2),
    PRESETS["Hero, monster and potion"].replace(start=[7, 7, 1, 6, 8]),
    PRESETS["Saving for a city"].replace(start=[0, 0, 2, 2, 0, 1]),
    PRESETS["A bag that explodes"].replace(start=[0, 3]),
    PRESETS["Betting to a goal"].replace(start=[2, 5, 40], rounds=3),
    PRESETS["Betting to a goal"].replace(start=[3, 8, 60], rounds=3),
]


def choices_of(played):
    result, plain = solve(played.model.rules), played.choices()
    appraisals = result.view(OwnSolution.appraisals)
    assert [(each.step, each.seat) for each in appraisals] == list(plain)
    return [
        (result, n, *pair) for n, pair in enumerate(zip(appraisals, plain.values(), strict=True))
    ]


def reader(plain, feature):
    """None for one that no formula can read."""
    return None if "[" in feature or " left" in feature else partial(plain.model.sure, feature)


def check_appraisals(played):
    for _, _, appraisal, plain in choices_of(played):
        losses = {state: plain.losses(state) for state in plain.states}
        mattering = [each for each in losses.values() if any(each.values())]
        right = {label for each in mattering for label, loss in each.items() if not loss}
        offered = sorted({label for each in losses.values() for label in each})
        assert [(n.label, n.is_ever_right) for n in appraisal.options] == [
            (label, label in right) for label in offered
        ]
        assert (appraisal.matters, appraisal.chooser) == (bool(mattering), plain.chooser)
        met = sum(played.visits[state] for state in plain.states)
        leads = [(sorted(each.values())[1], played.visits[n]) for n, each in losses.items()]
        tied = sum(visits for lead, visits in leads if not lead)
        near = sum(n for lead, n in leads if not lead or float(lead) < appraisal.margin)
        assert appraisal.decisions == close(met)
        assert (appraisal.tied, appraisal.close) == (
            close(tied / (met or 1)),
            close(near / (met or 1)),
        )


def check_habits(played):
    for result, number, _, plain in choices_of(played):
        habits = result.view(OwnSolution.habits, number)
        best = plain.result(plain.best)
        expected = [best, plain.result(plain.labels.get), *map(plain.always, habits.always)]
        found = [habits.best, habits.at_random, *habits.always.values()]
        assert [n[:2] for n in found] == [(close(n), close(abs(best - n))) for n in expected]
        assert [each.loss == 0 for each in found] == [each == best for each in expected]
        assert result.view(OwnSolution.always_if_quick, number) in ({}, habits.always)


def check_rules_of_thumb(played):
    pick = min if played.model.rules.pursued == "speed" else max
    for result, number, _, plain in choices_of(played):
        rule, labels = (
            result.view(n, number) for n in (OwnSolution.rule_of_thumb, OwnSolution.habits)
        )
        features = result.view(OwnSolution.guide, number).features
        readers = {name: reader(plain, name) for name in features}
        plain_best = pick(map(plain.always, labels.always))
        others = [
            worth
            for read in filter(None, readers.values())
            for worth in plain.every_threshold(read, labels.always)
        ]
        assert rule.is_proven
        if not rule.feature:
            assert rule.outcome.result == close(plain.always(rule.below))
        elif read := readers[rule.feature]:
            worth = plain.with_threshold(read, rule.threshold, rule.at_or_above, rule.below)
            assert rule.outcome.result == close(worth)
            assert worth != plain_best
        assert rule.outcome.result == close(pick([rule.outcome.result, plain_best, *others]))


def check_guides(played):
    for result, number, _, plain in choices_of(played):
        guide = result.view(OwnSolution.guide, number)
        readers = {name: reader(plain, name) for name in guide.features}
        readable = [name for name in guide.telling if readers[name]]
        if len(readable) == len(readers):
            for state in plain.states:
                wanted = {name: read(state) for name, read in readers.items()}
                found = guide.look_up([], 0, wanted)
                assert {each.feature: each.value for each in found.settings} == wanted
                losses = plain.losses(state)
                assert found.losses == pytest.approx(losses, rel=1e-6, abs=1e-13)
                assert found.best == min(losses, key=losses.get)
        if readable:
            check_map(guide, plain, {name: readers[name] for name in readable[:3]})


def check_map(guide, plain, readers):
    sides, others = [*readers][:2], [*readers][2:]
    held = {name: readers[name](plain.states[0]) for name in others}
    cells = defaultdict(set)
    for state in plain.states:
        if all(readers[name](state) == value for name, value in held.items()):
            losses, at = plain.losses(state), [*(readers[name](state) for name in sides), 0]
            cells[at[0], at[1]] |= {min(losses, key=losses.get)} if any(losses.values()) else set()
    drawn, found = guide.map(sides, held), {}
    for (row, up), (column, across) in product(enumerate(drawn.up), enumerate(drawn.across)):
        if drawn.positions[row, column]:
            best = drawn.best[row, column] if drawn.matters[row, column] else None
            found[across, up] = best, drawn.is_mixed[row, column]
    assert found == {at: (min(each, default=None), len(each) > 1) for at, each in cells.items()}


CHECKS = [check_appraisals, check_habits, check_rules_of_thumb, check_guides]


@some
@given(PLAYED)
def test_findings_on_random_games(played):
    for check in CHECKS:
        check(played)


@pytest.mark.parametrize("rules", SMALL, ids=range(len(SMALL)))
def test_findings_on_small_presets(rules):
    played = Played(rules).solve()
    for check in CHECKS:
        check(played)


def test_the_rule_of_thumb_for_one_turn_of_pig_is_to_bank_at_twenty():
    """Knizia's rule. At 20 the options tie, since 5/6 × 24 is 20."""
    turn = """
repeat:
    roll = d6
    if roll = 1: lose
    pot += roll
    choose:
        Roll if pot < 40
        Bank: gold = pot; win"""
    rule = solve(game(turn, aim="score")).view(OwnSolution.rule_of_thumb, 0)
    assert (rule.feature, rule.at_or_above, rule.below) == ("pot", 1, 0)
    assert rule.threshold in (20, 21)
    assert rule.outcome == (pytest.approx(8.141794894), 0, False)


def test_the_search_finds_the_rule_that_trying_every_threshold_finds():
    """The threshold is written into the turn, which leaves no choice."""
    fixed = OwnGame.turn.default.replace(
        "choose:\n        Roll again\n        Bank:", "if pot >= {}:"
    )
    wins = {n: solve(OwnGame(turn=fixed.format(n))).figures["win_1"] for n in range(8, 24)}
    rule = solve(OwnGame()).view(OwnSolution.rule_of_thumb, 0)
    assert (rule.feature, rule.threshold) == ("pot", max(wins, key=wins.get))
    assert rule.outcome.result == close(max(wins.values()))


def test_a_search_that_is_cut_short_says_so_and_is_exact_about_its_rule(monkeypatch):
    monkeypatch.setattr(thumb, "_SEARCH_SECONDS", 0)
    result = solve(OwnGame())
    rule = result.view(OwnSolution.rule_of_thumb, 0)
    assert not rule.is_proven
    assert rule.outcome.result + rule.outcome.loss == close(result.figures["win_1"])


def test_a_search_that_is_cut_short_still_banks_in_pig_for_two(monkeypatch):
    """One roll too many costs little, so never banking looks cheap from where best play goes."""
    result = solve(pig(50, players=2))
    monkeypatch.setattr(thumb, "_SEARCH_SECONDS", 0)
    rule = result.view(OwnSolution.rule_of_thumb, 0)
    assert (rule.feature, rule.at_or_above) == ("pot", 1)
    assert 20 <= rule.threshold <= 25  # the usual advice


def test_fractions_give_the_same_findings():
    floats, exact = (solve(SMALL[0], each) for each in (False, True))
    rule, at_random = (
        floats.view(OwnSolution.rule_of_thumb, 0),
        floats.view(OwnSolution.habits, 0).at_random,
    )
    assert exact.view(OwnSolution.rule_of_thumb, 0) == rule._replace(
        outcome=pytest.approx(rule.outcome)
    )
    assert exact.view(OwnSolution.habits, 0).at_random == pytest.approx(at_random)
    assert exact.view(OwnSolution.guide, 0).look_up([], 0, {}).best == 0


def test_a_look_up_takes_the_nearest_position_that_can_arise():
    guide = solve(OwnGame()).view(OwnSolution.guide, 0)
    found = guide.look_up(["turns", "banked"], 1, {"turns": 2, "banked": 25, "pot": 10**30})
    assert found.settings == [("turns", 2, 0, 3), ("banked", 25, 0, 27), ("pot", 4, 2, 4)]


def test_a_guide_too_large_to_keep_is_refused(monkeypatch):
    monkeypatch.setattr(guides, "MOST_BYTES", 1000)
    with pytest.raises(TooLarge, match="1,165 positions"):
        solve(OwnGame()).view(OwnSolution.guide, 0)
