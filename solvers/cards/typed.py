"""A deck list in one line, typed where dice were asked for: `4 Zorua, 4 Zoroark`."""

import re

from solvers.cards.fitting import refitted
from solvers.cards.list_lines import Entry, cards_of, entry_of
from solvers.cards.lists import read_list
from solvers.cards.rules import Cards
from solvers.core.errors import Ambiguous, Reading, one_of, shown
from solvers.dice.handful import refuse_bare_amounts

_MOST_FACES, _USUAL_FACES, _USUAL_COPIES = 20, 6, 4
_LARGER_DICE = (8, 10, 12, 20)
_COUNT = r"\d+ ?[x×*] ?"
_LONGEST = 10_000
# A box of one line turns the line breaks of a pasted list into spaces.
_HEADING = re.compile(
    r"(?:^| )([^\W\d]+:(?: \d+(?= \d))?|Deck|Commander|Companion|Sideboard|Maybeboard)(?= \d)"
)
_NEXT_LINE = re.compile(r"(?: and)? (?=\d{1,3}x? [^\W\d])|(?<= x\d) |(?<= x\d\d) ")
_OF_DICE = re.compile(
    r"(?i)[+{}<>=!]|^-|\b\d*[dwk]\d+$|^(dic?e|cards?|from|coins?|of)\b|\b(dic?e|sided)$"
)
_OF_FACES = re.compile(r"(?i)(hit|miss|crit|blank|success|fail|failure|block|damage|skull)(e?s)?")


def from_list(text: str) -> tuple[Cards, list[str]] | None:
    """With notes on what was left out. None unless it could be cards.

    Raises ValueError, which has a reading for each if it could as well be a die.
    """
    if len(text) > _LONGEST:
        return None
    lines = [*enumerate(_lines(" ".join(text.split())), 1)]
    entries = [entry_of(number, line) for number, line in lines if not _HEADING.match(f"{line} 1")]
    if not _are_cards(entries):
        return None
    if len(lines) == len(entries) and _is_a_die(text, [line for _, line in lines], entries):
        return None
    listed = read_list(lines)
    return refitted(Cards(), **listed.columns), listed.notes


def _lines(text: str) -> list[str]:
    lines: list[str] = []
    for place, part in enumerate(_HEADING.split(text)):
        is_heading = place % 2
        cards = [] if is_heading else cards_of(part.strip(",; "))
        lines += [part] if is_heading else cards if cards[1:] else _NEXT_LINE.split(cards[0])
    return [*filter(None, lines)]


def _are_cards(entries: list[Entry]) -> bool:
    names = {each.name for each in entries}
    if not all(each.copies and not each.values for each in entries):
        return False
    if any(_OF_DICE.search(name) or not re.search(r"[^\W\d]", name) for name in names):
        return False
    return len(names) > 1 or any(re.fullmatch(r"([A-Z][a-z]+ )+[A-Z][a-z]+", n) for n in names)


def _is_a_die(text: str, lines: list[str], entries: list[Entry]) -> bool:
    """As `3x axe, 3x bow` and `3 Hit, 3 Miss` are. Raises Ambiguous for `3x Axe, 3x Bow`."""
    counts, names = [each.copies or 0 for each in entries], [each.name for each in entries]
    size, is_small = sum(counts), all(name.islower() for name in names)
    if size > _MOST_FACES:
        return False
    if any(re.search(r",|^\d+ [^A-Z]+$", name) or _OF_FACES.fullmatch(name) for name in names):
        return True
    as_a_deck = Reading(f"Deck: {text} for a deck or a bag", f"Deck: {text}")
    if all(re.fullmatch(rf"{_COUNT}\S+", line) for line in lines):
        is_a_dies_size = size in _LARGER_DICE and max(counts) > _USUAL_COPIES
        if not is_small and (size <= _USUAL_FACES or is_a_dies_size):
            readings = [as_a_deck, Reading(f"{text.lower()} for a die", text.lower())]
            raise one_of(f"{shown(text)} could be {size} cards or {size} faces", readings)
        return is_small
    if not all(re.fullmatch(rf"{_COUNT}\S+|\d+ [^A-Z]+", line) for line in lines):
        return False
    try:
        refuse_bare_amounts(text)
    except Ambiguous as faces:
        cause = f"{shown(text)} could be {size} cards, or the faces of a die"
        raise one_of(cause, [as_a_deck, *faces.readings]) from None
    return True
