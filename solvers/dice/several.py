"""Several rolls in one line of text, to be compared: `2d6, 3d6, d12` or `2d6 vs d12`."""

import re
from collections.abc import Callable, Sequence

from solvers.dice.faces import MOST_CHARACTERS
from solvers.dice.handful import read_handful
from solvers.dice.lists import split_dice

_Split = Callable[[str], list[str]]
_VERSUS = re.compile(r"(?i);| (?:vs?\.?|versus) |,? (?:or|against) (?=(?:a|[0-9]*) ?[dwtk])")
_A_DIE = re.compile(r"[dwtk] ?[0-9%f{]|\bdic?e\b", re.IGNORECASE)
_MOST_PIECES = 30


def several_rolls(text: str) -> list[str]:
    """Each as it was typed. There are none if the text is one roll, or if a part is no roll."""
    text = " ".join(text.split()) if len(text) <= MOST_CHARACTERS else ""
    rolls = [*dict.fromkeys(_rolls(text.strip(",;"), (split_dice, _VERSUS.split)))]
    return rolls if len(rolls) > 1 else []


def _rolls(text: str, splits: Sequence[_Split]) -> list[str]:
    if is_a_roll(text):
        return [text]
    for split in splits:
        pieces = split(text)
        if 1 < len(pieces) <= _MOST_PIECES:
            others = [each for each in splits if each != split]
            found = [_rolls(piece.strip(), others) for piece in pieces]
            if all(found):
                return [roll for rolls in found for roll in rolls]
    return []


def is_a_roll(text: str) -> bool:
    try:
        return bool(_A_DIE.search(text) and read_handful(text))
    except ValueError:
        return False
