"""Wins too rare for a float to hold their chance."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from solvers.race.long_shots import winning_shares
from solvers.race.solver import RaceSolution
from tabletop_odds import DiceRace, solve
from tests.agreement import assert_figures, close
from tests.games.race.examples import races
from tests.random_rules import dice

SELDOM = "3d{0:990,1:9,2}kl1"  # scores once in a million


@pytest.mark.parametrize(
    ("players", "target", "rounds"), [(8, 300, 60), (2, 1000, 200), (8, 1000, 200)]
)
def test_a_win_that_takes_a_lead_of_5_in_every_round_has_that_pace(players, target, rounds):
    result = solve(DiceRace(players=players, target=target, rounds=rounds))
    assert result.figures["points_per_round"] == close(5)
    assert result.view(RaceSolution.pace).means == (close(5), close(5))
    assert 0 < result.figures["win_1"] < 1e-300
    assert result.figures["no_winner"] < 1


@pytest.mark.parametrize("scoring", list(DiceRace.scoring.options))
def test_the_pace_of_a_long_shot_is_that_of_the_exact_fractions(scoring):
    seats = [SELDOM, SELDOM, "3d{0:990,1:8,2}kl1"]
    target = 75 if scoring == "point" else 130
    rules = DiceRace(
        players=3, dice=seats, target=target, rounds=80, scoring=scoring, head_start=[0, 0, 1]
    )
    exact = solve(rules, exact=True).figures
    assert 0 < 1 - exact["no_winner"] < Fraction(1, 10**330)
    assert solve(rules).figures["points_per_round"] == close(exact["points_per_round"])


@given(races(), dice(0, 4))
def test_loaded_dice_give_a_lone_players_finishes(rules, die):
    others = ["d{0}"] * (rules.players - 1)
    rules = rules.replace(dice=[die, *others], catch_up=0, scoring="turns")
    engine = RaceSolution(rules)._engine
    winning = engine.winning()
    np.testing.assert_allclose(winning_shares(engine), winning / (winning.max() or 1), 1e-9)


@pytest.mark.parametrize("catch_up", [0, 1])
def test_the_drama_of_a_long_shot_is_that_of_the_exact_fractions(catch_up):
    # A player must score in 15 rounds, each time with a roll of one in 10²⁴.
    rules = DiceRace(
        dice="8d{0:999,2}kl1", target=15, rounds=16, scoring="point", catch_up=catch_up
    )
    exact = dict(solve(rules, exact=True).figures)
    assert 0 < exact["win_1"] < Fraction(1, 10**300)
    assert_figures(rules, exact)
    result = solve(rules)
    assert 0 < result.figures["win_1"] < 1e-300
    assert result.tables["margins"]["chance"].sum() == close(1)
    assert result.view(RaceSolution.pace).means[0] == close(exact["points_per_round"])
