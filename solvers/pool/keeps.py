"""All that a player can keep of their own dice, and the steps between keeps and throws.

A keep is a multiset of classes for each kind. No step lists a throw's keeps, or a keep's throws.
Each goes one die at a time, and one kind at a time:

    expected(keep) = Σ over classes c of  chance(c) · expected(keep + c)
    best(dice)     = max(rank(dice), max over unlocked c in dice of  best(dice − c))

Between kinds, arrays are [column, place], and the last kind's place changes fastest. One kind's
steps take and give [place, column].
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from typing import Generic, TypeVar

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.throws.model import Kind
from solvers.throws.multisets import Multisets

FORBIDDEN = -1  # the rank of a keep that the rules do not allow


class KindKeeps:
    """The keeps of one kind, listed from the fewest dice to all of them.

    `sizes` has how many there are of each number of dice. `one_more` has, for each number but the
    last, the place of each with a die of each class added.
    """

    one_more: list[Array]

    def __init__(
        self, kind: Kind, sizes: list[int], most_thrown: int, arithmetic: Arithmetic
    ) -> None:
        self.kind, self.sizes, self.arithmetic = kind, sizes, arithmetic
        self.levels = range(max(0, kind.dice - most_thrown), kind.dice + 1)  # by the dice kept
        self.starts = self.starts_of([sizes[kept] for kept in self.levels])
        self.size, self.throws = self.starts[-1], sizes[-1]
        self.chances = arithmetic.weights(kind.weights, kind.total)
        self.unit = self.scale(kind.dice)  # what a reroll multiplies the whole weight by

    def starts_of(self, sizes: Sequence[int]) -> list[int]:
        """By the dice kept, where each level begins, if the levels have these sizes."""
        return [0] * self.levels[0] + list(accumulate(sizes, initial=0))

    def scale(self, kept: int) -> int:
        """What brings a level to the denominator of the one in which most dice are thrown."""
        return self.arithmetic.unit(self.kind.total) ** (kept - self.levels[0])

    def scaled(self, weights: Array, kept: int) -> Array:
        return weights * self.scale(kept) if self.arithmetic.exact else weights

    def level(self, by_keep: Array, kept: int) -> Array:
        return by_keep[self.starts[kept] : self.starts[kept + 1]]

    @cached_property
    def dice_kept(self) -> Array:
        return np.repeat(self.levels, self.sizes[self.levels[0] :])

    def expected(self, by_throw: Array) -> Array:
        level, levels = by_throw, [self.scaled(by_throw, self.kind.dice)]
        for kept in reversed(self.levels[:-1]):
            above, level = level, self.arithmetic.zeros(self.sizes[kept], level.shape[1])
            for places, chance in zip(self.one_more[kept], self.chances, strict=True):
                level += above.take(places, axis=0) * chance
            levels.append(self.scaled(level, kept))
        return np.concatenate(levels[::-1])

    def thrown(self, by_keep: Array) -> Array:
        raise NotImplementedError

    def place_of(self, ascending: Array, kept: Array) -> Array:
        """For [throw, die] classes and which of the dice are kept: the keep."""
        raise NotImplementedError


class EveryKeep(KindKeeps):
    """Each multiset of classes is a keep of its own."""

    def __init__(self, kind: Kind, most_thrown: int, arithmetic: Arithmetic) -> None:
        self.multisets = Multisets(kind.classes, kind.dice)
        self.one_more = list(self.multisets.one_more())
        super().__init__(kind, self.multisets.sizes, most_thrown, arithmetic)

    def best(self, ranks: Array) -> Array:
        level = self.level(ranks, self.levels[0])
        for kept in self.levels[:-1]:
            below, level = level, self.level(ranks, kept + 1).copy()
            for places, is_locked in zip(self.one_more[kept], self.kind.locked, strict=True):
                if not is_locked:
                    level[places] = np.maximum(level.take(places, axis=0), below)
        return level

    def thrown(self, by_keep: Array) -> Array:
        level = self.level(by_keep, self.levels[0])
        for kept in self.levels[:-1]:
            below, level = level, self.scaled(self.level(by_keep, kept + 1), kept + 1).copy()
            for places, chance in zip(self.one_more[kept], self.chances, strict=True):
                level[places] = level.take(places, axis=0) + below * chance
        return level

    def place_of(self, ascending: Array, kept: Array) -> Array:
        return np.array(self.starts)[kept.sum(axis=1)] + self.multisets.place_of(ascending, kept)

    def classes_of(self, keeps: Array) -> Array:
        """[keep, die]: ascending classes, and then one past the last for each die thrown."""
        kept = self.dice_kept[keeps]
        return self.multisets.dice_of(keeps - np.array(self.starts)[kept], kept)


K = TypeVar("K", bound=KindKeeps)


class Keeps(Generic[K]):
    """The keeps of all own kinds. As a stage of play, its states are throws of all own dice."""

    def __init__(self, kinds: Sequence[K], most_thrown: int) -> None:
        self.kinds = kinds
        self.shape = [kind.size for kind in self.kinds]
        self._throws = [kind.throws for kind in self.kinds]
        self.size = math.prod(self.shape)
        self.unit = math.prod(kind.unit for kind in self.kinds)
        thrown = [each.kind.dice - each.dice_kept for each in self.kinds]
        self.dice_thrown = reduce(np.add.outer, thrown, np.zeros(1, np.int64)).ravel()
        self.is_allowed = self.dice_thrown <= most_thrown
        self.stops = np.flatnonzero(self.dice_thrown == 0)  # by throw, the keep of all of it

    def expected(self, by_throw: Array) -> Array:
        """For each keep, the mean over the throws that it can lead to."""
        return kind_by_kind(by_throw, self._throws, [kind.expected for kind in self.kinds])

    def best(self: "Keeps[EveryKeep]", ranks: Array) -> Array:
        """For each throw, the highest rank among its keeps."""
        return kind_by_kind(ranks, self.shape, [kind.best for kind in self.kinds])

    def thrown(self, by_keep: Array) -> Array:
        """The weight of each throw, from that of each keep."""
        return kind_by_kind(by_keep, self.shape, [kind.thrown for kind in self.kinds])

    def state_of(self, classes: Sequence[Array], held: Sequence[Array]) -> Array:
        """The state of each throw, from each kind's ascending [throw, die] classes.

        `held` marks the dice that were kept before, which only `Holding` heeds.
        """
        places = [
            kind.place_of(shown, np.ones_like(shown, bool)) - kind.starts[-2]
            for kind, shown in zip(self.kinds, classes, strict=True)
        ]
        return np.asarray(np.ravel_multi_index(places, self._throws))


def kind_by_kind(
    array: Array, shape: Sequence[int], steps: Sequence[Callable[[Array], Array]]
) -> Array:
    """Applies each kind's step along its own axis. `shape` has the axes' lengths beforehand."""
    columns, array = len(array), array.T
    for size, step in zip(shape, steps, strict=True):
        array = step(np.ascontiguousarray(array).reshape(size, -1)).T
    return array.reshape(columns, -1)
