"""What a position can hold, and the games that are on their way from one position to the next."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.grouping import added_up, grouped


class Slot(NamedTuple):
    """One whole number of a position.

    kind      name       detail
    counter   its name   whose it is: a seat, or None if it is shared or there is one player
    note, round, repeats: as in a `Variable`
    roll                 the `Roll` or `Luck` whose result this is
    shows     a row      a reading of what the row shows
    hand      a row      a class of its faces, of which so many show
    drawn     a deck     a class of its cards, of which so many are out
    """

    kind: str
    name: str = ""
    detail: Any = None


Values = dict[Slot, Array]


@dataclass
class Batch:
    """Ways in which some options can go, each with the slots that are still wanted."""

    values: Values
    origins: Array  # the option that each began with
    chances: Array  # of coming so far from there
    has_split: bool = False  # an origin may be here more than once
    may_repeat: bool = False  # and even with the same values

    def __len__(self) -> int:
        return len(self.origins)

    @property
    def cells(self) -> int:
        return len(self) * (len(self.values) + 2)

    def take(self, ways: Array) -> Batch:
        values = {slot: each.take(ways) for slot, each in self.values.items()}
        origins, chances = self.origins.take(ways), self.chances.take(ways)
        return Batch(values, origins, chances, self.has_split, self.may_repeat)

    def split(self, ways: Array, chances: Array) -> Batch:
        """Each of the `ways` is one that was here, going on with such a chance."""
        batch = self.take(ways)
        batch.chances *= chances
        batch.has_split = True
        return batch

    def set(self, slot: Slot, value: Any) -> None:
        self.may_repeat |= self.has_split and slot in self.values
        self.values[slot] = value if np.ndim(value) else np.full(len(self), value, np.int64)

    def forget_all_but(self, wanted: Collection[Slot]) -> None:
        if len(wanted) < len(self.values):
            self.values = {slot: self.values[slot] for slot in wanted}
            self.may_repeat = self.has_split

    def merged(self) -> Batch:
        """With ways that have come to the same thing made one."""
        if not self.may_repeat:
            return self
        groups, examples = grouped(np.array([*self.values.values(), self.origins]))
        batch = self.take(examples)
        batch.chances, batch.may_repeat = added_up(self.chances, groups, len(examples)), False
        return batch


def joined(batches: Sequence[Batch]) -> Batch:
    """They all have the same slots."""
    if len(batches) == 1:
        return batches[0]
    values = {
        slot: np.concatenate([each.values[slot] for each in batches]) for slot in batches[0].values
    }
    origins = np.concatenate([each.origins for each in batches])
    has_split = any(each.has_split for each in batches)
    chances = np.concatenate([each.chances for each in batches])
    return Batch(values, origins, chances, has_split, may_repeat=has_split)
