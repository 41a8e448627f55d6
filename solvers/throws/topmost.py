"""Dice of which the formula only wants the sum of the k highest, or of the k lowest."""

import math
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.dice.keeping import Thrown, kept_totals
from solvers.throws.measures import Highest
from solvers.throws.model import Kind, Kinds, Pool, multisets
from solvers.throws.sizes import merging_cost, outcomes
from solvers.throws.summary import Summary, of_values


def is_topmost(pool: Pool, kinds: Kinds) -> bool:
    first, *others = pool.measures(kinds)
    is_alone = not others and isinstance(pool.circuit[first], Highest)
    has_cards = any(pool.kinds[n].is_deck for n in kinds)
    return is_alone and pool.is_settled(first, kinds) and not has_cards


class Topmost:
    def __init__(self, pool: Pool, kinds: Kinds, arithmetic: Arithmetic) -> None:
        self.pool, self.kinds, self.arithmetic = pool, kinds, arithmetic
        self._kinds = [pool.kinds[n] for n in kinds]
        [self._measure] = pool.measures(kinds)
        order = pool.circuit[self._measure]
        assert isinstance(order, Highest)
        self._kept = min(order.depth, sum(kind.dice for kind in self._kinds))
        self._numbers = sorted({n for kind in self._kinds for n in self._marks(kind)})
        self._best_first = slice(None, None, 1 if order.from_bottom else -1)

    def _marks(self, kind: Kind) -> list[int]:
        return kind.marks[self._measure].of.tolist()

    def _thrown(self, kind: Kind) -> Thrown:
        weights = self.arithmetic.zeros(len(self._numbers))
        places = np.searchsorted(self._numbers, self._marks(kind))
        np.add.at(weights, places, self.arithmetic.weights(kind.weights, kind.total))
        return Thrown(weights[self._best_first], kind.dice)

    def run(self) -> Summary:
        kinds, worths = [*map(self._thrown, self._kinds)], self._numbers[self._best_first]
        sums, weights = kept_totals(kinds, worths, self._kept, self.arithmetic)
        return of_values(self.pool, self.kinds, {self._measure: sums}, weights)

    @cached_property
    def size(self) -> float:
        return outcomes(self.pool, self.kinds)

    @cached_property
    def cost(self) -> Cost:
        arithmetic, bits, kinds = self.arithmetic, self.pool.bits(self.kinds), len(self.kinds)
        kept, numbers, lowest = self._kept, len(self._numbers), self._numbers[0]
        step = math.gcd(*(number - lowest for number in self._numbers)) or 1
        sums = kept * (self._numbers[-1] - lowest) // step + 1
        placings = math.prod(min(kept, kind.dice + 1) for kind in self._kinds)
        states = min(placings, multisets(kinds + 1, kept - 1))
        dice = sum(max(kept, kind.dice) + 1 for kind in self._kinds)
        ways = numbers * (3 * kept * dice + states * (kinds * states + (kinds - 1) * kept**2))
        a_product = arithmetic.price(bits / 8, bits / 8) if arithmetic.exact else 0.1
        operations = ways * (4 + arithmetic.price(bits / 2, bits / 4))
        operations += numbers * states * sums / 2 * (8 + (states + 1) * a_product)
        memory = (2 * ways + 4 * states * sums) * arithmetic.size(bits / 2)
        keeping = Cost(operations + (8 * numbers + 40 * kinds) * CALL, memory)
        return keeping + merging_cost(self.pool, self.kinds, sums, arithmetic)
