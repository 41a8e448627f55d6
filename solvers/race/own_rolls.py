"""Races in which every player adds their own roll, together or in turn.

The players are independent, so their first-passage tables multiply.
"""

import math
from functools import cached_property

import numpy as np

from solvers.chains.first_passage import Field, Passage
from solvers.core.arithmetic import Array
from solvers.race.engine import Engine, Fold, Walk, short_of, walk


class OwnRolls(Engine):
    @cached_property
    def _walks(self) -> list[Walk]:
        players = list(zip(self.starts, self.rounds[0].gains, strict=True))
        walks = {player: walk(self, *player, self.clock.last) for player in set(players)}
        return [walks[player] for player in players]

    @cached_property
    def _field(self) -> Field:
        units = [self.arithmetic.unit(sum(gain)) for gain in self.rounds[0].gains]
        walks = zip(self._walks, units, strict=True)
        return Field([Passage(each.going, each.crossing, unit) for each, unit in walks])

    @cached_property
    def _lower(self) -> list[Array]:
        """For each seat, [round − 1, score − target]: was short, and now has less than that."""
        return [each.going[1:, None] + short_of(each.over) for each in self._walks]

    def _winning(self, seat: int) -> Array:
        over, others = self._walks[seat].over, self._field.others(seat)
        if self.rules.scoring == "turns":
            return over * self._field.unbeaten(seat, others)[:, None]
        return math.prod((self._lower[other] for other in others), start=over)

    def wins(self) -> Array:
        return np.stack([self._winning(seat).sum(1) for seat in range(self.rules.players)], axis=1)

    def winning(self) -> Array:
        return sum(map(self._winning, range(1, self.rules.players)), self._winning(0))

    def drawn(self) -> Array:
        if self.rules.scoring == "turns":
            return super().drawn()
        # For each highest score: no seat so far has it, one has, several have.
        none, one, several = self._lower[0], self._walks[0].over, self._lower[0] * 0
        for each, lower in zip(self._walks[1:], self._lower[1:], strict=True):
            several = several * (lower + each.over) + one * each.over
            none, one = none * lower, one * lower + none * each.over
        return several.sum(1)

    def going(self) -> Array:
        return self._field.going()

    def leaders(self) -> Array:
        lower = [short_of(each.short[-1]) for each in self._walks]
        return np.stack(
            [
                math.prod(
                    (lower[other] for other in self._field.others(seat)), start=each.short[-1]
                )
                for seat, each in enumerate(self._walks)
            ]
        )

    def ended(self, seat: int, fold: Fold) -> Array:
        own, others = self._walks[seat], self._field.others(seat)
        in_turn = self.rules.scoring == "turns"
        before_own_roll, after = self.arithmetic.zeros(2, self.clock.last)
        for other in others:
            ends = before_own_roll if in_turn and other < seat else after
            ends += self._walks[other].crossing * self._field.unbeaten(other, others)
        short = own.short[1:] * after[:, None]
        short += own.short[:-1] * (before_own_roll * self._field.passages[seat].unit)[:, None]
        over = self._winning(seat) if in_turn else own.over * self._field.short([], others)[:, None]
        return fold(np.concatenate([short, over], axis=1))

    def standing(self, seat: int, fold: Fold) -> Array:
        others = np.prod([self._walks[other].going for other in self._field.others(seat)], axis=0)
        return fold(self._walks[seat].short * others[:, None])
