import re
from fractions import Fraction

import pytest
from hypothesis import given

from solvers.analysis.trials import TOOL_SECONDS, trial
from solvers.core.declarations import Request
from solvers.core.errors import TooLarge
from solvers.dice.die import die_of
from solvers.race import costs
from solvers.race.round import rounds_of, rounds_with
from solvers.race.solver import RaceSolution
from tabletop_odds import DiceRace, seek, solve, sweep
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import offers_of, presentation_of, summary
from tabletop_odds.solved import SolvedDesign
from tests.games.race.examples import races

LARGE = [
    DiceRace(dice="20d100", catch_up=1),
    DiceRace(dice=["2d1000", "100d20"], rounds=None),
    DiceRace(dice="100d20", scoring="turns", players=8, target=1000, rounds=None),
]


@pytest.mark.parametrize("rules", LARGE)
def test_no_estimate_or_sentence_tabulates_large_dice(rules):
    die_of.cache_clear()
    rounds_with.cache_clear()
    for solution in RaceSolution(rules.replace()), RaceSolution(rules, exact=True):
        for name in solution.declared:
            request = Request(name, (1,) if name in ("win", "outlook") else ())
            assert solution.cost_of(request).operations > 0
    assert rules.each("dice")[0] in presentation_of(Design(rules).game).sentence(rules)
    assert die_of.cache_info().misses == 0


def test_tools_refuse_large_dice_without_tabulating_them():
    die_of.cache_clear()
    rounds_with.cache_clear()
    with pytest.raises(TooLarge, match="this sweep"):
        sweep(DiceRace(dice="20d100"), {"target": range(1, 101)}, ["no_winner"])
    with pytest.raises(TooLarge):
        seek(DiceRace(dice="20d100", catch_up=1), "comeback", 0.5, "target", among=range(200, 1000))
    assert die_of.cache_info().misses == 0


def test_a_search_counts_the_tabulating_of_large_dice_only_once():
    rules = DiceRace(dice="8d100", rounds=2)
    assert RaceSolution(rules).dice_cost().seconds * 1000 > TOOL_SECONDS
    assert trial(rules, {"target": 5}, ["no_winner"], True).seconds * 1000 < TOOL_SECONDS


def test_dice_that_nearly_always_tie_are_priced_again_once_they_are_known():
    rules = DiceRace(dice="(20d100)/1500", scoring="point", target=100, rounds=None)
    assert RaceSolution(rules).cost_of(Request("no_winner")).fits()
    with pytest.raises(TooLarge):
        solve(rules).figures["no_winner"]


def test_a_table_of_huge_fractions_is_refused():
    rules = DiceRace(dice="100d20", scoring="point", target=1, rounds=529, catch_up=1)
    with pytest.raises(TooLarge, match="Rounds played"):
        solve(rules, exact=True).tables["length"]


@given(races())
def test_no_round_gives_more_points_than_the_sizes_say(rules):
    assert max(each.most for each in rounds_of(rules)) <= costs.most_points(rules)


def assert_chances_hold(rules):
    floats, exact = solve(rules).tables, solve(rules, exact=True).tables
    for name in floats:
        for column in floats[name].filter(regex="chance|over_by|win_"):
            for rounded, true in zip(floats[name][column], exact[name][column], strict=False):
                assert isinstance(true, Fraction)
                assert 0 <= rounded <= 1
                assert rounded == pytest.approx(float(true), abs=1e-12)
                assert rounded == 1 or true != 1


@given(races())
def test_no_table_holds_a_chance_above_1_or_misses_a_certainty(rules):
    assert_chances_hold(rules)


def test_a_die_with_a_few_faces_far_apart_is_added_face_by_face():
    rules = DiceRace(dice=["d{0,0,400}", "d{1,300}"], scoring="turns", target=700, rounds=2)
    assert solve(rules, exact=True).figures["win_1"] == Fraction(1, 9)
    assert solve(rules).figures["no_winner"] == pytest.approx(8 / 9)


def test_a_race_that_always_lasts_two_rounds():
    table = solve(DiceRace(rounds=2)).tables["length"]
    assert (list(table.chance), list(table.over_by)) == ([0, 1], [0, 1])


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        (12, r"Player 2 wins 7\d.\d% to player 1's [\d.]+%\. 12% of games end with no winner\."),
        (20, r"65% of games end with no winner\. Player 2 wins 34.9% to player 1's 0.5%\."),
    ],
)
def test_the_verdict_leads_with_the_larger_trouble(target, verdict):
    said = summary(SolvedDesign(Design(DiceRace(dice=["d6", "d8"], target=target)))).verdict
    assert re.fullmatch(verdict, said)


def test_the_default_race_offers_the_least_changes_that_mend_it():
    lower, longer = offers_of(SolvedDesign(Design(DiceRace())))
    assert lower.label == "Lower the target to 8: 95% of games get a winner"
    for offer, back in (lower, 1), (longer, -1):
        mended, short = (DiceRace(**{offer.rule: offer.value + step}) for step in (0, back))
        assert solve(mended).figures["no_winner"] <= 0.05 < solve(short).figures["no_winner"]


def test_unfair_seats_are_offered_head_starts_and_a_sound_race_nothing():
    rules = DiceRace(scoring="turns", rounds=None)
    [offer] = offers_of(SolvedDesign(Design(rules)))
    assert (offer.rule, offer.value) == ("head_start", (0, 2))
    assert offers_of(SolvedDesign(Design(rules.replace(head_start=offer.value)))) == []
