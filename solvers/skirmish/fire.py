"""How many hits a side scores.

One more shot, which hits with chance p, turns the weights of the hits into

    hits′(k) = (1 − p) · hits(k) + p · hits(k − 1).

Hits beyond the enemy's whole health change nothing, so the last weight is for that many or more.
"""

import math
from typing import Any

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.skirmish.sides import Phase, Side, Unit
from solvers.skirmish.weights import LEAST_CHANCE, kept_possible


def with_shot(hits: Array, miss: Any, hit: Any) -> Array:
    """[hits, army] after one more shot, whose weights may differ by army."""
    struck = hits * hit
    after = hits * miss
    after[1:] += struck[:-1]
    after[-1] += struck[-1]
    return kept_possible(after, LEAST_CHANCE)


def _by_shots(arithmetic: Arithmetic, firing: list[tuple[Unit, int]], most: int) -> Array:
    """[shots fired, hits], as each of these units in turn fires that many shots."""
    table = arithmetic.zeros(sum(shots for _, shots in firing) + 1, most + 1)
    table[0, 0] = 1
    fired = 0
    for unit, shots in firing:
        faces, good = unit.chance.denominator, unit.chance.numerator
        miss, hit = arithmetic.weights([faces - good, good], faces)
        for _ in range(shots):
            table[fired + 1] = with_shot(table[fired], miss, hit)
            fired += 1
    return table


def volley_of(side: Side, enemy_health: int, arithmetic: Arithmetic) -> Array:
    """[hits], as weights."""
    firing = [(unit, unit.shots_in("volley") * count) for unit, count in side.present]
    most = min(side.shots_in("volley"), enemy_health)
    return _by_shots(arithmetic, [each for each in firing if each[1]], most)[-1]


class Fire:
    """A side's hits in one phase of a round, by the hits that it has taken. Out of `total`."""

    def __init__(self, side: Side, phase: Phase, enemy_health: int, arithmetic: Arithmetic) -> None:
        self.enemy_health = enemy_health
        self.shots = side.left([unit.shots_in(phase) for unit in side.units])
        self.most = min(side.shots_in(phase), enemy_health)
        last_first = [(unit, unit.shots_in(phase) * count) for unit, count in side.present[::-1]]
        table = _by_shots(arithmetic, last_first, self.most)[self.shots]
        self.total = arithmetic.unit(
            math.prod(unit.chance.denominator**shots for unit, shots in last_first)
        )
        totals = table.sum(1, keepdims=True)
        self.exactly = table * (self.total // totals) if arithmetic.exact else table / totals
        self.at_least = self.exactly[:, ::-1].cumsum(1)[:, ::-1]
        self.misses = self.exactly[:, 0]
        # Not the total less the misses, which would round a rare hit away.
        self.scores = self.exactly[:, 1:].sum(1)

    def up_to(self, most: int) -> Array:
        """[hits taken, hits scored], where the last stands for `most` or more."""
        most = min(most, self.most)
        return np.column_stack([self.exactly[:, :most], self.at_least[:, most]])

    def moves(self, own: range, enemy: range) -> Array:
        """[own hits taken, enemy's before, enemy's after], each counted from its range's start."""
        width = min(self.most, self.shots[own.start], self.enemy_health - enemy.start) + 1
        ends = min(len(enemy) + width - 1, self.enemy_health - enemy.start + 1)
        # Rows one longer than they are read back put each row's hits one place further on.
        sheared = np.zeros((len(own), len(enemy), len(enemy) + width + 1), self.exactly.dtype)
        sheared[:, :, :width] = self.exactly[own.start : own.stop, None, :width]
        flat = sheared.reshape(len(own), -1)[:, : -len(enemy)]
        moves = flat.reshape(len(own), len(enemy), -1)[:, :, :ends]
        if enemy.start + ends > self.enemy_health:
            needed = np.arange(ends - 1, ends - 1 - len(enemy), -1)
            within = needed < width
            moves[:, within, -1] = self.at_least[own.start : own.stop, needed[within]]
        return moves
