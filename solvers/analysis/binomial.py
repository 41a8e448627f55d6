"""The binomial distribution: an exact test, its power, and an interval for a share."""

import math
from statistics import NormalDist

import numpy as np

from solvers.core.arithmetic import Array

MISS = 0.01  # intervals are 99%
Z = NormalDist().inv_cdf(1 - MISS / 2)
_FEW = 200  # with fewer hits or misses than this, a normal approximation is too narrow


def chances(games: int, chance: float) -> Array:
    """[hits]"""
    from scipy import special  # loaded when needed; `scipy.stats` would take four times as long

    hits, misses = np.arange(games + 1), np.arange(games, -1, -1)
    ways = -special.betaln(hits + 1, misses + 1)  # less a constant, which softmax ignores
    return special.softmax(ways + special.xlogy(hits, chance) + special.xlog1py(misses, -chance))


def p_values(games: int, chance: float) -> Array:
    """[hits]: the chance of a count that is no likelier than that one."""
    each = chances(games, chance)
    rising = np.sort(each)
    reach = np.searchsorted(rising, each * (1 + 1e-7), "right") - 1
    return np.cumsum(rising)[reach].clip(max=1)


def power(games: int, assumed: float, true: float, level: float) -> float:
    """The chance that the exact test rejects `assumed`."""
    return float(chances(games, true) @ (p_values(games, assumed) <= level))


def interval(hits: int, games: int) -> tuple[float, float]:
    """Clopper and Pearson's exact interval for few hits or misses, else Wilson's."""
    from scipy.special import betaincinv

    misses = games - hits
    if min(hits, misses) < _FEW:
        low = betaincinv(hits, misses + 1, MISS / 2) if hits else 0
        high = betaincinv(hits + 1, misses, 1 - MISS / 2) if misses else 1
        return float(low), float(high)
    centre, spread = hits + Z * Z / 2, Z * math.sqrt(hits * misses / games + Z * Z / 4)
    return (centre - spread) / (games + Z * Z), (centre + spread) / (games + Z * Z)
