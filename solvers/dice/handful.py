"""Dice or cards in one line of text: `4d6kh3`, `hit, hit, miss`, `5 cards from 4x ace, 48x -`."""

import re
from dataclasses import dataclass

from solvers.core.errors import Ambiguous, Reading, one_of, readings_of
from solvers.dice.faces import MOST_CHARACTERS, listed_faces, tidy_faces
from solvers.dice.symbols import EMOJI, WORD, key_of
from solvers.dice.totals import totals_of

_MOST_SIDES = 20  # a list of more is as likely to be a deck
_LEADS = {
    "deck": r"(?:draw )?(?:([0-9]{1,3})(?: cards?)? from (?:(?:a )?(?:deck|bag) of )?"
    r"|(?:a )?(?:deck|bag)(?: of |: ?))",
    "die": r"(?:([0-9]{1,3}) |a )?dic?e(?: of (?![0-9]+ (?:sides|faces)\b)| with faces |: ?)",
}
_IN_BRACES = rf"([0-9]{{0,3}}) ?d ?\{{((?=.*(?:[^\W\d]{{2}}|{EMOJI}))[^{{}}]*)\}}"
_WITH_A_NUMBER = rf"([0-9]+) ?({WORD}|{EMOJI}|-)"


@dataclass(frozen=True)
class Handful:
    faces: str  # tidy: notation, or a list
    kind: str  # "die" or "deck", or empty for notation
    count: int | None  # if the text says how many


def read_handful(text: str, usual_kind: str = "") -> Handful:
    """A bare list is of the `usual_kind`. With none it is a die, if a die can have so many faces.

    Raises ValueError with the cause, and any readings.
    """
    text = " ".join(text.split()) if len(text) <= MOST_CHARACTERS else text
    if braces := re.fullmatch(_IN_BRACES, text, re.IGNORECASE):
        text = f"{braces[1] or 1} dice of {braces[2]}"
    for kind, pattern in _LEADS.items():
        if lead := re.match(pattern, text, re.IGNORECASE):
            try:
                return Handful(_faces(text[lead.end() :]), kind, int(lead[1]) if lead[1] else None)
            except Ambiguous as error:
                whole = [Reading(label, lead[0] + meant) for label, meant in readings_of(error)]
                raise Ambiguous(str(error), whole) from None
    faces = _faces(text)
    if not (listed := listed_faces(faces)):
        is_a_range = usual_kind == "deck" and ".." in text and not re.search(r"[^\W\d]", text)
        return Handful(faces, "deck" if is_a_range else "", None)
    if listed.explodes:
        return Handful(faces, "die", None)
    if listed.size == 1 and not re.match(r"1 ?[xX×*]", text):
        raise ValueError("that is no notation, and a list of faces needs commas between them")
    if listed.size > _MOST_SIDES and not usual_kind:
        raise Ambiguous(
            f"{listed.size} faces could be a deck or a die; begin with “deck of” or “die of”",
            [
                Reading(f"A deck of {listed.size} cards", f"deck of {text}"),
                Reading(f"A die with {listed.size} faces", f"die of {text}"),
            ],
        )
    return Handful(faces, usual_kind or "die", None)


def _faces(text: str) -> str:
    refuse_bare_amounts(text)
    faces = tidy_faces(text)
    if listed_faces(faces):
        totals_of(faces)  # which refuses explosions with too many totals
    return faces


def refuse_bare_amounts(text: str) -> None:
    """`24 land, 36 spell` is two faces by the notation, and sixty cards to most people."""
    entries = [re.fullmatch(_WITH_A_NUMBER, each.strip()) for each in text.split(",")]
    amounts = [(entry[1], entry[2]) for entry in entries if entry]
    names = {key_of(name) for _, name in amounts if not re.match(r"(?i)x|[dwtk][0-9f]", name)}
    if 1 < len(entries) == len(names) and {amount for amount, _ in amounts} != {"1"}:
        copies = ", ".join(f"{amount}x {name}" for amount, name in amounts)
        readings = [Reading(f"{amounts[0][0]}x {amounts[0][1]} for that many such faces", copies)]
        if not names & {"-", "blank"}:
            readings.append(Reading(f"1x {' '.join(amounts[0])} for one face", f"1x {text}"))
        raise one_of("a number before a symbol is how many of it one face shows", readings)
