"""The battles on which Risk's estimates are checked. Its speed is in `benchmarks/solving.py`."""

from typing import Any

from solvers.core.rules import Rules
from solvers.risk.rules import Risk


def battle(size: int, defence: str = "ratio", **more: Any) -> Risk:
    return Risk(attackers=size, defenders=size, defence=defence, **more)


def dice(count: int, die: str) -> dict[str, Any]:
    return {
        "max_attack_dice": count,
        "max_defend_dice": count,
        "attack_die": die,
        "defend_die": die,
    }


HOUSE_RULES: dict[str, Any] = {
    "attack_leader": "d8",
    "defend_leader": "d8",
    "attack_spare": 1,
    "defend_spare": 1,
    "fort": 1,
    "goal": 4,
}

SPREAD: list[Rules] = [
    battle(1),
    battle(10),
    battle(100, "optimal"),
    battle(200, "classic"),
    battle(300),
    battle(1000, "optimal"),
    battle(1000, retreat_at=990),
    battle(700, **dice(5, "d6")),
    battle(30, "optimal", **dice(3, "d20")),
    battle(30, "optimal", **dice(5, "d8")),
    battle(30, **dice(4, "2d6"), attack_bonus=[1, 0, 0, -1], defend_bonus=1),
    battle(10, **dice(2, "d100")),
    battle(10, **dice(5, "d100")),
    battle(10, **dice(1, "d1000")),
    battle(10, **dice(1, "20d100")),
    battle(10, **dice(2, "10d6")),
    battle(10, attack_die="20d100"),
    battle(10, defend_die="4d6!kh3"),
    Risk(attackers=2, defenders=1000, defence="optimal"),
    Risk(attackers=1000, defenders=2),
    Risk(attackers=200, defenders=[10] * 20, defence="optimal"),
    Risk(attackers=60, defenders=[3] * 20, defend_die=[f"d{n}" for n in range(2, 22)]),
    Risk(
        defenders=[5] * 20,
        defend_die=[f"d4+{n}" for n in range(20)],
        max_attack_dice=5,
        max_defend_dice=5,
    ),
    Risk(attackers=10, defenders=[1000] * 20),
    Risk(attackers=1000, defenders=[1000] * 20),
    battle(10, "optimal", ties="nobody", **HOUSE_RULES),
    battle(20, "optimal", ties="nobody"),
    battle(60, ties="nobody"),
    battle(100, "optimal", ties="both", **HOUSE_RULES),
    battle(1000, "optimal", ties="nobody", max_defend_dice=3),
    battle(10, attack_leader="d100", defend_leader="d100"),
    battle(10, **dice(5, "d12"), attack_spare=2, defend_spare=2),
    battle(10, **dice(2, "d{" + "1," * 99 + "2}"), ties="nobody"),
    Risk(attackers=60, defenders=[3] * 20, defend_leader=[f"d{n}" for n in range(2, 22)]),
]


def view_arguments(rules: Risk) -> dict[str, tuple[Any, ...]]:
    start = rules.attackers, rules.each("defenders")[0], 0
    return {
        "strategy_at": start,
        "rulebook": start,
        "stretches": start,
        "conquest_map": (50, 0),
        "survivors": ("attackers",),
        "needed": (rules.attackers,),
    }
