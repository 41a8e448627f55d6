"""One set of array code for floats and for fractions.

Solvers add and multiply *weights*. In floats a weight is a chance. In exact mode it is a whole
number over a denominator that the solver keeps aside, and only `ratio` makes a Fraction.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Number = float | Fraction

ALMOST_ONE = math.nextafter(1.0, 0.0)
ALMOST_ZERO = math.ulp(0.0)
EQUAL_WITHIN = 1e-12  # floats this close, relatively, are taken as equal
FLOAT_BITS = 1000  # a float can lose a chance below 2 to the minus this
TABLE_CUT = 1e-12  # a table with no last row stops when less than this is left


@dataclass(frozen=True)
class Arithmetic:
    dtype: type
    rounds_off: bool = False  # works in whole numbers, but answers in floats

    @property
    def exact(self) -> bool:
        return self.dtype is object

    @property
    def _answers(self) -> type:
        return object if self.exact and not self.rounds_off else float

    def zeros(self, *shape: int) -> Array:
        return np.zeros(shape, self.dtype)

    def ones(self, *shape: int) -> Array:
        return np.ones(shape, self.dtype)

    def weights(self, counts: Any, total: int) -> Array:
        """Whole-number `counts` out of `total`."""
        whole = np.asarray(counts, object)
        return whole if self.exact else (whole / total).astype(self.dtype)

    def unit(self, total: int) -> int:
        """What `weights` out of `total` add up to."""
        return total if self.exact else 1

    def ratio(self, weight: Any, whole: Any) -> Number:
        if not self.exact:
            return float(weight / whole)
        return _rounded(weight, whole) if self.rounds_off else Fraction(weight, whole)

    def ratios(self, weights: Array, whole: Any) -> Array:
        if not self.exact:
            return np.asarray(weights / whole, float)
        return np.asarray(
            np.frompyfunc(self.ratio, 2, 1)(weights, np.asarray(whole, object)), self._answers
        )

    def chance(self, weight: Any, against: Any) -> Number:
        """weight ÷ (weight + against); a float is 0 or 1 only if the chance truly is."""
        if self.exact or weight == 0 or against == 0:
            return self.ratio(weight, weight + against)
        return min(max(float(weight / (weight + against)), ALMOST_ZERO), ALMOST_ONE)

    def number(self, value: Fraction | int) -> Number:
        return Fraction(value) if self._answers is object else float(value)

    def numbers(self, values: Iterable[Fraction | int]) -> Array:
        return np.array([self.number(value) for value in values], self._answers)

    def binomials(self, wholes: Array, most: int) -> Array:
        """[n, k]: C(n, k), for these n and each k up to `most`."""
        if self.exact:
            return np.array([[math.comb(n, k) for k in range(most + 1)] for n in wholes], object)
        chosen = np.arange(most + 1.0)
        factors = self.ones(len(wholes), most + 1)
        factors[:, 1:] = np.maximum(wholes.astype(np.int64)[:, None] - chosen[:-1], 0) / chosen[1:]
        return factors.cumprod(axis=1)

    def price(self, bits: float, other_bits: float = 30) -> float:
        """Operations that one multiply-and-add counts for, with weights of these sizes."""
        if self.exact:
            return 70 + 0.6 * (bits / 30 + 1) * (other_bits / 30 + 3)
        return 1

    def size(self, bits: float) -> float:
        """Bytes that one weight takes."""
        return 40 + bits / 7.5 if self.exact else np.dtype(self.dtype).itemsize


FLOATS = Arithmetic(np.float64)
FRACTIONS = Arithmetic(object)
WHOLE_NUMBERS = Arithmetic(object, rounds_off=True)  # for where floats would lose what matters


def _rounded(weight: int, whole: int) -> float:
    """The nearest float, except that a chance is 0 or 1 only if it truly is."""
    nearest = weight / whole
    return min(max(nearest, ALMOST_ZERO), ALMOST_ONE) if 0 < weight < whole else nearest


def difference(before: float, after: float) -> float:
    """after − before, or 0 where only rounding tells them apart."""
    return after - before if abs(after - before) > 1e-13 * abs(before) else 0.0


def highest(values: ArrayLike) -> list[int]:
    """The places of the highest value, and of all that only rounding tells from it."""
    floats = np.asarray(values, float)
    return np.flatnonzero(np.isclose(floats, floats.max(), EQUAL_WITHIN, 0)).tolist()


def over_one_denominator(chances: Sequence[Fraction]) -> tuple[list[int], int]:
    total = math.lcm(*(chance.denominator for chance in chances))
    return [int(chance * total) for chance in chances], total


def powers(base: int, count: int) -> Array:
    """base⁰ … base^(count − 1), as whole numbers of any size."""
    return np.cumprod(np.array([1] + [base] * (count - 1), object))
