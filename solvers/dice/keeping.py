"""The total of the highest or lowest few dice, which may be of several kinds.

Go through the faces from the best down, and decide how many dice of each kind show that face. The
state is how many of each kind are not placed yet. Once enough are placed, the others only have to
be no better, and the total is final.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from solvers.core.arithmetic import Array

Weights = dict[int, int]  # by face
_Free = tuple[int, ...]  # the dice of each kind that are not placed yet


def kept_weights(
    kinds: Sequence[tuple[Weights, int]], keep: int, highest: bool, worth: Callable[[int], int]
) -> Weights:
    """`kinds` has each die and how many of it are thrown. A kept die adds its face's `worth`."""
    faces = sorted({face for die, _ in kinds for face in die}, reverse=highest)
    low = min(map(worth, faces))
    totals = _Totals(kinds, keep, width=keep * (max(map(worth, faces)) - low) + 1)
    for face in faces:
        for kind, (die, _) in enumerate(kinds):
            if face in die:
                totals.place(kind, die[face], worth(face) - low)
    return {keep * low + n: weight for n, weight in enumerate(totals.final) if weight}


class _Totals:
    """Weights by total, counted from the least that the placed dice could be worth."""

    def __init__(self, kinds: Sequence[tuple[Weights, int]], keep: int, width: int) -> None:
        self.keep, self.width = keep, width
        self.worse = [sum(die.values()) for die, _ in kinds]  # the weight of the faces to come
        self.final = np.zeros(width, object)
        # By the number of dice placed, and then by state.
        self.going: list[dict[_Free, Array]] = [{} for _ in range(keep)]
        self._weights(0, tuple(count for _, count in kinds))[0] = 1

    def _weights(self, placed: int, free: _Free) -> Array:
        if free not in self.going[placed]:
            self.going[placed][free] = np.zeros(self.width, object)
        return self.going[placed][free]

    def place(self, kind: int, ways: int, worth: int) -> None:
        """Lets any number of one kind's free dice show a face, which has the weight `ways`."""
        self.worse[kind] -= ways
        worse = self.worse[kind]
        for placed in reversed(range(self.keep)):  # fullest first, so that none moves twice
            wanted = self.keep - placed
            for free, weights in self.going[placed].items():
                own = free[kind]
                enough = (ways + worse) ** own - worse**own
                for showing in range(1, min(own + 1, wanted)):
                    factor = math.comb(own, showing) * ways**showing
                    enough -= factor * worse ** (own - showing)
                    left = (*free[:kind], own - showing, *free[kind + 1 :])
                    _add(self._weights(placed + showing, left), weights, showing * worth, factor)
                if own >= wanted:
                    others = (self.worse[n] ** dice for n, dice in enumerate(free) if n != kind)
                    _add(self.final, weights, wanted * worth, enough * math.prod(others))


def _add(into: Array, weights: Array, shift: int, factor: int) -> None:
    into[shift:] += weights[: len(weights) - shift] * factor
