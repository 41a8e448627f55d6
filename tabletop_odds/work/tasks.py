"""The tasks that run in a worker. Each is first given a function to report its progress to."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from solvers.core.declarations import Request
from solvers.core.errors import Refused
from solvers.core.progress import Progress
from solvers.core.rules import Rules
from solvers.games import solution_of

_KEEP_FOR = 5  # seconds; a page asks for several parts of one large solution in a row
_latest = lru_cache(maxsize=1)(solution_of)
_timers: list[threading.Timer] = []


def answer(progress: Progress, rules: Rules, exact: bool, request: Request) -> Any:
    """Works out one figure, table or view, and keeps the solution a while for the next."""
    while _timers:
        _timers.pop().cancel()
    try:
        solution = _latest(rules, exact)
        solution.progress = progress
        solution.require(request)  # so that a solver which was priced on a guess checks it
        return solution.answer(request)
    except Refused as refusal:  # it took work to find out, so it is cached as an answer is
        return refusal
    finally:
        _timers.append(threading.Timer(_KEEP_FOR, _latest.cache_clear))
        _timers[-1].start()


def use_tool(progress: Progress, tool: Callable[..., Any], *arguments: Any) -> Any:
    _latest.cache_clear()
    return tool(*arguments).run(progress)


def call(progress: Progress, function: Callable[..., Any], *arguments: Any) -> Any:
    _latest.cache_clear()
    return function(*arguments)
