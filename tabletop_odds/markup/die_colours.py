"""The colour in which each kind of die is drawn. One named Red is red."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tabletop_odds.charts.style import GREY, ON_PALE, SERIES

_WHITE = "#ffffff"


class Colour(NamedTuple):
    face: str
    ink: str = ""  # if given, the face is filled; else it is tinted, under the page's own ink


_NAMED = {
    "red": Colour("#c62828", _WHITE),
    "orange": Colour("#f59a3c", ON_PALE),
    "yellow": Colour("#f7d648", ON_PALE),
    "gold": Colour("#d9b230", ON_PALE),
    "green": Colour("#237a3b", _WHITE),
    "blue": Colour("#1c64b8", _WHITE),
    **dict.fromkeys(("purple", "violet"), Colour("#6f42b5", _WHITE)),
    "pink": Colour("#f4a3c4", ON_PALE),
    "brown": Colour("#7d4e2d", _WHITE),
    "black": Colour("#111111", _WHITE),
    "white": Colour(_WHITE, ON_PALE),
    **dict.fromkeys(("grey", "gray"), Colour("#686e78", _WHITE)),
    "silver": Colour("#c9ccd2", ON_PALE),
}


def _named(name: str) -> Colour | None:
    words = re.findall(r"[^\W\d_]+", name.casefold())
    return next((_NAMED[word] for word in words if word in _NAMED), None)


def colours_of(names: Sequence[str]) -> list[Colour]:
    """Beside a die that is named for its colour, the others have none."""
    named = [*map(_named, names)]
    if any(named):
        return [colour or Colour(GREY) for colour in named]
    return [Colour(SERIES[row % len(SERIES)]) for row in range(len(names))]
