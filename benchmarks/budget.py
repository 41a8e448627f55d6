"""The memory of a server whose two workers are each given a job of nearly 500 MB at once."""

import contextlib
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.measure import Line, family_megabytes, peak_megabytes
from solvers.core.progress import Progress
from tabletop_odds import settings
from tabletop_odds.export.budget import within_budget
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.work.workers import Workers

_SERVER_MEGABYTES = 250  # about what one holds with 25 visitors
_JOB_MEGABYTES = 450  # beside the worker's own Python


def largest_job(progress: Progress) -> int:
    """Takes its memory all at once, which is the hardest case for a watch."""
    held = b"x" * (_JOB_MEGABYTES * 10**6)
    time.sleep(3)
    return len(held)


def run() -> Iterator[Line]:
    ballast = b"x" * int(max(0, _SERVER_MEGABYTES - family_megabytes(os.getpid())) * 1e6)
    with (
        contextlib.closing(Workers(settings.workers())) as workers,
        within_budget(settings.megabytes(), workers, RENDERER),
        peak_megabytes(os.getpid()) as seen,
        ThreadPoolExecutor() as visitors,
    ):
        answers = list(visitors.map(workers.run, [largest_job] * 4))
    del ballast
    what = f"Memory with {len(answers)} of the largest jobs, all done"
    yield Line(what, max(seen), " MB", settings.megabytes())
