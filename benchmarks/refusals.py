"""How fast, and in how little memory, the command turns down what is past a limit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Line

_CASES = (
    "solve dice-race --dice 999999d999999",
    "solve dice-race --dice " + "+".join(["d6"] * 1000),
    "solve retry-cost --success 1e-999999999",
    "solve risk --ratio NaN",
    "solve retry-cost --actions-file large.csv",
    "solve deep.json",
    "solve risk --attackers 1000 --defenders 1000 --exact",
    "solve risk --max-attack-dice 5 --max-defend-dice 5 --attack-die d1000 --defend-die d1000",
    "solve dice-race --target 1000 --rounds 1000 --catch-up 1",
    "sweep dice-race --vary target=1..1000 --vary rounds=1..1000",
    "simulate risk --games 1000000000",
)


def _refuse(case: str, folder: str) -> tuple[float, float]:
    start = time.perf_counter()
    command = [sys.executable, "-m", "tabletop_odds", *case.split()]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != 2:
        raise AssertionError(f"Not refused: {case[:80]}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def run() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "large.csv").open("w") as file:
            file.writelines(["a,b\n" * 250_000] * 50)
        Path(folder, "deep.json").write_text("[" * 10_000 + "]" * 10_000)
        taken, memory = zip(*(_refuse(case, folder) for case in _CASES), strict=True)
    detail = f"of {len(_CASES)} commands, starting Python included"
    yield Line("Slowest refusal", max(taken), " s", at_most=1, detail=detail)
    yield Line("Largest refusal", max(memory), " MB", at_most=500)
