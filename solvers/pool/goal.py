"""How many throws it takes for their scores to add up to a goal.

A throw *scores* if its score is above 0, and p is the chance of that. With short(k) the chance that
k scoring throws fall short of the goal, which is 0 from k = goal on,

    mean number of throws       = Σ over k of  short(k) ÷ p
    chance(n throws fall short) = Σ over k of  C(n, k) · pᵏ · (1 − p)ⁿ⁻ᵏ · short(k)

So a goal that takes a million throws is no more work than one that takes ten.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, TABLE_CUT, Arithmetic, Array, Number
from solvers.core.cost import CALL, Cost
from solvers.core.errors import TooLarge
from solvers.core.grouping import added_up
from solvers.throws.distribution import Distribution, chances

MOST_ROWS = 5000
MOST_BARS = 60
_UNSEEN = 1e-3  # a chart ends once less than this is left
_NEGLIGIBLE = 1e-30  # floats stop adding scoring throws once less than this falls short
_RAREST = 1e-290  # the throws to a rarer score would be too many for a float
_SLACK = 10 * EQUAL_WITHIN


class Throws(NamedTuple):
    """Arrays with an entry for each of some numbers of throws."""

    throws: Array
    chance: Array  # that the goal is reached by just that throw
    done_by: Array


def goal_cost(goal: int, highest: int, bits: float, arithmetic: Arithmetic, rows: int = 0) -> Cost:
    """For the figures, and so many `rows` of `Throws`. No score is above `highest`."""
    a_product = arithmetic.price(goal * bits / 2, bits) if arithmetic.exact else 0.1
    a_throw = goal * (min(goal, max(1, highest)) * a_product + 10) + 6 * CALL
    memory = goal * (4 * arithmetic.size(goal * bits) + 32 * rows)
    return Cost(goal * (a_throw + 30 * rows) + 1000 * CALL, memory, "Lower the goal.")


class Goal:
    """Some score must be above 0. Work whose size only the scores tell is held to the `limit`."""

    def __init__(self, scores: Distribution, goal: int, limit: bool) -> None:
        self._scores = scores.in_floats() if scores.arithmetic.rounds_off else scores
        self._goal, self._limit, self._arithmetic = goal, limit, self._scores.arithmetic
        adds = scores.scores.clip(0, goal)
        added = added_up(self._scores.weights, adds, adds[-1] + 1)
        self._nothing, self._scoring = added[0], added[1:].sum()
        self._whole = self._nothing + self._scoring
        if not self._arithmetic.exact and self._scoring < _RAREST:
            raise TooLarge("Too large: a throw scores so rarely that a float cannot hold the wait.")
        added[0] = 0
        self._adds = added if self._arithmetic.exact else added / self._scoring

    @cached_property
    def _in_floats(self) -> "Goal":
        if not self._arithmetic.exact:
            return self
        return Goal(self._scores.in_floats(), self._goal, self._limit)

    @cached_property
    def _by_scoring_throws(self) -> tuple[Array, Array]:
        """For each k, the weight of k falling short, and of just one more reaching the goal."""
        least = 0 if self._arithmetic.exact else _NEGLIGIBLE
        totals, short, reaching = self._arithmetic.ones(1), [], []
        while (weight := totals.sum()) > least:
            totals, reached = np.split(np.convolve(totals, self._adds), [self._goal])
            short.append(weight)
            reaching.append(reached.sum())
        return np.array(short, self._arithmetic.dtype), np.array(reaching, self._arithmetic.dtype)

    def mean(self) -> Number:
        short, _ = self._by_scoring_throws
        unit, total = self._arithmetic.unit(self._scoring), 0
        for weight in short:
            total = total * unit + weight
        return self._arithmetic.ratio(total * self._whole, self._scoring * unit ** (len(short) - 1))

    def enough_for(self, tenths: int) -> Number:
        """The fewest throws that reach the goal in so many tenths of tries."""
        left = 1 - tenths / 10
        throws = self._in_floats._fewest(left + _SLACK)
        if self._arithmetic.exact and self._in_floats._short(throws) > left - _SLACK:
            while 10 * self._short(throws) > (10 - tenths) * self._whole**throws:
                throws += 1
        return self._arithmetic.number(throws)

    def table(self) -> Throws:
        throws = np.arange(1, min(self._in_floats._fewest(TABLE_CUT), MOST_ROWS) + 1)
        last, short = self._at(throws)
        unit = self._arithmetic.unit(self._whole)
        done = np.frompyfunc(lambda before, now: before * unit + now, 2, 1).accumulate(last)
        done = done.astype(last.dtype)
        return Throws(
            throws,
            self._arithmetic.ratios(last, done + short),
            chances(done, short, self._arithmetic),
        )

    def outline(self) -> Throws:
        """For a chart, in floats: evenly spaced numbers of throws, until nearly all are done."""
        floats = self._in_floats
        most = floats._fewest(_UNSEEN)
        step = -(-most // MOST_BARS)
        throws = step * np.arange(1.0, -(-most // step) + 1)
        last, short = floats._at(throws)
        is_possible = throws * (len(self._adds) - 1) >= self._goal
        return Throws(throws, last, np.where(is_possible, (1 - short).clip(last.cumsum(), 1), 0))

    def _fewest(self, left: float) -> int:
        """The fewest throws that fall short with no more than this chance."""
        too_few, enough = 0, 1
        while self._short(enough) > left:
            too_few, enough = enough, 4 * enough
        while enough - too_few > 1 + (enough >> 53):
            middle = (too_few + enough) // 2
            too_few, enough = (middle, enough) if self._short(middle) > left else (too_few, middle)
        return enough

    def _short(self, throws: int) -> Number:
        return (self._ways(np.array([throws], object)) @ self._by_scoring_throws[0])[0]

    def _at(self, throws: Array) -> tuple[Array, Array]:
        """The weight of reaching the goal with just so many throws, and of still falling short."""
        short, reaching = self._by_scoring_throws
        scoring = 1 if self._arithmetic.exact else self._scoring / self._whole
        return self._ways(throws - 1) @ reaching * scoring, self._ways(throws) @ short

    def _ways(self, throws: Array) -> Array:
        """[n, k]: the weight of k of n throws scoring. In fractions, `short` has their part."""
        most = len(self._by_scoring_throws[0]) - 1
        if self._arithmetic.exact:
            self._require(throws, most)
            others = np.maximum(throws.astype(object)[:, None] - np.arange(most + 1), 0)
            return self._arithmetic.binomials(throws.tolist(), most) * self._nothing**others
        scored, p = np.arange(most + 1), self._scoring / self._whole
        others = np.maximum(throws.astype(float)[:, None] - scored, 0)
        logs = np.zeros(others.shape)
        with np.errstate(divide="ignore"):
            # Each way of writing log(1 − p) loses the digits that the other keeps.
            log_nothing = np.log1p(-p) if p < 0.5 else np.log(self._nothing / self._whole)
            logs[:, 1:] = np.log(others[:, :-1] * p / scored[1:]).cumsum(axis=1)
        logs += np.multiply(others, log_nothing, out=others, where=others > 0)
        return np.exp(logs)

    def _require(self, throws: Array, terms: int) -> None:
        bits = min(float(throws.max()), 1e30) * math.log2(self._whole)
        a_row = (terms + 4) * (5000 + self._arithmetic.price(bits / 2, bits / 2))
        memory = 3 * len(throws) * terms * self._arithmetic.size(bits / 2)
        if self._limit:
            cost = Cost(len(throws) * a_row, memory, "Lower the goal.")
            cost.require("counting the throws to the goal", exact=True)
