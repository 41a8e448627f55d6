"""The one way in which pages get results: from the cache, at once if light, else from a worker."""

import pickle
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from solvers.core.declarations import Request
from solvers.core.progress import Progress, unwatched
from solvers.core.result import Result
from solvers.core.solution import R
from solvers.games import solution_of
from tabletop_odds import settings
from tabletop_odds.work import tasks
from tabletop_odds.work.pool import Pool

T = TypeVar("T")
CACHE_BYTES = 32_000_000
LIGHT_SECONDS = 0.03
_ENTRY_BYTES = 2000  # for its key

POOL = Pool(settings.workers())
CACHE: LRUCache[Hashable, bytes] = LRUCache(CACHE_BYTES, lambda value: len(value) + _ENTRY_BYTES)
_LOCK = threading.Lock()


def _cached(key: Hashable, work_out: Callable[[], bytes]) -> Any:
    """Values are kept pickled, so their size is known and no visitor can change another's."""
    with _LOCK:
        value = CACHE.get(key)
    if value is None:
        value = work_out()
        if len(value) < CACHE_BYTES // 2:
            with _LOCK:
                CACHE[key] = value
    return pickle.loads(value)


class SharedResult(Result[R]):
    """`waiting` is called while a worker is at it, and may raise to stop the work."""

    def __init__(self, rules: R, exact: bool = False, waiting: Progress = unwatched) -> None:
        super().__init__(solution_of(rules, exact))
        self._exact, self._waiting = exact, waiting

    def _work_out(self, request: Request) -> Any:
        return _cached((self.rules, self._exact, request), lambda: self._afresh(request))

    def _afresh(self, request: Request) -> bytes:
        if self.cost(request).seconds <= LIGHT_SECONDS:
            return pickle.dumps(self._solution.answer(request))
        self._solution.require(request)
        subject = self.rules, self._exact
        return POOL.run(tasks.answer, *subject, request, subject=subject, progress=self._waiting)


def use_tool(tool: Callable[..., Any], *arguments: Any, progress: Progress = unwatched) -> Any:
    """`tool(*arguments).run(progress)`"""
    key = tool, repr(arguments)
    return _cached(key, lambda: POOL.run(tasks.use_tool, tool, *arguments, progress=progress))


def in_worker(function: Callable[..., T], *arguments: Any) -> T:
    return pickle.loads(POOL.run(tasks.call, function, *arguments))
