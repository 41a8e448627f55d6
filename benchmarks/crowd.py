"""Visitors who each move a slider every few seconds, with rules of their own."""

import asyncio
import contextlib
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import numpy as np
import psutil

from benchmarks.measure import Line
from benchmarks.visitor import Visitor
from scripts.harness import Server
from solvers.games import GAMES
from tabletop_odds import markup
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import summary
from tabletop_odds.solved import SolvedDesign

PACE, MOVES = 3.0, 8
_KEY_PAUSE = 0.25  # from a key to its release, as in js/live/control.js
_RUNS = itertools.count()


@dataclass(frozen=True)
class Habit:
    """A visitor's page, the rules that are theirs alone, and the slider that they move."""

    slug: str
    own: dict[str, Any]
    rule: str
    values: Sequence[float]

    @property
    def label(self) -> str:
        return GAMES[self.slug].rules().label_of(self.rule)

    async def arrive(self, url: str) -> Visitor:
        return await Visitor.arrive(url, self.slug, urlencode(self.own))

    def shows(self, value: float, text: str) -> bool:
        """Whether the text has the verdict and the figures of a fresh solve."""
        rules = GAMES[self.slug].rules(**self.own).replace(**{self.rule: value})
        fresh = summary(SolvedDesign(Design(rules)))
        return all(markup.part(part, fresh) in text for part in ("verdict", "figures"))


def habit_of(number: int, run: int) -> Habit:
    """No two visitors or runs share rules, so the cache helps only when a slider comes back."""
    turn = number // 3
    if number % 3 == 0:
        starts = {"head_start": run % 10, "dice": f"d6+{turn // 8 + 20 * (run // 10)}"}
        return Habit("dice-race", {"rounds": 8 + turn % 8, **starts}, "target", range(12, 41))
    if number % 3 == 1:
        own = {"adventure": f"{number}/{201 + run}"}
        return Habit("retry-cost", own, "wound_cost", [n / 4 for n in range(21)])
    armies = {"defenders": 7 + turn % 8, "ratio": f"{1000 + 20 * run + turn // 8}/1000"}
    return Habit("risk", armies, "attackers", range(2, 31))


@dataclass
class Crowd:
    taken: list[float] = field(default_factory=list)  # by each move: its frame and its release
    seen: list[tuple[Habit, float, str]] = field(default_factory=list)
    errors: int = 0
    cores: float = 0

    @property
    def slowest(self) -> float:
        return float(np.percentile(self.taken, 95))


async def _press_keys(visitor: Visitor, habit: Habit, luck: random.Random, crowd: Crowd) -> None:
    charts = visitor.screen.charts
    for value in luck.sample(habit.values, MOVES):
        due = time.monotonic() + PACE * luck.uniform(0.8, 1.2)
        frame = await visitor.frame(habit.label, value)
        await asyncio.sleep(_KEY_PAUSE)
        page = await visitor.release(habit.label, value)
        crowd.taken.append(frame.seconds + page.seconds)
        crowd.errors += frame.errors or page.errors or {*frame.charts, *page.charts} != {*charts}
        crowd.seen += [(habit, value, frame.text), (habit, value, page.text)]
        await asyncio.sleep(due - time.monotonic())


async def _press_bare_keys(visitor: Visitor, _: Habit, luck: random.Random, crowd: Crowd) -> None:
    for value in luck.sample(range(1, 100), MOVES):
        due = time.monotonic() + PACE * luck.uniform(0.8, 1.2)
        crowd.taken.append((await visitor.redraw("Value", value)).seconds)
        await asyncio.sleep(due - time.monotonic())


async def crowd_of(
    site: Server,
    count: int,
    beside: Callable[[], Awaitable[object]] | None = None,
    bare: bool = False,
) -> Crowd:
    """They are timed once all have arrived. `beside` goes on for as long as they do."""
    crowd, process, run = Crowd(), psutil.Process(site.process.pid), next(_RUNS)

    async def arrive(habit: Habit) -> Visitor:
        if bare:
            return await Visitor.arrive(site.url, "", f"charts={4 if 'rounds' in habit.own else 3}")
        return await habit.arrive(site.url)

    async def stay(number: int) -> None:
        luck = random.Random(number)
        await asyncio.sleep(luck.uniform(0, PACE))
        press = _press_bare_keys if bare else _press_keys
        await press(visitors[number], habits[number], luck, crowd)

    habits = [habit_of(number, run) for number in range(count)]
    visitors = [await arrive(habit) for habit in habits]
    other = asyncio.ensure_future(beside()) if beside else None
    process.cpu_percent()
    await asyncio.gather(*map(stay, range(count)))
    crowd.cores = process.cpu_percent() / 100
    if other:
        other.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await other
    await asyncio.gather(*(visitor.leave() for visitor in visitors))
    return crowd


def faults(crowds: Sequence[Crowd], site: Server) -> list[Line]:
    seen = [each for crowd in crowds for each in crowd.seen]
    errors = sum(crowd.errors for crowd in crowds) + site.log().count("Traceback")
    wrong = sum(not habit.shows(value, text) for habit, value, text in seen)
    detail = f"of {len(seen)} frames and releases"
    return [
        Line("Errors", errors, "", 0, detail=detail),
        Line("Wrong answers", wrong, "", 0, detail=detail),
    ]
