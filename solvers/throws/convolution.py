"""Dice of which the formula only wants sums.

A die is a polynomial: each class is its weight times x to the power of what it adds. Several sums
share one exponent, as the digits of a number do. A throw is the product of its dice.
"""

import math
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import FLOAT_BITS, Arithmetic, Array
from solvers.core.cost import CALL, Cost
from solvers.throws.model import Kind, Kinds, Pool
from solvers.throws.sizes import merging_cost, outcomes, sum_ends
from solvers.throws.summary import Summary, of_values

_TOO_WIDE = 1e12


class Convolution:
    def __init__(self, pool: Pool, kinds: Kinds, arithmetic: Arithmetic) -> None:
        self.pool, self.kinds, self.arithmetic = pool, kinds, arithmetic
        self._can_underflow = not arithmetic.exact and pool.bits(kinds) >= FLOAT_BITS
        self._digits = {}  # for each sum: its lowest value, its step, and how many values it has
        for measure in pool.measures(kinds):
            adding = [pool.kinds[n] for n in kinds if measure in pool.kinds[n].marks]
            low, high = sum_ends(measure, adding)
            step = math.gcd(*(kind.marks[measure].step for kind in adding)) or 1
            self._digits[measure] = low, step, (high - low) // step + 1
        self._width = math.prod(values for _, _, values in self._digits.values())

    def _exponents(self, kind: Kind) -> Array:
        exponents, stride = np.zeros(kind.classes, np.int64), 1
        for measure, (_, step, values) in self._digits.items():
            if marks := kind.marks.get(measure):
                exponents += (marks.of - marks.low) // step * stride
            stride *= values
        return exponents

    @cached_property
    def _schedule(self) -> list[tuple[Kind, Array, bool, float]]:
        """For each kind: its exponents, whether to square it or go die by die, and the work."""
        arithmetic, length, bits, schedule = self.arithmetic, 1, 0.0, []
        for kind in (self.pool.kinds[n] for n in self.kinds):
            exponents = self._exponents(kind)
            grown = int(exponents.max()) * kind.dice
            a_shift = arithmetic.price(bits + kind.bits / 2, kind.bits / kind.dice)
            by_die = kind.dice * kind.classes * ((length + grown / 2) * 1.2 * a_shift + 2 * CALL)
            a_product = arithmetic.price(bits + kind.bits / 2, kind.bits / 2)
            if arithmetic.dtype is np.float64:
                a_product = 0.2  # dot products, which the processor does several at a time
            squaring = (grown * grown / 2.5 + length * grown) * a_product + 20 * (length + grown)
            squaring += 6 * CALL * math.log2(kind.dice + 1)
            schedule.append((kind, exponents, squaring < by_die, min(squaring, by_die)))
            length, bits = length + grown, bits + kind.bits
        return schedule

    def run(self) -> Summary:
        product = self.arithmetic.ones(1)
        for kind, exponents, by_squaring, _ in self._schedule:
            weights = self.arithmetic.weights(kind.weights, kind.total)
            if by_squaring:
                die = self.arithmetic.zeros(exponents.max() + 1)
                np.add.at(die, exponents, weights)
                product = np.convolve(product, _power(die, kind.dice))
            else:
                terms = list(zip(exponents.tolist(), weights, strict=True))
                for _ in range(kind.dice):
                    product = _with_one_more(product, terms)
        rest = reached = self._reached(product)
        sums = {}
        for measure, (low, step, values) in self._digits.items():
            rest, digit = np.divmod(rest, values)
            sums[measure] = low + digit * step
        return of_values(self.pool, self.kinds, sums, product[reached])

    def _reached(self, product: Array) -> Array:
        """The exponents that can come up, with those whose chance is too small for a float."""
        if self._can_underflow:
            product = np.ones(1, bool)
            for kind, exponents, _, _ in self._schedule:
                for _ in range(kind.dice):
                    product = _with_one_more(product, [(each, 1) for each in exponents.tolist()])
        return product.nonzero()[0]

    @cached_property
    def size(self) -> float:
        return outcomes(self.pool, self.kinds)

    @cached_property
    def cost(self) -> Cost:
        if self._width > _TOO_WIDE:
            return Cost(_TOO_WIDE * 1e6, _TOO_WIDE * 1e6)
        operations = sum(operations for *_, operations in self._schedule) + 20 * CALL
        if self._can_underflow:
            operations += sum(kind.dice * kind.classes for kind, *_ in self._schedule) * (
                self._width / 20 + CALL
            )
        memory = 2.5 * self._width * self.arithmetic.size(self.pool.bits(self.kinds))
        reached = min(self._width, math.prod(self.pool.kinds[n].throws for n in self.kinds))
        merging = merging_cost(self.pool, self.kinds, reached, self.arithmetic)
        return Cost(operations, memory) + merging


def _power(die: Array, dice: int) -> Array:
    if dice == 1:
        return die
    half = _power(die, dice // 2)
    even = np.convolve(half, half)
    return np.convolve(even, die) if dice % 2 else even


def _with_one_more(product: Array, terms: list[tuple[int, float]]) -> Array:
    grown = np.zeros(len(product) + max(exponent for exponent, _ in terms), product.dtype)
    for exponent, weight in terms:
        grown[exponent : exponent + len(product)] += product if weight == 1 else product * weight
    return grown
