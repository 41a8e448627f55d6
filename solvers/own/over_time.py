"""A game round by round: when it ends, and how each counter stands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, TABLE_CUT, Arithmetic, Array
from solvers.core.columns import Columns, columns_of
from solvers.core.cost import CALL
from solvers.core.grouping import added_up
from solvers.core.work import Work
from solvers.own.solved import Solved
from solvers.process.links import price

_TENTHS = np.array([1, 5, 9])


def _rounds(solved: Solved, work: Work) -> Iterator[tuple[int, Array, Array, Array]]:
    """As `Play.rounds`, numbered. With no round limit it stops when almost no game goes on."""
    for number, (positions, chances, goes_on) in enumerate(solved.best.rounds(work), 1):
        work.spend(20 * CALL)
        yield number, positions, chances, goes_on
        if solved.rules.rounds is None and chances[goes_on].sum() < TABLE_CUT:
            return


def _slack(arithmetic: Arithmetic) -> float:
    return 0 if arithmetic.exact else 10 * EQUAL_WITHIN


def over_by(solved: Solved, tenths: int, work: Work) -> int:
    """The first round by which so many tenths of games are over."""
    most_going = 10 - tenths + _slack(solved.arithmetic)
    rounds = _rounds(solved, work)
    return next(n for n, _, chances, goes_on in rounds if 10 * chances[goes_on].sum() <= most_going)


def length(solved: Solved, work: Work) -> Columns:
    rows, chance = [], solved.arithmetic.chance
    ended: Any = 0
    for number, _, chances, goes_on in _rounds(solved, work):
        ending, going = chances[~goes_on].sum(), chances[goes_on].sum()
        rows.append((number, chance(ending, ended + going), chance(ended + ending, going)))
        ended += ending
    table = columns_of(("round", "chance", "over_by"), rows)
    return {heading: np.array(column) for heading, column in table.items()}


class _Tally:
    """One of player 1's counters, in the games that are over and in those that go on."""

    def __init__(self, values: Array, arithmetic: Arithmetic) -> None:
        self._arithmetic = arithmetic
        self._values, self._places = np.unique(values, return_inverse=True)
        self._ended = arithmetic.zeros(len(self._values))

    def after(self, standing: Array, chances: Array, goes_on: Array) -> tuple[Any, ...]:
        """The mean and the three points, after a round."""
        places, count = self._places[standing], len(self._values)
        self._ended = self._ended + added_up(chances[~goes_on], places[~goes_on], count)
        weights = self._ended + added_up(chances[goes_on], places[goes_on], count)
        up_to = weights.cumsum()
        points = self._values[
            (10 * up_to).searchsorted(_TENTHS * up_to[-1] - _slack(self._arithmetic))
        ]
        from_middle = (self._values - points[1]).astype(weights.dtype) @ weights
        return int(points[1]) + self._arithmetic.ratio(from_middle, up_to[-1]), *points.tolist()

    def __len__(self) -> int:
        return len(self._values)


def course(solved: Solved, work: Work) -> Columns:
    met = solved.best.course
    kept = met.positions[met.is_ending | solved.begins_a_round[met.positions]]
    tallies = {
        name: _Tally(solved.value(counter, kept), solved.arithmetic)
        for name, counter in solved.flowchart.counters.items()
    }
    rows = []
    for number, positions, chances, goes_on in _rounds(solved, work):
        standing = kept.searchsorted(positions)
        for name, tally in tallies.items():
            work.spend(25 * CALL + (len(standing) + 4 * len(tally)) * price(chances, 15))
            rows.append((number, name, *tally.after(standing, chances, goes_on)))
        work.hold(solved.graph.bytes / 2 + 300 * len(rows))
    return columns_of(("round", "counter", "mean", "low", "median", "high"), rows)
