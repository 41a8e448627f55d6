"""The memory of the largest simulation that each game allows. Each takes up to half a minute."""

import bisect
import importlib
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Line, brief
from benchmarks.usage import usage_of
from solvers.analysis.simulate import simulate
from solvers.analysis.trials import TOOL_SECONDS
from solvers.core.cost import Cost
from solvers.core.rules import Rules
from solvers.games import GAMES, solution_of


def most_games(rules: Rules) -> int:
    def is_refused(games: int) -> bool:
        return not solution_of(rules).simulation_cost(games).fits(TOOL_SECONDS)

    return bisect.bisect_left(range(1, 10**9), True, key=is_refused)


def run() -> Iterator[Line]:
    for game in GAMES.values():
        spread = importlib.import_module(f"benchmarks.games.{game.package}").SPREAD
        rules = max(spread, key=most_games)
        games = most_games(rules)
        used = usage_of(partial(simulate, rules, games, 1), 3 * TOOL_SECONDS)
        if used.refused or used.seconds >= 3 * TOOL_SECONDS:
            raise AssertionError(f"{games:,} games of {rules} were not played in time")
        what = f"{game.title}: {games:,} games of SPREAD[{spread.index(rules)}]"
        yield Line(what, Cost(bytes=used.bytes).megabytes, " MB", 500, detail=brief(used.seconds))
