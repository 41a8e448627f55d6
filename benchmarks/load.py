"""25 visitors on one replica, against a bare page, and with one more doing the heaviest work."""

import asyncio
import contextlib
import html
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import numpy as np
import psutil

from benchmarks.measure import Line, ratio
from benchmarks.redraw import BARE, BARE_PAGE
from benchmarks.solving import EIGHT_DICE
from benchmarks.visitor import Visitor
from scripts.harness import Server, server, streamlit_run
from solvers.games import GAMES
from tabletop_odds import markup
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import summary
from tabletop_odds.solved import SolvedDesign

VISITORS, PACE, SECONDS = 25, 3.0, 60
_SOAK_REDRAWS = 6000
# As Streamlit comes, it collects garbage after every redraw; our settings turn that off.
_STOCK = streamlit_run(BARE_PAGE, "--runner.postScriptGC=true")
Heavy = Callable[[str], Awaitable[None]]


@dataclass(frozen=True)
class Habit:
    """A visitor's page, the rules that are theirs alone, and the slider that they move."""

    slug: str
    own: dict[str, Any]
    rule: str
    values: list[float]
    charts: int


def _habit(number: int, run: int) -> Habit:
    """No two visitors or runs share rules, so the cache helps only when a slider comes back."""
    mine = {"title": f"Visitor {number}"}
    if number % 3 == 0:
        own = {"rounds": 8 + number // 3, "head_start": run}
        return Habit("dice-race", mine | own, "target", [*range(12, 41)], 4)  # all can be won
    if number % 3 == 1:
        own = {"adventure": f"{number}/{31 + run}"}  # type: ignore[dict-item]
        return Habit("retry-cost", mine | own, "wound_cost", [n / 4 for n in range(21)], 3)
    own = {"defenders": 7 + number // 3, "ratio": f"{100 + run}/100"}  # type: ignore[dict-item]
    return Habit("risk", mine | own, "attackers", [*range(2, 31)], 3)


def _label(habit: Habit) -> str:
    return GAMES[habit.slug].rules.declared[habit.rule].label


@dataclass
class Crowd:
    taken: list[float] = field(default_factory=list)
    seen: list[tuple[Habit, float, str]] = field(default_factory=list)
    errors: int = 0
    megabytes: list[float] = field(default_factory=list)
    cores: float = 0

    @property
    def slowest(self) -> float:
        return float(np.percentile(self.taken, 95))

    def wrong_answers(self) -> int:
        def right(habit: Habit, value: float, text: str) -> bool:
            given: dict[str, Any] = habit.own | {habit.rule: value}
            title = given.pop("title")
            design = Design(GAMES[habit.slug].rules(**given), title)
            return (
                html.escape(title) in text
                and markup.part("summary", summary(SolvedDesign(design))).strip() in text
            )

        return sum(not right(*each) for each in self.seen)


async def _visit(url: str, number: int, run: int, bare: bool, crowd: Crowd) -> None:
    habit, luck = _habit(number, run), random.Random(number)
    await asyncio.sleep(luck.uniform(0, PACE))
    page, query = ("", {"charts": habit.charts}) if bare else (habit.slug, habit.own)
    visitor = await Visitor.arrive(url, page, urlencode(query))
    label = "Value" if bare else _label(habit)
    values = luck.sample([*range(1, 100)] if bare else habit.values, 20)
    due = time.monotonic()
    for value in itertools.islice(itertools.cycle(values), int(SECONDS / PACE)):
        due += PACE * luck.uniform(0.8, 1.2)
        await asyncio.sleep(due - time.monotonic())
        screen = await visitor.redraw(label, value)
        crowd.taken.append(screen.seconds)
        crowd.errors += screen.errors or screen.charts != habit.charts
        crowd.seen.append((habit, value, screen.text))
    await visitor.leave()


def _megabytes(process: psutil.Process) -> float:
    total = 0
    for each in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            total += each.memory_full_info().pss  # shared pages count once
    return total / 1e6


async def _crowd(site: Server, run: int, bare: bool = False, heavy: Heavy | None = None) -> Crowd:
    crowd, process = Crowd(), psutil.Process(site.process.pid)
    for number in range(3):  # imports and other first-time work
        first = await Visitor.arrive(site.url, "" if bare else _habit(number, run).slug, "")
        await first.leave()
    process.cpu_percent()
    others = asyncio.gather(*(_visit(site.url, n, run, bare, crowd) for n in range(VISITORS)))
    hog = asyncio.ensure_future(heavy(site.url)) if heavy else None
    while not others.done():
        await asyncio.wait([others], timeout=5)
        crowd.megabytes.append(await asyncio.to_thread(_megabytes, process))
    others.result()
    crowd.cores = process.cpu_percent() / 100
    if hog:
        hog.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await hog
    return crowd


async def _again_and_again(url: str, page: str, query: str, label: str, start: int) -> None:
    visitor = await Visitor.arrive(url, page, query)
    try:
        for value in range(start, 0, -1):
            screen = await visitor.redraw(label, value)
            if screen.errors or not screen.charts or "Too large" in screen.text:
                raise AssertionError(f"The heavy work was not done: /{page}?{query}")
    finally:
        await visitor.leave()


async def _solves(url: str) -> None:
    query = "attackers=1000&defenders=1000&defence=optimal&attack_die=d30&defend_die=d30"
    await _again_and_again(url, "risk", query, "Attackers", 999)


async def _sweeps(url: str) -> None:
    dice = urlencode({"dice": EIGHT_DICE}, doseq=True)
    query = f"tab=explore&target=1000&rounds=900&players=8&{dice}"
    await _again_and_again(url, "dice-race", query, "Round limit", 899)


async def _exports(url: str) -> None:
    visitor = await Visitor.arrive(url, "risk", "attackers=1000&defenders=1000&defence=optimal")
    try:
        await visitor.redraw("Export", True)
        for kind, button in itertools.cycle(
            [("One-page sheet", "PNG")] * 4 + [("Tables", "Excel, all tables")]
        ):
            await visitor.redraw("What to export", kind)
            if not await visitor.download(button):
                raise AssertionError(f"The export failed: {kind}")
    finally:
        await visitor.leave()


_HEAVY = {"solves": _solves, "sweeps": _sweeps, "exports": _exports}


async def _soak(site: Server) -> list[float]:
    """Memory after each thousand redraws, made without a pause by visitors who come and go."""
    megabytes = []
    for number in range(_SOAK_REDRAWS // 20):
        habit = _habit(number % 24, number // 24 % 12)
        visitor = await Visitor.arrive(site.url, habit.slug, urlencode(habit.own))
        for value in habit.values[:20]:
            await visitor.redraw(_label(habit), value)
        await visitor.leave()
        if number % 50 == 49:
            megabytes.append(_megabytes(psutil.Process(site.process.pid)))
    return megabytes


def run() -> Iterator[Line]:
    with server(_STOCK) as stock_site, server(BARE) as tuned_site, server() as site:
        # In turns, so that a slow spell of the machine falls on all.
        sites = stock_site, tuned_site, site
        turns = [
            [asyncio.run(_crowd(each, run, bare=each is not site)) for each in sites]
            for run in range(2)
        ]
        stock, tuned, calm = (
            Crowd([t for crowd in side for t in crowd.taken]) for side in zip(*turns, strict=True)
        )
        crowds = [turn[-1] for turn in turns]
        yield ratio("95th-percentile redraw ÷ a bare page", calm.slowest, stock.slowest, at_most=2)
        yield ratio("The same ÷ a bare page with our settings", calm.slowest, tuned.slowest)
        yield Line("Share of a core that they use", 100 * crowds[-1].cores, "%")
        soaked = asyncio.run(_soak(site))
        course = "after each 1,000 redraws: " + ", ".join(f"{each:.0f}" for each in soaked)
        yield Line("Memory", max(soaked), " MB", 1000, detail=course)
        for run, (what, heavy) in enumerate(_HEAVY.items(), 3):
            crowds.append(asyncio.run(_crowd(site, run, heavy=heavy)))
            yield ratio(
                f"Beside the heaviest {what} ÷ without", crowds[-1].slowest, calm.slowest, at_most=3
            )
            yield Line(
                f"Memory beside the heaviest {what}, all processes",
                max(crowds[-1].megabytes),
                " MB",
            )
        errors = sum(crowd.errors for crowd in crowds) + site.log().count("Traceback")
    redraws = f"of {sum(len(crowd.taken) for crowd in crowds)} redraws"
    yield Line("Errors", errors, "", 0, detail=redraws)
    yield Line(
        "Wrong answers", sum(crowd.wrong_answers() for crowd in crowds), "", 0, detail=redraws
    )
