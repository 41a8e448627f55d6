"""The rules on which the retry game's estimates are checked. Its speed is in `solving.py`."""

from typing import Any

from solvers.core.rules import Rules
from solvers.retry.rules import RetryCost

_LARGEST_PLAN: dict[str, Any] = {"tasks": 30, "turns": 20, "budget": 12}
_QUARTERS: dict[str, Any] = {"wound_cost": "4.75", "adventure_cost": 5, "morale_value": "0.75"}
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
]


def view_arguments(rules: RetryCost) -> dict[str, tuple[Any, ...]]:
    return {"cost_bars": (0,), "roll_bars": (0,), "changes": (0, 100), "best_play": (0,)}
