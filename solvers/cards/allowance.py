"""The limits of a deal, whose size is only learnt by making it.

Its work is counted, and what it will come to is foreseen from how it has grown so far. So what is
too large is stopped near its start. Its cost is found by a short trial, which is kept if it ends.
"""

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from solvers.core.cost import LIGHT_SECONDS, MOST_BYTES, MOST_SECONDS, OPERATIONS_A_SECOND, Cost
from solvers.core.errors import Refused, TooLarge
from solvers.core.progress import Progress, unwatched
from solvers.core.work import Overrun, Work

T = TypeVar("T")
_ROOM = 350e6  # bytes, beside those of Python and its libraries
_TELLING = 0.4 * OPERATIONS_A_SECOND  # until so much is done, growth says little of the end


class Allowance(Work):
    def __init__(self, seconds: float = math.inf, progress: Progress = unwatched) -> None:
        super().__init__(seconds, _ROOM if seconds < math.inf else math.inf, progress)
        self.seconds, self.foreseen = seconds, 0.0

    def look_ahead(self, spent: Sequence[float], steps: int) -> None:
        """`spent` is the work done after each of the first of so many steps.

        Each doubling of the steps is taken to multiply the work as the last one did.
        """
        if len(spent) > 1:
            half = len(spent) // 2
            power = math.log(spent[-1] / spent[half - 1]) / math.log(len(spent) / half)
            self.foreseen = spent[-1] * (steps / len(spent)) ** power
        if self.done > _TELLING and self.foreseen > self.seconds * OPERATIONS_A_SECOND:
            raise Overrun


class Job(Generic[T]):
    """Something that is worked out once, within an allowance."""

    def __init__(self, work_out: Callable[[Allowance], T], refusal: Callable[[], str]) -> None:
        self._work_out, self._refusal = work_out, refusal
        self._found: list[T | Refused] = []
        self._work: Allowance | None = None  # of the last attempt

    def _attempt(self, work: Allowance) -> None:
        self._work = work
        try:
            self._found.append(self._work_out(work))
        except Overrun:
            pass
        except Refused as refusal:
            self._found.append(refusal.with_traceback(None))

    def cost(self) -> Cost:
        """It always fits: only the work itself can tell that it is too large."""
        if self._work is None:
            self._attempt(Allowance(LIGHT_SECONDS))
        assert self._work is not None
        if self._found:
            return Cost(min(self._work.done, MOST_SECONDS * OPERATIONS_A_SECOND))
        seconds = max(self._work.done, self._work.foreseen) / OPERATIONS_A_SECOND
        return Cost(
            min(max(seconds, _TELLING / OPERATIONS_A_SECOND), MOST_SECONDS) * OPERATIONS_A_SECOND
        )

    def result(self, limit: bool = True, progress: Progress = unwatched) -> T:
        seconds = MOST_SECONDS if limit else math.inf
        if not self._found and (self._work is None or self._work.seconds < seconds):
            self._attempt(Allowance(seconds, progress))
        if not self._found:
            raise TooLarge(
                f"Too large: this would take over {MOST_SECONDS} seconds or "
                f"{MOST_BYTES / 1e6:g} MB, the limit. {self._refusal()}"
            )
        if isinstance(self._found[0], Refused):
            raise self._found[0]
        return self._found[0]
