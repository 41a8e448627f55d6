"""One column of a game's table as a distribution, so that variants can be drawn on one axis."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.columns import Columns

_LOST_IN_ROUNDING = 1e-9


@dataclass(frozen=True)
class Tally:
    """Whole numbers, rising, and their chances.

    What the chances leave of 1 lies beyond the last, as a game that never ends does.
    """

    values: Array
    chances: Array

    @classmethod
    def of(cls, table: Columns, column: str, where: tuple[str, str] | None = None) -> Self:
        """Of the rows that have a value in a column, if `where` gives the two."""
        values, chances = np.asarray(table[column], np.int64), np.asarray(table["chance"], float)
        kept = chances > 0
        if where:
            kept &= np.asarray(table[where[0]], object) == where[1]
        distinct, places = np.unique(values[kept], return_inverse=True)
        return cls(distinct, np.bincount(places, chances[kept], len(distinct)))

    @property
    def beyond(self) -> float:
        left = 1 - float(self.chances.sum())
        return left if left > _LOST_IN_ROUNDING else 0.0

    @property
    def spread(self) -> float | None:
        """The standard deviation, unless some of the chance lies beyond."""
        if self.beyond:
            return None
        mean = self.values @ self.chances
        return float(np.sqrt((self.values - mean) ** 2 @ self.chances))

    def exactly(self, values: Array) -> Array:
        places = np.searchsorted(self.values, values).clip(max=len(self.values) - 1)
        return np.where(self.values[places] == values, self.chances[places], 0)

    def at_least(self, values: Array) -> Array:
        from_the_top = np.append(np.cumsum(self.chances[::-1])[::-1], 0) + self.beyond
        from_the_top[0] = 1
        return from_the_top.clip(max=1)[np.searchsorted(self.values, values)]

    def at_most(self, values: Array) -> Array:
        from_the_bottom = np.append(0, np.cumsum(self.chances))
        from_the_bottom[-1] = 1 - self.beyond
        return from_the_bottom.clip(max=1)[np.searchsorted(self.values, values, "right")]

    def span(self, tail: float) -> tuple[int, int]:
        """From the lowest to the highest value, without ends that have less than `tail` of all."""
        shares = self.chances / self.chances.sum()
        inside = (np.cumsum(shares) >= tail) & (np.cumsum(shares[::-1])[::-1] >= tail)
        return int(self.values[inside][0]), int(self.values[inside][-1])
