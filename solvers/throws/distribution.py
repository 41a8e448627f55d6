"""The chance of each score, and the figures that follow from it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import (
    ALMOST_ONE,
    ALMOST_ZERO,
    EQUAL_WITHIN,
    FLOATS,
    Arithmetic,
    Array,
    Number,
)
from solvers.core.grouping import added_up, grouped


class Odds(NamedTuple):
    """Arrays with an entry for each score that can come up, lowest first."""

    scores: Array
    exactly: Array
    at_least: Array
    at_most: Array


def chances(weights: Array, against: Array, arithmetic: Arithmetic) -> Array:
    """`Arithmetic.chance`, for arrays."""
    shares = arithmetic.ratios(weights, weights + against)
    if arithmetic.exact:
        return shares
    return np.where((weights > 0) & (against > 0), shares.clip(ALMOST_ZERO, ALMOST_ONE), shares)


def reaches(chances: Array, level: float) -> Array:
    """Whether each chance is at least the level. Rounding does not decide an exact tie."""
    return chances >= level * (1 - EQUAL_WITHIN)


@dataclass(frozen=True)
class Distribution:
    scores: Array  # ascending
    weights: Array  # none is 0
    arithmetic: Arithmetic

    @classmethod
    def of(cls, scores: Array, weights: Array, arithmetic: Arithmetic) -> Distribution:
        """The scores may come in any order, and may repeat."""
        if not (scores[1:] > scores[:-1]).all():
            groups, examples = grouped(scores[None])
            scores, weights = scores[examples], added_up(weights, groups, len(examples))
        possible = weights.nonzero()
        return cls(scores[possible], weights[possible], arithmetic)

    def in_floats(self) -> Distribution:
        shares = self.arithmetic.ratios(self.weights, self.weights.sum()).astype(float)
        return Distribution(self.scores, np.maximum(shares, ALMOST_ZERO), FLOATS)

    @cached_property
    def _from_below(self) -> Array:
        """At each place, the weight of the scores before it; then that of all."""
        return np.concatenate([self.arithmetic.zeros(1), self.weights.cumsum()])

    @cached_property
    def _from_above(self) -> Array:
        """At each place, the weight of its score and the higher ones; then 0."""
        return np.concatenate([self.weights[::-1].cumsum()[::-1], self.arithmetic.zeros(1)])

    def success(self, need: int) -> Number:
        place = self.scores.searchsorted(need)
        return self.arithmetic.chance(self._from_above[place], self._from_below[place])

    def between(self, low: int | None, high: int | None) -> Number:
        """The chance of a score from `low` to `high`. None leaves that end open."""
        start = 0 if low is None else self.scores.searchsorted(low)
        stop = len(self.scores) if high is None else self.scores.searchsorted(high, "right")
        outside = self._from_below[start] + self._from_above[stop]
        return self.arithmetic.chance(self.weights[start:stop].sum(), outside)

    def likely(self, rare: float) -> Array:
        """The scores without either far end, in which less than this chance lies."""
        odds = self.in_floats().odds()
        return self.scores[reaches(odds.at_least, rare) & reaches(odds.at_most, rare)]

    def _mean_of(self, values: Array) -> Any:
        return self.arithmetic.ratio(values @ self.weights, self.weights.sum())

    def mean(self) -> Number:
        return self._middle + self._mean_of(self._from_middle)

    def variance(self) -> Number:
        return self._mean_of(self._from_middle**2) - self._mean_of(self._from_middle) ** 2

    def median(self) -> Number:
        return self.arithmetic.number(self._middle)

    @cached_property
    def _middle(self) -> int:
        higher = self._from_above[1:]
        if not self.arithmetic.exact:
            higher = higher * (1 - EQUAL_WITHIN)
        return int(self.scores[np.argmax(self._from_below[1:] >= higher)])

    @cached_property
    def _from_middle(self) -> Array:
        """The median is within one deviation of the mean, so floats lose no digits from here."""
        return (self.scores - self._middle).astype(self.arithmetic.dtype)

    def odds(self) -> Odds:
        below, above = self._from_below, self._from_above
        weights = np.array([self.weights, above[:-1], below[1:]])
        against = np.array([below[:-1] + above[1:], below[:-1], above[1:]])
        return Odds(self.scores, *chances(weights, against, self.arithmetic))
