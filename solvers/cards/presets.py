"""Ready-made decks."""

from typing import Any

from solvers.cards.rules import Cards
from solvers.core.presets import Presets

_SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
_RULES: dict[str, dict[str, Any]] = {
    "Lands and spells": {},
    "Lands in a 60-card deck": {"cards": "Land", "deck_size": 60, "turns": 3, "need": 4},
    "A two-card combo by turn 4": {
        "cards": ["Engine", "Payoff", "Tutor"],
        "copies": [4, 4, 2],
        "deck_size": 60,
        "turns": 4,
        # A tutor finds either piece.
        "score": "(Engine >= 1) + (Payoff >= 1) + Tutor >= 2",
        "need": 1,
        "mulligans": 1,
    },
    "Redraw until a starter, with six prizes": {
        "cards": ["Key card", "Starter"],
        "copies": [2, 12],
        "deck_size": 60,
        "score": 'Rival."Key card"',
        "need": 1,
        "rival": 6,
        "mulligans": None,
        "mulligan_cost": 0,
        "keep": "Starter >= 1",
    },
    "Playing cards": {
        "cards": _SUITS,
        "copies": 1,
        "values": "1..13",
        "tags": ["black", "red", "red", "black"],
        "hand": 5,
        "score": "alike",
        "need": 2,
    },
    "A rummy deck with jokers": {
        "cards": [*_SUITS, "Joker"],
        "copies": [1, 1, 1, 1, 2],
        "values": [*["1..13"] * 4, ""],
        "wild": [*[False] * 4, True],
        "score": "suited_run",
        "need": 3,
    },
    "A bag of tiles": {
        "cards": ["Blue", "Yellow", "Red", "Black", "White"],
        "copies": 20,
        "hand": 4,
        "score": "suited",
        "need": 3,
    },
    "Does my rival hold an ace?": {
        "cards": ["Ace", "Other"],
        "copies": [4, 48],
        "hand": 5,
        "rival": 5,
        "score": "Rival.Ace",
        "need": 1,
        "given": "Ace >= 1",
    },
}
PRESETS = Presets(Cards, _RULES)
