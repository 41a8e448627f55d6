"""How pages get results: from the cache, by doing light work at once, or else from a worker."""

import pickle
import threading
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

from solvers.core.cost import LIGHT_SECONDS
from solvers.core.declarations import Request
from solvers.core.errors import Refused
from solvers.core.progress import Progress, unwatched
from solvers.core.result import Result
from solvers.core.solution import R
from solvers.games import solution_of
from tabletop_odds import settings
from tabletop_odds.work import tasks
from tabletop_odds.work.queueing import Overdue
from tabletop_odds.work.workers import Workers

T = TypeVar("T")
CACHE_BYTES = 32_000_000
_ENTRY_BYTES = 2000  # for its key

WORKERS = Workers(settings.workers())
CACHE: LRUCache[Hashable, bytes] = LRUCache(CACHE_BYTES, lambda value: len(value) + _ENTRY_BYTES)
_LOCK = threading.Lock()


def kept(key: Hashable) -> bytes | None:
    with _LOCK:
        return CACHE.get(key)


def cached(key: Hashable, work_out: Callable[[], bytes]) -> bytes:
    """Values are kept as bytes, so their size is known and no visitor can change another's."""
    value = kept(key)
    if value is None:
        value = work_out()
        if len(value) < CACHE_BYTES // 2:
            with _LOCK:
                CACHE[key] = value
    return value


class SharedResult(Result[R]):
    """A result whose answers are cached for all visitors, and worked out by a worker if heavy.

    `waiting` is called with the worker's progress, and may raise to stop the work.
    """

    def __init__(self, rules: R, exact: bool = False, waiting: Progress = unwatched) -> None:
        super().__init__(solution_of(rules, exact))
        self._exact, self._waiting = exact, waiting
        self._overdue: Overdue | None = None  # else each figure of a page would wait as long again

    def _work_out(self, request: Request) -> Any:
        key = self.rules, self._exact, request
        answer = pickle.loads(cached(key, lambda: self._afresh(request)))
        if isinstance(answer, Refused):
            raise answer
        return answer

    def _afresh(self, request: Request) -> bytes:
        if self.cost(request).seconds <= LIGHT_SECONDS:
            return pickle.dumps(self._solution.answer(request))
        self._solution.require(request)
        if self._overdue:
            raise self._overdue
        subject = self.rules, self._exact
        try:
            return WORKERS.run(
                tasks.answer, *subject, request, subject=subject, progress=self._waiting
            )
        except Overdue as overdue:
            self._overdue = overdue
            raise


class NotQuick(Exception):
    """The answer needs a worker. It is not a `Refused`, which words and charts would show."""


class QuickResult(SharedResult[R]):
    """A result for a frame of a drag, which gives only answers that are cached or light.

    It starts no more work once the thread's CPU time has passed `until`.
    """

    def __init__(self, rules: R, until: float) -> None:
        super().__init__(rules)
        self._until = until

    def _afresh(self, request: Request) -> bytes:
        if time.thread_time() > self._until:
            raise NotQuick
        if self.cost(request).seconds > LIGHT_SECONDS:
            self._solution.require(request)
            raise NotQuick
        return pickle.dumps(self._solution.answer(request))


def use_tool(tool: Callable[..., Any], *arguments: Any, progress: Progress = unwatched) -> Any:
    """Gives `tool(*arguments).run(progress)`, from the cache or else from a worker."""
    key = tool, repr(arguments)
    run = partial(WORKERS.run, tasks.use_tool, tool, *arguments, progress=progress)
    return pickle.loads(cached(key, run))


def in_worker(function: Callable[..., T], *arguments: Any) -> T:
    return pickle.loads(WORKERS.run(tasks.call, function, *arguments))
