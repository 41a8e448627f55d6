"""Dice of which the formula only wants the sum of the k highest, or of the k lowest.

Go down the numbers, with a table by how many of each kind's dice are higher (fewer than k in all)
and by how far the sum must fall short of k times the top number. At a number of weight w, with
weight r below it, j more of a kind's n other dice show it in C(n, j) · wʲ ways. If that makes k
dice in all, the sum is known, and the others fall below in rⁿ⁻ʲ ways. If not, each place that is
still empty falls short by the gap to the next number.
"""

import math
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.cost import CALL, Cost
from solvers.throws.measures import Highest
from solvers.throws.model import Kind, Kinds, Pool, multisets
from solvers.throws.multisets import binomials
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
        self._sign = -1 if order.from_bottom else 1
        self._kept = min(order.depth, sum(kind.dice for kind in self._kinds))
        self._shape = [min(self._kept, kind.dice + 1) for kind in self._kinds]
        marks = {n for kind in self._kinds for n in kind.marks[self._measure].of.tolist()}
        self._numbers = sorted((self._sign * mark for mark in marks), reverse=True)
        self._step = math.gcd(*(self._numbers[0] - number for number in self._numbers)) or 1
        self._width = self._kept * (self._numbers[0] - self._numbers[-1]) // self._step + 1

    def _ways(self, kind: Kind) -> tuple[Array, Array]:
        """[dice higher, dice at least so high, number]: going on, and with the others below."""
        arithmetic, dice = self.arithmetic, np.arange(max(kind.dice, self._kept) + 1)
        places = np.searchsorted(self._numbers[::-1], self._sign * kind.marks[self._measure].of)
        ascending = arithmetic.zeros(len(self._numbers) + 1)
        np.add.at(ascending, places + 1, arithmetic.weights(kind.weights, kind.total))
        showing = ascending[:0:-1] ** dice[:, None].astype(arithmetic.dtype)
        others: Array = np.maximum(kind.dice - dice[:, None], 0).astype(arithmetic.dtype)
        higher = dice[: min(self._kept, kind.dice + 1), None]
        more = np.maximum(dice - higher, 0)
        orders = binomials(kind.dice - higher[:, 0], dice[-1], arithmetic)[higher, more]
        going = showing[more] * (orders * (dice >= higher))[:, :, None]
        return going, going * ascending.cumsum()[-2::-1] ** others

    def _moves(self, opened: Array) -> tuple[Array, Array]:
        """The ways [number, to, from] between open states, and [number, from] to fill the k."""
        totals = np.arange(self._kept + 1)
        going, at_least = self.arithmetic.ones(1), None
        for kind, before in zip(self._kinds, opened, strict=True):
            goes, ends = self._ways(kind)
            going = going * goes[before, before[:, None]]
            so_many = ends[:, ::-1].cumsum(axis=1)[:, ::-1][before, : self._kept + 1]
            if at_least is not None:
                # Either this kind has fewer than the total and earlier ones have the rest, or not.
                so_many = so_many * at_least[:, :1]
                for dice in totals[:-1]:
                    so_many[:, dice + 1 :] += (
                        ends[before, dice, None] * at_least[:, 1 : -dice or None]
                    )
            at_least = so_many
        return np.ascontiguousarray(going.transpose(2, 0, 1)), so_many[:, -1].T

    def run(self) -> Summary:
        arithmetic, kept = self.arithmetic, self._kept
        counts = np.indices(self._shape).reshape(len(self._shape), -1)
        opened = counts[:, counts.sum(axis=0) < kept]
        going, ending = self._moves(opened)
        empty = kept - opened.sum(axis=0)[:, None]
        states, table = np.arange(len(empty))[:, None], arithmetic.zeros(len(empty), 1)
        table[0], short = 1, arithmetic.zeros(self._width)
        for turn, gap in enumerate((-np.diff(self._numbers) // self._step).tolist()):
            width = table.shape[1]
            short[:width] += ending[turn] @ table
            moved, table = going[turn] @ table, arithmetic.zeros(len(empty), width + kept * gap)
            table[states, empty * gap + np.arange(width)] = moved
        short += ending[-1] @ table
        reached = short.nonzero()[0][::-1]
        sums = self._sign * (kept * self._numbers[0] - reached * self._step)
        return of_values(self.pool, self.kinds, {self._measure: sums}, short[reached])

    @cached_property
    def size(self) -> float:
        return outcomes(self.pool, self.kinds)

    @cached_property
    def cost(self) -> Cost:
        arithmetic, bits, kinds = self.arithmetic, self.pool.bits(self.kinds), len(self.kinds)
        numbers, counts = len(self._numbers), math.prod(self._shape)
        states = min(counts, multisets(kinds + 1, self._kept - 1))
        ways = numbers * sum(self._kept * (max(self._kept, kind.dice) + 1) for kind in self._kinds)
        pairs, cells = (
            numbers * states * (states + (kinds - 1) / kinds * self._kept**2),
            states * self._width,
        )
        a_product = 0.1 if arithmetic.dtype is np.float64 else arithmetic.price(bits / 8, bits / 8)
        operations = (3 * ways + kinds * pairs) * (4 + arithmetic.price(bits / 2, bits / 4))
        operations += numbers * cells / 2 * (8 + (states + 1) * a_product)
        operations += (8 * numbers + 40 * kinds) * CALL + 10 * kinds * counts
        memory = (3 * ways + 3 * pairs + 4 * cells) * arithmetic.size(bits / 2) + 9 * kinds * counts
        reached = min(self._width, multisets(numbers, self._kept))
        return Cost(operations, memory) + merging_cost(self.pool, self.kinds, reached, arithmetic)
