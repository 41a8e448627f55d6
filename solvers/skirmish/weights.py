"""Weights that never underflow, so that a float is 0 only where the thing cannot happen.

A battle of 200 a side has endings far rarer than the least float. So in floats, certainty weighs
2⁸⁰⁰, and whatever can happen is kept at 2⁻⁶⁰⁰ of its whole or more. A weight times two chances is
then still a float. What this adds to any chance is below RAREST.
"""

from typing import Any

import numpy as np

from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO, Arithmetic, Array, Number

CERTAIN = 2.0**800
LEAST_CHANCE = 2.0**-600
LEAST_WEIGHT = CERTAIN * LEAST_CHANCE
RAREST = 1e-140  # a chance below this is only known to be possible


def kept_possible(weights: Array, least: float) -> Array:
    """Raises, in place, the floats that are above 0 and below `least`."""
    if weights.dtype != object:
        np.maximum(weights, least, out=weights, where=weights > 0)
    return weights


def divided(weight: float, by: float) -> float:
    share = weight / by
    return LEAST_WEIGHT if 0 < share < LEAST_WEIGHT else share


def chance(arithmetic: Arithmetic, weight: Any, against: Any) -> Number:
    share = arithmetic.chance(weight, against)
    return ALMOST_ZERO if not arithmetic.exact and 0 < share < RAREST else share


def chances(arithmetic: Arithmetic, weights: Array) -> Array:
    """Of all the things that can happen, given by their weights."""
    shares = arithmetic.ratios(weights, weights.sum())
    if arithmetic.exact or len(shares) == 1:
        return shares
    return np.where(shares < RAREST, ALMOST_ZERO, np.minimum(shares, ALMOST_ONE))
