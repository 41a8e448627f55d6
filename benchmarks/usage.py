"""The CPU time and the memory of one piece of work, which a busy machine hardly changes."""

import multiprocessing
import os
import re
import resource
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from unittest import mock

from solvers.core.errors import Refused
from solvers.dice.notation import parse

_MOST_BYTES = 2 * 10**9
_PROCESSES = multiprocessing.get_context("forkserver")


@dataclass(frozen=True)
class Usage:
    seconds: float
    bytes: float  # at its peak, beyond what Python and the libraries hold
    refused: bool = False


def usage_of(work: Callable[[], object], patience: float) -> Usage:
    """In a new process with one thread, as a worker has; stopped after `patience` CPU seconds."""
    loaded = [name for name in sys.modules if name.startswith(("solvers.", "benchmarks."))]
    _PROCESSES.set_forkserver_preload(["pandas", "scipy.sparse.csgraph", "scipy.special", *loaded])
    ours, theirs = _PROCESSES.Pipe()
    process = _PROCESSES.Process(target=_measure, args=(work, patience, theirs))
    with mock.patch.dict(os.environ, OPENBLAS_NUM_THREADS="1"):
        process.start()
    process.join()
    if process.exitcode == -signal.SIGPROF:
        return Usage(patience, 0)
    if process.exitcode:
        raise RuntimeError(f"This failed: {work}")
    return ours.recv()


def _measure(work: Callable[[], object], patience: float, answer: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    _empty_caches()
    held, start = _memory("VmRSS"), time.thread_time()
    signal.setitimer(signal.ITIMER_PROF, patience)
    try:
        work()
        used = Usage(time.thread_time() - start, _memory("VmHWM") - held)
    except Refused:
        used = Usage(time.thread_time() - start, _memory("VmHWM") - held, refused=True)
    except MemoryError:
        used = Usage(time.thread_time() - start, _MOST_BYTES)
    signal.setitimer(signal.ITIMER_PROF, 0)
    answer.send(used)


def _memory(kind: str) -> int:
    [kilobytes] = re.findall(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024


def _empty_caches() -> None:
    """But for parsers, which are built once, and for dice, which checking the rules has read."""
    modules = [module for name, module in sys.modules.items() if name.startswith("solvers.")]
    for module in modules:
        for value in vars(module).values():
            is_cache = hasattr(type(value), "cache_clear")
            if is_cache and value is not parse and value.cache_info().maxsize:
                value.cache_clear()
