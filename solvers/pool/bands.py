"""Named results, each known by its lowest score: `Miss, Partial from 7, Hit from 10`."""

import re
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from solvers.core.arithmetic import Array
from solvers.core.errors import shown
from solvers.core.kinds import LONGEST_NAME, Per, Text

BAND = Per("band", "bands", most=8)
_LOW, _HIGH = (rf"(?P<{end}>[-−]?\d{{1,9}})" for end in ("low", "high"))
_SCORES = (
    rf"{_LOW}(?:\+| or more)",
    rf"{_LOW}(?: ?[-–] ?| to ){_HIGH}",
    rf"{_HIGH}(?:[-–]| or less)",
)
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<name>.*?)[: ]*\bfrom {_LOW}\+?",
        *(rf"(?P<name>.*?)[: ]+(?:on |is |from )?{scores}" for scores in _SCORES),
        *(rf"{scores}[: =]+(?P<name>.*)" for scores in _SCORES),
        rf"{_LOW} ?[:=] ?(?P<name>.*)",
    )
]


class Band(NamedTuple):
    name: str
    low: int | None  # None for the one that has all scores below the others'
    high: int | None = None  # None for the last

    def holds(self, scores: Array) -> Array:
        low, high = self.low, self.high
        return (scores >= (-inf if low is None else low)) & (
            scores <= (inf if high is None else high)
        )


class Bands(Text):
    accepts = f"up to {BAND.most} results such as Miss, Partial from 7, Hit from 10, or empty"

    def convert(self, value: Any) -> str:
        bands = bands_of(super().convert(value))
        return ", ".join(name if low is None else f"{name} from {low}" for name, low, _ in bands)


def bands_of(text: str) -> list[Band]:
    """The lowest comes first. Raises ValueError."""
    entries = filter(None, (" ".join(entry.split()) for entry in re.split("[,;]", text)))
    bands = sorted(map(_band, entries), key=lambda band: (band.low is not None, band.low))
    if len(bands) > BAND.most:
        raise ValueError(f"there are {len(bands)}")
    if len({band.name.casefold() for band in bands}) < len(bands):
        raise ValueError("two have the same name")
    for place, (band, higher) in enumerate(pairwise(bands)):
        if higher.low is None:
            raise ValueError(f"say from which score {shown(higher.name)} starts")
        if higher.low == band.low:
            raise ValueError(f"two start from {band.low}")
        if band.high not in (None, higher.low - 1):
            raise ValueError(
                f"{shown(band.name)} must end at {higher.low - 1}, just below the next"
            )
        bands[place] = band._replace(high=higher.low - 1)
    if bands and bands[-1].high is not None:
        raise ValueError(f"the highest has no end, so give {shown(bands[-1].name)} only its start")
    return bands


def _band(entry: str) -> Band:
    matches = (form.fullmatch(entry) for form in _FORMS)
    found = next((each.groupdict() for each in matches if each), {"name": entry})
    name = found.pop("name")
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"each needs a name of 1 to {LONGEST_NAME} characters")
    ends = {end: int(score.replace("−", "-")) for end, score in found.items()}
    return Band(name, ends.get("low"), ends.get("high"))
