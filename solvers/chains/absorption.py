"""Means over a chain's whole run, by taking its states out one at a time.

Whatever led to state k leads instead to where k leads:

    weight(i, j) += weight(i, k) · weight(k, j) ÷ leaving(k),   leaving(k) = Σ_{j ≠ k} weight(k, j)

Nothing is subtracted, so floats keep their digits however long the chain runs (the method of
Grassmann, Taksar and Heyman). Whole numbers stay whole, as in Bareiss's elimination: a row is
multiplied by the new `leaving`, and divided by the one that it was last multiplied by.

A table has a row for each state, and then any rows that nothing leads to, such as a start. Its
columns are the states, the two ways out (finishing, and being trapped for ever), and then rewards:
what a step from that row adds to a total.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from solvers.chains.chances import LEAST
from solvers.chains.reach import reached_from
from solvers.core.arithmetic import Arithmetic, Array, Number

WAYS_OUT = 2
LARGEST_MEAN = 1e100  # beyond it a float is taken as infinite, since LEAST might count
_FEW_STEPS = 1000  # LAPACK subtracts, which costs it about one rounding for each step of a run
_FEW_VISITS = 0.001


@dataclass(frozen=True)
class Removal:
    """A state's links at the moment when it was taken out."""

    state: int
    leaving: Any
    sources: Array
    inward: Array  # the weights from those sources
    targets: Array
    onward: Array  # and to those targets
    closed: bool  # once there, the chain keeps coming back for ever


class Reduction:
    def __init__(self, table: Array, states: int, arithmetic: Arithmetic) -> None:
        self.table, self.states, self.arithmetic = table, states, arithmetic
        self.scale: Any = 1  # the last `leaving`, in whole numbers
        self._row_scales = arithmetic.ones(len(table))

    def part(
        self, states: Sequence[int], rows: Sequence[int], rewards: Sequence[int]
    ) -> "Reduction":
        """A copy with only those states, further rows and rewards, each counted from its first."""
        kept = np.array([*states, *(self.states + row for row in rows)])
        ways_out = range(self.states, self.states + WAYS_OUT)
        columns = [*states, *ways_out, *(ways_out.stop + reward for reward in rewards)]
        part = Reduction(self.table[kept[:, None], columns], len(states), self.arithmetic)
        part.scale = self.scale
        part._row_scales = self._row_scales[kept]
        return part

    def swap_rows(self, one: int, other: int) -> None:
        for rows in (self.table, self._row_scales):
            rows[[one, other]] = rows[[other, one]]

    def remove_all(self, states: Sequence[int]) -> list[Removal]:
        """The last first, which fills the table least where most moves are forward."""
        with np.errstate(over="ignore", under="ignore"):
            return [self._remove(state) for state in reversed(states)]

    def _remove(self, state: int) -> Removal:
        table, row = self.table, self.table[state]
        row[state] = 0
        leaving = row[: self.states + WAYS_OUT].sum()
        closed = not leaving
        if closed:
            leaving = row[self.states + 1] = self._row_scales[state]
        sources, targets = table[:, state].nonzero()[0], row.nonzero()[0]
        inward, onward = table[sources, state], row[targets]
        row[targets] = table[sources, state] = 0
        if not self.arithmetic.exact:
            chances = onward / leaving
            chances[chances > LARGEST_MEAN] = math.inf
            table[sources[:, None], targets] += np.maximum(inward[:, None] * chances, LEAST)
            return Removal(state, leaving, sources, inward, targets, onward, closed)
        scales, own = self._row_scales[sources], self._row_scales[state]
        leaving, onward = leaving * self.scale // own, onward * self.scale // own
        for source, weight, scale in zip(sources, inward, scales, strict=True):
            changed = table[source]
            used = changed.nonzero()[0]
            changed[used] *= leaving
            changed[targets] += onward * weight
            used = np.union1d(used, targets)
            changed[used] //= scale
        inward = inward * self.scale // scales
        self.scale = self._row_scales[sources] = leaving
        return Removal(state, leaving, sources, inward, targets, onward, closed)

    def divided(self, weight: Any, leaving: Any) -> Any:
        return weight // leaving if self.arithmetic.exact else weight / leaving


def mean_totals(table: Array, arithmetic: Arithmetic) -> tuple[Array, Any]:
    """[state]: the mean total of the one reward until the chain is left, and its denominator."""
    states = len(table)
    if not arithmetic.exact and (totals := _short_run_totals(table)) is not None:
        return totals, 1
    chain = Reduction(table.copy(), states, arithmetic)
    removals = chain.remove_all(range(states))
    totals = arithmetic.zeros(table.shape[1])
    totals[-1] = chain.scale
    with np.errstate(over="ignore", under="ignore"):
        for each in reversed(removals):
            totals[each.state] = chain.divided(each.onward @ totals[each.targets], each.leaving)
    return totals[:states], chain.scale


def _short_run_totals(table: Array) -> Array | None:
    """By LAPACK, which is many times faster, where every run is short enough for it."""
    states = len(table)
    rewards = np.stack([table[:, -1], np.ones(states)], axis=1)
    try:
        totals, steps = np.linalg.solve(np.eye(states) - table[:, :states], rewards).T
    except np.linalg.LinAlgError:
        return None
    return totals if np.all((steps > 0) & (steps < _FEW_STEPS)) else None


def mean_visits(table: Array, arithmetic: Arithmetic) -> tuple[Array, Any, list[int]]:
    """From the one further row: [state] the mean visits, and what they are out of.

    In whole numbers, a visit also counts for the weight of the state's row. Third come states that
    are visited for ever; the counts of those, and of all that they lead to, mean nothing.
    """
    states = len(table) - 1
    if not arithmetic.exact and (visits := _short_run_visits(table)) is not None:
        return visits, 1, []
    chain = Reduction(table.copy(), states, arithmetic)
    removals = chain.remove_all(range(states))
    visits = arithmetic.zeros(states + 1)
    visits[-1] = chain.scale
    with np.errstate(over="ignore", under="ignore"):
        for each in reversed(removals):
            before = visits[each.sources]
            if before.any():
                count = chain.divided(before @ each.inward, each.leaving)
                visits[each.state] = max(count, LEAST)
    endless = [each.state for each in removals if each.closed and visits[each.state]]
    return visits[:states], chain.scale, endless


def _short_run_visits(table: Array) -> Array | None:
    """By LAPACK, where the run is short and no state is so rare that its digits could be lost."""
    states = len(table) - 1
    moves, start = table[:states, :states], table[states, :states]
    reached = reached_from(moves > 0, start.nonzero()[0]).nonzero()[0]
    inward = np.eye(len(reached)) - moves[reached, reached[:, None]]
    visits = np.zeros(states)
    try:
        visits[reached] = np.linalg.solve(inward, start[reached])
    except np.linalg.LinAlgError:
        return None
    return visits if np.all(visits[reached] > _FEW_VISITS) and visits.sum() < _FEW_STEPS else None


def totals_with_one_change(chain: Reduction) -> Iterator[Number | None]:
    """For each state k: the mean total of reward k, if k alone had the further row k as its own.

    Totals are from the last row, and None where the chain may then be trapped. Each half of the
    states is taken out once for the whole of the other half, so all take little longer than one.
    """
    states = range(chain.states)
    if len(states) == 1:
        yield _total_with_the_change(chain)
        return
    halves = states[: len(states) // 2], states[len(states) // 2 :]
    for changed, unchanged in (halves, halves[::-1]):
        rest = chain.part(states, [*changed, len(states)], changed)
        rest.remove_all(unchanged)
        count = len(changed)
        yield from totals_with_one_change(rest.part(changed, range(count + 1), range(count)))


def _total_with_the_change(chain: Reduction) -> Number | None:
    chain.swap_rows(0, 1)
    chain.remove_all([0])
    _, finished, trapped, total = chain.table[-1]
    return None if trapped else chain.arithmetic.ratio(total, finished)
