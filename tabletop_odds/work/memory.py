"""Keeping the server, its workers and its browser within one budget of memory, on Linux.

Other systems do not say which of a process's pages are shared, so a browser's many processes
would seem to hold several times what they do. Nothing is watched there.
"""

import contextlib
import itertools
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import psutil

_LOOK_EVERY = 0.1  # seconds
_LOOKS_SKIPPED_AT_REST = 20
_HEADROOM = 120  # megabytes, for what can be taken between two looks


def megabytes_in_use() -> float:
    """Counts the pages of this process and its descendants, and each program's shared ones once.

    That is close to the sum of their PSS, which takes too long to read several times a second.
    """
    server = psutil.Process()
    own, shared = 0, defaultdict[str, int](int)
    for process in (server, *server.children(recursive=True)):
        with contextlib.suppress(psutil.Error):  # it has ended
            memory, program = process.memory_info(), process.name()
            own += memory.rss - memory.shared
            shared[program] = max(shared[program], memory.shared)
    return (own + sum(shared.values())) / 1e6


@contextlib.contextmanager
def kept_within(
    megabytes: float, is_at_work: Callable[[], bool], savings: Sequence[Callable[[], bool]]
) -> Iterator[None]:
    """While memory is near the budget, this makes savings, the mildest first.

    Each saving frees some memory, or returns False if it has nothing to give up.
    """
    finished = threading.Event()

    def watch() -> None:
        for look in itertools.count():
            if finished.wait(_LOOK_EVERY):
                return
            if is_at_work() or look % _LOOKS_SKIPPED_AT_REST == 0:
                while megabytes_in_use() > megabytes - _HEADROOM:
                    if not any(save() for save in savings):
                        break

    if psutil.LINUX:
        threading.Thread(target=watch, name="memory", daemon=True).start()
    try:
        yield
    finally:
        finished.set()
