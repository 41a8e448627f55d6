"""Where each square of a winding board lies. A square is one unit wide, and a row one unit high.

Square 1 is at the bottom left, with the start beneath it, and each row turns back on the last.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Array

SEAM, WALL = 0.025, 0.085  # half of the gap between one square and the next, and between rows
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

    @cached_property
    def boxes(self) -> Array:
        """[square, left, right, bottom or top]. Squares meet where the track turns."""
        x, y = self.centres.T
        turns = np.diff(y) > 0
        below = np.where(np.append(False, turns), SEAM, WALL)
        above = np.where(np.append(turns, False), SEAM, WALL)
        boxes = np.stack([x - 0.5 + SEAM, x + 0.5 - SEAM, y - 0.5 + below, y + 0.5 - above], axis=1)
        boxes[0, 1] += self.start_width - 1
        boxes[0, 3] = -0.5 - SEAM
        return boxes
