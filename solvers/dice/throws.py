"""Throws of several like dice, highest first, with multinomial weights."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator

from solvers.dice.die import Die

Throw = tuple[int, ...]


def sorted_throws(die: Die, dice: int) -> Iterator[tuple[Throw, int]]:
    """Each throw with its weight, out of `die.total ** dice`."""
    weight_of = dict(zip(die.faces, die.weights, strict=True))
    for throw in itertools.combinations_with_replacement(reversed(die.faces), dice):
        ways, weight = math.factorial(dice), 1
        for face, times in Counter(throw).items():
            ways //= math.factorial(times)
            weight *= weight_of[face] ** times
        yield throw, ways * weight
