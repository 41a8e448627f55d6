"""Both sides firing at once.

Their hits are independent, so a salvo moves the weight of a state by an outer product:

    (a, d) → (a + x, d + y)    with chance    defender's(x | d) · attacker's(y | a).

For a rectangle of states, the sum of those outer products is one matrix product.
"""

from typing import Any

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.skirmish.fire import Fire
from solvers.skirmish.sides import Battle, Phase
from solvers.skirmish.weights import LEAST_CHANCE

KEPT_NUMBERS = 10_000_000  # in the tiles that a salvo keeps from one round to the next


def tile_size(arithmetic: Arithmetic) -> int:
    """Larger tiles take fewer calls but multiply more zeros, which only floats do cheaply."""
    return 6 if arithmetic.exact else 32


class Salvo:
    """Its weights are out of `total`, and its grids are by state."""

    def __init__(self, battle: Battle, phase: Phase, arithmetic: Arithmetic) -> None:
        self.attack = Fire(battle.attacker, phase, battle.defender.health, arithmetic)
        self.defence = Fire(battle.defender, phase, battle.attacker.health, arithmetic)
        self.total = self.attack.total * self.defence.total
        self._kept: dict[tuple[range, range], Tile] = {}
        self._room = KEPT_NUMBERS

    def somebody_hits(self) -> Array:
        attack, defence = self.attack, self.defence
        return attack.scores[:, None] * defence.total + attack.misses[:, None] * defence.scores

    def all_miss(self) -> Array:
        attack, defence = self.attack.misses[:, None], self.defence.misses
        misses = attack * defence
        if misses.dtype != object:
            np.maximum(misses, LEAST_CHANCE, out=misses, where=(attack > 0) & (defence > 0))
        return misses

    def kept_tile(self, rows: range, columns: range) -> "Tile":
        if (rows, columns) in self._kept:
            return self._kept[rows, columns]
        tile = Tile(self, rows, columns)
        if tile.numbers <= self._room:
            self._kept[rows, columns] = tile
            self._room -= tile.numbers
        return tile


class Tile:
    """Where a salvo takes a rectangle of states. Indices count from the rectangle's corner."""

    def __init__(self, salvo: Salvo, rows: range, columns: range) -> None:
        self._dealt = salvo.attack.moves(rows, columns).copy()  # [a, d, d after]
        self._taken = salvo.defence.moves(columns, rows).swapaxes(0, 1).copy()  # [a, d, a after]
        self.numbers = self._dealt.size + self._taken.size
        self._reached = np.s_[
            rows.start : rows.start + self._taken.shape[2],
            columns.start : columns.start + self._dealt.shape[2],
        ]

    def move_row(self, row: int, weights: list[Any], into: Array) -> None:
        taken = self._taken[row, :, row:].T * np.array(weights, into.dtype)
        into[self._reached][row:] += taken @ self._dealt[row]

    def move(self, weights: Array, into: Array) -> None:
        taken = (self._taken * weights[:, :, None]).reshape(weights.size, -1)
        into[self._reached] += taken.T @ self._dealt.reshape(weights.size, -1)
