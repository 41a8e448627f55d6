"""How much work may wait and for how long, and what a visitor is told past those limits."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from solvers.core.errors import Refused

WAITING = 8
DEADLINE = 60  # seconds from asking, the wait included


class Busy(Refused):
    """A refusal that is no fault of the rules: the same request may succeed later."""

    def __init__(self, message: str = "The server is busy, try again in a moment.") -> None:
        super().__init__(message)


class Overdue(Busy):
    """The work was stopped at its deadline."""


def overdue(deadline: float) -> Overdue:
    return Overdue(
        f"This was stopped at the limit of {deadline:g} seconds. The server may be busy; "
        "try again, or ask for less."
    )


class QueueLimit:
    """Turns work away when `count` jobs are running or waiting already."""

    def __init__(self, count: int) -> None:
        self._free = threading.BoundedSemaphore(count)

    @contextmanager
    def joined(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise Busy
        try:
            yield
        finally:
            self._free.release()
