"""The worker processes that do heavy work, behind a bounded queue with a deadline.

They are plain subprocesses. A library's pool cannot send a job to the worker that still holds its
solution, nor end an idle worker for its memory, and `multiprocessing` would load Streamlit in each.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solvers.core.progress import Progress, unwatched
from tabletop_odds.work.queueing import DEADLINE, WAITING, Busy, QueueLimit, overdue

_GRACE = 0.7  # seconds that unwanted work may run on, since a new worker takes as long to start
_POLL = 0.1
_CUT_SHORT = "The work was cut short. The server may be busy; try again."


class _Worker:
    """The server's end of one process that runs worker.py."""

    def __init__(self) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        own = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-P", "-m", "tabletop_odds.work.worker"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | own)
        self.subject: Hashable = None  # of its last job

    def answer(self, job: "_Job") -> tuple[str, Any]:
        """Sends the job, notes its progress, and returns the worker's last message about it."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(pickle.dumps((job.task, job.arguments)))
        self.process.stdin.flush()
        while (message := pickle.load(self.process.stdout))[0] == "progress":
            job.done = message[1]
        return message

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        with contextlib.suppress(OSError), self.process:
            self.process.kill()


@dataclass(eq=False)
class _Job:
    task: Callable[..., Any]
    arguments: tuple[Any, ...]
    subject: Hashable
    done: float = 0  # the share of the work
    worker: _Worker | None = None
    is_postponed: bool = False
    is_wanted: bool = True


class Workers:
    """Up to `count` processes, each started when there is work for it."""

    def __init__(self, count: int, waiting: int = WAITING, deadline: float = DEADLINE) -> None:
        self._threads, self._queue = ThreadPoolExecutor(count), QueueLimit(count + waiting)
        self._deadline, self._state = deadline, threading.Condition()
        self._idle: list[_Worker] = []
        self._begun: list[_Job] = []  # the oldest first

    @property
    def are_busy(self) -> bool:
        return bool(self._begun)

    def run(
        self,
        task: Callable[..., Any],
        *arguments: Any,
        subject: Hashable = None,
        progress: Progress = unwatched,
    ) -> bytes:
        """Calls `task(progress, *arguments)` in a worker, and returns its result pickled.

        An exception from `progress` stops the work. The worker that last had the same `subject`
        is preferred, as it may still hold part of the answer.
        """
        job, end = _Job(task, arguments, subject), time.monotonic() + self._deadline
        with self._queue.joined():
            future = self._threads.submit(self._serve, job)
            try:
                while time.monotonic() < end:
                    with contextlib.suppress(TimeoutError):
                        return future.result(_POLL)
                    progress(job.done)
                raise overdue(self._deadline)
            finally:
                if not future.cancel() and not future.done():
                    threading.Timer(_GRACE, self._stop, [job]).start()

    def _stop(self, job: _Job) -> None:
        with self._state:
            job.is_wanted = False
            if job.worker:
                job.worker.kill()
            self._state.notify_all()

    def _take(self, subject: Hashable) -> _Worker:
        self._idle.sort(key=lambda worker: worker.subject == subject)
        while self._idle:
            if (worker := self._idle.pop()).process.poll() is None:
                return worker
            worker.close()
        return _Worker()

    def _serve(self, job: _Job) -> bytes:
        with self._state:
            self._begun.append(job)
        try:
            kind, content = self._answer(job)
        finally:
            with self._state:
                self._begun.remove(job)
                self._state.notify_all()
        if kind == "done":
            return content
        raise content if kind == "raised" else RuntimeError(f"In a worker:\n{content}")

    def _answer(self, job: _Job) -> tuple[str, Any]:
        with self._state:
            if job.is_postponed:
                self._state.wait_for(lambda: job is self._begun[0] or not job.is_wanted)
            if not job.is_wanted:
                raise Busy(_CUT_SHORT)
            worker = job.worker = self._take(job.subject)
            job.is_postponed = False
        try:
            message = worker.answer(job)
        except (EOFError, OSError, pickle.UnpicklingError):
            worker.close()
            if job.is_postponed:
                return self._answer(job)
            raise Busy(_CUT_SHORT) from None
        with self._state:
            worker.subject, job.worker = job.subject, None
            self._idle.append(worker)
        return message

    def end_idle(self) -> bool:
        """Ends the workers that have nothing to do. Returns whether there were any."""
        with self._state:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.close()
        return bool(idle)

    def postpone_latest(self) -> bool:
        """Stops the latest job, to begin again when the older ones are done. The oldest runs on.

        Returns whether there was a job to stop.
        """
        with self._state:
            for job in reversed(self._begun[1:]):
                if job.worker and not job.is_postponed:
                    job.is_postponed = True
                    job.worker.kill()
                    return True
        return False

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.end_idle()
