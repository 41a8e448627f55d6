"""The stage of play at which kept dice stay kept, and one more must join them.

A state is the dice held and the dice just thrown. With `any` for the best of keeping some or none,

    some(held, thrown) = max over c in thrown of  any(held + c, thrown − c)
    any(held, thrown)  = max(some(held, thrown), rank(held) unless a thrown die is locked)

Arrays are laid out as in `keeps.py`.
"""

from collections.abc import Sequence

import numpy as np

from solvers.core.arithmetic import Array
from solvers.pool.keeps import FORBIDDEN, EveryKeep, Keeps, kind_by_kind


class _KindHolding:
    def __init__(self, keeps: EveryKeep) -> None:
        self._keeps, self._dice = keeps, keeps.kind.dice
        self._shapes = {held: (keeps.sizes[held], keeps.sizes[-1 - held]) for held in keeps.levels}
        self._starts = keeps.starts_of([held * thrown for held, thrown in self._shapes.values()])
        self.size = self._starts[-1]
        # Both by the number of dice thrown, and then by the throw.
        self._weights = list(keeps.multisets.weights(keeps.kind, keeps.arithmetic))
        self._is_locked = [np.zeros(1, bool)]
        for highest, others in keeps.multisets.levels():
            self._is_locked.append(self._is_locked[-1][others] | keeps.kind.locked[highest])

    def _level(self, by_state: Array, held: int) -> Array:
        """The states with so many dice held, as a view [held, thrown, column]."""
        rows = by_state[self._starts[held] : self._starts[held + 1]]
        return rows.reshape(*self._shapes[held], -1)

    def _chances(self, held: int) -> Array:
        return self._keeps.scaled(self._weights[self._dice - held], held)

    def expected(self, by_state: Array) -> Array:
        levels = [self._chances(held) @ self._level(by_state, held) for held in self._shapes]
        return np.concatenate(levels)

    def thrown(self, by_keep: Array) -> Array:
        by_state = np.empty((self.size, by_keep.shape[1]), by_keep.dtype)
        for held in self._shapes:
            weights = self._keeps.level(by_keep, held)[:, None]
            self._level(by_state, held)[:] = weights * self._chances(held)[:, None]
        return by_state

    def _keeping_none(self, ranks: Array) -> Array:
        by_state = np.empty((self.size, ranks.shape[1]), ranks.dtype)
        for held in self._shapes:
            level = self._level(by_state, held)
            level[:] = self._keeps.level(ranks, held)[:, None]
            level[:, self._is_locked[self._dice - held]] = FORBIDDEN
        return by_state

    def best(self, some: Array, none: Array) -> tuple[Array, Array]:
        """Takes this kind into two arrays of best ranks.

        In `some` a new die has been kept, of this kind or an earlier one. In `none`, none has.
        """
        some, none = self._keeping_none(some), self._keeping_none(none)
        one_more = self._keeps.one_more
        for held in reversed(self._keeps.levels[:-1]):
            level = self._level(some, held)
            onwards = np.maximum(self._level(some, held + 1), self._level(none, held + 1))
            for with_it, showing_it in zip(one_more[held], one_more[-1 - held], strict=True):
                level[:, showing_it] = np.maximum(level[:, showing_it], onwards[with_it])
        return some, none

    def state_of(self, ascending: Array, held: Array) -> Array:
        multisets, count = self._keeps.multisets, held.sum(axis=1)
        throws = np.array(multisets.sizes)[self._dice - count]
        within = multisets.place_of(ascending, held) * throws + multisets.place_of(ascending, ~held)
        return np.array(self._starts)[count] + within


class Holding:
    """Its methods are those of `Keeps`, for these states."""

    def __init__(self, keeps: Keeps[EveryKeep]) -> None:
        self._kinds = [_KindHolding(kind) for kind in keeps.kinds]
        self._keeps, self._states = keeps.shape, [kind.size for kind in self._kinds]

    def expected(self, by_state: Array) -> Array:
        return kind_by_kind(by_state, self._states, [kind.expected for kind in self._kinds])

    def thrown(self, by_keep: Array) -> Array:
        return kind_by_kind(by_keep, self._keeps, [kind.thrown for kind in self._kinds])

    def best(self, ranks: Array) -> Array:
        some, none = np.full_like(ranks.T, FORBIDDEN), ranks.T
        for size, kind in zip(self._keeps, self._kinds, strict=True):
            some, none = kind.best(some.reshape(size, -1), none.reshape(size, -1))
            some, none = some.T, none.T
        return some.reshape(len(ranks), -1)

    def state_of(self, classes: Sequence[Array], held: Sequence[Array]) -> Array:
        places = list(map(_KindHolding.state_of, self._kinds, classes, held))
        return np.asarray(np.ravel_multi_index(places, self._states))
