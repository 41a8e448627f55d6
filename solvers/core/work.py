"""A count of work done, for a solver that learns its size only as it goes.

Nothing is timed, so the same rules are refused on every machine.
"""

import math

from solvers.core.cost import OPERATIONS_A_SECOND
from solvers.core.progress import Progress, unwatched

_REPORT_EVERY = 0.05 * OPERATIONS_A_SECOND


class Overrun(Exception):
    """The allowance is used up. The solver that set it says what that means to a user."""


class Work:
    """An allowance of operations, as `Cost` counts them, and of bytes held at once."""

    def __init__(
        self, seconds: float = math.inf, room: float = math.inf, progress: Progress = unwatched
    ) -> None:
        self.done = 0.0
        self._allowed, self._room, self._progress = seconds * OPERATIONS_A_SECOND, room, progress
        self._next_report = _REPORT_EVERY

    def spend(self, operations: float) -> None:
        self.done += operations
        if self.done > self._allowed:
            raise Overrun
        if self.done > self._next_report:
            self._next_report = self.done + _REPORT_EVERY
            self._progress(self.done / self._allowed)

    def hold(self, held: float) -> None:
        """`held` is all the bytes that the work needs now."""
        if held > self._room:
            raise Overrun
