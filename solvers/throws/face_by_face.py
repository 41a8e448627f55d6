"""Going through the faces from the top, with the dice not yet placed as the state.

A step takes one class of one kind, and splits each state by how many of the kind's dice show it.
Each measure's tracker updates its memory, and states that have become equal are merged. Dice that
can no longer matter, such as the fourth highest under `highest(3)`, count as placed at once.
"""

import math
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.cost import CALL, Cost
from solvers.core.grouping import Grouping, added_up
from solvers.throws import measures
from solvers.throws.measures import EVERY_DIE
from solvers.throws.model import Kind, Kinds, Pool, multisets
from solvers.throws.sizes import merging_cost, outcomes, values_of
from solvers.throws.splits import Splits
from solvers.throws.summary import Summary, settled
from solvers.throws.trackers import Memory, Tracker, WindowDice, trackers_of

_INDEPENDENCE = 0.75  # measures of the same dice do not come in every combination


class _Lane(NamedTuple):
    """One kind, on the way through the faces."""

    kind: Kind
    placed: int  # its row in the matrix
    depth: int  # so many of its dice can matter
    watchers: list[tuple[Tracker, int]]  # each with the side that the kind is on


class _Step(NamedTuple):
    lane: int
    turn: int  # of the class, among the kind's
    shows: list[tuple[Tracker, int, int]]  # with the side and the mark
    closes: list[tuple[Tracker, bool]]


class FaceByFace:
    def __init__(self, pool: Pool, kinds: Kinds, arithmetic: Arithmetic) -> None:
        self.pool, self.kinds, self.arithmetic = pool, kinds, arithmetic
        watched = pool.measures(kinds)
        types = {type(pool.circuit[measure]) for measure in watched}
        downwards = {measures.Highest, measures.Beats, measures.Ties, measures.Unblocked}
        self._upwards = measures.Lowest in types and not types & downwards
        self._memory = Memory()
        self._trackers = [
            tracker
            for measure in watched
            for tracker in trackers_of(pool, measure, kinds, self._memory, self._upwards)
        ]
        # With the second side of a pairing first, states merge before the first side splits them.
        self._lanes = sorted(
            (self._lane(pool.kinds[n]) for n in kinds),
            key=lambda lane: -max(side for _, side in lane.watchers),
        )
        self._can_end = len(kinds) > 1 and all(each.depth < EVERY_DIE for each in self._trackers)

    def _lane(self, kind: Kind) -> _Lane:
        watchers = [
            (tracker, side)
            for tracker in self._trackers
            if tracker.measure in kind.marks
            for side in kind.marks[tracker.measure].sides or (0,)
            if tracker.side in (None, side)
        ]
        depth = min(kind.dice, max(tracker.depth for tracker, _ in watchers))
        return _Lane(kind, self._memory.counter(depth), depth, watchers)

    def run(self) -> Summary:
        grouping = Grouping(self._memory.ends)
        turns = [self._turns(lane.kind) for lane in self._lanes]
        splits = [
            Splits(lane.kind, order, lane.depth, self.arithmetic)
            for lane, order in zip(self._lanes, turns, strict=True)
        ]
        state, weights = np.zeros((len(self._memory.ends), 1), np.int64), self.arithmetic.ones(1)
        if self.arithmetic.exact:
            weights *= math.prod(lane.kind.ways for lane in self._lanes)
        steps = self._steps(turns)
        for step in steps:
            row = self._lanes[step.lane].placed
            copies, dice, weights = splits[step.lane].split(step.turn, state[row], weights)
            state = state.repeat(copies, axis=1)
            state[row] += dice
            self._remember(state, step, dice)
            if step is not steps[-1]:  # the summary is merged anyway
                groups, examples = grouping(state)
                state = state.take(examples, axis=1)
                weights = added_up(weights, groups, len(examples))
        return self._summary(state, weights)

    def _remember(self, state: Array, step: _Step, dice: Array) -> None:
        for tracker, side, mark in step.shows:
            tracker.show(state, side, mark, dice)
        for tracker, is_last_in_a_row in step.closes:
            tracker.close(state, is_last_in_a_row)
        if self._can_end:
            done = reduce(np.logical_and, (each.is_done(state) for each in self._trackers))
            for row in self._memory.counters:
                state[row][done] = self._memory.ends[row][1]

    def _turns(self, kind: Kind) -> Array:
        """The kind's classes in the order in which they are met."""
        return np.argsort(kind.heights if self._upwards else -kind.heights)

    def _steps(self, turns: list[Array]) -> list[_Step]:
        placed = []
        for number, (lane, order) in enumerate(zip(self._lanes, turns, strict=True)):
            marks = {n: each.of[order].tolist() for n, each in lane.kind.marks.items()}
            for turn, height in enumerate(lane.kind.heights[order].tolist()):
                shows = [(each, side, marks[each.measure][turn]) for each, side in lane.watchers]
                shows = [(each, side, mark) for each, side, mark in shows if each.heeds(mark)]
                placed.append(
                    (height if self._upwards else -height, _Step(number, turn, shows, []))
                )
        steps = [step for _, step in sorted(placed, key=lambda each: each[0])]
        coming: dict[Tracker, int] = {}
        for step in reversed(steps):
            for tracker, _, mark in step.shows:
                if coming.get(tracker) != mark:
                    step.closes.append((tracker, abs(coming.get(tracker, mark) - mark) != 1))
                coming[tracker] = mark
        return steps

    def _summary(self, state: Array, weights: Array) -> Summary:
        values, dice = {}, {}
        for tracker in self._trackers:
            if isinstance(tracker, WindowDice):
                dice[tracker.measure, tracker.side or 0] = state[tracker.rows].T
            else:
                values[tracker.measure] = state[tracker.result]
        return settled(self.pool, self.kinds, [(values, dice)], weights).merged()[0]

    def _most_states(self) -> float:
        """An estimate: about a third of a measure's values go with each number of dice placed."""
        placings: float = math.prod(lane.depth + 1 for lane in self._lanes)
        if self._can_end:
            deepest = sum(each.depth for each in self._trackers)
            placings = min(placings, multisets(len(self._lanes) + 1, deepest))
        memories = {
            each.measure: (1 + values_of(self.pool, each.measure, self.kinds) / 3) ** each.numbers
            for each in self._trackers
        }
        *others, largest = sorted(memories.values())
        listed = math.prod(multisets(lane.kind.classes, lane.depth) for lane in self._lanes)
        return min(placings * largest * math.prod(others) ** _INDEPENDENCE, listed)

    @cached_property
    def cost(self) -> Cost:
        arithmetic, bits, rows = self.arithmetic, self.pool.bits(self.kinds), len(self._memory.ends)
        steps = sum(lane.kind.classes for lane in self._lanes)
        states = self._most_states()
        split = states * (1 + max(map(_usual_split, self._lanes)))
        tables = sum(
            lane.kind.classes * (lane.depth + 1) * (lane.kind.dice + 1) for lane in self._lanes
        )
        a_state = 25 + 6 * rows + 1.5 * arithmetic.price(bits, bits / len(self._lanes) / 2)
        operations = steps * (split * a_state / 2 + (20 + 5 * len(self._trackers)) * CALL)
        operations += tables * (10 + 3 * arithmetic.price(bits / 2, bits / 2)) + 100 * CALL
        memory = split * (12 * rows + 60) + (1.5 * split + 2 * tables) * arithmetic.size(bits)
        ended = min(states, self.size)
        return Cost(operations, memory) + merging_cost(self.pool, self.kinds, ended, arithmetic)

    @cached_property
    def size(self) -> float:
        return outcomes(self.pool, self.kinds)


def _usual_split(lane: _Lane) -> float:
    """About how many of a lane's dice can still show a class."""
    return min(
        lane.depth / 2, lane.kind.total / lane.kind.classes if lane.kind.is_deck else math.inf
    )
