"""Timing with cold caches, peak memory, and a line of the report."""

import contextlib
import gc
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import psutil

from solvers.dice.die import die_of
from solvers.dice.notation import parse
from solvers.dice.sizes import size_of
from solvers.race.round import rounds_with
from solvers.risk.exchange import exchanges_with

_PEAK = """
import re, pathlib
from tabletop_odds import *
{code}
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


@dataclass(frozen=True)
class Line:
    what: str
    measured: float
    unit: str = "×"
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.measured > self.at_most
        return not too_high and self.measured >= (self.at_least or 0)

    def __str__(self) -> str:
        bounds = (("≤", self.at_most), ("≥", self.at_least))
        target = "".join(
            f"{sign} {bound:g}{self.unit}" for sign, bound in bounds if bound is not None
        )
        figure = (
            f"{self.measured:.0f}"
            if self.measured >= 100
            else f"{self.measured:.2g}"
            if self.measured < 1
            else f"{self.measured:.3g}"
        )
        missed = "" if self.met else " **missed**"
        return f"| {self.what} | {figure}{self.unit}{missed} | {target} | {self.detail} |"


def brief(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def ratio(what: str, above: float, below: float, **bounds: float) -> Line:
    detail = f"{brief(above)} ÷ {brief(below)}"
    return Line(what, above / below, "×", bounds.get("at_most"), bounds.get("at_least"), detail)


def seconds(work: Callable[[], object], times: int = 7) -> float:
    """The median of some runs, each with the caches emptied."""
    taken = []
    for _ in range(times):
        die_of.cache_clear()
        size_of.cache_clear()
        parse.cache_clear()
        rounds_with.cache_clear()
        exchanges_with.cache_clear()
        gc.collect()
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


def side_by_side(
    one: Callable[[], object], other: Callable[[], object], times: int = 9
) -> tuple[float, float]:
    """Taking turns, so that a slow spell of the machine falls on both."""
    pairs = [(seconds(one, 1), seconds(other, 1)) for _ in range(times)]
    first, second = map(statistics.median, zip(*pairs, strict=True))
    return first, second


def peak(what: str, code: str) -> Line:
    """Of a new process that runs `code`, Python and the libraries included."""
    done = subprocess.run(
        [sys.executable, "-c", _PEAK.format(code=code)], capture_output=True, check=True
    )
    return Line(f"{what}: peak memory", int(done.stdout) * 1024 / 1e6, " MB", at_most=500)


def family_megabytes(pid: int) -> float:
    """Of a process and all that it has started. Pages that they share count once."""
    process, total = psutil.Process(pid), 0
    for each in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            total += each.memory_full_info().pss
    return total / 1e6


@contextlib.contextmanager
def peak_megabytes(pid: int) -> Iterator[list[float]]:
    """Gives a list that `family_megabytes` is added to four times a second."""
    seen, over = [family_megabytes(pid)], threading.Event()

    def watch() -> None:
        while not over.wait(0.25):
            seen.append(family_megabytes(pid))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield seen
    finally:
        over.set()
        watcher.join()
