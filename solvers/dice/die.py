"""A roll as one die with whole-number weights."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice.notation import FURTHER_THROWS, Term, parse


@dataclass(frozen=True)
class Die:
    faces: tuple[int, ...]  # ascending
    weights: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.weights)

    def plus(self, bonus: int) -> "Die":
        return Die(tuple(face + bonus for face in self.faces), self.weights)


@lru_cache(maxsize=64)
def die_of(notation: str) -> Die:
    roll = parse(notation)
    lowest, weights = roll.constant, np.ones(1, object)
    for term in roll.terms:
        parts = [_one_die(term)] * term.count if term.keep == term.count else [_kept(term)]
        for part in parts:
            signed = {term.sign * face: weight for face, weight in part.items()}
            lowest, weights = lowest + min(signed), _added(weights, signed)
    common = math.gcd(*weights)
    rolled = [(lowest + n, weight // common) for n, weight in enumerate(weights) if weight]
    return Die(*map(tuple, zip(*rolled, strict=True)))


def _one_die(term: Term) -> dict[int, int]:
    throw = Counter(term.faces)
    die, top = throw, term.faces[-1]
    for throws in range(1, FURTHER_THROWS + 1 if term.explodes else 0):
        stops = {face: ways * len(term.faces) ** throws for face, ways in throw.items()}
        del stops[top]
        die = Counter(stops) + Counter({top + n: throw[top] * ways for n, ways in die.items()})
    return dict(die)


def _added(weights: Array, die: Mapping[int, int]) -> Array:
    low = min(die)
    total = np.zeros(len(weights) + max(die) - low, object)
    for face, weight in die.items():
        total[face - low : face - low + len(weights)] += (
            weights if weight == 1 else weights * weight
        )
    return total


def _kept(term: Term) -> dict[int, int]:
    """Weights of the kept sum, by deciding how many dice show each face, best face first."""
    die = _one_die(term)
    low, count, keep = min(die), term.count, term.keep
    width = keep * (max(die) - low) + 1
    # sums[n, s]: ways in which n dice have been placed and add up to s above their least.
    sums = np.zeros((keep + 1, width), object)
    sums[0, 0] = 1
    worse = sum(die.values())
    for face, ways in sorted(die.items(), reverse=term.highest):
        worse -= ways
        for placed in reversed(range(keep)):
            free, wanted = count - placed, keep - placed
            too_few = 0
            for showing in range(wanted + 1):
                factor = math.comb(free, showing) * ways**showing
                if showing == wanted:  # enough to keep: the other dice show this face or worse
                    factor = (ways + worse) ** free - too_few
                too_few += factor * worse ** (free - showing)
                if showing:
                    shift = showing * (face - low)
                    sums[placed + showing, shift:] += sums[placed, : width - shift] * factor
    return {keep * low + n: weight for n, weight in enumerate(sums[keep]) if weight}
