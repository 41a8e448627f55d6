import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.race.luck import finishing_floors, lucky_outcomes
from solvers.race.round import rounds_of
from solvers.race.solver import RaceSolution
from tabletop_odds import DiceRace, solve
from tests.agreement import assert_figures, assert_known, assert_table, close
from tests.games.race import plain as naive
from tests.games.race.examples import races

D2_TURNS = {"scoring": "turns", "dice": "d2", "rounds": None}
KNOWN = [
    (
        {},
        {
            "win_1": "20180253424063/914039610015744",
            "no_winner": "436839551583809/457019805007872",
            "points_per_round": "6480877805871607/2825235479368820",
            "expected_rounds": "9.964250912",
            "lead_changes": "0.985852145",
            "comeback": "0.299246494",
            "winning_margin": "16.706042976",
        },
    ),
    (
        {"capped": True},
        {
            "points_per_round": "311815273904684/141261773968441",
            "win_1": "20180253424063/914039610015744",
        },
    ),
    (
        {"dice": ["d6", "d8"]},
        {"win_1": "0.005094253", "win_2": "0.349382077", "points_per_round": "2.629183932"},
    ),
    ({"target": 50, "rounds": 50}, {"win_1": "0.389243843"}),
    ({"target": 100, "rounds": 100}, {"win_1": "0.374199518"}),
    (
        {"players": 3, "target": 8, "rounds": 7},
        {"win_1": "0.073454768", "points_per_round": "1.602954168"},
    ),
    ({"scoring": "roll"}, {"win_1": "0.423005047"}),
    ({"scoring": "point", "target": 5}, {"win_1": "0.389337673"}),
    ({"scoring": "together"}, {"win_1": "0.475118257"}),
    ({"scoring": "turns"}, {"win_1": "0.618859239"}),
    (
        {"scoring": "turns", "players": 4, "target": 8},
        {"win_1": "0.500866991", "win_4": "0.084501446"},
    ),
    (D2_TURNS | {"target": 2}, {"win_1": "3/4"}),
    (D2_TURNS | {"target": 3}, {"win_1": "13/16"}),
    (D2_TURNS | {"target": 4}, {"win_1": "47/64"}),
    (
        {"head_start": [0, 3], "time_up": "leader"},
        {"win_1": "0.324492872", "win_2": "0.627428064", "comeback": "0.523617040"},
    ),
    ({"target": 10}, {"comeback": "0.528304898", "lead_changes": "0.918859298"}),
    ({"target": 10, "catch_up": 1}, {"comeback": "0.841921894", "lead_changes": "1.764642448"}),
]


@pytest.mark.parametrize(("rules", "known"), KNOWN)
def test_known_values(rules, known):
    assert_known(DiceRace(**rules), **known)


@given(races())
def test_figures_match_the_joint_state_model(rules):
    assert_figures(rules, naive.figures(rules))


@settings(max_examples=8)
@given(races(rounds=st.integers(1, 2), players=st.integers(5, 8)))
def test_large_tables_match_the_joint_state_model(rules):
    assert_figures(rules, naive.figures(rules))


@given(races(rounds=st.none()))
def test_races_with_no_limit_match_the_absorbing_chain(rules):
    assert_figures(rules, naive.unlimited_figures(rules))


@given(races())
def test_tables_match_the_joint_state_model(rules):
    scores, wins, length = Counter(), Counter(), Counter()
    for (number, state, winner), chance in naive.endings(rules, rules.rounds)[0].items():
        wins[number, winner] += chance
        length[number] += chance
        for seat, score in enumerate(naive.final(rules, state[0]), 1):
            scores[seat, score] += chance
    assert_table(rules, "scores", scores)
    tables, rounds = solve(rules, exact=True).tables, range(1, rules.rounds + 1)
    for seat in range(rules.players):
        assert list(tables["rounds"][f"win_{seat + 1}"]) == [wins[n, seat] for n in rounds]
    assert list(tables["length"]["chance"]) == [length[n] for n in rounds]


@given(races(players=st.just(2)), st.data())
def test_the_outlook_is_the_win_chance_of_the_game_that_remains(rules, data):
    scores = data.draw(st.tuples(*[st.integers(0, rules.target - 1)] * 2))
    next_round = data.draw(st.integers(1, rules.rounds))
    rest = naive.figures(
        rules.replace(head_start=list(scores), rounds=rules.rounds - next_round + 1)
    )
    outlook = solve(rules).view(RaceSolution.outlook, next_round)
    assert list(outlook[:, *scores]) == [close(rest["win_1"]), close(rest["win_2"])]


@given(races())
def test_the_spread_holds_the_median_score_after_each_round(rules):
    spread = solve(rules).view(RaceSolution.spread)
    for played in range(1, spread.shape[1]):
        ended = naive.endings(rules, played)[0]
        scores = sorted((naive.final(rules, end[1][0])[0], chance) for end, chance in ended.items())
        median = next(s for s, _ in scores if sum(c for t, c in scores if t <= s) >= Fraction(1, 2))
        assert spread[0, played, 2] == median


def test_no_limit_gives_the_pace_and_length_of_a_distant_limit():
    endless, distant = (
        solve(DiceRace(target=12, rounds=rounds), exact=True) for rounds in (None, 150)
    )
    assert isinstance(endless.figures["points_per_round"], float)
    for name in ("points_per_round", "median_rounds", "rounds_90"):
        assert endless.figures[name] == close(distant.figures[name])
    left = 1 - endless.tables["length"]["over_by"]
    assert left.iloc[-1] < 1e-12 <= left.iloc[-2]


@pytest.mark.parametrize("rules", [{"dice": "d1"}, {"dice": (0,), "scoring": "turns"}])
def test_a_race_in_which_nobody_can_score_is_reported(rules):
    result = solve(DiceRace(rounds=None, **rules))
    assert result.view(RaceSolution.stalls)
    assert result.figures["no_winner"] == 1
    assert [result.figures[name] for name in ("expected_rounds", "median_rounds", "comeback")] == [
        None
    ] * 3


@pytest.mark.parametrize("time_up", ["no_winner", "leader"])
@pytest.mark.parametrize("scoring", list(DiceRace.scoring.options))
def test_eight_players_can_race_to_1000(scoring, time_up):
    dice = ["d4", "d6", "d8", "d10", "d12", "2d6", "2d4", "d6+1"]
    rules = DiceRace(
        players=8, dice=dice, target=1000, rounds=1000, scoring=scoring, time_up=time_up
    )
    result = solve(rules)
    wins = sum(result.figures[f"win_{seat}"] for seat in range(1, 9))
    assert result.tables["rounds"].drop(columns="round").sum().sum() == close(wins)
    assert result.tables["scores"]["chance"].sum() == close(8)


def test_floats_match_fractions_for_leaders_after_many_rounds():
    rules = DiceRace(players=3, dice=["d6", "d8", "2d3"], target=40, rounds=30, time_up="leader")
    assert_figures(rules, dict(solve(rules, exact=True).figures))


def test_drama_and_catch_up_reach_250_in_250():
    figures = solve(DiceRace(target=250, rounds=250, catch_up=1)).figures
    assert figures["win_1"] == close(figures["win_2"])
    assert 0.99 < figures["comeback"] < 1


def test_a_seat_that_can_win_never_gets_a_chance_of_zero():
    # The d4 leads in under 2% of rounds and by 3 at most, and needs to in 334 of them.
    figures = solve(DiceRace(dice=["d4", "d100"], target=1000, rounds=1000)).figures
    assert 0 < figures["win_1"] < 1e-300
    assert 0 < figures["no_winner"] < 1e-300
    assert figures["win_2"] < 1


@given(races())
def test_what_luck_can_bring_about_has_a_chance(rules):
    figures = solve(rules, exact=True).figures
    names = [*(f"win_{seat + 1}" for seat in range(rules.players)), "no_winner"]
    lucky = lucky_outcomes(rules, rounds_of(rules)[0])
    assert [name for name, can in zip(names, lucky, strict=True) if can and not figures[name]] == []


@given(races(), st.integers(1, 6))
def test_no_floor_is_above_the_chance_of_finishing(rules, rounds):
    rules = rules.replace(rounds=rounds, catch_up=0)
    tally = RaceSolution(rules, exact=True)._tally
    finished = 1 - Fraction(tally.going[-1], tally.clock.wholes[-1])
    floors = [*finishing_floors(rules, rounds_of(rules)[0], rounds)]
    assert bool(floors) == bool(finished)
    assert all(math.exp(floor) <= finished + 1e-12 for floor in floors)
