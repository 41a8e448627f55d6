"""Where each square of a winding board lies. A square is one unit wide, and a row one unit high.

Square 1 is at the bottom left, with the start beneath it, and each row turns back on the last.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Array

_ACROSS, _UP = 0.48, 0.42  # half of a tile; the wider gap between rows shows the way
_MOST_COLUMNS = 14  # three digits still fit in a square on a phone
_ROOMY_COLUMNS = 11


@dataclass(frozen=True)
class Grid:
    squares: int

    @cached_property
    def columns(self) -> int:
        """About as many as rows, leaving the fewest gaps in the last row."""
        least = min(max(4, math.ceil(math.sqrt(self.squares))), _MOST_COLUMNS)
        choices = range(least, min(least + 1, _MOST_COLUMNS) + 1)
        return min(choices, key=lambda columns: -self.squares % columns)

    @property
    def rows(self) -> int:
        return math.ceil(self.squares / self.columns)

    @property
    def is_dense(self) -> bool:
        return self.columns > _ROOMY_COLUMNS

    @property
    def start_width(self) -> int:
        """Room for the word."""
        return 1 if self.columns <= 7 else 2 if self.columns <= 12 else 3

    @cached_property
    def centres(self) -> Array:
        """[square, x or y], from the start on."""
        rows, along = np.divmod(np.arange(-1, self.squares), self.columns)
        across = np.where(rows % 2, self.columns - 1 - along, along)
        return np.stack([across, rows], axis=1).astype(float)

    @property
    def turns(self) -> Array:
        """[turn, x or y]: where the track goes up to the next row."""
        return self.centres[: self.squares : self.columns] + np.array([0, 0.5])

    @cached_property
    def boxes(self) -> Array:
        """[square, left, right, bottom or top]"""
        x, y = self.centres.T
        boxes = np.stack([x - _ACROSS, x + _ACROSS, y - _UP, y + _UP], axis=1)
        boxes[0, 1] += self.start_width - 1
        return boxes
