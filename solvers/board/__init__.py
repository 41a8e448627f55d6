"""The board race."""

from solvers.board import simulator
from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.written import written
from solvers.chains.seats import winners_log
from solvers.core.game import Game

CLASSIC = BoardRace(
    squares=100,
    jumps="1>38, 4>14, 9>31, 16>6, 21>42, 28>84, 36>44, 47>26, 49>11, 51>67, 56>53, "
    "62>19, 64>60, 71>91, 80>100, 87>24, 93>73, 95>75, 98>78",
    finish="exact",
)
PRESETS = {
    "Ladders and slides": BoardRace(),
    "The classic 100 squares": CLASSIC,
    "Goose chase": BoardRace(
        players=4,
        dice="2d6",
        squares=63,
        jumps="5>9, 6>12, 14>18, 23>27, 32>36, 41>45, 42>30, 50>54, 58>0",
        miss="19, 31, 52",
        finish="bounce",
    ),
    "Four small children": BoardRace(
        players=4, dice="d3", squares=16, jumps="2>6, 7>11, 9>5, 13>10"
    ),
}

GAME = Game(
    slug="board-race",
    title="Board race",
    blurb="Roll and move along a track with ladders and slides. How long it takes, and who wins.",
    rules=BoardRace,
    solution=BoardSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=lambda rules: winners_log(rules.players),
    focus=("expected_rounds", "squares"),
    written=written,
)
