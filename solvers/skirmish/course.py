"""The course of a battle, from its volley to its endings.

A round is two salvos: the first strikers of both sides, then all the others. Hits are never undone,
so with no round limit each state is settled once, after those that lead to it. A round in which all
miss only repeats. If `before` arrives ahead of the first salvo and `between` ahead of the second,
and all miss in those salvos with chances m₁ and m₂,

    rounds fought from the state = (before + between · m₂) ÷ (1 − m₁ · m₂).

With a round limit, and for the battle's length, all the states are moved a round at a time.

In fractions, certainty starts as a multiple of every divisor that one battle can meet, so that each
weight stays a whole number.
"""

import math
from collections.abc import Iterator
from operator import floordiv, mul
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.skirmish.endings import Endings
from solvers.skirmish.fire import volley_of
from solvers.skirmish.salvo import Salvo, Tile, tile_size
from solvers.skirmish.sides import Battle
from solvers.skirmish.weights import CERTAIN, LEAST_WEIGHT, divided, kept_possible


class Moment(NamedTuple):
    """The battles that have fought a number of rounds, as weights by state."""

    ending: Array  # those that end here
    going: Array  # those that fight another round


class Course:
    def __init__(self, battle: Battle, arithmetic: Arithmetic) -> None:
        self.battle = battle
        self.arithmetic = arithmetic
        self._shape = battle.attacker.health + 1, battle.defender.health + 1
        self._salvos = [Salvo(battle, phase, arithmetic) for phase in battle.phases()]
        self.round_total = math.prod(salvo.total for salvo in self._salvos)
        self._divide = floordiv if arithmetic.exact else divided

        # [state]: the weight of a round in which somebody hits; 0 where the battle is over.
        self._moving = self._salvos[-1].somebody_hits()
        if len(self._salvos) > 1:
            first, others = self._salvos
            self._moving = first.somebody_hits() * others.total + first.all_miss() * self._moving
        self._moving[battle.attacker.standing() <= battle.retreat_at] = 0
        self._moving[:, -1] = 0
        self._fighting = self._moving.astype(bool)

    def endings(self) -> Endings:
        return self._settled() if self.battle.rounds is None else self._cut_short()

    def _after_volley(self) -> Array:
        attacker, defender = self.battle.attacker, self.battle.defender
        start = self.arithmetic.zeros(*self._shape)
        start[0, 0] = 1 if self.arithmetic.exact else CERTAIN
        if self.battle.shots_in("volley"):
            taken = volley_of(defender, attacker.health, self.arithmetic) * start[0, 0]
            dealt = volley_of(attacker, defender.health, self.arithmetic)
            start[: len(taken), : len(dealt)] = np.outer(taken, dealt)
        return start

    def _rectangles(self, rows: int, columns: int) -> Iterator[tuple[range, range]]:
        """Each comes after all that lead to it."""
        size = tile_size(self.arithmetic)
        for top in range(0, rows, size):
            for left in range(0, columns, size):
                yield range(top, min(top + size, rows)), range(left, min(left + size, columns))

    def _common_divisor(self) -> int:
        """A battle meets at most one state with each sum of hits."""
        divisors = np.where(self._fighting, self._moving, np.array(self.round_total, object))
        divisors = divisors[:-1, :-1][::-1]
        sums = range(1 - divisors.shape[0], divisors.shape[1])
        return math.prod(math.lcm(*divisors.diagonal(each)) for each in sums)

    def _settled(self) -> Endings:
        before = self._after_volley()
        if self.arithmetic.exact:
            before *= self._common_divisor()
        if len(self._salvos) == 1:
            self._settle_one_salvo(before)
        else:
            self._settle_two_salvos(before)
        rounds_fought = before[self._fighting].sum()
        before[self._fighting] = 0
        return Endings(self.battle, self.arithmetic, before, rounds_fought)

    def _settle_one_salvo(self, before: Array) -> None:
        """Makes `before` the weight of every arrival in each state, repeats included."""
        [salvo] = self._salvos
        divide = self._divide
        for rows, columns in self._rectangles(self._fighting.any(1).sum(), self._shape[1] - 1):
            tile, span = Tile(salvo, rows, columns), slice(columns.start, columns.stop)
            defence_misses = salvo.defence.misses[span].tolist()
            for a in rows:
                hits = salvo.attack.exactly[a, 1 : len(columns)].tolist()
                fought: list[Any] = []
                unhurt: list[Any] = []  # what was fought with no hit on the attacker, nearest first
                for arrived, moving, misses in zip(
                    before[a, span].tolist(),
                    self._moving[a, span].tolist(),
                    defence_misses,
                    strict=True,
                ):
                    weight = divide(sum(map(mul, unhurt, hits), arrived), moving) if moving else 0
                    fought.append(weight)
                    unhurt.insert(0, weight * misses)
                tile.move_row(a - rows.start, fought, before)

    def _settle_two_salvos(self, before: Array) -> None:
        """As for one. Whoever reaches `retreat_at` in the first salvo still fights the second."""
        first, others = self._salvos
        divide = self._divide
        between = np.zeros_like(before)
        first_misses, others_miss = first.all_miss(), others.all_miss()
        for rows, columns in self._rectangles(self._shape[0] - 1, self._shape[1] - 1):
            first_tile, others_tile = Tile(first, rows, columns), Tile(others, rows, columns)
            for a in rows:
                first_hits = first.attack.exactly[a, 1 : len(columns)].tolist()
                others_hits = others.attack.exactly[a, 1 : len(columns)].tolist()
                begun: list[Any] = []
                finished: list[Any] = []
                first_unhurt: list[Any] = []
                others_unhurt: list[Any] = []
                for d in columns:
                    early = sum(map(mul, others_unhurt, others_hits), before.item(a, d))
                    late = sum(map(mul, first_unhurt, first_hits), between.item(a, d))
                    late = divide(late, 1)  # keeps a float from underflowing in the next line
                    arrived = early * others.total + late * others_miss.item(a, d)
                    moving = self._moving.item(a, d)
                    begin = divide(arrived, moving) if moving else 0
                    finish = divide(late + begin * first_misses.item(a, d), others.total)
                    begun.append(begin)
                    finished.append(finish)
                    first_unhurt.insert(0, begin * first.defence.misses.item(d))
                    others_unhurt.insert(0, finish * others.defence.misses.item(d))
                first_tile.move_row(a - rows.start, begun, between)
                others_tile.move_row(a - rows.start, finished, before)
        # A first strike that destroys a side leaves nothing to happen in the second salvo.
        before[-1] += between[-1]
        before[:-1, -1] += between[:-1, -1]

    def _moved(self, weights: Array, salvo: Salvo) -> Array:
        moved = np.zeros_like(weights)
        kept_possible(weights, LEAST_WEIGHT)
        for rows, columns in self._rectangles(*self._shape):
            own = weights[rows.start : rows.stop, columns.start : columns.stop]
            if own.any():
                salvo.kept_tile(rows, columns).move(own, moved)
        return moved

    def moments(self) -> Iterator[Moment]:
        """After 0, 1, 2 … rounds, while any battle goes on. Each round multiplies the weight of
        certainty by `round_total`."""
        weights, rounds = self._after_volley(), 0
        while rounds != self.battle.rounds and weights[self._fighting].any():
            going = weights * self._fighting
            yield Moment(weights - going, going)
            weights = going
            for salvo in self._salvos:
                weights = self._moved(weights, salvo)
            rounds += 1
        yield Moment(weights, np.zeros_like(weights))

    def _cut_short(self) -> Endings:
        ended, rounds_fought = self.arithmetic.zeros(*self._shape), 0
        for moment in self.moments():
            ended = ended * self.round_total + moment.ending
            rounds_fought = rounds_fought * self.round_total + moment.going.sum()
        return Endings(self.battle, self.arithmetic, ended, rounds_fought)
