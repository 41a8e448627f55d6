"""The positions found so far, each with a number. A position is a column of whole numbers."""

import numpy as np

from solvers.core.arithmetic import Array

_EMPTY = -1
_SPARE = 2  # the table has at least so many slots for each position


class Positions:
    """A hash table that takes whole arrays of positions at a time, with linear probing."""

    def __init__(self, width: int) -> None:
        self._count = 0
        self._columns = np.empty((width, 1024), np.int32)
        self._slots = np.full(4096, _EMPTY, np.int32)
        self._factors = np.random.default_rng(0).integers(2**62, size=width) * 2 + 1

    def __len__(self) -> int:
        return self._count

    @property
    def columns(self) -> Array:
        """[row, position], in the order of their numbers."""
        return self._columns[:, : self._count]

    def add(self, columns: Array) -> Array:
        """The number of each position. Those that are new get the next numbers."""
        self._make_room(self._count + columns.shape[1])
        return self._probe(columns, adding=True)

    def find(self, columns: Array) -> Array:
        """The number of each position, or -1 where it is not here."""
        return self._probe(columns, adding=False)

    def _probe(self, columns: Array, adding: bool) -> Array:
        slots, waiting = self._first_slots(columns), np.arange(columns.shape[1])
        numbers = np.empty(len(waiting), np.int64)
        while len(waiting):
            found = self._slots[slots].astype(np.intp)
            free = (found == _EMPTY).nonzero()[0]
            if adding and len(free):
                found[free] = self._claim(slots[free], columns, free)
            numbers[waiting] = found
            differs = self._columns.take(found, axis=1) != columns
            is_taken = differs.any(axis=0)
            others = (is_taken if adding else is_taken & (found != _EMPTY)).nonzero()[0]
            waiting, columns = waiting[others], columns.take(others, axis=1)
            slots = (slots[others] + 1) & (len(self._slots) - 1)
        return numbers

    def _claim(self, slots: Array, columns: Array, places: Array) -> Array:
        """Of the columns at `places` that want one slot, one gets it. Gives who has each slot."""
        self._slots[slots] = places
        winners = (self._slots[slots] == places).nonzero()[0]
        first, self._count = self._count, self._count + len(winners)
        self._columns[:, first : self._count] = columns.take(places[winners], axis=1)
        self._slots[slots[winners]] = np.arange(first, self._count)
        return self._slots[slots]

    def _first_slots(self, columns: Array) -> Array:
        mixed = np.einsum("r,rc->c", self._factors, columns)
        mixed ^= mixed >> 29
        mixed *= self._factors[0]
        return (mixed >> 32) & (len(self._slots) - 1)

    def _make_room(self, count: int) -> None:
        if count > self._columns.shape[1]:
            wider = np.empty((len(self._columns), 2 * count), np.int32)
            wider[:, : self._count] = self.columns
            self._columns = wider
        if count * _SPARE > len(self._slots):
            self._slots = np.full(2 ** (2 * count * _SPARE - 1).bit_length(), _EMPTY, np.int32)
            self._place_again()

    def _place_again(self) -> None:
        numbers, slots = np.arange(self._count), self._first_slots(self.columns)
        while len(numbers):
            is_free = self._slots[slots] == _EMPTY
            self._slots[slots[is_free]] = numbers[is_free]
            lost = self._slots[slots] != numbers
            numbers, slots = numbers[lost], (slots[lost] + 1) & (len(self._slots) - 1)
