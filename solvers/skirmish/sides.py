"""The two sides of a battle, and what each has left after any number of hits.

Nobody chooses where a hit goes, so the hits that a side has taken say all about it: which units
stand, what they fire, and what was lost. A battle's state is therefore a pair of numbers,

    (hits the attacker has taken, hits the defender has taken).
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.skirmish.rules import QUARTERS, Skirmish

Role = Literal["attacker", "defender"]
Phase = Literal["volley", "first_strike", "others"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
PHASES: tuple[Phase, ...] = ("volley", "first_strike", "others")
COUNTS = {"attacker": "attackers", "defender": "defenders"}  # the rule that holds each side's army
SURVIVED = -1  # in place of a row of the table: the hit destroys nothing


class Unit(NamedTuple):
    """A row of the table, as one side uses it."""

    name: str
    chance: Fraction
    shots: int
    health: int
    cost: Fraction
    first_strike: bool
    volley: int

    @property
    def quarters(self) -> int:
        return self.cost.numerator * QUARTERS // self.cost.denominator

    def shots_in(self, phase: Phase) -> int:
        """Leaving out those that cannot hit."""
        if not self.chance:
            return 0
        if phase == "volley":
            return self.volley
        fires = self.health > 0 and self.first_strike == (phase == "first_strike")
        return self.shots if fires else 0


class Side:
    """An army: `counts` of each of `units`, which are lost in that order. It may be empty."""

    def __init__(self, units: Sequence[Unit], counts: Sequence[int], damage: str) -> None:
        self.units = units
        self.counts = counts
        self.damage = damage
        self.present = [(unit, count) for unit, count in zip(units, counts, strict=True) if count]
        self.health = sum(unit.health * count for unit, count in self.present)
        self.size = sum(count for unit, count in self.present if unit.health)
        self._shots = {
            phase: sum(unit.shots_in(phase) * count for unit, count in self.present)
            for phase in PHASES
        }

    def shots_in(self, phase: Phase) -> int:
        return self._shots[phase]

    def with_counts(self, counts: Sequence[int]) -> "Side":
        return Side(self.units, counts, self.damage)

    def only(self, row: int, count: int) -> "Side":
        """An army of one kind of unit."""
        return Side([self.units[row]], [count], self.damage)

    @cached_property
    def _losses(self) -> Array:
        """[hit]: the row of the unit that it destroys, or SURVIVED."""
        losses = [SURVIVED] * (self.health - self.size) if self.damage == "spread" else []
        for row, (unit, count) in enumerate(zip(self.units, self.counts, strict=True)):
            if unit.health:
                survived = [SURVIVED] * (unit.health - 1) if self.damage == "focus" else []
                losses += [*survived, row] * count
        return np.array(losses, int)

    def left(self, values: Sequence[float]) -> Array:
        """[hits taken]: the sum of each row's value over the units that still stand."""
        lost = np.array([*values, 0])[self._losses]
        left = np.zeros(self.health + 1, lost.dtype)
        left[:-1] = lost[::-1].cumsum()[::-1]
        return left

    def standing(self) -> Array:
        """[hits taken]: the units on the field."""
        if self.health == self.size:
            return np.arange(self.size, -1, -1)
        return self.left([1] * len(self.units))

    def standing_of(self, row: int) -> Array:
        return self.left([int(other == row) for other in range(len(self.units))])

    def quarters_lost(self) -> Array:
        """[hits taken]: the cost of the destroyed units."""
        left = self.left([unit.quarters for unit in self.units])
        return left[0] - left


class Battle(NamedTuple):
    attacker: Side
    defender: Side
    rounds: int | None = None
    retreat_at: int = 0

    def side(self, role: Role) -> Side:
        return self.attacker if role == "attacker" else self.defender

    def enemy_of(self, role: Role) -> Side:
        return self.defender if role == "attacker" else self.attacker

    def with_side(self, role: Role, side: Side) -> "Battle":
        if role == "attacker":
            return self._replace(attacker=side)
        return self._replace(defender=side)

    def shots_in(self, phase: Phase) -> int:
        return self.attacker.shots_in(phase) + self.defender.shots_in(phase)

    def phases(self) -> list[Phase]:
        """The salvos of a round. One in which nobody fires is left out, if there is another."""
        both: list[Phase] = ["first_strike", "others"]
        return [phase for phase in both if self.shots_in(phase)] or ["others"]


def battle_of(rules: Skirmish) -> Battle:
    def side(counts: str, chance: str) -> Side:
        columns = ("units", chance, "shots", "health", "cost", "first_strike", "volley")
        return Side(list(map(Unit, *map(rules.each, columns))), rules.each(counts), rules.damage)

    return Battle(
        side("attackers", "attack"), side("defenders", "defence"), rules.rounds, rules.retreat_at
    )
