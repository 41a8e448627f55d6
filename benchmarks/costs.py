"""Each game's estimates beside the CPU time and the memory that the work really takes.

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
from dataclasses import dataclass
from functools import partial
from typing import Any

from benchmarks.measure import Line, brief
from benchmarks.usage import Usage, cold_seconds, usage_of
from solvers.analysis.simulate import simulate
from solvers.core.cost import MOST_SECONDS, Cost
from solvers.core.declarations import Figure, Request
from solvers.core.rules import Rules
from solvers.games import GAMES, game_of, solution_of

SHORTFALL = 3  # the truth may be this many times an estimate
QUICK = 0.5  # seconds; work that takes less must not be refused
ESTIMATING = 0.01  # seconds
# Starting on any work in a new process takes a good part of these, so less is not judged.
LEAST_SECONDS, LEAST_BYTES = 0.03, 30e6
SIMULATION = "simulation"


@dataclass(frozen=True)
class Trial:
    where: str
    cost: Cost
    used: Usage
    estimating: float

    @property
    def time_ratio(self) -> float:
        judged = self.cost.fits() and self.used.seconds > LEAST_SECONDS
        return self.used.seconds / max(self.cost.seconds, 1e-9) if judged else 0

    @property
    def memory_ratio(self) -> float:
        judged = self.cost.fits() and self.used.bytes > LEAST_BYTES
        return self.used.bytes / max(self.cost.bytes, 1) if judged else 0

    @property
    def refused_in_vain(self) -> bool:
        was_light = self.used.finished and Cost(bytes=self.used.bytes).fits()
        return not self.cost.fits() and was_light and self.used.seconds < QUICK

    @property
    def faults(self) -> list[str]:
        found = {
            "time underestimated": self.time_ratio > SHORTFALL,
            "memory underestimated": self.memory_ratio > SHORTFALL,
            "past the memory limit": self.cost.fits() and not Cost(bytes=self.used.bytes).fits(),
            "refused though quick": self.refused_in_vain,
            f"estimating took {brief(self.estimating)}": self.estimating > ESTIMATING,
        }
        return [fault for fault, is_so in found.items() if is_so]

    def __str__(self) -> str:
        took = "took" if self.used.finished else "stopped at"
        return (
            f"{self.where}: estimate {brief(self.cost.seconds)}, {self.cost.bytes / 1e6:.0f} MB; "
            f"{took} {brief(self.used.seconds)}, {self.used.bytes / 1e6:.0f} MB"
        )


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
        else:
            yield Request(name, _module(game_of(rules).package).view_arguments(rules)[name])


def _answer(rules: Rules, exact: bool, requests: Sequence[Request], fits: bool) -> None:
    solution = solution_of(rules, exact)
    for request in requests:
        if fits:
            solution.require(request)  # a solver may have priced it on a guess
        solution.answer(request)


def _estimate(rules: Rules, exact: bool, request: Request) -> Cost:
    return solution_of(rules, exact).cost_of(request)


def _patience(cost: Cost) -> float:
    return SHORTFALL * cost.seconds + QUICK if cost.fits() else QUICK


def _trial(where: str, rules: Rules, exact: bool, requests: Sequence[Request]) -> Trial:
    estimate = partial(_estimate, rules, exact, requests[0])
    names = ", ".join(dict.fromkeys(request.stem for request in requests))
    cost, estimating = estimate(), cold_seconds(estimate)
    used = usage_of(partial(_answer, rules, exact, requests, cost.fits()), _patience(cost))
    return Trial(f"{where} {'fractions' if exact else 'floats'} {names}", cost, used, estimating)


def _trials(where: str, rules: Rules, exact: bool, only: Sequence[str]) -> Iterator[Trial]:
    """Requests with one estimate are tried together, since they mostly share their solving."""
    solution, alike = solution_of(rules, exact), defaultdict(list)
    for request in _requests(rules):
        declared, cost = solution.declared[request.stem], solution.cost_of(request)
        shares = isinstance(declared, Figure) and not declared.solved_apart
        if not only or request.stem in only:
            alike[cost, "" if shares or cost.fits() else request.stem].append(request)
    for requests in alike.values():
        together = _trial(where, rules, exact, requests)
        if len(requests) > 1 and max(together.time_ratio, together.memory_ratio) > SHORTFALL:
            yield from (_trial(where, rules, exact, [request]) for request in requests)
        else:
            yield together


def _simulation(where: str, rules: Rules) -> Iterator[Trial]:
    """Of as many games as are estimated to add a third of a second."""

    def estimate(games: int) -> Cost:
        return solution_of(rules).simulation_cost(games)

    each = (estimate(100_001).seconds - estimate(1).seconds) / 100_000
    games = math.ceil(0.3 / each) if each > 0 else 1
    if (cost := estimate(games)).fits(MOST_SECONDS):
        used = usage_of(partial(simulate, rules, games, 1), _patience(cost))
        yield Trial(f"{where} {games:,} games", cost, used, cold_seconds(partial(estimate, games)))


def trials(package: str, numbers: Sequence[int] = (), only: Sequence[str] = ()) -> Iterator[Trial]:
    spread = _module(package).SPREAD
    for number in numbers or range(len(spread)):
        where = f"SPREAD[{number}]"
        for exact in (False, True):
            yield from _trials(where, spread[number], exact, only)
        if not only or SIMULATION in only:
            yield from _simulation(where, spread[number])


def _lines(title: str, tried: Sequence[Trial]) -> Iterator[Line]:
    slowest = max(tried, key=lambda trial: trial.time_ratio)
    largest = max(tried, key=lambda trial: trial.memory_ratio)
    in_vain = [trial.where for trial in tried if trial.refused_in_vain]
    heaviest = max((trial.used.bytes for trial in tried if trial.cost.fits()), default=0)
    estimating = max(trial.estimating for trial in tried)
    yield Line(f"{title}: time ÷ estimate", slowest.time_ratio, "×", SHORTFALL, detail=str(slowest))
    yield Line(
        f"{title}: memory ÷ estimate", largest.memory_ratio, "×", SHORTFALL, detail=str(largest)
    )
    yield Line(f"{title}: most memory", Cost(bytes=heaviest).megabytes, " MB", 500)
    detail = "; ".join(in_vain) or f"of {len(tried)} trials"
    yield Line(f"{title}: refused though quick", len(in_vain), "", 0, detail=detail)
    yield Line(f"{title}: slowest estimate", estimating * 1000, " ms", ESTIMATING * 1000)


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
