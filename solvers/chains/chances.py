"""Floats that keep the difference between impossible, rare and certain."""

from typing import Any

import numpy as np

from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO, Arithmetic, Array

LEAST = 2.0**-1000  # about 1e-301: what stands for any smaller weight that is not 0


def product(left: Array, right: Array) -> Array:
    """The matrix product of chances that are each 0 or at least LEAST, and so is the result.

    Scaled up, no term can underflow, nor become one of the subnormal floats that are slow.
    """
    scaled = (left / LEAST) @ right
    np.maximum(scaled, np.sign(scaled), out=scaled)
    scaled *= LEAST
    return scaled


def shares(weights: Array, arithmetic: Arithmetic, rest: Any = 0) -> Array:
    """The chances of outcomes that exclude each other, where `rest` weighs all other outcomes."""
    chances = arithmetic.ratios(weights, weights.sum() + rest or 1)
    if arithmetic.exact or (np.count_nonzero(weights) == 1 and not rest):
        return chances
    return np.where(weights > 0, chances.clip(ALMOST_ZERO, ALMOST_ONE), 0.0)
