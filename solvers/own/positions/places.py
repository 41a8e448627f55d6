"""The boxes of a turn's flowchart at which games stop, as positions."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from solvers.core.arithmetic import Array
from solvers.own.positions.expression import Expression, Seat
from solvers.own.positions.nodes import MOST_CELLS, Node
from solvers.own.positions.slots import Batch, Slot, Values
from solvers.own.steps import Choice, Ending
from solvers.own.values import require_in_range
from solvers.process.graph import Crowded

NO_OPTION = -1  # the label of going on from a choice at which no option is allowed


class Place(Node):
    """A position is a place's number, and then the value of each of its `slots`."""

    is_place = True
    slots: tuple[Slot, ...] = ()

    def __init__(
        self, seat: Seat, line: int, *onwards: Node, expressions: Collection[Expression] = ()
    ) -> None:
        super().__init__(*onwards, expressions=expressions)
        self.seat, self.line = seat, line

    def options(self, values: Values, count: int) -> tuple[Array, Array]:
        """For each option of so many positions here, in order: its position, and its label."""
        return np.arange(count), np.zeros(count, np.int64)

    def start(self, batch: Batch, labels: Array) -> list[Batch | None]:
        """Of a way for each option, those that go to each of `onwards`."""
        return [batch]


class Head(Place):
    """The beginning of a turn, on line 0, or of a loop or a roll."""

    @property
    def begins_a_round(self) -> bool:
        return self.line == 0 == self.seat.number


class Finish(Place):
    def __init__(self, seat: Seat, ending: Ending, read: Collection[Expression]) -> None:
        super().__init__(seat, 0, expressions=read)
        self.ending = ending

    def options(self, values: Values, count: int) -> tuple[Array, Array]:
        return np.arange(0), np.arange(0)

    def start(self, batch: Batch, labels: Array) -> list[Batch | None]:
        return []


class Choosing(Place):
    step: Choice

    @property
    def chooser(self) -> int:
        return self.seat.number ^ self.step.by_other


class ChoosingOption(Choosing):
    """Its labels are the options' places in the text. It has a test and a node onwards for each
    option, and a last node for when none is allowed."""

    def options(self, values: Values, count: int) -> tuple[Array, Array]:
        is_allowed = np.empty((count, len(self.onwards)), bool)
        for option, test in enumerate(self.expressions, 1):
            is_allowed[:, option] = test.value(values)
        is_allowed[:, 0] = ~is_allowed[:, 1:].any(axis=1)
        positions, options = is_allowed.nonzero()
        return positions, options + NO_OPTION

    def start(self, batch: Batch, labels: Array) -> list[Batch | None]:
        ways = [
            (labels == label).nonzero()[0] for label in (*range(len(self.expressions)), NO_OPTION)
        ]
        return [batch.take(each) if len(each) else None for each in ways]


class ChoosingNumber(Choosing):
    """Its labels are the numbers."""

    def __init__(
        self, seat: Seat, line: int, then: Node, slot: Slot, ends: Sequence[Expression]
    ) -> None:
        super().__init__(seat, line, then, expressions=ends)
        self._slot = slot

    def wants(self, after: frozenset[Slot]) -> frozenset[Slot]:
        return after - {self._slot} | self.reads

    def options(self, values: Values, count: int) -> tuple[Array, Array]:
        low, high = (np.broadcast_to(end.value(values), count) for end in self.expressions)
        high = np.maximum(low, high)
        require_in_range(np.array([low, high]), self._slot.name, f"Line {self.line}")
        counts = high - low + 1
        if counts.sum() * (len(values) + 4) > MOST_CELLS:
            raise Crowded
        positions = np.arange(count).repeat(counts)
        return positions, np.arange(len(positions)) + (high + 1 - counts.cumsum())[positions]

    def start(self, batch: Batch, labels: Array) -> list[Batch | None]:
        batch.set(self._slot, labels)
        return [batch]
