"""A die or a deck as a list of faces with numbers and symbols: `3x hit, 2 hit + surge!, 2x -`."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.core.errors import Reading, one_of, readings_of
from solvers.core.numbers import plain_signs
from solvers.dice.lists import mend_pluses
from solvers.dice.notation import parse
from solvers.dice.phrases import Replacement
from solvers.dice.symbols import EMOJI, LONGEST_SYMBOL, WORD, key_of, spelled
from solvers.dice.thousands import refuse_thousands

if TYPE_CHECKING:
    from lark import Lark, Token

MOST_CHARACTERS = 6000
MOST_FACES = 1000
LARGEST_NUMBER = 10_000
MOST_OF_A_SYMBOL = 100

_GRAMMAR = rf"""
faces: side ("," side)*
side: COPIES? (DASH | part ("+" part | picture)*) EXPLODES?
part: SIGNED | NUMBER | NUMBER? (WORD | EMOJI)
picture: EMOJI

EMOJI.4: /{EMOJI}/
COPIES.3: /[0-9]+\s*(?:[×*]|[xX](?=\s*(?:-|\+?[0-9]|{EMOJI})|\s+{WORD}))/
SIGNED.2: /[-+][0-9]+/
NUMBER: /[0-9]+/
WORD: /{WORD}/
DASH: "-"
EXPLODES: /!!?/
%ignore /\s+/
"""
_COMMAS = str.maketrans(dict.fromkeys(";、،", ","))
_BRACKETED = r"[({\[].*[)}\]]"
_A_DIE = r"(?i)(?:(?<![^\W\d])|(?<=[0-9]x))(?:d\s*[0-9%{(\[]|df\b)|[0-9][wtkдк][0-9]|[0-9][dw]\b"
_BEGINS_AS_DICE = r"(?i)[0-9]+\s*df|df[kdr]|[0-9]*\s*[wtkдк][0-9]"
_A_USUAL_DIE = r"(?i)[0-9]*\s*(?:df|[wtkдк](?:4|6|8|10|12|20|100))"
_QUOTED = rf'["“„]({WORD})["”“]'
_NUMBERS_IN_RANGES = r"[-+0-9\s,]*[.:…][-+0-9\s,.:…]*"


def _joined_by(joint: str) -> Replacement:
    return lambda face: re.sub(r"[-\s]+", joint, face[0])


# A face that cannot be read, and how to write it for each thing that it could mean.
_MENDS: dict[str, dict[str, Replacement]] = {
    r"([^\d(]+?)\s*(?:\(?[xX×*]|[:(])\s*([0-9]+)\)?": {
        "for that many such faces": r"\2x \1",
        "for one face": r"\2 \1",
    },
    rf"(?!.* (?:and|or) ){WORD}(?:[-\s]+{WORD})+": {
        "for several faces": _joined_by(", "),
        "for one face": _joined_by(" + "),
        "for one symbol": _joined_by("_"),
    },
}


class Face(NamedTuple):
    """What a die shows: a number, and how many of each symbol, by `key_of` and in its order."""

    number: int = 0
    symbols: tuple[tuple[str, int], ...] = ()
    has_number: bool = False  # a blank adds 0 like a printed 0, but is in no run

    def plus(self, other: Face) -> Face:
        symbols = dict(self.symbols)
        for symbol, amount in other.symbols:
            symbols[symbol] = symbols.get(symbol, 0) + amount
        has_number = self.has_number or other.has_number
        return Face(self.number + other.number, tuple(sorted(symbols.items())), has_number)

    def written(self, spellings: Mapping[str, str], blank: str = "-") -> str:
        parts = [str(self.number)] if self.has_number else []
        for symbol, amount in self.symbols:
            parts.append(spellings[symbol] if amount == 1 else f"{amount} {spellings[symbol]}")
        return " + ".join(parts) or blank


@dataclass(frozen=True)
class Side:
    """One entry of a list: a face, and how many of the die's sides or the deck's cards show it."""

    face: Face
    copies: int
    explodes: bool
    written: str  # the face alone, with its parts in the order in which they were typed

    def __str__(self) -> str:
        copies = f"{self.copies}x " if self.copies > 1 else ""
        return f"{copies}{self.written}{'!' if self.explodes else ''}"


@dataclass(frozen=True)
class FaceList:
    sides: tuple[Side, ...]
    spellings: Mapping[str, str]  # of each symbol, by its key

    @property
    def size(self) -> int:
        return sum(side.copies for side in self.sides)

    @property
    def explodes(self) -> bool:
        return any(side.explodes for side in self.sides)

    def __str__(self) -> str:
        # A lone `6` would be refused as a slip for `d6`.
        lone = "1x " if self.size == 1 and not self.spellings else ""
        return lone + ", ".join(map(str, self.sides))


def tidy_faces(text: str) -> str:
    """Notation or a list of faces, as links and files hold it. Raises ValueError with a hint."""
    listed = listed_faces(text)
    if listed is None:
        return str(parse(text))
    return written_as_list(listed)


def written_as_list(listed: FaceList) -> str:
    """With its symbols in quotes, if without them it could be taken for dice, as `w6` is."""
    for written in (str(listed), _in_quotes(listed)):
        with suppress(ValueError):
            if listed_faces(written) == listed:
                return written
    raise ValueError("that could be taken for dice notation; put commas between the faces")


def _in_quotes(listed: FaceList) -> str:
    return re.sub(rf"(?<!\w){WORD}", r'"\g<0>"', str(listed))


@lru_cache(maxsize=64)
def listed_faces(text: str) -> FaceList | None:
    """The list, or None if the text is meant as dice notation."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS:,} characters")
    if re.fullmatch(r"[0-9]*d[0-9]+!?", text) or names_a_die(text):
        return None
    refuse_thousands(text)
    try:
        listed = read_list(text)
    except ValueError:
        if _is_meant_as_dice(text):
            return None
        raise
    if re.search(_QUOTED, text) or not listed.spellings:
        return listed
    if not listed.sides[1:]:
        return None if _is_meant_as_dice(text) else listed
    dice = [each.strip() for each in _on_a_keyboard(text).split(",")]
    if all(re.fullmatch(_A_USUAL_DIE, each) for each in dice):
        added, quoted = "+".join(dice), _in_quotes(listed)
        readings = [
            Reading(f"{added} to add dice", added),
            Reading(f"{quoted} for symbols", quoted),
        ]
        raise one_of("these could be dice or symbols", readings)
    return listed


def _is_meant_as_dice(text: str) -> bool:
    """Whether the other games would read it, or could say what it might mean."""
    try:
        parse(text)
    except ValueError as error:
        return bool(readings_of(error) or ("," not in text and re.match(_BEGINS_AS_DICE, text)))
    return True


def with_pluses(text: str) -> str:
    """A + that is typed into an address bar arrives as a space; this puts it back."""
    if len(text) > MOST_CHARACTERS:
        return text
    if names_a_die(text):
        return mend_pluses(text)
    text = re.sub(r"(?<=[^\s,]) {3}(?=[^\s,!])", " + ", text)
    # After a symbol, one space can be nothing else. After a number it can: `2 hit`, `3x hit`.
    return re.sub(rf"(?<!\w)({WORD}) (?=\w)", r"\1 + ", text) if "," in text else text


def _on_a_keyboard(text: str) -> str:
    return unicodedata.normalize("NFC", plain_signs(text)).translate(_COMMAS).strip()


def names_a_die(text: str) -> bool:
    """Whether the text is plainly no list: it has a die such as `d6`, or is a range or a number."""
    text = _on_a_keyboard(text)
    if re.fullmatch(_NUMBERS_IN_RANGES, text):
        return True
    if "," in re.sub(_BRACKETED, "", text):
        return False
    return text != "-" and bool(re.search(_A_DIE, text) or re.fullmatch(r"[-+]?[0-9\s]*", text))


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, start="faces", parser="lalr")


def read_list(text: str) -> FaceList:
    from lark import UnexpectedInput, UnexpectedToken

    text = re.sub(_QUOTED, r"\1", _on_a_keyboard(text))
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        ends_early = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _unreadable(text, len(text) if ends_early else error.pos_in_stream or 0) from None
    spellings: dict[str, str] = {}
    listed = FaceList(tuple(_side(side, spellings) for side in tree.children), spellings)
    if listed.size > MOST_FACES:
        raise ValueError(f"the limit is {MOST_FACES:,} faces")
    return listed


def _side(side: Any, spellings: dict[str, str]) -> Side:
    marks = {each.type: each for each in side.children if hasattr(each, "type")}
    copies = _whole(marks["COPIES"].rstrip("xX×*"), 1, MOST_FACES) if "COPIES" in marks else 1
    number: int | None = None
    symbols: Counter[str] = Counter()
    for *amount, last in (part.children for part in side.children if not isinstance(part, str)):
        if last.type in ("NUMBER", "SIGNED"):
            number = (number or 0) + _whole(last, -LARGEST_NUMBER, LARGEST_NUMBER)
        elif key_of(last) != "blank":
            _require_symbol(last, *amount)
            spellings.setdefault(key_of(last), spelled(last))
            symbols[key_of(last)] += _whole(amount[0], 1, MOST_OF_A_SYMBOL) if amount else 1
        elif amount:
            raise ValueError(f"for several blank faces, write {amount[0]}x blank")
    if abs(number or 0) > LARGEST_NUMBER or max(symbols.values(), default=0) > MOST_OF_A_SYMBOL:
        raise ValueError(
            f"the limit on a face is ±{LARGEST_NUMBER:,}, and {MOST_OF_A_SYMBOL} of a symbol"
        )
    as_typed = Face(number or 0, tuple(symbols.items()), has_number=number is not None)
    return Side(Face().plus(as_typed), copies, "EXPLODES" in marks, as_typed.written(spellings))


def _whole(digits: str, least: int, most: int) -> int:
    if len(digits) > 30 or not least <= int(digits) <= most:
        raise ValueError(f"{digits[:12].strip()} must be from {least} to {most:,} here")
    return int(digits)


def _require_symbol(symbol: Token, amount: Token | None = None) -> None:
    if len(spelled(symbol)) > LONGEST_SYMBOL:
        raise ValueError(f"the limit is {LONGEST_SYMBOL} characters in a symbol")
    if re.fullmatch(r"(?i)d[0-9]+", symbol):
        raise ValueError(f"{symbol} is a die, not a face; give each kind of die its own row")
    touches = amount is not None and amount.end_pos == symbol.start_pos
    if touches and symbol[0] in "xX" and len(symbol) > 1:
        raise ValueError(
            f"write {amount}x {symbol[1:]} for {amount} such faces, "
            f"or {amount} {symbol} for one face with {amount} of them"
        )


def _unreadable(text: str, place: int) -> ValueError:
    number = text.count(",", 0, place) + 1
    face = text.split(",")[number - 1].strip()
    if not face:
        return ValueError(f"face {number} is empty; write - for a blank, or take out a comma")
    rest = text[place:].partition(",")[0].strip()
    where = f"cannot be read from {rest[:12]!r} on" if rest else "stops short"
    cause = f"face {number}, {face[:30]!r}, {where}"
    readings = _readings(text, face) if len(face) <= 60 else []
    return one_of(cause, readings) if readings else ValueError(f"{cause}; {_advice(face)}")


def _readings(text: str, face: str) -> list[Reading]:
    """Each mends this face, and in the same way every other that has its fault."""
    faces = [each.strip() for each in text.split(",")]
    for fault, mends in _MENDS.items():
        if re.fullmatch(fault, face):
            return [
                Reading(
                    f"{_mended(face, fault, mend)} {purpose}",
                    ", ".join(_mended(each, fault, mend) for each in faces),
                )
                for purpose, mend in mends.items()
            ]
    return []


def _mended(face: str, fault: str, mend: Replacement) -> str:
    return re.sub(f"^(?:{fault})$", mend, face)


def _advice(face: str) -> str:
    if re.search(r"[][(){}]", face):
        return "list the faces without brackets, as in 3x hit, 2 hit, 2x -"
    if re.search(r"[0-9]\.[0-9]", face):
        return "numbers are whole"
    return "put commas between faces, and + between the parts of one, as in 3x hit, 2 hit + surge"
