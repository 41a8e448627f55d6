"""A deck as people keep it: a card a line, in sections. All that is not a card is told in notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from solvers.cards.columns import MOST_ROWS
from solvers.cards.list_lines import SEPARATORS, Entry, cards_of, entry_of, without_printing
from solvers.core.errors import TooLarge, shown
from solvers.core.listed import Line, Listed, NoList

MOST_LINES = 1000
_MOST_TITLES = 3  # lines with no count, in a block above the cards
_MOST_NAMED = 5  # in a note
_USUAL_SIZES, _LARGEST_SIDEBOARD = (40, 60, 80, 98, 99, 100), 15

MAIN = re.compile(r"(?i)(main ?)?(deck ?(list)?|board)|main|cards")
ASIDE = re.compile(r"(?i)(side|maybe|extra) ?(board|deck)?|considering")
APART = re.compile(r"(?i)commanders?|companion|about")  # sections that end at a blank line
_TYPES = re.compile(
    r"(?i)(creature|land|spell|instant|artifact|enchantment|planeswalker|monster|trap|trainer|item"
    r"|supporter|event|action|unit|other)s?|sorcer(y|ies)|energy|pok[eé]mon"
)
_WILD = re.compile(r"(?i)(joker|wild( ?card)?)s?")
TOTAL = re.compile(r"(?i)(grand )?(totals?|sum)( cards)?|cards( in)? total")

Block = list[Entry]  # the lines between two blank ones


def read_list(lines: Sequence[Line]) -> Listed:
    """Raises NoList if no line has a count, and ValueError for a list that cannot be taken."""
    filled = ((number, text) for number, text in lines if text.strip(f'"{SEPARATORS}'))
    parts = [(number, part) for number, text in filled for part in cards_of(text)]
    if len(parts) > MOST_LINES:
        raise TooLarge(f"Line {parts[MOST_LINES][0]}: the limit is {MOST_LINES:,} lines.")
    entries = [entry_of(number, part) for number, part in parts]
    if not any(each.copies is not None for each in entries):
        entries = [each._replace(copies=each.number_last) for each in entries]
    if not any(each.copies is not None for each in entries):
        raise NoList(
            "No line has a card and its count. Write a card a line, as in “4 Ultra Ball”, or head "
            "a spreadsheet’s columns “Card” and “Copies”."
        )
    for entry in entries:
        _require_one_whole_count(entry)
    deck = _Deck()
    for block in _with_headings(_blocks(entries)):
        deck.take(block)
    return deck.listed()


def _require_one_whole_count(entry: Entry) -> None:
    if entry.is_heading:
        return
    if entry.copies is None and re.match(r"(-\d+|\d+[.,]\d+)x? ", entry.name):
        raise ValueError(
            f"Line {entry.line}: {shown(entry.name)} needs a whole count of 0 or more."
        )
    if entry.copies is not None and re.search(r"[,;|]\d+$|^\d+[,;|]\D", entry.name):
        raise ValueError(
            f"Line {entry.line} has several numbers. Head the columns “Card” and “Copies”."
        )


def _blocks(entries: list[Entry]) -> list[Block]:
    blocks: list[Block] = []
    for each in entries:
        if not blocks or each.line > blocks[-1][-1].line + 1:
            blocks.append([])
        blocks[-1].append(each)
    return blocks


def _size(entries: Sequence[Entry]) -> int:
    return sum(1 if each.copies is None else each.copies for each in entries)


def _with_headings(blocks: list[Block]) -> Iterator[Block]:
    """Marks the lines that are headings, though nothing in their writing says so."""
    has_begun = False
    if _ends_in_a_sideboard(blocks):
        blocks = [blocks[0], [each._replace(aside="Sideboard") for each in blocks[1]]]
    for block in blocks:
        has_begun |= len(block) > _MOST_TITLES or any(each.copies is not None for each in block)
        yield [
            each._replace(is_heading=not has_begun or _is_heading(block, place))
            for place, each in enumerate(block)
        ]


def _ends_in_a_sideboard(blocks: list[Block]) -> bool:
    """Some programs write a whole deck, a blank line, and the sideboard."""
    if len(blocks) != 2 or any(each.copies is None for block in blocks for each in block):
        return False
    return _size(blocks[0]) in _USUAL_SIZES and _size(blocks[1]) <= _LARGEST_SIDEBOARD


def is_a_section(name: str) -> bool:
    return any(words.fullmatch(name) for words in (_TYPES, MAIN, ASIDE, APART))


def _is_heading(block: Block, place: int) -> bool:
    entry, others = block[place], block[:place] + block[place + 1 :]
    is_a_type = bool(_TYPES.fullmatch(entry.name))
    if entry.is_heading or TOTAL.fullmatch(entry.name):
        return True
    if entry.copies is not None:  # `24 Lands`, above the lands that it adds up
        is_their_sum = place == 0 and len(others) > 1 and entry.copies == _size(others)
        return is_their_sum and is_a_type and entry.name.lower().endswith("s")
    if is_a_section(entry.name):
        return True
    opens_a_list = place == 0 and all(each.copies is not None for each in others[:1])
    return entry.number_last is not None or (opens_a_list and bool(others))


def left_out(section: str, entries: Sequence[Entry]) -> str:
    size = _size(entries)
    what = "" if section.lower() == "about" else f", {size} card{'s' * (size != 1)}"
    names = [without_printing(each.name) for each in entries]
    return naming(f"Left out as {shown(section)}{what}", names)


def naming(note: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
    return f"{note}: {', '.join(map(shown, names[:_MOST_NAMED]))}{more}."


class _Deck:
    """The rows so far, and what has been passed over."""

    def __init__(self) -> None:
        self.copies: Counter[str] = Counter()
        self.lines: dict[str, int] = {}
        self.sections: dict[str, str] = {}  # by card
        self.values: dict[str, str] = {}
        self.section = self.aside = ""
        self.left_out: dict[str, list[Entry]] = {}  # by section
        self.remarks: dict[str, list[str]] = {}  # what a note says, and of which lines

    def take(self, block: Block) -> None:
        apart = ""
        for entry in block:
            if entry.is_heading:
                apart = entry.name if APART.fullmatch(entry.name) else ""
                self._open(entry.name, bool(apart))
            elif section := apart or self.aside or entry.aside:
                self.left_out.setdefault(section, []).append(entry)
            else:
                self._add(entry)

    def _open(self, heading: str, is_apart: bool) -> None:
        if MAIN.fullmatch(heading):
            self.section = self.aside = ""
        elif ASIDE.fullmatch(heading):
            self.aside = heading
        elif heading and not is_apart:
            self.section = "" if TOTAL.fullmatch(heading) else re.sub(r"(?i) cards$", "", heading)
            self._remark("Read as headings, not cards", heading)

    def _add(self, entry: Entry) -> None:
        name = without_printing(entry.name)
        if name != entry.name:
            self._remark("Set codes were left out of names such as", entry.name, most=1)
        if entry.copies is None:
            self._remark("With no count, read as one copy", name)
        if self.values.setdefault(name, entry.values) != entry.values:
            raise ValueError(f"Line {entry.line}: {shown(name)} is listed above with other values.")
        if name in self.copies:
            self._remark("Listed more than once, and added up", name)
        self.copies[name] += _size([entry])
        self.lines.setdefault(name, entry.line)
        self.sections.setdefault(name, self.section)
        if len(self.copies) > MOST_ROWS:
            raise TooLarge(f"Line {entry.line}: the limit is {MOST_ROWS} kinds of card.")

    def _remark(self, note: str, about: str, most: int = MOST_LINES) -> None:
        named = self.remarks.setdefault(note, [])
        if len(named) < most and about not in named:
            named.append(about)

    def _notes(self) -> Iterator[str]:
        for section, entries in self.left_out.items():
            yield left_out(section, entries)
        for note, named in self.remarks.items():
            yield naming(note, named)

    def listed(self) -> Listed:
        if not self.copies:
            raise ValueError(" ".join(["The list has no cards in its main deck.", *self._notes()]))
        columns = {"cards": [*self.copies], "copies": [*map(str, self.copies.values())]}
        notes = [*self._notes()]
        if any(self.values.values()):
            columns["values"] = [*self.values.values()]
            if wild := [name for name in self.copies if _WILD.fullmatch(name)]:
                columns["wild"] = ["yes" if name in wild else "no" for name in self.copies]
                notes.append(naming("Read as wild", wild))
        if len({*self.sections.values()}) > 1:  # one heading over them all is a title
            columns["tags"] = [each if len(each) <= 30 else "" for each in self.sections.values()]
            notes.append("Each card has its heading as a tag.")
        return Listed(columns, [*self.lines.values()], notes)
