"""What a formula can read off a hand of cards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from solvers.formula.tree import Formula, Reading, parts_of
from solvers.throws.measures import Rows
from solvers.throws.readings import SHOWING

HELD = "held"  # the reading that a name alone is: how many such cards there are
OF_VALUES = ("total", "highest", "lowest", "count", "alike", "run", "suited_run", "sets")
WITH_WILDS = ("alike", "suited", "run", "suited_run")
IN_CARDS = (HELD, "count", *WITH_WILDS)
_WORDS = {
    "total": "the total value",
    "alike": "the most cards of one value",
    "suited": "the most cards of one suit",
    "run": "the longest run",
    "suited_run": "the longest run in one suit",
    "different": "the number of different kinds",
}


class Hand(IntEnum):
    OWN = 0  # after the last turn
    OPENING = 1
    RIVAL = 2


@dataclass(frozen=True)
class OfCards(Reading):
    """`Rival.highest(2)` is the name "highest", of every row, in the rival's hand, with a 2."""

    name: str
    rows: Rows
    hand: Hand = Hand.OWN
    groups: tuple[str, ...] = ()  # the rows or tags that it is confined to, by their names
    number: Formula | None = None  # what its brackets hold
    sign: str = ""  # of a count

    @property
    def arguments(self) -> tuple[Formula, ...]:
        return () if self.number is None else (self.number,)

    def words(self, say: Callable[[Formula], str]) -> str:
        cards = " or ".join(self.groups)
        where = " in the rival’s hand" if self.hand == Hand.RIVAL else ""
        if self.name == HELD:
            return f"the number of {cards}{where}"
        return self._what(say) + (f" among {cards}" if cards else "") + where

    def _what(self, say: Callable[[Formula], str]) -> str:
        number = "1" if self.number is None else say(self.number)
        if self.name == "count":
            return f"the number of cards worth {SHOWING[self.sign].format(number)}"
        if self.name == "sets":
            return "the number of " + ("pairs" if number == "2" else f"sets of {number}")
        if self.name in _WORDS:
            return _WORDS[self.name]
        if number == "1":
            return f"the {self.name} value"
        return f"the total of the {self.name} {number} values"


def readings_in(*formulas: Formula | None) -> list[OfCards]:
    """Each once, in the order written."""
    parts = (part for formula in formulas if formula for part in parts_of(formula))
    return list(dict.fromkeys(part for part in parts if isinstance(part, OfCards)))
