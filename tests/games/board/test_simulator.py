import math

import pytest

from solvers.analysis.simulate import SampleGame
from solvers.board import PRESETS
from solvers.board.rules import BoardRace
from tabletop_odds import simulate, solve

WALL = dict.fromkeys(range(10, 16), 9)


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS.values(),
        BoardRace(dice=["d6!", "d{0,6,6}"], again_on=6, miss="12, 17", finish="exact", rounds=5),
        BoardRace(players=3, jumps={1: 20, 2: 20, 3: 20} | WALL, head_start=[0, 0, 4]),
        BoardRace(dice="d{1,1,1,1,1,1,1,9}", again_on=1, finish="bounce", squares=8, jumps="0>3"),
    ],
)
def test_played_games_agree_with_the_solver(rules):
    figures = solve(rules).figures
    for name, estimate, low, high in simulate(rules, 20_000, seed=1).itertuples():
        if figures[name] is None:
            assert math.isnan(estimate), name
        else:
            slack = (high - low) / 4
            assert low - slack <= figures[name] <= high + slack, name


@pytest.mark.parametrize("dice", ["d2", ["d{0}", "d2"]])
def test_games_of_millions_of_turns_are_not_played(dice):
    rules = BoardRace(dice=dice, squares=500, jumps=dict.fromkeys(range(1, 50, 2), 0))
    with pytest.raises(ValueError, match=r"Too large.*30"):
        simulate(rules, 1000)


def test_a_story_tells_each_turn():
    rules = BoardRace(
        dice=["d{3}", "d{5}"], squares=9, jumps="3>7, 4>9, 8>1", miss=5, finish="bounce"
    )
    assert SampleGame(rules.replace(rounds=2), 1).run().values.tolist() == [
        ["1", "Player 1", "3", "Moves to 3, climbs to 7", "7"],
        ["1", "Player 2", "5", "Moves to 5 and will miss a turn", "5"],
        ["2", "Player 1", "3", "Bounces back to 8, slides to 1", "1"],
        ["2", "Player 2", "", "Misses this turn", "5"],
        ["End", "", "", "No winner", "1, 5"],
    ]


def test_a_story_ends_with_a_win_or_when_all_are_trapped():
    rules = BoardRace(dice="d{2}", squares=6, jumps="", again_on=2, finish="exact")
    assert SampleGame(rules, 1).run().values.tolist() == [
        ["1", "Player 1", "2, 2, 2", "Moves to 2; moves to 4; moves to 6", "6"],
        ["End", "", "", "Player 1 wins", "6, 0"],
    ]
    ending = SampleGame(rules.replace(squares=7), 1).run()["What happens"].iloc[-1]
    assert ending == "No winner: nobody can reach the finish any more"
