"""The best rerolls, by working back from the last throw.

What the player has seen and cannot change (fixed dice and cards) is a *situation*. In each, with
r rerolls left,

    value₀(throw) = the chance of success and the mean score, over the dice thrown afterwards
    worthᵣ(keep)  = the mean of valueᵣ₋₁ over the throws that it leads to; value₀ if it keeps all
    valueᵣ(throw) = worthᵣ of its best keep

The scores' distribution then comes from playing those choices forward.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Arithmetic, Array
from solvers.core.grouping import added_up
from solvers.pool.holding import Holding
from solvers.pool.keeps import FORBIDDEN, EveryKeep, Keeps
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Distribution, chances
from solvers.throws.model import Pool
from solvers.throws.summary import Summary, crossed, scores_of
from solvers.throws.throwing import Listing, throwing

# What a value holds. Floats tell a chance of nearly 1 from 1 by its FAILURE, and judge the
# rounding in a GAIN, which is a mean score less a middling one, by the mean DISTANCE from that.
SUCCESS, GAIN, FAILURE, DISTANCE = range(4)


class _Choices(NamedTuple):
    """The best play with some number of rerolls left."""

    stage: Keeps[Any] | Holding
    keeps: Array  # [column, state]


class Chosen(NamedTuple):
    """The best play for some throws."""

    keeps: Array
    kept: list[Array]  # for each own kind, [throw, die]


class Prospects(NamedTuple):
    success: Array
    mean: Array


class BestPlay:
    """The best play in each situation that has been `seen`, for each of some `needs`.

    Its arrays have a *column* for each pair of those, and the situation changes fastest.
    """

    def __init__(
        self,
        rules: DicePool,
        pool: Pool,
        arithmetic: Arithmetic,
        seen: Summary,
        rerolls: int,
        *needs: int,
    ) -> None:
        self.rules, self.pool, self.arithmetic, self.seen = rules, pool, arithmetic, seen
        self.rerolls, self._needs = rerolls, needs or (rules.need,)
        self.own = Listing(pool, pool.playing("own"), arithmetic)
        self._after = throwing(pool, pool.playing("after"), arithmetic).run()
        self._scores = self._final_scores()
        self._middle = int(np.median(self._scores[:, :, 0]))
        self._whole = self._after.weights.sum()  # what a value is out of
        self._later: list[_Choices] = []  # with 1, 2, … rerolls left, after the first
        self._stopping = self._final_values()
        for left in range(1, rerolls + 1):
            self._work_back(left)

    @cached_property
    def keeps(self) -> Keeps[Any]:
        most = self.rules.most_thrown
        kinds = [EveryKeep(self.pool.kinds[n], most, self.arithmetic) for n in self.own.kinds]
        return Keeps(kinds, most)

    @cached_property
    def _later_stage(self) -> Keeps[Any] | Holding:
        return self.keeps if self.rules.keeping == "free" else Holding(self.keeps)

    @cached_property
    def _endings(self) -> tuple[Summary, Array]:
        """What the score needs of the own dice, and the place in that of each of their throws."""
        return self.own.merged

    @cached_property
    def _seen_weights(self) -> Array:
        """The weight of each column's situation."""
        return np.tile(self.seen.weights, len(self._needs))

    def _final_scores(self) -> Array:
        """The score, as [situation, ending of the own dice, throw of the later dice]."""
        parts = [self.seen, self._endings[0], self._after]
        unweighed = np.zeros([len(part) for part in parts], bool)
        return scores_of(self.pool, crossed(self.pool, parts, unweighed)).reshape(unweighed.shape)

    def _final_values(self) -> Array:
        """What it is worth to stop, as [part of a value, column, throw]."""
        scores, later = self._scores, self._after.weights
        gains = (scores - self._middle).astype(later.dtype)
        parts = [[(scores >= need) @ later for need in self._needs]]
        parts.append([gains @ later] * len(self._needs))
        if not self.arithmetic.exact:
            parts.append([(scores < need) @ later for need in self._needs])
            parts.append([abs(gains) @ later] * len(self._needs))
        values = np.array(parts, later.dtype).reshape(len(parts), -1, scores.shape[1])
        return values.take(self._endings[1], axis=2)

    def _work_back(self, left: int) -> None:
        """Finds the worth and the rank of each keep, from those with one reroll fewer."""
        keeps, (parts, columns, _) = self.keeps, self._stopping.shape
        if left == 1:
            worth = keeps.expected(self._stopping.reshape(parts * columns, -1))
        else:
            self._later.append(self._choices_in(self._later_stage))
            places = self._later[-1].keeps + keeps.size * np.arange(columns)[:, None]
            values = self._worth.reshape(parts, -1).take(places, axis=1)
            worth = self._later_stage.expected(values.reshape(parts * columns, -1))
            del values
        self._worth: Array = np.ascontiguousarray(worth).reshape(parts, columns, keeps.size)
        del worth
        if self.arithmetic.exact:
            self._stopping, self._whole = self._stopping * keeps.unit, self._whole * keeps.unit
        self._worth[:, :, keeps.stops] = self._stopping
        self.ranks: Array = self._ranked(self._worth)

    def _choices_in(self, stage: Keeps[Any] | Holding) -> _Choices:
        return _Choices(stage, self._by_preference[stage.best(self.ranks) % self.keeps.size])

    @cached_property
    def _first(self) -> _Choices:
        return self._choices_in(self.keeps)

    @cached_property
    def _by_preference(self) -> Array:
        """The keeps in the order that settles ties: the last throws fewest and keeps highest."""
        return np.argsort(-self.keeps.dice_thrown.astype(np.int16), kind="stable")

    def _ranked(self, worth: Array) -> Array:
        """[column, keep]: a better keep ranks higher. Modulo the keeps, it is its preference."""
        size = self.keeps.size
        if self.arithmetic.exact:
            by_success, by_mean = _ranks(worth[SUCCESS]), _ranks(worth[GAIN])
        else:
            with np.errstate(divide="ignore", over="ignore"):
                odds = worth[SUCCESS] / worth[FAILURE]
            by_success = _ranks(odds, np.where(np.isfinite(odds), odds, 0))
            by_mean = _ranks(worth[GAIN], worth[DISTANCE])
        for_need = self.rules.aim == "need"
        ranks = by_success * size + by_mean if for_need else by_mean * size + by_success
        if size**3 >= 2**63:
            ranks = _ranks(ranks)
        preference = np.empty(size, np.int64)
        preference[self._by_preference] = np.arange(size)
        return np.where(self.keeps.is_allowed, ranks * size + preference, FORBIDDEN)

    def _prospects(self, values: Array, whole: object) -> Prospects:
        failure = whole - values[SUCCESS] if self.arithmetic.exact else values[FAILURE]
        mean = self._middle + self.arithmetic.ratios(values[GAIN], whole)
        return Prospects(chances(values[SUCCESS], failure, self.arithmetic), mean)

    def choose(
        self, situations: Array, classes: Sequence[Array], held: Sequence[Array], left: int
    ) -> Chosen:
        """`classes` and `held` are as for `Keeps.state_of`."""
        stage, choices = self._first if left == self.rerolls else self._later[left - 1]
        keeps = choices[situations, stage.state_of(classes, held)]
        by_kind = zip(
            self.keeps.kinds, classes, np.unravel_index(keeps, self.keeps.shape), strict=True
        )
        return Chosen(
            keeps, [_among(shown, kind.classes_of(each)) for kind, shown, each in by_kind]
        )

    def from_keeps(self, situations: Array | int, keeps: Array) -> Prospects:
        """The prospects of keeping these dice of the first throw."""
        return self._prospects(self._worth[:, situations, keeps], self._whole)

    def from_stopping(self, situations: Array, throws: Array) -> Prospects:
        return self._prospects(self._stopping[:, situations, throws], self._whole)

    def _first_keeps(self) -> Array:
        """[column, keep]: the weight of the first throws from which it is chosen."""
        throws = np.multiply.outer(self._seen_weights, self.own.weights)
        return added_by_row(throws, self._first.keeps, self.keeps.size)

    def from_the_start(self) -> Prospects:
        """The prospects before the first throw, with an entry for each need."""
        by_need = self._first_keeps().reshape(len(self._needs), -1)
        values = [(part.reshape(by_need.shape) * by_need).sum(axis=1) for part in self._worth]
        return self._prospects(np.array(values), self._whole * by_need[0].sum())

    def distribution(self) -> Distribution:
        """The final scores. The play must be for a single need."""
        keeps, by_keep, stopped = self.keeps, self._first_keeps(), 0
        for later in [*reversed(self._later), None]:
            stopped = (stopped + by_keep[:, keeps.stops]) * keeps.unit
            by_keep[:, keeps.stops] = 0
            if later:
                by_keep = added_by_row(later.stage.thrown(by_keep), later.keeps, keeps.size)
        ended = keeps.thrown(by_keep) + stopped
        final = added_by_row(ended, self._endings[1], self._scores.shape[1])
        weights = np.multiply.outer(final, self._after.weights)
        return Distribution.of(self._scores.ravel(), weights.ravel(), self.arithmetic)


def added_by_row(weights: Array, groups: Array, count: int) -> Array:
    """`added_up`, for each row on its own."""
    rows = len(weights)
    places = groups + count * np.arange(rows)[:, None]
    return added_up(weights.ravel(), places.ravel(), rows * count).reshape(rows, count)


def _among(shown: Array, wanted: Array) -> Array:
    """Which of the dice shown make up those wanted. Both are ascending [throw, die] classes."""
    taken, each = np.zeros(len(shown), np.int64), np.arange(len(shown))
    chosen = np.empty(shown.shape, bool)
    for die in range(shown.shape[1]):
        chosen[:, die] = shown[:, die] == wanted[each, taken]
        taken += chosen[:, die]
    return chosen


def _ranks(values: Array, sizes: Array | None = None) -> Array:
    """Each value's rank in its row, from 0. Floats within rounding of their `sizes` are equal."""
    order = values.argsort(axis=1) + values.shape[1] * np.arange(len(values))[:, None]
    ascending = values.take(order)
    reach = ascending[:, :-1]
    if sizes is not None:
        # Either of two neighbours may be the rounded one: keeping a middling score has no size.
        sizes = sizes.take(order)
        reach = reach + EQUAL_WITHIN * np.maximum(sizes[:, :-1], sizes[:, 1:])
    ranks = np.zeros(values.size, np.int64)
    ranks[order[:, 1:]] = (ascending[:, 1:] > reach).cumsum(axis=1)
    return ranks.reshape(values.shape)
