"""A deck list in one line, typed where dice were asked for: `4 Zorua, 4 Zoroark`."""

import re

from solvers.cards.fitting import refitted
from solvers.cards.list_lines import Entry, cards_of, entry_of
from solvers.cards.lists import read_list
from solvers.cards.rules import Cards

_MOST_FACES = 20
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
    """With notes on what was left out. None unless it is plainly cards. Raises ValueError."""
    if len(text) > _LONGEST:
        return None
    lines = [*enumerate(_lines(" ".join(text.split())), 1)]
    entries = [entry_of(number, line) for number, line in lines if not _HEADING.match(f"{line} 1")]
    are_cards = all(each.copies and re.search(r"[^\W\d]", each.name) for each in entries)
    if not are_cards or len({each.name for each in entries}) < 2:
        return None
    if any(_OF_DICE.search(each.name) for each in entries) or _could_be_a_die(lines, entries):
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


def _could_be_a_die(lines: list[tuple[int, str]], entries: list[Entry]) -> bool:
    """As `3x Axe, 3x Bow`, `2 wood, 1 ore` and `3 Hit, 3 Miss` could."""
    if sum(each.copies or 0 for each in entries) > _MOST_FACES:
        return False
    are_faces = all(re.fullmatch(r"\d+( ?[x×*] ?\S+| [^A-Z]+)", line) for _, line in lines)
    return are_faces or any("," in each.name or _OF_FACES.fullmatch(each.name) for each in entries)
