"""Players who never affect each other, so that their first-passage tables multiply.

When they take turns:

    win(i, r) = crossing_i(r) · Π_{j<i} going_j(r) · Π_{j>i} going_j(r − 1)
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from solvers.core.arithmetic import Array


@dataclass(frozen=True)
class Passage:
    """One player alone. The weights of round r are out of unit^r."""

    going: Array  # [round]: still short of the finish, from round 0
    crossing: Array  # [round − 1]: reaches it in that round
    unit: int = 1


@dataclass(frozen=True)
class Field:
    """All the players, in seat order."""

    passages: Sequence[Passage]

    def others(self, seat: int) -> list[int]:
        return [other for other in range(len(self.passages)) if other != seat]

    def short(self, rolled: Iterable[int], waiting: Iterable[int] = ()) -> Array:
        """[round − 1]: seats are short after that round's turn, or were short before it."""
        factors = [self.passages[seat].going[1:] for seat in rolled]
        factors += [self.passages[seat].going[:-1] * self.passages[seat].unit for seat in waiting]
        return math.prod(factors, start=np.ones_like(self.passages[0].crossing))

    def unbeaten(self, seat: int, among: list[int]) -> Array:
        """[round − 1]: no seat among these has finished when this one takes its turn."""
        return self.short([n for n in among if n < seat], [n for n in among if n > seat])

    def wins_in_turn(self) -> Array:
        """[round − 1, seat]: the seat is the first to finish."""
        wins = [
            each.crossing * self.unbeaten(seat, self.others(seat))
            for seat, each in enumerate(self.passages)
        ]
        return np.stack(wins, axis=1)

    def possible(self) -> "Field":
        """The same with 1 for every weight above 0, so that no product can underflow."""
        return Field(
            [Passage(np.sign(each.going), np.sign(each.crossing)) for each in self.passages]
        )

    def going(self) -> Array:
        """[round]: nobody has finished."""
        return np.prod([each.going for each in self.passages], axis=0)
