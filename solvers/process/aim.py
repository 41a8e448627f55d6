"""What the players want, in a form in which floats can tell close choices apart.

A chance of 1 − 10⁻²⁰ is 1 as a float. So a position's worth is kept as several *parts*, none
below 0, such as the chances to win and to lose. Each *view* is a sum of parts that differs from
the worth by a constant. Two options are compared in the view in which they are smallest.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Arithmetic, Array
from solvers.process.links import counts_of

_FEW_WORTHS = 3  # so many different worths each get a part of their own


@dataclass(frozen=True)
class Aim:
    endings: Array  # positions
    parts: Array  # [part, ending]
    views: Array  # [view, part]
    least: Any  # the worth is this plus the first view
    counted: Array | None = None  # by position: whether passing it adds 1 to the only part

    @classmethod
    def highest(cls, endings: Array, worths: Array, arithmetic: Arithmetic) -> Aim:
        """The highest mean of the endings' `worths`, which are whole numbers."""
        levels = np.unique(worths)
        if len(levels) <= _FEW_WORTHS:
            parts, views = (worths == levels[:, None]).astype(int), levels - levels[:, None]
        else:
            parts, views = np.array([worths - levels[0], levels[-1] - worths]), np.diag([1, -1])
        parts, views = parts.astype(arithmetic.dtype), views.astype(arithmetic.dtype)
        return cls(endings, parts, views, levels[0].item())

    @classmethod
    def fewest(cls, endings: Array, counted: Array, arithmetic: Arithmetic) -> Aim:
        """The fewest of the `counted` positions on the way to any ending."""
        return cls(endings, arithmetic.zeros(1, len(endings)), -arithmetic.ones(1, 1), 0, counted)

    def worth(self, parts: Array) -> Array:
        """From [part, anything]."""
        return self.least + self.views[0] @ parts

    def shortfalls(self, parts: Array, starts: Array, sides: Array) -> Array:
        """How much worse each option is for its chooser than their best; 0 if it is as good.

        `parts` is [part, option], `starts` has where each position's options begin, and `sides`
        has 1 for a position whose chooser has this aim, and -1 for their opponent.
        """
        counts, firsts = counts_of(starts), starts[:-1]
        signs = sides.repeat(counts)
        gains = (self.views[0] @ parts) * signs
        short = np.maximum.reduceat(gains, firsts).repeat(counts) - gains
        if parts.dtype == object:
            return short
        is_near = short <= 4 * EQUAL_WITHIN * (abs(self.views[0]) @ parts)
        if np.count_nonzero(is_near) == len(firsts):
            return short
        sizes = np.maximum.reduceat((abs(self.views) @ parts) * is_near, firsts, axis=1)
        view = sizes.argmin(axis=0).repeat(counts)
        gains = np.where(is_near, (self.views[view].T * parts).sum(axis=0) * signs, -np.inf)
        closely = np.maximum.reduceat(gains, firsts).repeat(counts) - gains
        closely[closely <= EQUAL_WITHIN * sizes.min(axis=0).repeat(counts)] = 0
        return np.where(is_near, closely, short)
