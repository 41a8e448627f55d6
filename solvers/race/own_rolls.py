"""Races in which every player adds their own roll, together or in turn.

The players are independent, so their first-passage tables multiply. In turns, for example:

    win(i, r) = crossing_i(r) · Π_{j<i} going_j(r) · Π_{j>i} going_j(r − 1)
"""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL, Cost
from solvers.race.engine import SIZE_ADVICE, Engine, Fold, Walk, short_of, walk


class OwnRolls(Engine):
    def cost(self, part: str) -> Cost:
        last, bits, seats = self.clock.last, self.clock.bits, self.rules.players
        unlike = len(set(zip(self.starts, self.rounds[0].gains, strict=True)))
        own_bits = bits / seats
        small, large = self.arithmetic.price(own_bits), self.arithmetic.price(bits / 2, own_bits)
        operations = unlike * last * (self.below * (self.past / 3 + 4) * small + 3 * CALL)
        columns = self.past * seats + (self.below if part in ("scores", "spread") else 0)
        operations += seats * last * columns * 6 * large
        cells = last * (self.below + self.past)
        held = (unlike * cells + seats * last * self.past) * self.arithmetic.size(own_bits / 2)
        passing = 5 * (cells if part in ("scores", "spread") else last * self.past)
        return Cost(operations, held + passing * self.arithmetic.size(bits / 2), SIZE_ADVICE)

    @cached_property
    def _walks(self) -> list[Walk]:
        players = list(zip(self.starts, self.rounds[0].gains, strict=True))
        walks = {player: walk(self, *player, self.clock.last) for player in set(players)}
        return [walks[player] for player in players]

    def _unit(self, seat: int) -> int:
        return self.arithmetic.unit(sum(self.rounds[0].gains[seat]))

    def _product(self, rolled: Iterable[int], waiting: Iterable[int] = ()) -> Array:
        """[round − 1]: seats are short after that round's roll, or were short before it."""
        factors = [self._walks[seat].going[1:] for seat in rolled]
        factors += [self._walks[seat].going[:-1] * self._unit(seat) for seat in waiting]
        return math.prod(factors, start=self.arithmetic.ones(self.clock.last))

    def _others(self, seat: int) -> list[int]:
        return [other for other in range(self.rules.players) if other != seat]

    def _first(self, seat: int, among: list[int]) -> Array:
        """[round − 1]: no earlier seat among these has reached the target when this one rolls."""
        return self._product([n for n in among if n < seat], [n for n in among if n > seat])

    @cached_property
    def _lower(self) -> list[Array]:
        """For each seat, [round − 1, score − target]: was short, and now has less than that."""
        return [each.going[1:, None] + short_of(each.over) for each in self._walks]

    def _winning(self, seat: int) -> Array:
        over, others = self._walks[seat].over, self._others(seat)
        if self.rules.scoring == "turns":
            return over * self._first(seat, others)[:, None]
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
        return np.prod([each.going for each in self._walks], axis=0)

    def leaders(self) -> Array:
        lower = [short_of(each.short[-1]) for each in self._walks]
        return np.stack(
            [
                math.prod((lower[other] for other in self._others(seat)), start=each.short[-1])
                for seat, each in enumerate(self._walks)
            ]
        )

    def ended(self, seat: int, fold: Fold) -> Array:
        own, others = self._walks[seat], self._others(seat)
        in_turn = self.rules.scoring == "turns"
        before_own_roll, after = self.arithmetic.zeros(2, self.clock.last)
        for other in others:
            ends = before_own_roll if in_turn and other < seat else after
            ends += self._walks[other].crossing * self._first(other, others)
        short = own.short[1:] * after[:, None]
        short += own.short[:-1] * (before_own_roll * self._unit(seat))[:, None]
        over = self._winning(seat) if in_turn else own.over * self._product([], others)[:, None]
        return fold(np.concatenate([short, over], axis=1))

    def standing(self, seat: int, fold: Fold) -> Array:
        others = np.prod([self._walks[other].going for other in self._others(seat)], axis=0)
        return fold(self._walks[seat].short * others[:, None])
