"""How fast, and in how little memory, what is past a limit is turned down."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.costs import OVERRUN, REFUSAL_SECONDS
from benchmarks.measure import Line, brief
from solvers.analysis.trials import TOOL_SECONDS
from solvers.core.cost import MOST_SECONDS

_CASES = (
    "solve dice-race --dice 999999d999999",
    "solve dice-race --dice " + "+".join(["d6"] * 1000),
    "solve retry-cost --success 1e-999999999",
    "solve risk --ratio NaN",
    "solve retry-cost --table-file large.csv",
    "solve deep.json",
    "solve risk --attackers 1000 --defenders 1000 --exact",
    "solve risk --max-attack-dice 5 --max-defend-dice 5 --attack-die d1000 --defend-die d1000",
    "solve dice-race --target 1000 --rounds 1000 --catch-up 1",
    "sweep dice-race --vary target=1..1000 --vary rounds=1..1000",
    "simulate risk --games 1000000000",
)
# What is near a limit: the seconds that are stated for it.
_NEAR = {
    "solve(DiceRace(dice='20d100', catch_up=1)).figures['win_1']": MOST_SECONDS,
    "sweep(DiceRace(dice='20d100'), {'target': range(1, 101)}, ['no_winner'])": TOOL_SECONDS,
    "seek(DiceRace(dice='2d1000'), 'no_winner', 0.5, 'target')": TOOL_SECONDS,
    "solve(DiceRace(dice='100d20', scoring='point', target=1, rounds=529, catch_up=1), exact=True)"
    ".tables['length']": MOST_SECONDS,
    "workbook(Design(Risk(attackers=1000, defenders=1000)), '')": TOOL_SECONDS,
    "workbook(Design(Risk(attackers=365, defenders=365)), '')": TOOL_SECONDS,
    "table_csv(Design(Risk(attackers=1000, defenders=1000)), 'battles')": TOOL_SECONDS,
    "simulate(Risk(attackers=1, defenders=1), 9_700_000)": TOOL_SECONDS,
    "sweep(Risk(max_attack_dice=5, max_defend_dice=5),"
    " dict.fromkeys(['attackers', 'defenders'], range(1, 801)))": TOOL_SECONDS,
    "read_playtests(open('long.csv', 'rb'), GAMES['dice-race'].log(DiceRace()))": 0,
}
_SCRIPT = """
from solvers.games import GAMES
from tabletop_odds import *
from tabletop_odds.export.tables import table_csv, workbook
from tabletop_odds.files.design import Design
from tabletop_odds.files.playtests import read_playtests
try:
    {}
except ValueError as error:
    if "limit" not in str(error):
        raise
    raise SystemExit(2)
"""


@dataclass(frozen=True)
class _Run:
    refused: bool
    seconds: float  # starting Python included
    megabytes: float


def _python(arguments: list[str], folder: str) -> _Run:
    command, start = [sys.executable, *arguments], time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if (code := os.waitstatus_to_exitcode(status)) not in (0, 2):
        raise AssertionError(f"This failed: {arguments}")
    return _Run(code == 2, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def _past_a_limit(folder: str) -> Iterator[Line]:
    runs = [_python(["-m", "tabletop_odds", *case.split()], folder) for case in _CASES]
    if answered := [case[:80] for case, run in zip(_CASES, runs, strict=True) if not run.refused]:
        raise AssertionError(f"Not refused: {answered}")
    detail = f"of {len(_CASES)} commands, starting Python included"
    yield Line(
        "Slowest refusal", max(run.seconds for run in runs), " s", REFUSAL_SECONDS, detail=detail
    )
    yield Line("Largest refusal", max(run.megabytes for run in runs), " MB", 500)


def _near_a_limit(folder: str) -> Iterator[Line]:
    starting = _python(["-c", _SCRIPT.format("pass")], folder).seconds
    for case, limit in _NEAR.items():
        run = _python(["-c", _SCRIPT.format(case)], folder)
        outcome, most = (
            ("refused", REFUSAL_SECONDS) if run.refused else ("answered", OVERRUN * limit)
        )
        detail = f"{outcome}; less {brief(starting)} to start Python"
        yield Line(f"`{case}`", max(run.seconds - starting, 0), " s", most, detail=detail)
        yield Line("Its memory", run.megabytes, " MB", 500)


def run() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "large.csv").open("w") as file:
            file.writelines(["a,b\n" * 250_000] * 50)
        Path(folder, "deep.json").write_text("[" * 10_000 + "]" * 10_000)
        Path(folder, "long.csv").write_text("winner\n" + "1\n" * 490_000)
        yield from _past_a_limit(folder)
        yield from _near_a_limit(folder)
