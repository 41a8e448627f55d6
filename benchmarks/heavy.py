"""25 visitors beside one who does the heaviest work, and the memory of it all."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from urllib.parse import urlencode

from benchmarks.crowd import crowd_of, faults, habit_of
from benchmarks.measure import Line, family_megabytes, peak_megabytes, ratio
from benchmarks.solving import EIGHT_DICE
from benchmarks.visitor import Visitor
from scripts.harness import Server, server

_MOST_MEGABYTES = 1000
_SOAK_MOVES = 2000
_STARTS = {"PNG": b"\x89PNG", "Excel, all tables": b"PK"}


async def _again_and_again(url: str, page: str, query: str, label: str, start: int) -> None:
    visitor = await Visitor.arrive(url, page, query)
    try:
        for value in range(start, 0, -1):
            screen = await visitor.release(label, value)
            if screen.errors or not screen.charts or "Too large" in screen.text:
                raise AssertionError(f"The heavy work was not done: /{page}?{query}")
    finally:
        await visitor.leave()


async def _solves(url: str) -> None:
    query = "attackers=1000&defenders=1000&defence=optimal&attack_die=d30&defend_die=d30"
    await _again_and_again(url, "risk", query, "Attackers", 999)


async def _sweeps(url: str) -> None:
    dice = urlencode({"dice": EIGHT_DICE}, doseq=True)
    query = f"tab=explore&target=1000&rounds=600&players=8&{dice}"
    await _again_and_again(url, "dice-race", query, "Round limit", 599)


async def _exports(url: str, answers: Counter[str]) -> None:
    visitor = await Visitor.arrive(url, "risk", "attackers=1000&defenders=1000&defence=optimal")
    try:
        await visitor.redraw("Export", True)
        for kind, button in itertools.cycle(
            [("One-page sheet", "PNG"), ("Tables", "Excel, all tables")]
        ):
            await visitor.redraw("What to export", kind)
            status, content = await visitor.download(button)
            is_refused = status == 503 and b"near its limit" in content
            if not (is_refused or content.startswith(_STARTS[button])):
                raise AssertionError(f"The export failed: {kind}: {status} {content[:200]!r}")
            answers["refused" if is_refused else "fetched"] += 1
    finally:
        await visitor.leave()


async def _soak(site: Server) -> list[float]:
    """Memory after each 500 moves, made without a pause by visitors who come and go."""
    megabytes = []
    for number in range(_SOAK_MOVES // 20):
        habit = habit_of(number % 24, 50 + number // 24)
        visitor = await habit.arrive(site.url)
        for value in habit.values[:20]:
            await visitor.frame(habit.label, value)
            await visitor.release(habit.label, value)
        await visitor.leave()
        if number % 25 == 24:
            megabytes.append(family_megabytes(site.process.pid))
    return megabytes


def run() -> Iterator[Line]:
    answers: Counter[str] = Counter()
    works: dict[str, Callable[[str], Awaitable[None]]] = {
        "solves": _solves,
        "sweeps": _sweeps,
        "exports": partial(_exports, answers=answers),
    }
    with server() as site:
        soaked = asyncio.run(_soak(site))
        course = "after each 500 moves: " + ", ".join(f"{each:.0f}" for each in soaked)
        yield Line("Memory", max(soaked), " MB", _MOST_MEGABYTES, detail=course)
        crowds = [asyncio.run(crowd_of(site, 25))]
        for what, work in works.items():
            with peak_megabytes(site.process.pid) as seen:
                crowds.append(asyncio.run(crowd_of(site, 25, partial(work, site.url))))
            beside, alone = crowds[-1].slowest, crowds[0].slowest
            yield ratio(f"Beside the heaviest {what} ÷ without", beside, alone, at_most=3)
            yield Line(f"Memory beside the heaviest {what}", max(seen), " MB", _MOST_MEGABYTES)
        refused = f"{answers['refused']} more were refused for memory"
        yield Line("Exports fetched", answers["fetched"], "", at_least=1, detail=refused)
        yield from faults(crowds, site)
