"""Ready-made pools."""

from typing import Any

from solvers.core.game import Named
from solvers.core.presets import Presets
from solvers.pool.rules import DicePool

_RULES: dict[str, dict[str, Any]] = {
    "Three six-sided dice": {},
    "d20 with advantage": {
        "faces": "d20",
        "count": 2,
        "score": "highest + bonus",
        "bonus": 5,
        "need": 15,
    },
    "Miss, partial or hit": {
        "count": 2,
        "score": "total + bonus",
        "bonus": 1,
        "need": 7,
        "bands": "Miss, Partial from 7, Hit from 10",
    },
    "A success pool": {
        "faces": "d10",
        "count": 6,
        "score": "count(>=threshold)",
        "threshold": 7,
        "unit": "success",
        "need": 3,
    },
    "An exploding wild die": {
        "dice": ["Trait", "Wild"],
        "faces": ["d8!", "d6!"],
        "count": 1,
        "score": "highest + bonus",
        "need": 4,
    },
    "Attack against defence": {
        "dice": ["Attack", "Defence"],
        "faces": ["3x hit, 2 hit, 2x -", "2x block, 4x -"],
        "count": [4, 3],
        "role": ["own", "after"],
        "score": "max(0, hit - block)",
        "unit": "damage",
        "need": 3,
    },
    "Weapons against monsters": {
        "dice": ["Attack", "Armour"],
        "faces": ["3x hit, 2 hit, 2x -", "2x block, 4x -"],
        "count": [4, 1],
        "role": ["own", "after"],
        "score": "max(0, hit + bonus - block)",
        "unit": "damage",
        "need": 2,
        "goal": 6,
    },
    "Five of a kind": {"count": 5, "score": "alike", "need": 5, "rerolls": 2},
    # Three of a number score that number, and each further one scores 1.
    "Monster dice": {
        "faces": "1, 2, 3, claw, heart, energy",
        "count": 6,
        "score": "if(count(=1) >= 3, count(=1) - 2, 0) + if(count(=2) >= 3, count(=2) - 1, 0)"
        " + if(count(=3) >= 3, count(=3), 0)",
        "need": 3,
        "rerolls": 2,
    },
    "Locked skulls": {
        "faces": "skull, 2x coin, 2 coin, 2x -",
        "count": 6,
        "score": "if(skull >= 3, 0, coin)",
        "need": 6,
        "rerolls": 3,
        "locked": "skull",
        "unit": "coin",
    },
    "Keep one each throw": {
        "count": 4,
        "need": 20,
        "rerolls": 3,
        "keeping": "one_more",
        "aim": "mean",
    },
    "An opening hand of cards": {
        "dice": ["Deck"],
        "faces": "24x land, 36x spell",
        "count": 7,
        "role": "deck",
        "score": "land",
        "need": 3,
    },
}
PRESETS = Presets(DicePool, _RULES)

_WEAPONS: Named = {
    "Sword": {"count_1": 4},
    "Axe": {"count_1": 2, "faces_1": "2x 4 hit, 2 hit, 3x -"},
    "Dagger": {"count_1": 1, "bonus": 2},
    "Flail": {"count_1": 1, "faces_1": "2x 8 hit, 4x -"},
    "Club": {"count_1": 2},
}
_MONSTERS: Named = {
    "Rat": {"count_2": 0, "goal": 2},
    "Goblin": {"count_2": 1, "goal": 4},
    "Orc": {"count_2": 1, "goal": 6},
    "Knight": {"count_2": 6, "goal": 5},
    "Ogre": {"count_2": 0, "goal": 14},
    "Dragon": {"count_2": 4, "goal": 20},
}
PRESET_VARIANTS = {"Weapons against monsters": (_WEAPONS, _MONSTERS)}
