"""The scenario's speed, and the rules on which the retry game's estimates are checked.

The plan's speed is in `solving.py`.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks import peer
from benchmarks.measure import Line, ratio, seconds
from benchmarks.solving import figures
from solvers.core.rules import Rules
from solvers.retry import PRESETS
from solvers.retry.rules import RetryCost
from solvers.retry.simulator import SCENARIO_FIGURES

EIGHT_TASKS = RetryCost(needed=2, turns=6, budget=6)
_LARGEST_PLAN: dict[str, Any] = {"tasks": 30, "turns": 20, "budget": 12}
_QUARTERS: dict[str, Any] = {"wound_cost": "4.75", "adventure_cost": 5, "morale_value": "0.75"}
_DEAREST: dict[str, Any] = {"wound_cost": 20, "adventure_cost": "19.25"}
_LONG = "0.123456789012345678901234567891"
_LONG_CHANCES: dict[str, Any] = {"success": _LONG, "wound": _LONG, "adventure": _LONG}


def one(**rules: Any) -> RetryCost:
    return RetryCost(actions="Dig", **rules)


SPREAD: list[Rules] = [
    RetryCost(),
    RetryCost(actions=[f"Action {number}" for number in range(1, 13)], success="1/6", pawns=10),
    one(**_LARGEST_PLAN),
    one(**_LARGEST_PLAN, **_QUARTERS, sure_extra=0),
    one(**_LARGEST_PLAN, success="0.83", wound="0.37", adventure="0.41"),
    one(**_LARGEST_PLAN, **_LONG_CHANCES),
    one(tasks=12, turns=8, budget=6, **_LONG_CHANCES),
    one(pawns=10, sure_extra=10, **_QUARTERS, **_LONG_CHANCES),
    one(success="1/6", **_QUARTERS),
    one(success="1/20"),
    one(success="1/100"),
    one(success="1/100", wound=0, adventure=0, pawns=10, morale_value="0.25"),
    one(success="1/1000", **_QUARTERS),
    one(success="1/10000"),
    one(success="1e-20"),
    one(success=0),
    one(success=1),
    one(tasks=30, turns=20, budget=30, **_DEAREST, wound_on="failure"),
    one(tasks=30, turns=20, budget=30, **_DEAREST, sure_extra=0),
    PRESETS["Heist"],
    EIGHT_TASKS,
    EIGHT_TASKS.replace(**_QUARTERS, wound_on="failure", turns=20),
    RetryCost(needed=5, turns=8, budget=6),
    RetryCost(needed=3, turns=6, budget=30),
    RetryCost(needed=[10, 10, 0, 0], turns=20, budget=12),
    RetryCost(actions=[*"ABCDEFGHIJKL"], needed=1, turns=6, budget=3),
    RetryCost(actions=[*"ABCDEFGHIJ"], needed=2, turns=20, budget=30),
    one(needed=10, turns=20, budget=30, **_LONG_CHANCES, **_DEAREST),
]


def view_arguments(rules: RetryCost) -> dict[str, tuple[Any, ...]]:
    of_an_action = {"cost_bars": (0,), "roll_bars": (0,), "changes": (0, 100), "best_play": (0,)}
    return of_an_action | {"scenario_by_turns": (rules.turns, rules.budget)}


def run() -> Iterator[Line]:
    ours = seconds(partial(figures, EIGHT_TASKS, [*SCENARIO_FIGURES.values()]))
    what = "Eight tasks of four actions in six turns with six pawns ÷ icepool's race"
    yield ratio(what, ours, peer.timed(peer.race)[1], at_most=0.2)
