"""Skirmishes against icepool, and how they grow."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks import peer, skirmish_peer
from benchmarks.measure import Line, peak, ratio, seconds
from solvers.core.result import Result
from solvers.core.rules import Rules
from solvers.skirmish import PRESETS
from solvers.skirmish.best_army import BestArmies
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds.files.design import stored_rules

_IMPORTS = """
from solvers.core.result import Result
from solvers.skirmish import Skirmish, SkirmishSolution
from solvers.skirmish.best_army import BestArmies
"""
_EVERY_RULE: dict[str, Any] = {
    "first_strike": [False, True, False],
    "health": [1, 1, 2],
    "volley": [0, 1, 0],
}
_TWELVE = [f"Unit {number}" for number in range(1, 13)]


def mixed(size: int, **more: Any) -> Skirmish:
    counts = [size - 2 * (size // 3), size // 3, size // 3]
    return Skirmish(attackers=counts, defenders=counts, **more)


def one_kind(attackers: int, defenders: int, **more: Any) -> Skirmish:
    return Skirmish(units="Guard", attackers=attackers, defenders=defenders, **more)


def four_kinds(cost: list[int]) -> Skirmish:
    """The budget buys 15 of the cheapest, and the enemy is 15 strong."""
    return Skirmish(
        units=["Infantry", "Artillery", "Tank", "Fighter"],
        attackers=[8, 3, 3, 1],
        defenders=[8, 3, 3, 1],
        attack=["1/6", "2/6", "3/6", "3/6"],
        defence=["2/6", "2/6", "3/6", "4/6"],
        cost=cost,
        budget=15 * min(cost),
    )


SPREAD: list[Rules] = [
    *PRESETS.values(),
    mixed(12),
    mixed(30),
    mixed(45),
    mixed(100),
    mixed(300),
    mixed(600),
    mixed(20, **_EVERY_RULE),
    mixed(100, **_EVERY_RULE),
    mixed(30, rounds=10),
    mixed(100, rounds=100),
    mixed(600, rounds=2),
    mixed(200, retreat_at=190),
    mixed(60, shots=10, volley=10, attack="1/20", defence="1/20"),
    mixed(30, health=20),
    mixed(6, health=20, damage="focus"),
    mixed(45, health=20, shots=10, damage="focus"),
    mixed(9, attack="1e-30", defence="3e-30"),
    mixed(60, attack="1/1000", defence="1/1000"),
    mixed(300, attack=1, defence=1, rounds=100),
    one_kind(80, 80, attack="1/2", defence="1/2"),
    one_kind(100, 100, attack=0),
    one_kind(200, 1, health=20, shots=10),
    one_kind(1, 200, health=20, volley=10),
    one_kind(200, 200, health=20),
    Skirmish(budget=200),
    Skirmish(budget=1000),
    Skirmish(budget=100, cost=["0.25", 4, 100], health=[1, 2, 20]),
    Skirmish(units=_TWELVE, attackers=1, defenders=1, budget=30),
    Skirmish(units=_TWELVE[:8], attackers=2, defenders=2, budget=40),
    Skirmish(units=_TWELVE, attackers=200, defenders=200, health=20, shots=10, volley=10),
    four_kinds([3, 4, 6, 10]).replace(budget=200),
    four_kinds([3, 4, 6, 10]).replace(budget=90, health=[1, 1, 2, 3], rounds=5),
]


def view_arguments(rules: Skirmish) -> dict[str, tuple[Any, ...]]:
    return {"losing_at_least": ("attacker",), "break_evens": (0,), "reinforcements": (0,)}


def figures(rules: Skirmish, exact: bool = False) -> dict[str, Any]:
    return dict(Result(SkirmishSolution(rules, exact)).figures)


def attacker_wins(rules: Skirmish, exact: bool) -> Any:
    return Result(SkirmishSolution(rules, exact)).figures["attacker_wins"]


def _same_answer() -> Iterator[Line]:
    rules = mixed(skirmish_peer.ARMY)
    for problem, how in (
        (skirmish_peer.by_chain, "chain"),
        (skirmish_peer.by_recursion, "recursion"),
    ):
        answer, theirs = peer.timed(problem)
        if (
            attacker_wins(rules, True) != answer
            or abs(attacker_wins(rules, False) - answer) > 1e-12
        ):
            raise AssertionError(f"12 v 12: the answer differs from icepool's {how}")
        floats, fractions = (seconds(partial(attacker_wins, rules, e), 21) for e in (False, True))
        yield ratio(f"12 v 12: icepool's {how} ÷ floats", theirs, floats, at_least=200)
        yield ratio(f"12 v 12: icepool's {how} ÷ fractions", theirs, fractions)


def _best_armies(rules: Skirmish) -> None:
    BestArmies(rules, "attacker").run()


def run() -> Iterator[Line]:
    yield from _same_answer()
    race = peer.timed(peer.race)[1]
    for what, more in ("100 v 100", {}), ("100 v 100 with every kind of fire", _EVERY_RULE):
        large, small = (seconds(partial(figures, mixed(size, **more))) for size in (100, 10))
        yield ratio(f"{what} ÷ icepool's race", large, race, at_most=0.1)
        yield ratio(f"{what} ÷ 10 v 10", large, small, at_most=10**4)
        made = f"Skirmish(**{stored_rules(mixed(100, **more))})"
        yield peak(what, f"{_IMPORTS}dict(Result(SkirmishSolution({made})).figures)")
    for cost in [3, 4, 6, 10], [3, 3, 3, 3]:
        rules = four_kinds(cost)
        what = f"The best of {BestArmies(rules, 'attacker').run().tried:,} armies of four kinds"
        taken = seconds(partial(_best_armies, rules))
        yield ratio(f"{what} ÷ icepool's race", taken, race, at_most=0.1)
        made = f"Skirmish(**{stored_rules(rules)})"
        yield peak(what, f"{_IMPORTS}BestArmies({made}, 'attacker').run()")
