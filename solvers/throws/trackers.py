"""What each measure remembers on the way through the faces, and how it updates that.

The states are the columns of one matrix. Each tracker owns some of its rows.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from solvers.core.arithmetic import Array
from solvers.throws import measures
from solvers.throws.measures import EVERY_DIE, Order
from solvers.throws.model import Kind, Kinds, Pool
from solvers.throws.sizes import sum_ends


@dataclass
class Memory:
    """The rows of the matrix. Every row starts at 0."""

    ends: list[tuple[int, int]] = field(default_factory=list)
    counters: list[int] = field(default_factory=list)  # go to their high end once all is known

    def row(self, high: int, low: int = 0) -> int:
        self.ends.append((min(low, 0), max(high, 0)))
        return len(self.ends) - 1

    def counter(self, high: int) -> int:
        self.counters.append(self.row(high))
        return self.counters[-1]


class Tracker:
    """Works out one measure, as it is shown the dice of each class in turn."""

    side: int | None = None  # the one side of its measure that it watches, if not all
    depth = EVERY_DIE  # a kind's dice after so many change nothing
    numbers = 1  # for estimates: how many it remembers that vary about as its result does
    result: int  # the row that ends up with the measure's value

    def __init__(self, measure: int) -> None:
        self.measure = measure

    def heeds(self, mark: int) -> bool:
        """Whether it is shown the dice with this mark at all."""
        return True

    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        """So many dice of one side show a class with this mark."""
        raise NotImplementedError

    def close(self, state: Array, is_last_in_a_row: bool) -> None:
        """No more dice will show this mark. It is last in a row if no face has the next number."""

    def is_done(self, state: Array) -> Array:
        """Whether no further die can matter. Asked only if it has a `depth`."""
        raise NotImplementedError


class Adding(Tracker):
    def __init__(self, measure: int, memory: Memory, kinds: Sequence[Kind]) -> None:
        super().__init__(measure)
        ends = [sum_ends(measure, [kind]) for kind in kinds]
        self.result = memory.row(
            sum(max(0, end) for _, end in ends), sum(min(0, end) for end, _ in ends)
        )

    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        state[self.result] += dice * mark


class Window(Tracker):
    """Watches `width` dice of one side: the first that it meets, or with `at_the_end` the last."""

    def __init__(
        self, measure: int, memory: Memory, kinds: Sequence[Kind], depth: int, at_the_end: bool
    ) -> None:
        super().__init__(measure)
        dice = sum(kind.dice for kind in kinds)
        self.width = min(depth, dice)
        self.skip = dice - self.width if at_the_end else 0
        self.depth = self.skip + self.width
        self.met = memory.counter(self.depth)
        self.low = min(kind.marks[measure].low for kind in kinds)
        self.high = max(kind.marks[measure].high for kind in kinds)

    def meet(self, state: Array, dice: Array) -> tuple[Array, Array]:
        """The places in the window that these dice fill, as a start and a stop."""
        start = state[self.met].copy()
        stop = np.minimum(start + dice, self.depth, out=state[self.met])
        if self.skip:
            return np.maximum(start - self.skip, 0), np.maximum(stop - self.skip, 0)
        return start, stop

    def is_done(self, state: Array) -> Array:
        return state[self.met] == self.depth


class WindowSum(Window):
    def __init__(
        self, measure: int, memory: Memory, kinds: Sequence[Kind], depth: int, at_the_end: bool
    ) -> None:
        super().__init__(measure, memory, kinds, depth, at_the_end)
        self.result = memory.row(self.width * self.high, self.width * self.low)

    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        start, stop = self.meet(state, dice)
        state[self.result] += (stop - start) * mark


class WindowDice(Window):
    """Remembers the marks themselves, for a measure that also looks at dice of other kinds."""

    def __init__(
        self, measure: int, memory: Memory, kinds: Sequence[Kind], depth: int, at_the_end: bool
    ) -> None:
        super().__init__(measure, memory, kinds, depth, at_the_end)
        rows = [memory.row(self.high, self.low) for _ in range(self.width)]
        self.rows = slice(rows[0], rows[-1] + 1)

    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        start, stop = self.meet(state, dice)
        places = np.arange(self.width)[:, None]
        np.copyto(state[self.rows], mark, where=(start <= places) & (places < stop))


class Showing(Tracker):
    """Counts how many of one side's dice show the present face."""

    def __init__(self, measure: int, memory: Memory, kinds: Sequence[Kind], most: int) -> None:
        super().__init__(measure)
        self.dice = sum(kind.dice for kind in kinds)
        self.most = min(most, self.dice)  # more dice on one face than this change nothing
        self.showing, self.result = memory.row(self.most), memory.row(self.dice)

    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        np.minimum(state[self.showing] + dice, self.most, out=state[self.showing])


class Alike(Showing):
    def close(self, state: Array, is_last_in_a_row: bool) -> None:
        np.maximum(state[self.result], state[self.showing], out=state[self.result])
        state[self.showing] = 0


class Different(Showing):
    def close(self, state: Array, is_last_in_a_row: bool) -> None:
        state[self.result] += state[self.showing]
        state[self.showing] = 0


class Run(Showing):
    numbers = 2

    def __init__(self, measure: int, memory: Memory, kinds: Sequence[Kind], most: int) -> None:
        super().__init__(measure, memory, kinds, most)
        self.length = memory.row(self.dice)  # of the run that the next number would extend

    def heeds(self, mark: int) -> bool:
        return mark != measures.NO_NUMBER

    def close(self, state: Array, is_last_in_a_row: bool) -> None:
        length = (state[self.length] + 1) * state[self.showing]
        np.maximum(state[self.result], length, out=state[self.result])
        state[self.length] = 0 if is_last_in_a_row else length
        state[self.showing] = 0


class Pairs(Tracker):
    """A pair is decided at the first number that either of its dice shows."""

    def __init__(self, measure: int, memory: Memory, pairs: int) -> None:
        super().__init__(measure)
        self.depth = pairs
        self.met = memory.counter(pairs), memory.counter(pairs)  # of each side
        self.decided = memory.counter(pairs)
        self.result = memory.row(pairs)

    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        met = state[self.met[side]]
        np.minimum(met + dice, self.depth, out=met)

    def is_done(self, state: Array) -> Array:
        return state[self.decided] == self.depth


class Beats(Pairs):
    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        super().show(state, side, mark, dice)
        if side:  # lost or tied, whatever else shows this number
            np.maximum(state[self.decided], state[self.met[1]], out=state[self.decided])

    def close(self, state: Array, is_last_in_a_row: bool) -> None:
        won = np.maximum(state[self.met[0]] - state[self.decided], 0)
        state[self.result] += won
        state[self.decided] += won


class Ties(Pairs):
    numbers = 2

    def close(self, state: Array, is_last_in_a_row: bool) -> None:
        first, second = state[self.met[0]], state[self.met[1]]
        state[self.result] += np.maximum(np.minimum(first, second) - state[self.decided], 0)
        np.maximum(first, second, out=state[self.decided])


class Unblocked(Tracker):
    def __init__(self, measure: int, memory: Memory, attack: int, blocks: int) -> None:
        super().__init__(measure)
        self.spare = memory.row(blocks, -attack)  # blocks met so far that have removed no die
        self.result = memory.row(attack)

    def show(self, state: Array, side: int, mark: int, dice: Array) -> None:
        if mark > 0:
            state[self.spare] += dice if side else -dice

    def close(self, state: Array, is_last_in_a_row: bool) -> None:
        short = np.minimum(state[self.spare], 0)
        state[self.result] -= short
        state[self.spare] -= short


def trackers_of(
    pool: Pool, measure: int, kinds: Kinds, memory: Memory, upwards: bool
) -> list[Tracker]:
    order = pool.circuit[measure]
    if not isinstance(order, Order):
        adding = [pool.kinds[n] for n in kinds if measure in pool.kinds[n].marks]
        return [Adding(measure, memory, adding)]
    sides = [pool.on_side(measure, side, kinds) for side in range(len(order.sides))]
    at_the_end = order.from_bottom != upwards
    if not pool.is_settled(measure, kinds):
        trackers: list[Tracker] = []
        for side, watched in enumerate(sides):
            if watched:
                trackers.append(WindowDice(measure, memory, watched, order.depth, at_the_end))
                trackers[-1].side = side
        return trackers
    dice = [sum(kind.dice for kind in watched) for watched in sides]
    match order:
        case measures.Highest():
            return [WindowSum(measure, memory, sides[0], order.depth, at_the_end)]
        case measures.Alike():
            return [Alike(measure, memory, sides[0], most=EVERY_DIE)]
        case measures.Different():
            return [Different(measure, memory, sides[0], most=1)]
        case measures.Run():
            return [Run(measure, memory, sides[0], most=1)]
        case measures.Beats():
            pairs = Ties if isinstance(order, measures.Ties) else Beats
            return [pairs(measure, memory, min(order.depth, *dice))]
    return [Unblocked(measure, memory, *dice)]
