"""Dice races of every shape, for the check of estimates."""

from typing import Any

from benchmarks.solving import EIGHT_DICE
from solvers.core.rules import Rules
from solvers.race.rules import DiceRace

SPREAD: list[Rules] = [
    DiceRace(),
    DiceRace(dice=["d12", "2d6"], target=60, rounds=None),
    DiceRace(target=100, rounds=100, catch_up=1, dice=["d6", "d8"]),
    DiceRace(target=1000, rounds=1000),
    DiceRace(target=1000, rounds=None, scoring="turns"),
    DiceRace(target=120, rounds=20, scoring="together", dice=["d10", "2d6"], catch_up=2),
    DiceRace(players=4, target=30, rounds=None, scoring="turns"),
    DiceRace(players=4, dice=EIGHT_DICE[:4], target=20, rounds=20, time_up="leader"),
    DiceRace(players=8, dice=EIGHT_DICE, target=100, rounds=100, scoring="roll", time_up="leader"),
    DiceRace(players=8, dice=EIGHT_DICE, target=300, rounds=40, scoring="together"),
    DiceRace(players=3, dice=["d2", "d3", "d2"], target=200, rounds=None, scoring="point"),
    DiceRace(dice="20d100", catch_up=1),
    DiceRace(dice="2d1000", target=1000, rounds=None),
    DiceRace(dice=["d1000", "d900"], target=1000, rounds=None, scoring="together"),
    DiceRace(dice="100d20", scoring="point", target=1, rounds=529, catch_up=1),
    DiceRace(dice="100d20", scoring="point", target=1, rounds=60),
    DiceRace(dice=["d{0,0,0,5000}", "d{0,1,2}"], target=500, rounds=50, scoring="roll"),
    DiceRace(dice="20d20kh10", target=300, rounds=None),
    DiceRace(dice="30d20kh1", target=20, rounds=None, scoring="point"),
    DiceRace(dice=["d{0,0,0,5000}", "d{0,1,2}"], target=500, rounds=400, scoring="roll"),
    DiceRace(dice=["d{0,0,0,5000}", "d{0,1,2}"], target=500, rounds=400, scoring="together"),
]


def view_arguments(rules: Rules) -> dict[str, tuple[Any, ...]]:
    return {"outlook": (1,)}
