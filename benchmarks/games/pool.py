"""Dice pools against icepool, and best play against icepool's race."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks import peer, pool_peer
from benchmarks.measure import Line, peak, ratio, seconds
from benchmarks.scores import beside_icepool
from solvers.core.result import Result
from solvers.core.rules import Rules
from solvers.dice.faces import listed_faces
from solvers.dice.totals import cards_of, totals_of
from solvers.formula.grammar import parse_formula
from solvers.pool import PRESETS, DicePool, PoolSolution
from solvers.pool.showing import example_throw

Given = dict[str, Any]

_TWO: Given = {"dice": ["A", "B"]}
_RANKS = ", ".join(f"4x {rank}" for rank in range(1, 14))
ONE_THROW: dict[str, tuple[Given, Callable[[], pool_peer.Chances]]] = {
    "100d10 counting 7+": (
        {"faces": "d10", "count": 100, "score": "count(>=7)", "need": 40},
        pool_peer.successes,
    ),
    "The highest 5 of 30d20": (
        {"faces": "d20", "count": 30, "score": "highest(5)", "need": 90},
        pool_peer.highest_five,
    ),
    "The highest 3 of four each of d6, d8, d10 and d12": (
        {"dice": [*"ABCD"], "faces": ["d6", "d8", "d10", "d12"], "count": 4, "score": "highest(3)"},
        pool_peer.highest_of_mixed,
    ),
    "`alike` of 20d10": ({"faces": "d10", "count": 20, "score": "alike"}, pool_peer.alike),
    "`run` of 15d12": ({"faces": "d12", "count": 15, "score": "run"}, pool_peer.run),
    "`beats` of 10 v 8 d10": (
        _TWO | {"faces": "d10", "count": [10, 8], "score": "beats(A, B)"},
        pool_peer.beats,
    ),
    "`unblocked` of 10 v 8 d6": (
        _TWO | {"count": [10, 8], "score": "unblocked(A, B)"},
        pool_peer.unblocked,
    ),
    "30 dice of three symbols": (
        {
            "faces": "2x hit, crit, surge, 2x -",
            "count": 30,
            "score": "max(0, hit - 5) + min(crit, surge)",
        },
        pool_peer.symbols,
    ),
    "`alike` of 13 cards from 52": (
        {"faces": _RANKS, "count": 13, "role": "deck", "score": "alike"},
        pool_peer.cards,
    ),
}
# Each with the share of icepool's race that it may take. The score tells all twelve faces apart.
BEST_PLAY: dict[str, tuple[Given, float]] = {
    "Five of a kind, two rerolls": ({"count": 5, "score": "alike", "need": 5, "rerolls": 2}, 0.01),
    "8d6 for `run`, three rerolls": ({"count": 8, "score": "run", "need": 6, "rerolls": 3}, 0.01),
    "20d10 counting 7+, two rerolls": (
        {"faces": "d10", "count": 20, "score": "count(>=7)", "need": 16, "rerolls": 2},
        0.01,
    ),
    "Two kinds of four symbol dice, two rerolls": (
        {
            "dice": ["Red", "Blue"],
            "faces": [
                "hit, 2 hit, crit, hit + surge, surge, -",
                "hit, crit + surge, 2 surge, crit, hit + crit, -",
            ],
            "count": 4,
            "score": "hit + min(crit, surge) * 2",
            "need": 9,
            "rerolls": 2,
        },
        0.1,
    ),
}

SPREAD: list[Rules] = [
    *(DicePool(**given) for given, _ in list(BEST_PLAY.values())[1:]),
    PRESETS["An exploding wild die"].replace(rerolls=2, count=[2, 1]),
    DicePool(faces="d100", count=100),
    DicePool(faces="d6!", count=100),
    DicePool(faces="20d20", count=10, score="highest(2)"),
    DicePool(faces="d100", count=100, score="highest(20)"),
    DicePool(faces="d20", count=100, score="alike"),
    DicePool(faces="d20", count=30, score="run * alike + different"),
    DicePool(faces="d12", count=20, score="highest(3) - lowest(3) + total / 4"),
    DicePool(**_TWO, faces="d20", count=40, score="beats(A, B)"),
    DicePool(**_TWO, faces="d10", count=15, score="ties(A, B) + unblocked(A, B)"),
    DicePool(dice=[*"ABCDEF"], faces=[f"d{n}" for n in range(4, 16, 2)], count=3, score="run"),
    DicePool(faces="a, b, c, d, -", count=40, score="min(a, b) + max(c, d)"),
    DicePool(faces=_RANKS, role="deck", count=20, score="run + alike + total / 10"),
    DicePool(faces="d10", count=10, rerolls=2, need=70),
    DicePool(faces="d20", count=10, rerolls=2, need=150),
    DicePool(count=20, rerolls=10, reroll_most=2, need=90, locked="1"),
    DicePool(count=10, rerolls=9, keeping="one_more", aim="mean"),
    DicePool(faces="d10", count=100, score="count(>=7)", rerolls=10, need=99),
    DicePool(**_TWO, count=7, role=["own", "fixed"], score="beats(A, B)", rerolls=2, need=5),
    DicePool(**_TWO, count=8, role=["own", "after"], score="unblocked(A, B)", rerolls=2, need=3),
    DicePool(dice=[*"ABCD"], faces=["d4", "d6", "d8", "d10"], count=2, rerolls=1, need=40),
]


def view_arguments(rules: DicePool) -> dict[str, tuple[Any, ...]]:
    return {"grid": (0,), "advice": (example_throw(rules), rules.rerolls)}


def solved(given: Given, exact: bool = False) -> Result[DicePool]:
    """Reading the faces and the formula is part of the work."""
    for cached in listed_faces, totals_of, cards_of, parse_formula:
        cached.cache_clear()
    return Result(PoolSolution(DicePool(**given), exact))


def chances(given: Given, exact: bool = False) -> dict[int, Any]:
    odds = solved(given, exact).view(PoolSolution.odds)
    return dict(zip(odds.scores.tolist(), odds.exactly.tolist(), strict=True))


def figures(given: Given) -> dict[str, Any]:
    return dict(solved(given).figures)


def _one_throw() -> Iterator[Line]:
    gains: dict[bool, list[float]] = {False: [], True: []}
    for what, (given, problem) in ONE_THROW.items():
        floats, fractions = beside_icepool(what, partial(chances, given), problem)
        gains[False].append(floats.measured)
        gains[True].append(fractions.measured)
        yield from (floats, fractions)
    yield Line("Geometric mean: floats", statistics.geometric_mean(gains[False]), at_least=10)
    yield Line("Geometric mean: fractions", statistics.geometric_mean(gains[True]))


def run() -> Iterator[Line]:
    yield from _one_throw()
    race = peer.timed(peer.race)[1]
    for what, (given, share) in BEST_PLAY.items():
        taken = seconds(partial(figures, given))
        yield ratio(f"{what} ÷ icepool's race", taken, race, at_most=share)
    every = [given for given, _ in (*ONE_THROW.values(), *BEST_PLAY.values())]
    code = (
        f"from solvers.pool import *\nfrom solvers.core.result import Result\nfor given in {every}:"
    )
    yield peak("All of these", f"{code} dict(Result(PoolSolution(DicePool(**given))).figures)")
