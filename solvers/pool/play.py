"""The best rerolls, by working back from the last throw.

What the player has seen and cannot change (fixed dice and cards) is a *situation*. In each, with
r rerolls left,

    value₀(throw) = the chance of success and the mean score, over the dice thrown afterwards
    worthᵣ(keep)  = the mean of valueᵣ₋₁ over the throws that it leads to; value₀ if it keeps all
    valueᵣ(throw) = worthᵣ of its best keep

The scores' distribution then comes from playing those choices forward.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Arithmetic, Array
from solvers.core.grouping import added_up
from solvers.pool.holding import Holding
from solvers.pool.keeps import FORBIDDEN, Keeps
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Distribution, chances
from solvers.throws.model import Pool
from solvers.throws.summary import Summary, crossed, scores_of
from solvers.throws.throwing import Listing, throwing

# What a value holds. Floats tell a chance of nearly 1 from 1 by its FAILURE, and judge the
# rounding in a GAIN, which is a mean score less a middling one, by the mean DISTANCE from that.
SUCCESS, GAIN, FAILURE, DISTANCE = range(4)


class Choices(NamedTuple):
    """The best play with some number of rerolls left."""

    stage: Keeps | Holding
    keeps: Array  # [column, state]


class Prospects(NamedTuple):
    success: Array
    mean: Array


class BestPlay:
    """A column is a situation, for one of the `needs`; the situation changes fastest."""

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
        self._needs = needs or (rules.need,)
        self.own = Listing(pool, pool.playing("own"), arithmetic)
        self._after = throwing(pool, pool.playing("after"), arithmetic).run()
        self._scores = self._final_scores()
        self._middle = int(np.median(self._scores[:, :, 0]))
        self._whole = self._after.weights.sum()  # of a value
        self.choices: list[Choices] = []  # with 1, 2, … rerolls left
        self._values = self._stopping = self._final_values()
        for left in range(1, rerolls + 1):
            self._work_back(is_first_throw=left == rerolls)

    @cached_property
    def keeps(self) -> Keeps:
        kinds = [self.pool.kinds[n] for n in self.own.kinds]
        return Keeps(kinds, self.rules.most_thrown, self.arithmetic)

    @cached_property
    def _later_stage(self) -> Keeps | Holding:
        return self.keeps if self.rules.keeping == "free" else Holding(self.keeps)

    def _final_scores(self) -> Array:
        """[situation, summary of own dice, summary of later dice]"""
        parts = [self.seen, self.own.run(), self._after]
        unweighed = np.zeros([len(part) for part in parts], bool)
        return scores_of(self.pool, crossed(self.pool, parts, unweighed)).reshape(unweighed.shape)

    def _final_values(self) -> Array:
        """[part of a value, column, throw]"""
        scores, later = self._scores, self._after.weights
        gains = (scores - self._middle).astype(later.dtype)
        parts = [[(scores >= need) @ later for need in self._needs]]
        parts.append([gains @ later] * len(self._needs))
        if not self.arithmetic.exact:
            parts.append([(scores < need) @ later for need in self._needs])
            parts.append([abs(gains) @ later] * len(self._needs))
        values = np.array(parts, later.dtype).reshape(len(parts), -1, scores.shape[1])
        return values.take(self.own.merged[1], axis=2)

    def _work_back(self, is_first_throw: bool) -> None:
        keeps, (parts, columns, _) = self.keeps, self._values.shape
        next_stage = self.choices[-1].stage if self.choices else keeps
        worth = next_stage.expected(self._values.reshape(parts * columns, -1))
        self._worth = np.ascontiguousarray(worth).reshape(parts, columns, keeps.size)
        if self.arithmetic.exact:
            self._stopping, self._whole = self._stopping * keeps.unit, self._whole * keeps.unit
        self._worth[:, :, keeps.stops] = self._stopping
        self.ranks = self._ranked(self._worth)
        stage = keeps if is_first_throw else self._later_stage
        chosen = self._by_preference[stage.best(self.ranks) % keeps.size]
        self.choices.append(Choices(stage, chosen))
        self._values = self._worth.reshape(parts, -1).take(self._flat(chosen), axis=1)

    def _flat(self, keeps: Array) -> Array:
        return keeps + self.keeps.size * np.arange(len(keeps))[:, None]

    @cached_property
    def _by_preference(self) -> Array:
        """The keeps in the order that settles ties: the last throws fewest and keeps highest."""
        return np.argsort(-self.keeps.dice_thrown.astype(np.int16), kind="stable")

    def _ranked(self, worth: Array) -> Array:
        """[column, keep]: higher is better, and the remainder is a place in `_by_preference`."""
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

    def from_throws(self, columns: Array, throws: Array) -> Prospects:
        return self._prospects(self._values[:, columns, throws], self._whole)

    def from_keeps(self, keeps: Array) -> Prospects:
        """For the first reroll, in the first column."""
        return self._prospects(self._worth[:, 0, keeps], self._whole)

    def from_the_start(self) -> Prospects:
        """For each need."""
        own, seen = self.own.weights, self.seen.weights
        values = (self._values @ own).reshape(-1, len(self._needs), len(seen)) @ seen
        return self._prospects(values, self._whole * own.sum() * seen.sum())

    def distribution(self) -> Distribution:
        """For a single need."""
        going = np.multiply.outer(self.seen.weights, self.own.weights)
        stopped, keeps = np.zeros_like(going), self.keeps
        stages = [keeps, *(each.stage for each in self.choices)]
        for left in range(len(self.choices), 0, -1):
            by_keep = _added_by_row(going, self.choices[left - 1].keeps, keeps.size)
            stopped = (stopped + by_keep[:, keeps.stops]) * keeps.unit
            by_keep[:, keeps.stops] = 0
            going = stages[left - 1].thrown(by_keep)
        final = _added_by_row(going + stopped, self.own.merged[1], self._scores.shape[1])
        weights = np.multiply.outer(final, self._after.weights)
        return Distribution.of(self._scores.ravel(), weights.ravel(), self.arithmetic)


def _added_by_row(weights: Array, groups: Array, count: int) -> Array:
    rows = len(weights)
    places = groups + count * np.arange(rows)[:, None]
    return added_up(weights.ravel(), places.ravel(), rows * count).reshape(rows, count)


def _ranks(values: Array, sizes: Array | None = None) -> Array:
    """Within each row, from 0. Floats that differ only by rounding of their `sizes` are equal."""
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
