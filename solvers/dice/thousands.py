"""A comma among faces that may be part of a number: `100, 500, 1,000` is three faces, or four."""

import re

from solvers.core.errors import Reading, one_of
from solvers.core.numbers import plain_signs

_GROUPED = re.compile(r"(?<![\w.*/])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")


def refuse_thousands(faces: str) -> None:
    """`100,200,300` is plainly three faces: no group begins with 0, and no comma has a space."""
    text = plain_signs(faces)
    is_spaced = bool(re.search(r",\s|;", text))
    doubtful = [each for each in _GROUPED.findall(text) if is_spaced or ",0" in each]
    if not doubtful:
        return
    first = doubtful[0]
    inside = "," if is_spaced else ",(?=0)"
    joined = _GROUPED.sub(lambda number: re.sub(inside, "", number[0]), text)
    readings = [
        Reading(f"{re.sub(inside, '', first)} for thousands", joined),
        Reading(f"{spaced(first)} for separate faces", spaced(text)),
    ]
    raise one_of(f"a comma separates faces, so {first} is not plain", readings)


def spaced(faces: str) -> str:
    """With a space after each comma that could be taken for part of a number."""
    return re.sub(r"(?<=[0-9]),(?=[0-9]{3})", ", ", plain_signs(faces))
