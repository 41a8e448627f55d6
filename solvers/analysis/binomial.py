"""The binomial distribution: an exact test, its power, and an interval for a share."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from solvers.core.arithmetic import Array

MISS = 0.01  # intervals are 99%
Z = NormalDist().inv_cdf(1 - MISS / 2)
_FEW = 200  # with fewer hits or misses than this, a normal approximation is too narrow


def chances(games: int, chance: float, most: int | None = None) -> Array:
    """[hits], from 0 up to `most`."""
    hits = np.arange((games if most is None else most) + 1)
    if chance in (0, 1):
        return (hits == games * chance).astype(float)
    ways = np.concatenate([[0], np.cumsum(np.log((games - hits[1:] + 1) / hits[1:]))])
    return np.exp(ways + hits * math.log(chance) + (games - hits) * math.log1p(-chance))


def p_values(games: int, chance: float) -> Array:
    """[hits]: the chance of a count that is no likelier than that one."""
    each = chances(games, chance)
    rising = np.sort(each)
    reach = np.searchsorted(rising, each * (1 + 1e-7), "right") - 1
    return np.cumsum(rising)[reach].clip(max=1)


def power(games: int, assumed: float, true: float, level: float) -> float:
    """The chance that the exact test rejects `assumed`."""
    return float(chances(games, true) @ (p_values(games, assumed) <= level))


@lru_cache(maxsize=1024)
def interval(hits: int, games: int) -> tuple[float, float]:
    """Clopper and Pearson's exact interval for few hits or misses, else Wilson's."""
    if hits > games - hits:
        low, high = interval(games - hits, games)
        return 1 - high, 1 - low
    if hits < _FEW:
        return (_root(hits - 1, games, 1 - MISS / 2) if hits else 0.0), _root(hits, games, MISS / 2)
    centre, spread = hits + Z * Z / 2, Z * math.sqrt(hits * (games - hits) / games + Z * Z / 4)
    return (centre - spread) / (games + Z * Z), (centre + spread) / (games + Z * Z)


def _root(hits: int, games: int, tail: float) -> float:
    """The chance at which at most `hits` has probability `tail`."""
    low, high = 0.0, min(1.0, (2 * hits + 10) / games)
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if chances(games, middle, hits).sum() > tail else (low, middle)
    return (low + high) / 2
