"""Two yardsticks in icepool. Each is timed in a new process, so its caches are cold."""

import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from typing import Any

import icepool

State = tuple[int, int]


def race() -> Fraction:
    """Player 1's chance in the race to 50 in 50 rounds."""

    def step(scores: State, lead: int) -> State:
        first, second = scores
        if first >= 50 or second >= 50:
            return scores
        first, second = (first + lead, second) if lead > 0 else (first, second - lead)
        # Ended games share two states, which is the fastest way found to put it.
        return (50, 0) if first >= 50 else (0, 50) if second >= 50 else (first, second)

    ends: Any = icepool.map(step, (0, 0), icepool.d6 - icepool.d6, repeat=50)
    return Fraction(sum(n for (first, _), n in ends.items() if first >= 50), ends.denominator())


def battle() -> Fraction:
    """The conquest chance in a classic 30 v 30."""

    @cache
    def kills(attack: int, defend: int) -> Any:
        pairs, die = min(attack, defend), icepool.d6
        return (
            die.pool(attack).highest(pairs).sort_pair(">", die.pool(defend).highest(pairs)).size()
        )

    def step(attackers: int, defenders: int) -> Any:
        if not attackers or not defenders:
            return attackers, defenders
        attack, defend = min(attackers, 3), min(defenders, 2)
        return kills(attack, defend).map(
            lambda n: (attackers - min(attack, defend) + n, defenders - n)
        )

    start: Any = icepool.Die([(30, 30)])
    ends = start.map(step, repeat="inf", star=True)
    return Fraction(sum(n for (_, left), n in ends.items() if not left), ends.denominator())


def _once(problem: Callable[[], Any]) -> tuple[Any, float]:
    began = time.perf_counter()
    return problem(), time.perf_counter() - began


@cache
def timed(problem: Callable[[], Any]) -> tuple[Any, float]:
    """A top-level function's answer, and the median time of three runs."""
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as pool:
        runs = list(pool.map(_once, [problem] * 3))
    return runs[0][0], statistics.median(taken for _, taken in runs)
