"""A deck list in one line, typed where dice were asked for: `4 Zorua, 4 Zoroark`."""

import re

from solvers.cards.fitting import refitted
from solvers.cards.list_lines import entry_of
from solvers.cards.lists import LONGEST_LINE, read_list
from solvers.cards.rules import Cards

_MOST_FACES = 20
_LONGEST = 10_000
_NEXT_CARD = r"(?<=[^\W\d]) (?=[0-9]{1,3}x? [^\W\d])"  # a box of one line drops line breaks
_OF_DICE = re.compile(
    r"(?i)[+{}<>=!]|^-|^blank$|\b[0-9]*[dwk][0-9]|^(dic?e|cards?|from|coins?)\b|\bside ?board\b"
)


def from_list(text: str) -> Cards | None:
    """None unless it is plainly cards: `3x hit, 3x miss` is a die. Raises ValueError."""
    text = " ".join(text[:_LONGEST].split())
    parts = re.split("[,;]" if re.search("[,;]", text) else _NEXT_CARD, text)
    lines = [(number, part) for number, part in enumerate(filter(str.strip, parts), 1)]
    entries = [entry_of(number, part[:LONGEST_LINE]) for number, part in lines]
    names = {each.name for each in entries if each.count and re.search(r"[^\W\d]", each.name)}
    if not 1 < len(names) == len(entries) or any(map(_OF_DICE.search, names)):
        return None
    is_like_faces = all(re.fullmatch(r" ?[0-9]+( ?[x×*] ?\S+| [^A-Z]+)", part) for _, part in lines)
    if is_like_faces and sum(each.count or 0 for each in entries) <= _MOST_FACES:
        return None
    return refitted(Cards(), **read_list(lines).columns)
