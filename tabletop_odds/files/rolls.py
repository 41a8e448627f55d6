"""Chances that a table gives as rolls, where it takes more than one cell to tell what they mean.

`4+` alone is on a d6, but not among rolls of a d10. `1` alone is certain, but not beside 2 and 3.
"""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from solvers.core.errors import shown
from solvers.core.numbers import plain_signs
from solvers.dice.chances import lacks_dice, on_dice
from tabletop_odds.words.numbers import listed

Cell = TypeVar("Cell", bound=Hashable)  # where a text stands

_USUAL_DICE = "d6"
_LARGER_DICE = {"d10": 10, "d12": 12, "2d6": 12, "d20": 20}  # with the highest roll of each
_DICE = re.compile(r"\b\d*[dw]\d+(?:[kdr][hlro]?\d*|!)*(?:[+-]\d+)?", re.IGNORECASE)
_RATING = re.compile(r"([1-9]\d?|100)(?:[.,]0+)?( on .+)?")


class Doubt(NamedTuple, Generic[Cell]):
    """Cells that could mean several things."""

    cells: list[Cell]
    cause: str
    readings: dict[str, dict[Cell, str]]  # by the words of a button: what to write in each cell
    unit: str  # what a heading could say in brackets to settle it


def dice_named(text: str) -> str:
    """The dice in a heading such as "Attack (d10)" or a cell such as `7+ on d10`, or nothing."""
    found = _DICE.search(text[:200])
    return found[0].lower().replace("w", "d") if found else ""


def is_rating(text: str) -> bool:
    return _RATING.fullmatch(plain_signs(text)) is not None


def other_dice(texts: Iterable[str]) -> list[str]:
    """The dice, other than a d6, of chances such as `7+ on d10` and `3/10`."""
    found = []
    for text in texts:
        below = re.search(r"\d ?(?:/|in) ?(5|8|10|12|20)\Z", text[:200])
        found.append(f"d{below[1]}".replace("d5", "d10") if below else dice_named(text))
    return [dice for dice in dict.fromkeys(found) if dice not in ("", "d6", "1d6")][:3]


def _likely_dice(highest: int, others: Sequence[str]) -> list[str]:
    if highest <= 6:
        return [_USUAL_DICE, *others]
    return [*others] or [dice for dice, most in _LARGER_DICE.items() if highest <= most]


def doubts_of(texts: Mapping[Cell, str], others: Sequence[str]) -> list[Doubt[Cell]]:
    """`others` are the dice, besides a d6, that the table is known to use."""
    doubts = _doubt_of_ratings(texts, others), _doubt_of_dice(texts, others)
    return [doubt for doubt in doubts if doubt]


def _doubt_of_dice(texts: Mapping[Cell, str], others: Sequence[str]) -> Doubt[Cell] | None:
    """About rolls that name no dice, in a table that has `others` or a roll too high for a d6."""
    rolls = {cell: text for cell, text in texts.items() if lacks_dice(text)}
    highest = max(map(int, re.findall(r"\d+", " ".join(rolls.values()))), default=0)
    dice = _likely_dice(highest, others)
    if not rolls or dice in ([], [_USUAL_DICE]):
        return None
    first, likeliest = next(iter(rolls.values())), (others or dice)[0]
    reason = f"other chances are on {listed(others)}" if others else f"a d6 cannot show {highest}"
    cause = f"{shown(first)} does not name its dice, and {reason}. Write “{first} on {likeliest}”"
    readings = {
        f"On {each}": {cell: on_dice(text, each) for cell, text in rolls.items()} for each in dice
    }
    return Doubt([*rolls], cause, readings, likeliest)


def _doubt_of_ratings(texts: Mapping[Cell, str], others: Sequence[str]) -> Doubt[Cell] | None:
    """About whole numbers, which hit from below in some games and from above in others."""
    matches = {cell: _RATING.fullmatch(plain_signs(text)) for cell, text in texts.items()}
    ratings = {cell: (int(each[1]), each[2] or "") for cell, each in matches.items() if each}
    if {*ratings.values()} <= {(1, "")}:
        return None
    numbers = sorted({number for number, _ in ratings.values()})
    highest = max((number for number, on in ratings.values() if not on), default=0)
    dice, readings = _likely_dice(highest, others)[:2] if highest else [""], {}
    for each in dice:
        for way, written in (("less", " or less"), ("more", "+")):
            label = f"That number or {way}" + (f" on {each}" if each else "")
            readings[label] = {
                cell: f"{number}{written}{on or f' on {each}'}"
                for cell, (number, on) in ratings.items()
            }
    if highest > 6:
        readings["Percentages"] = {cell: f"{number}%" for cell, (number, _) in ratings.items()}
    last = max(ratings, key=ratings.__getitem__)
    written = listed((f"“{each[last]}”" for each in readings.values()), "or")
    does = "does" if len(numbers) == 1 else "do"
    what = "which rolls succeed" if dice else "out of how many"
    cause = f"{listed(numbers, most=4)} {does} not say {what}. Write {written}"
    unit = f"{dice_named(next(iter(readings.values()))[last])}, or less" if dice else "%"
    return Doubt([*ratings], cause, readings, unit)
