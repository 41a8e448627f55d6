"""Summaries of a battle that only the charts need, in floats."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Array
from solvers.risk.battle import CONQUEST, Battle

LEVELS = (0.5, 0.8, 0.95)


def reaches(chances: Any, level: Any) -> Any:
    """An exactly even chance is common, and rounding must not put it on either side."""
    return chances >= level - EQUAL_WITHIN


@dataclass(frozen=True)
class ConquestMap:
    attackers: Array
    defenders: Array
    chances: Array  # [defenders, attackers]

    @property
    def at_least_even(self) -> Array:
        return reaches(self.chances, 0.5)


def conquest_grid(battle: Battle, attackers: Array, defenders: Array, territory: int = 0) -> Array:
    """[defenders, attackers]. Defenders who are down to the goal have lost already."""
    chances = battle.value(CONQUEST, attackers, battle.field.place(territory, defenders)[:, None])
    chances[defenders < battle.rules.fewest_defenders(territory)] = battle.arithmetic.number(1)
    return chances


def conquest_map(battle: Battle, most: int, territory: int) -> ConquestMap:
    """Exact chances at up to `most` evenly spaced army sizes a side, the largest included."""
    attackers = _spaced(1, battle.rules.attackers, most)
    fewest = battle.rules.fewest_defenders(territory)
    defenders = _spaced(fewest, battle.field.armies[territory], most)
    return ConquestMap(attackers, defenders, conquest_grid(battle, attackers, defenders, territory))


def _spaced(lowest: int, highest: int, most: int) -> Array:
    return np.arange(highest, lowest - 1, (lowest - 1 - highest) // most)[::-1]


@dataclass(frozen=True)
class Needed:
    """The fewest attackers for each of LEVELS, by the first territory's defenders."""

    defenders: Array
    attackers: Array  # [level, defenders]; NaN where `searched` are too few
    searched: int


def needed(battle: Battle) -> Needed:
    attackers = np.arange(1, battle.rules.attackers + 1)
    defenders = np.arange(battle.rules.fewest_defenders(0), battle.field.armies[0] + 1)
    chances = conquest_grid(battle, attackers, defenders)
    enough = reaches(chances, np.array(LEVELS)[:, None, None])
    return Needed(defenders, np.where(enough.any(2), enough.argmax(2) + 1, np.nan), len(attackers))
