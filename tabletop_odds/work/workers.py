"""Worker processes behind a bounded queue, with a deadline.

They are plain subprocesses: `multiprocessing` would import Streamlit's stand-in for `__main__`.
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


class _Worker:
    def __init__(self) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        own = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-P", "-m", "tabletop_odds.work.worker"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | own)
        self.subject: Hashable = None

    def answer(self, job: "_Job") -> tuple[str, Any]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(pickle.dumps((job.task, job.arguments)))
        self.process.stdin.flush()
        while (message := pickle.load(self.process.stdout))[0] == "progress":
            job.done = message[1]
        return message

    def close(self) -> None:
        with contextlib.suppress(OSError), self.process:
            self.process.kill()


@dataclass
class _Job:
    task: Callable[..., Any]
    arguments: tuple[Any, ...]
    subject: Hashable
    done: float = 0
    worker: _Worker | None = None


class Workers:
    def __init__(self, workers: int, waiting: int = WAITING, deadline: float = DEADLINE) -> None:
        self._threads, self._queue = ThreadPoolExecutor(workers), QueueLimit(workers + waiting)
        self._deadline, self._lock = deadline, threading.Lock()
        self._idle: list[_Worker] = []

    def run(
        self,
        task: Callable[..., Any],
        *arguments: Any,
        subject: Hashable = None,
        progress: Progress = unwatched,
    ) -> bytes:
        """`task(progress, *arguments)` in a worker, pickled.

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
        with self._lock:
            if job.worker:
                job.worker.process.kill()
                job.worker.process.wait()

    def _take(self, subject: Hashable) -> _Worker:
        self._idle.sort(key=lambda worker: worker.subject == subject)
        while self._idle:
            if (worker := self._idle.pop()).process.poll() is None:
                return worker
            worker.close()
        return _Worker()

    def _serve(self, job: _Job) -> bytes:
        with self._lock:
            worker = job.worker = self._take(job.subject)
        try:
            kind, content = worker.answer(job)
        except (EOFError, OSError, pickle.UnpicklingError):
            worker.close()
            raise Busy("The work was cut short. The server may be busy; try again.") from None
        with self._lock:
            worker.subject, job.worker = job.subject, None
            self._idle.append(worker)
        if kind == "done":
            return content
        raise content if kind == "raised" else RuntimeError(f"In a worker:\n{content}")

    def release_idle(self) -> None:
        """Ends the workers that have nothing to do, for their memory."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.close()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.release_idle()
