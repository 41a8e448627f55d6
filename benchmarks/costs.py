"""The promises of docs/limits.md, against the CPU time and the memory that work really takes.

A game's `benchmarks/games/<package>.py` has `SPREAD`, the rules to try. If some of its views take
arguments, it also has `view_arguments(rules)`, which gives a tuple for each by name.
"""

import argparse
import importlib
import inspect
import math
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any

from benchmarks.measure import Line, brief
from benchmarks.promised import FITS
from benchmarks.usage import Usage, usage_of
from solvers.analysis.simulate import simulate
from solvers.core.cost import LIGHT_SECONDS, MOST_BYTES, MOST_SECONDS, Cost
from solvers.core.declarations import Figure, Request
from solvers.core.rules import Rules
from solvers.games import GAMES, game_of, solution_of

OVERRUN = 3  # work may take this many times its stated seconds
REFUSAL_SECONDS = 1
SIMULATION = "simulation"


@dataclass(frozen=True)
class Trial:
    where: str
    stated: float  # seconds
    used: Usage
    must_fit: bool = False

    @property
    def overrun(self) -> float:
        return 0 if self.used.refused else self.used.seconds / self.stated

    @property
    def refusing(self) -> float:
        return self.used.seconds if self.used.refused else 0

    @property
    def megabytes(self) -> float:
        return Cost(bytes=self.used.bytes).megabytes

    @property
    def faults(self) -> list[str]:
        found = {
            "too slow": self.overrun > OVERRUN,
            "past the memory limit": self.megabytes > MOST_BYTES / 1e6,
            "slow to refuse": self.refusing > REFUSAL_SECONDS,
            "said to fit": self.must_fit and self.used.refused,
        }
        return [fault for fault, is_so in found.items() if is_so]

    def __str__(self) -> str:
        outcome = "refused in" if self.used.refused else f"given {brief(self.stated)}, took"
        return f"{self.where}: {outcome} {brief(self.used.seconds)}, {self.megabytes:.0f} MB"


def _module(package: str) -> Any:
    return importlib.import_module(f"benchmarks.games.{package}")


def _requests(rules: Rules) -> Iterator[Request]:
    solution = solution_of(rules)
    yield from (figure.request for figure in solution.figures.values())
    for name, declared in solution.declared.items():
        if isinstance(declared, Figure):
            continue
        if len(inspect.signature(declared.method).parameters) == 1:
            yield Request(name)
        elif arguments := _module(game_of(rules).package).view_arguments(rules):
            yield Request(name, arguments[name])


def _stated_seconds(cost: Cost, is_figure: bool) -> float:
    """A figure is held to its own bound, since sweeps and searches add those up."""
    if cost.seconds <= LIGHT_SECONDS:
        return LIGHT_SECONDS
    return min(cost.seconds, MOST_SECONDS) if is_figure else MOST_SECONDS


def _answer(rules: Rules, exact: bool, requests: Sequence[Request]) -> None:
    solution = solution_of(rules, exact)
    for request in requests:
        solution.require(request)
        solution.answer(request)


def _trial(
    where: str, rules: Rules, exact: bool, requests: Sequence[Request], stated: float
) -> Trial:
    names = ", ".join(dict.fromkeys(request.stem for request in requests))
    used = usage_of(partial(_answer, rules, exact, requests), OVERRUN * stated + REFUSAL_SECONDS)
    return Trial(f"{where} {'fractions' if exact else 'floats'} {names}", stated, used)


def _trials(where: str, rules: Rules, exact: bool, only: Sequence[str]) -> Iterator[Trial]:
    """Requests with one bound mostly share their solving, so they are tried together first."""
    solution, alike = solution_of(rules, exact), defaultdict(list)
    for request in _requests(rules):
        if not only or request.stem in only:
            cost = solution.cost_of(request)
            is_figure = isinstance(solution.declared[request.stem], Figure)
            alike[cost, _stated_seconds(cost, is_figure)].append(request)
    for (cost, stated), requests in alike.items():
        together = _trial(where, rules, exact, requests, stated)
        was_cut_short = together.used.refused and cost.fits()
        if len(requests) > 1 and (together.faults or was_cut_short):
            one_of_each = {request.stem: request for request in requests}.values()
            yield from (_trial(where, rules, exact, [request], stated) for request in one_of_each)
        else:
            yield together


def _simulation(where: str, rules: Rules) -> Iterator[Trial]:
    """Of the games that add a third of a second to the bound. `simulations` plays the most."""
    cost_of = solution_of(rules).simulation_cost
    each = (cost_of(100_001).seconds - cost_of(1).seconds) / 100_000
    games = math.ceil(0.3 / each) if each > 0 else 1
    if (cost := cost_of(games)).fits():
        stated = max(cost.seconds, LIGHT_SECONDS)
        used = usage_of(partial(simulate, rules, games, 1), OVERRUN * stated + REFUSAL_SECONDS)
        yield Trial(f"{where} {games:,} games", stated, used)


def _promised(package: str) -> Iterator[Trial]:
    for number, (rules, exact) in enumerate(FITS):
        if game_of(rules).package == package:
            requests = [each.request for each in solution_of(rules).figures.values()]
            trial = _trial(f"FITS[{number}]", rules, exact, requests, MOST_SECONDS)
            yield replace(trial, must_fit=True)


def trials(package: str, numbers: Sequence[int] = (), only: Sequence[str] = ()) -> Iterator[Trial]:
    spread = _module(package).SPREAD
    for number in numbers or range(len(spread)):
        where = f"SPREAD[{number}]"
        for exact in (False, True):
            yield from _trials(where, spread[number], exact, only)
        if not only or SIMULATION in only:
            yield from _simulation(where, spread[number])
    if not (numbers or only):
        yield from _promised(package)


def _lines(title: str, tried: Sequence[Trial]) -> Iterator[Line]:
    for what, measure, unit, most in (
        ("time ÷ stated seconds", attrgetter("overrun"), "×", OVERRUN),
        ("most memory", attrgetter("megabytes"), " MB", MOST_BYTES / 1e6),
        ("slowest refusal", attrgetter("refusing"), " s", REFUSAL_SECONDS),
    ):
        worst = max(tried, key=measure)
        yield Line(f"{title}: {what}", measure(worst), unit, most, detail=str(worst))
    broken = [trial.where for trial in tried if trial.must_fit and trial.used.refused]
    yield Line(f"{title}: refused, but said to fit", len(broken), "", 0, detail="; ".join(broken))


def run() -> Iterator[Line]:
    for game in GAMES.values():
        yield from _lines(game.title, list(trials(game.package)))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.costs", description=__doc__)
    parser.add_argument("package", choices=[game.package for game in GAMES.values()])
    parser.add_argument("--rules", nargs="+", type=int, default=(), help="places in SPREAD")
    parser.add_argument("--only", nargs="+", default=(), help=f"methods' names, or {SIMULATION}")
    parser.add_argument("--all", action="store_true", help="print every trial, not just faults")
    flags, tried = parser.parse_args(), []
    for trial in trials(flags.package, flags.rules, flags.only):
        tried.append(trial)
        if trial.faults or flags.all:
            print(trial, *(f"**{fault}**" for fault in trial.faults), flush=True)
    lines = list(_lines(flags.package, tried))
    print(*lines, sep="\n")
    return 0 if all(line.met for line in lines) else 1


if __name__ == "__main__":
    sys.exit(main())
