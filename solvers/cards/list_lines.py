"""One line of a deck list: `4 Ultra Ball`, `4x Ultra Ball (SVI) 196`, `Ultra Ball x4`, `Lands:`."""

import re
import unicodedata
from typing import NamedTuple

_LONGEST_LINE = 200
SEPARATORS = "\t,;| "
_BETWEEN = r"[ ]?[\t,;|][\t,;| ]*"  # cells of a spreadsheet
_COUNT = r'"?(?P<count>\d{1,9})(?:[.,]00?)?"?'
_TIMES = rf" ?[x×*]{_BETWEEN}| ?[x×*] | ?×|(?-i:x(?=[A-Z]))"
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.*\D.*?){_BETWEEN}[x×]?{_COUNT}[x×]?",
        rf"[x×]?{_COUNT}(?:{_TIMES}|{_BETWEEN}| - | )(?P<name>.+)",
        rf"(?P<name>.+?)(?: -)?(?: \(?[x*]| ?\(?×) ?{_COUNT}\)?",
        rf"(?P<name>.+?)(?: -)? \(?{_COUNT}[x×]\)?",
    )
]
# A heading with its total in most lists, and a card with its copies in some.
_NUMBER_LAST = re.compile(
    r"(?P<name>.*?[^\W\d].*?)(?: ?[:=–-]+ ?| ?[(\[]| )(?P<count>\d{1,9})(?: cards)?[)\]]?:?"
)
_SUIT = re.compile(r"(.*?[^\W\d].*?)[\t,;|: ]+\(?(\d{1,4} ?(?:-|–|\.\.|to) ?\d{1,4})\)?")
_HEADING = re.compile(r"(?:```\w*|//+|#+|[=*!-]{2,}|!) ?(.*?)[ =*:-]*|\[(.*)\]|(.*?) ?:")
_SET_CODES = (
    r"\(\w{2,6}\) [\w-]*[0-9]\S*",  # (SVI) 196
    r"\((?=[0-9]*[A-Z])[A-Z0-9]{2,6}\)",  # (M21), but not (red)
    r"[A-Z][A-Z0-9]{1,3}(?:-[A-Z]{1,4})? [A-Z]{0,4}[0-9]{1,3}[a-z]?(?: PH)?",  # SVI 196
    r"\[[^\]]*\]|\*[A-Z]+\*",  # [M21], *F*
)
_LABELLED_ASIDE = re.compile(r"(?i)\[[^\]]*\b(sideboard|maybeboard|commander)\b")
# After a comma: the next card of a list in one line. “100,000 Arrows” has none.
_NEXT_CARD = re.compile(
    r"(?:(?<=\D)[,;] ?|[,;] )(?=\d{1,3}[x×]? \S)|(?<=[x×]\d)[,;] ?|(?<=[x×]\d\d)[,;] ?"
    r"|(?:(?<=\d[-–.]\d)|(?<=\d[-–.]\d\d))[,;] (?=[^,;]+ \d+(?:[-–]|\.\.)\d)"
)
_PRINTING = re.compile(rf" (?:{'|'.join(_SET_CODES)})(?: [*\[^#].*)?$")


class Entry(NamedTuple):
    line: int
    name: str
    copies: int | None = None
    number_last: int | None = None  # as in `Lands (24)`
    is_heading: bool = False
    aside: str = ""  # the section that the line itself names, as `SB:` does
    values: str = ""


def cards_of(text: str) -> list[str]:
    """The parts of `4 Zorua, 4 Zoroark`. Any other line is whole."""
    parts = _NEXT_CARD.split(text)
    is_a_list = parts[1:] and all(entry_of(0, part).copies is not None for part in parts[:3])
    return parts if is_a_list else [text]


def entry_of(line: int, text: str) -> Entry:
    text = text[:_LONGEST_LINE]
    text = re.sub(r"[^\S\t]+", " ", unicodedata.normalize("NFC", text)).strip(SEPARATORS)
    text, marks = re.subn(r"(?i)^SB: ?", "", re.sub(r"^[-*•] (?=\S)", "", text))
    label = _LABELLED_ASIDE.search(text)
    aside = "Sideboard" if marks else label[1] if label else ""
    if heading := _HEADING.fullmatch(text):
        title = "".join(filter(None, heading.groups()))
        numbered = _NUMBER_LAST.fullmatch(title)
        return Entry(line, numbered["name"] if numbered else title, is_heading=True)
    if (suit := _SUIT.fullmatch(text)) and not _PRINTING.search(text):  # Acorns 1-9
        row = entry_of(line, suit[1])
        copies = 1 if row.copies is None else row.copies
        return row._replace(copies=copies, values=suit[2], aside=aside)
    for pattern in _COUNTED:
        if found := pattern.fullmatch(text):
            return Entry(line, _unquoted(found["name"]), int(found["count"]), aside=aside)
    if not _PRINTING.search(text) and (found := _NUMBER_LAST.fullmatch(text)):
        return Entry(line, found["name"], number_last=int(found["count"]))
    return Entry(line, _unquoted(text), aside=aside)


def _unquoted(name: str) -> str:
    name = " ".join(name.strip(SEPARATORS).split())
    return name[1:-1].replace('""', '"') if re.fullmatch('".+"', name) else name


def without_printing(name: str) -> str:
    """Without a set code and a collector's number, which make no difference to a draw."""
    return _PRINTING.sub("", name)
