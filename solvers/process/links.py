"""Rows of chances, each leading to some positions: a sparse matrix, of floats or of fractions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array

_A_FRACTION = 2500  # operations for a multiply-and-add of small fractions


def stretches(starts: Array, rows: Array) -> tuple[Array, Array]:
    """Row r has the entries from `starts[r]` to `starts[r + 1]`.

    Gives all the entries of these rows, and where each row begins among them.
    """
    first = starts[rows]
    counts = starts[rows + 1] - first
    begins = starts_of(counts)
    return np.arange(begins[-1]) + (first - begins[:-1]).repeat(counts), begins


def starts_of(counts: Array) -> Array:
    starts = np.zeros(len(counts) + 1, np.int64)
    counts.cumsum(out=starts[1:])
    return starts


def counts_of(starts: Array) -> Array:
    return starts[1:] - starts[:-1]


def price(numbers: Array, of_a_float: float) -> float:
    """The operations that one step with such numbers counts for. Fractions slow as they grow."""
    if numbers.dtype != object:
        return of_a_float
    return _A_FRACTION + 4 * (bits(numbers) / 30) ** 2 + 4 * bits(numbers)


def bits(fractions: Array) -> int:
    some = fractions.ravel()[:: 1 + fractions.size // 8]
    return max((each.denominator.bit_length() for each in some), default=0)


@dataclass(frozen=True)
class Links:
    starts: Array  # where each row begins, and then where the last one ends
    targets: Array
    chances: Array

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def counts(self) -> Array:
        return counts_of(self.starts)

    def take(self, rows: Array) -> Links:
        entries, starts = stretches(self.starts, rows)
        return Links(starts, self.targets[entries].astype(np.intp), self.chances[entries])

    def expected(self, values: Array) -> Array:
        """[part, row] from [part, position]. No row may be empty."""
        terms = values.take(self.targets, axis=1)
        terms *= self.chances
        return np.add.reduceat(terms, self.starts[:-1], axis=1)

    def pass_on(self, weights: Array, into: Array) -> None:
        """Adds each row's weight to its targets, by their chances."""
        np.add.at(into, self.targets, weights.repeat(self.counts) * self.chances)

    def pattern(self, positions: int) -> Any:
        """Which row leads where, as a SciPy matrix with no entry twice."""
        from scipy.sparse import csr_array

        present = np.ones(len(self.targets), bool)
        indices = self.targets.astype(np.int32), self.starts.astype(np.int32)
        matrix = csr_array((present, *indices), shape=(len(self), positions))
        matrix.sum_duplicates()
        return matrix
