"""Chances too small for a float, each kept as a mantissa and a power of two.

A battle's arrays hold the mantissas of its two chances. Their exponents are here.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvers.core.arithmetic import Array

_OF_ZERO = -(2**29)  # the exponent that goes with a chance of 0


class Scales:
    def __init__(self, states: int, longest_run: int) -> None:
        self.exponents = np.full((2, states), _OF_ZERO, np.int32)  # [chance, state]
        self.runs = sliding_window_view(self.exponents, longest_run, axis=1)

    def store(self, states: slice | Array, mantissas: Array, exponents: Array | int) -> Array:
        """Takes the scale out of mantissas × 2^exponents, and gives back what is left."""
        left, extra = np.frexp(mantissas)
        self.exponents[:, states] = np.where(left, exponents + extra, _OF_ZERO)
        return left

    def chances(self, states: Array, mantissas: Array) -> Array:
        return np.ldexp(mantissas, self.exponents[:, states])


def align(mantissas: Array, exponents: Array) -> Array:
    """Puts [chance, outcome, state] on one scale for all outcomes, and gives its exponent."""
    common = exponents.max(1)
    # Writing a float's exponent bits directly is faster than `ldexp`.
    bits = np.maximum(exponents - (common - 1023)[:, None], 0).astype(np.int64)
    bits <<= 52
    mantissas *= bits.view(np.float64)
    return common
