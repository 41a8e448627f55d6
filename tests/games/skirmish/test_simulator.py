import numpy as np
import pytest
from hypothesis import given

from solvers.skirmish import PRESETS
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.simulator import story
from tabletop_odds import simulate, solve
from tests.games.skirmish.examples import RANDOM_RULES


def assert_agrees(rules, games):
    figures = solve(rules).figures
    for name, _, low, high in simulate(rules, games, seed=1).itertuples():
        slack = (high - low) / 2 + 1e-9  # twice the 99% interval, for the many comparisons
        assert low - slack <= figures[name] <= high + slack, name


@given(RANDOM_RULES)
def test_random_battles_come_out_as_solved(rules):
    assert_agrees(rules, 3000)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_presets_come_out_as_solved(rules):
    assert_agrees(rules, 30_000)


def test_a_story_tells_each_round():
    rules = Skirmish(
        units=["Guard", "Knight"],
        attackers=[1, 1],
        defenders=[3, 0],
        attack=[0, 1],
        defence=0,
        health=[1, 2],
        volley=[0, 1],
    )
    told = story(rules.replace(defenders=[2, 1], defence=[0, 1]), np.random.default_rng(1))
    assert told.to_numpy().tolist() == [
        ["Start", 0, 0, "1 Guard, 1 Knight", "2 Guard, 1 Knight", ""],
        ["Volley", 1, 1, "1 Guard, 1 Knight (1 damaged)", "2 Guard, 1 Knight (1 damaged)", ""],
        ["1", 1, 1, "1 Knight (1 damaged)", "1 Guard, 1 Knight (1 damaged)", ""],
        ["2", 1, 1, "Nothing", "1 Knight (1 damaged)", "The defender wins"],
    ]
    assert story(rules.replace(rounds=1), np.random.default_rng(1)).End.iloc[-1].endswith("draws")


def test_a_battle_that_would_never_end_is_not_played():
    with pytest.raises(ValueError, match="raise the lowest chance"):
        simulate(Skirmish(attack="1e-20", defence="1e-20"), 10)
