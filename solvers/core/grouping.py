"""Finding the columns of a matrix that are equal, and adding up their weights."""

from collections.abc import Sequence

import numpy as np

from solvers.core.arithmetic import Array

_WORD = 2**62
_FEW_KEYS = 60_000
_LONG_SUM = 5000  # terms added one after another; more could lose the twelfth digit of a float


class Grouping:
    """For matrices of whole numbers whose rows stay within known ends."""

    def __init__(self, ends: Sequence[tuple[int, int]]) -> None:
        # Each column is read as one number in a mixed base, or as several if one cannot hold it.
        words, self._keys = [[0] * len(ends)], 1
        for row, (low, high) in enumerate(ends):
            if self._keys * (high - low + 1) > _WORD:
                words.append([0] * len(ends))
                self._keys = 1
            words[-1][row] = self._keys
            self._keys *= high - low + 1
        self._strides = np.array(words, np.int64)
        self._least = self._strides @ np.array([[low] for low, _ in ends], np.int64).reshape(-1, 1)

    def __call__(self, matrix: Array) -> tuple[Array, Array]:
        """Each column's group, and one column of each group. Groups ascend by the last row."""
        keys, columns = np.einsum("wr,rc->wc", self._strides, matrix) - self._least, matrix.shape[1]
        if len(keys) == 1 and self._keys <= 6 * columns + _FEW_KEYS:
            return _by_table(keys[0], self._keys)
        is_new = np.ones(columns, bool)
        if len(keys) == 1:
            order = keys[0].argsort()
            ascending = keys[0][order]
            is_new[1:] = ascending[1:] != ascending[:-1]
        else:
            order = np.lexsort(keys)
            is_new[1:] = np.diff(keys[:, order]).any(axis=0)
        groups = np.empty(columns, np.int64)
        groups[order] = is_new.cumsum() - 1
        return groups, order[is_new]


def _by_table(keys: Array, count: int) -> tuple[Array, Array]:
    """With no sorting, for keys from 0 that are below `count`."""
    is_present, found = np.zeros(count, bool), np.empty(count, np.int64)
    is_present[keys], found[keys] = True, np.arange(len(keys))
    present = is_present.nonzero()[0]
    examples = found[present]
    found[present] = np.arange(len(present))
    return found[keys], examples


def grouped(matrix: Array) -> tuple[Array, Array]:
    """`Grouping`, for a matrix whose ends are not known."""
    ends = zip(matrix.min(axis=1).tolist(), matrix.max(axis=1).tolist(), strict=True)
    return Grouping(list(ends))(matrix)


def places_in(known: Array, wanted: Array) -> Array:
    """For each column of `wanted`, the place of the equal column of `known`."""
    groups, examples = grouped(np.concatenate([known, wanted], axis=1))
    places = np.zeros(len(examples), np.int64)
    places[groups[: known.shape[1]]] = np.arange(known.shape[1])
    return places[groups[known.shape[1] :]]


def added_up(weights: Array, groups: Array, count: int) -> Array:
    """The total weight of each of `count` groups."""
    if weights.dtype == object:
        totals = np.zeros(count, object)
        np.add.at(totals, groups, weights)
        return totals
    totals = np.bincount(groups, weights, count)
    if len(weights) <= _LONG_SUM:
        return totals
    # Weights rounded to the last digit of their total add up exactly, and what is left is tiny.
    ceilings = 2 * totals[groups]
    rounded = (weights + ceilings) - ceilings
    return np.bincount(groups, rounded, count) + np.bincount(groups, weights - rounded, count)
