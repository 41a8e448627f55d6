"""One replica on one core: 25 visitors, 100, and 25 beside ten who drag without a pause."""

import asyncio
import itertools
import os
from collections.abc import Iterator

from benchmarks.crowd import crowd_of, faults, habit_of
from benchmarks.measure import Line, ratio
from benchmarks.redraw import BARE
from benchmarks.visitor import Screen
from scripts.harness import SERVE, server

_ON_ONE_CORE = ("taskset", "--cpu-list", str(max(os.sched_getaffinity(0))))
_FRAME_GAP = 0.016  # as in js/live/fetcher.js
_DRAGGERS = 10


async def _drag(url: str, number: int, frames: list[Screen]) -> None:
    """To and fro, on other rules at each sweep, so that the cache never helps."""
    for sweep in itertools.count(100):
        habit = habit_of(number, sweep)
        visitor = await habit.arrive(url)
        try:
            for value in habit.values:
                frame, _ = await asyncio.gather(
                    visitor.frame(habit.label, value, dragging=True), asyncio.sleep(_FRAME_GAP)
                )
                frames.append(frame)
        finally:
            await visitor.leave()


def run() -> Iterator[Line]:
    with server([*_ON_ONE_CORE, *BARE]) as bare_site:
        bare = asyncio.run(crowd_of(bare_site, 25, bare=True))
    frames: list[Screen] = []
    with server([*_ON_ONE_CORE, *SERVE]) as site:

        async def drags() -> None:
            await asyncio.gather(*(_drag(site.url, n, frames) for n in range(_DRAGGERS)))

        few = asyncio.run(crowd_of(site, 25))
        yield ratio(
            "25 visitors: 95th percentile ÷ a bare page", few.slowest, bare.slowest, at_most=2
        )
        yield Line("25 visitors: share of the core", 100 * few.cores, "%")
        many = asyncio.run(crowd_of(site, 100))
        yield ratio("100 visitors ÷ 25", many.slowest, few.slowest, at_most=3)
        yield Line("100 visitors: share of the core", 100 * many.cores, "%")
        dragged = asyncio.run(crowd_of(site, 25, drags))
        dragged.errors += sum(frame.errors for frame in frames)
        yield ratio("25 beside ten who drag ÷ 25 alone", dragged.slowest, few.slowest, at_most=2)
        rate = len(frames) / sum(max(frame.seconds, _FRAME_GAP) for frame in frames)
        yield Line("Frames a second for each of those ten", rate, "")
        yield from faults([few, many, dragged], site)
