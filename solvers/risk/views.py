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
    """[defenders, attackers]"""
    return battle.value(CONQUEST, attackers, battle.field.place(territory, defenders)[:, None])


def conquest_map(battle: Battle, most: int, territory: int) -> ConquestMap:
    """Exact chances at up to `most` evenly spaced army sizes a side, the largest included."""
    attackers, defenders = (
        np.arange(size, 0, -size // most)[::-1]
        for size in (battle.rules.attackers, battle.field.armies[territory])
    )
    return ConquestMap(attackers, defenders, conquest_grid(battle, attackers, defenders, territory))


@dataclass(frozen=True)
class Needed:
    """The fewest attackers for each of LEVELS, by the first territory's defenders."""

    attackers: Array  # [level, defenders − 1]; NaN where `searched` are too few
    searched: int


def needed(battle: Battle) -> Needed:
    attackers = np.arange(1, battle.rules.attackers + 1)
    chances = conquest_grid(battle, attackers, np.arange(1, battle.field.armies[0] + 1))
    enough = reaches(chances, np.array(LEVELS)[:, None, None])
    return Needed(np.where(enough.any(2), enough.argmax(2) + 1, np.nan), len(attackers))
