"""The names by which a formula reads rows of dice or cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from solvers.dice.faces import listed_faces
from solvers.dice.symbols import key_of
from solvers.formula.checks import Unsound
from solvers.formula.functions import NAMED
from solvers.formula.grammar import Part
from solvers.formula.reader import Misread, Reader, Term, listed_names, nearest
from solvers.formula.spelling import name_in, written_name
from solvers.formula.tree import Formula, Setting, is_fixed, parts_of
from solvers.formula.values import value_of
from solvers.throws.readings import Counted, Paired, Statistic, Symbol

if TYPE_CHECKING:
    from lark import Token


class Use(NamedTuple):
    """How a name is written, and the least and the most that it takes in brackets."""

    written: str
    least: int = 0
    most: int = 0


PAIRINGS = ("beats", "ties", "unblocked")
USES = {
    "total": Use("total"),
    "highest": Use("highest or highest(3)", 0, 1),
    "lowest": Use("lowest or lowest(2)", 0, 1),
    "count": Use("count(>=5)", 1, 1),
    "alike": Use("alike"),
    "different": Use("different"),
    "run": Use("run"),
    "beats": Use("beats(A, B) or beats(A, B, 3), for two rows A and B", 2, 3),
    "ties": Use("ties(A, B) or ties(A, B, 3), for two rows A and B", 2, 3),
    "unblocked": Use("unblocked(A, B), for two rows A and B", 2, 2),
}
_OTHER_WORDS = {"sum": "total", "high": "highest", "low": "lowest", "straight": "run"}


@dataclass(frozen=True)
class Vocabulary:
    """The names of some rows, and of the symbols on their faces."""

    rows: tuple[str, ...]
    symbols: Mapping[str, str]  # each one's spelling, by its key

    @classmethod
    def of(cls, rows: Sequence[str], faces: Sequence[str]) -> Vocabulary:
        symbols: dict[str, str] = {}
        for listed in filter(None, map(listed_faces, faces)):
            symbols |= {key: name for key, name in listed.spellings.items() if key not in symbols}
        return cls(tuple(rows), symbols)

    def row_named(self, name: str) -> str | None:
        """A name may be in any letter case, unless two rows differ only in that."""
        alike = [row for row in self.rows if key_of(row) == key_of(name)]
        return name if name in alike else alike[0] if len(alike) == 1 else None


class DiceReader(Reader):
    """Reads a formula on some rows, which may name some `settings` too."""

    where = "this pool"

    def __init__(self, vocabulary: Vocabulary, settings: Mapping[str, int]) -> None:
        super().__init__()
        self.vocabulary, self.settings = vocabulary, settings

    def formula(self, text: str) -> Formula:
        if text == "total" and "total" not in self.vocabulary.symbols:  # needs no parser loaded
            return Statistic("total")
        return super().formula(text)

    def named(self, term: Term) -> Formula | None:
        row, key = self.row(term.owner) if term.owner else None, term.key
        if key in self.vocabulary.symbols and not term.arguments:
            return Symbol(self.vocabulary.symbols[key], row)
        if key in self.settings:
            if not term.is_bare:
                raise Misread(term.name, f"which is written {key}.")
            return Setting(self.settings[key], key)
        if key not in USES:
            return None
        use, arguments = USES[key], term.arguments
        fits = use.least <= len(arguments) <= use.most and (not term.sign or key == "count")
        if not fits or (row is not None and key in PAIRINGS):
            raise Misread(term.name, f"which is written {use.written}.")
        if key == "count":
            return Counted(term.sign or "=", self._compared(term), row)
        if key in PAIRINGS:
            first, second = (self._row_alone(term, argument) for argument in arguments[:2])
            pairs = self.how_many(term, arguments[2]) if arguments[2:] else None
            return Paired(key, first, second, pairs)
        return Statistic(key, row, self.how_many(term, arguments[0]) if arguments else None)

    def _compared(self, term: Term) -> Formula:
        number = self.meaning(term.arguments[0])
        if isinstance(number, Symbol) and not term.sign:
            reason = f"which takes a number; to count a symbol, write {number.name} alone."
            raise Misread(term.name, reason)
        return number

    def how_many(self, term: Term, argument: Part) -> Formula:
        """The number of dice or pairs in a name's brackets."""
        number = self.meaning(argument)
        if not is_fixed(number):
            takes = " or ".join(["a number", *self.settings])
            raise Misread(term.name, f"which takes {takes} in its brackets, not dice.")
        return number

    def _row_alone(self, term: Term, argument: Part) -> str:
        if isinstance(argument, str) or argument.data != "mention" or argument.children[1:]:
            use, rows = USES[term.key].written, listed_names(self.vocabulary.rows)
            raise Misread(term.name, f"which is written {use}. The rows are {rows}.")
        return self.row(argument.children[0])

    def row(self, token: Token) -> str:
        row, rows = self.vocabulary.row_named(name_in(token)), self.vocabulary.rows
        if row is None:
            near, listed = nearest(name_in(token), rows), listed_names(rows)
            raise Misread(
                token, f"which is not a row of {self.where}.{near} The rows are {listed}."
            )
        return row

    def unknown(self, term: Term) -> str:
        key, symbols = term.key, self.vocabulary.symbols
        if key in symbols:
            return "which is a symbol, and takes nothing in brackets."
        if row := self.vocabulary.row_named(key):
            about = next(iter(symbols.values()), "total")
            return f"which is a row. Say what of it counts, as in {written_name(row)}.{about}."
        words = [*USES, *NAMED, *self.settings, *self.lines]
        near = nearest(_OTHER_WORDS.get(key, key), [*symbols.values(), *words])
        if key in ("blank", "blanks"):
            near = " To count blanks, give those faces a symbol, such as miss."
        has = f"the symbols {listed_names(symbols.values())}" if symbols else "no symbols"
        return (
            f"which is not a name in {self.where}.{near} It has {has}; "
            f"the rows {listed_names(self.vocabulary.rows)}; and {', '.join(words)}."
        )


def require_whole_dice(formula: Formula) -> None:
    """`highest(-1)` means nothing. Raises Unsound."""
    for part in parts_of(formula):
        if isinstance(part, Statistic | Paired):
            for dice in filter(is_fixed, part.arguments):
                if value_of(dice) < 0:
                    raise Unsound(f"give {part.name} 0 dice or more", dice)
