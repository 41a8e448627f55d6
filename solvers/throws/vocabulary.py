"""The names that a formula may use in a pool, and what each name in a formula means there."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from solvers.core.errors import shown
from solvers.dice.faces import listed_faces
from solvers.dice.symbols import key_of
from solvers.formula.grammar import PAIRINGS, Part, name_in, parse_formula, sign_in, written_name
from solvers.formula.tree import (
    Call,
    Chain,
    Counted,
    Formula,
    Number,
    Paired,
    Reading,
    Setting,
    Statistic,
    Symbol,
    parts_of,
)

if TYPE_CHECKING:
    from lark import Token

SETTINGS = ("threshold", "bonus")
STATISTICS = ("total", "highest", "lowest", "alike", "different", "run")
# How each name is written, and the least and the most that it takes in brackets.
_USES = {
    "total": ("total", 0, 0),
    "highest": ("highest or highest(3)", 0, 1),
    "lowest": ("lowest or lowest(2)", 0, 1),
    "count": ("count(>=5)", 1, 1),
    "alike": ("alike", 0, 0),
    "different": ("different", 0, 0),
    "run": ("run", 0, 0),
    "beats": ("beats(A, B) or beats(A, B, 3), for two rows A and B", 2, 3),
    "ties": ("ties(A, B) or ties(A, B, 3), for two rows A and B", 2, 3),
    "unblocked": ("unblocked(A, B), for two rows A and B", 2, 2),
    "min": ("min(a, b)", 2, 1000),
    "max": ("max(a, b)", 2, 1000),
    "if": ("if(test, a, b)", 3, 3),
    "threshold": ("threshold", 0, 0),
    "bonus": ("bonus", 0, 0),
}
_OTHER_WORDS = {"sum": "total", "high": "highest", "low": "lowest", "straight": "run"}
_MOST_LISTED = 12


@dataclass(frozen=True)
class Vocabulary:
    """A pool's own names."""

    rows: tuple[str, ...]
    symbols: Mapping[str, str]  # each one's spelling, by its key

    @classmethod
    def of(cls, rows: Sequence[str], faces: Sequence[str]) -> Vocabulary:
        symbols: dict[str, str] = {}
        for listed in filter(None, map(listed_faces, faces)):
            symbols |= {key: name for key, name in listed.spellings.items() if key not in symbols}
        return cls(tuple(rows), symbols)

    def formula(self, text: str) -> Formula:
        """Raises ValueError, whose message goes on from the name of the rule."""
        if text == "total" and "total" not in self.symbols:  # the default needs no parser loaded
            return Statistic("total")
        return self._meaning(parse_formula(text).tree)

    def _meaning(self, part: Part) -> Formula:
        if isinstance(part, str):
            return Number(int(part))
        if part.data == "mention":
            return self._mention(part)
        if part.data in ("negation", "signed"):
            sign, operand = sign_in(part.children[0]), self._meaning(part.children[1])
            if sign == "+":
                return operand
            if sign == "-" and isinstance(operand, Number):
                return Number(-operand.value)
            return Call("negative" if sign == "-" else "not", (operand,))
        signs, operands = part.children[1::2], tuple(map(self._meaning, part.children[::2]))
        for sign, operand in zip(signs, operands[1:], strict=True):
            if sign_in(sign) == "/" and _looks_at_dice(operand):
                _refuse(sign, "which must be followed by a whole number above 0, not by dice.")
        return Chain(operands, tuple(map(sign_in, signs)))

    def _mention(self, mention: Part) -> Formula:
        names = list(mention.children)
        arguments = [] if isinstance(names[-1], str) else list(names.pop().children)
        *rows, name = names
        row, key = self._row(rows[0]) if rows else None, key_of(name_in(name))
        if key in self.symbols and not arguments:
            return Symbol(self.symbols[key], row)
        if key not in _USES:
            self._refuse_unknown(name)
        use, least, most = _USES[key]
        sign = ""
        if arguments and getattr(arguments[0], "type", "") == "COMPARISON":
            sign = sign_in(arguments.pop(0))
        fits = least <= len(arguments) <= most and (not sign or key == "count")
        if not fits or (row is not None and key not in (*STATISTICS, "count")):
            _refuse(name, f"which is written {use}.")
        if key in SETTINGS:
            return Setting(key)
        if key in STATISTICS:
            return Statistic(key, row, self._fixed(name, arguments[0]) if arguments else None)
        if key == "count":
            return Counted(sign or "=", self._fixed(name, arguments[0]), row)
        if key in PAIRINGS:
            first, second = (self._row_alone(name, argument) for argument in arguments[:2])
            pairs = self._fixed(name, arguments[2]) if arguments[2:] else None
            return Paired(key, first, second, pairs)
        return Call(key, tuple(map(self._meaning, arguments)))

    def _fixed(self, name: Token, argument: Part) -> Formula:
        number = self._meaning(argument)
        if isinstance(number, Symbol):
            _refuse(name, f"which takes a number; to count a symbol, write {number.name} alone.")
        if _looks_at_dice(number):
            _refuse(name, "which takes a number, threshold or bonus in its brackets, not dice.")
        return number

    def _row_alone(self, name: Token, argument: Part) -> str:
        if isinstance(argument, str) or argument.data != "mention" or argument.children[1:]:
            use = _USES[key_of(name_in(name))][0]
            _refuse(name, f"which is written {use}. The rows are {_listed(self.rows)}.")
        return self._row(argument.children[0])

    def _row(self, token: Token) -> str:
        name = name_in(token)
        alike = [row for row in self.rows if key_of(row) == key_of(name)]
        if name not in alike and len(alike) != 1:
            near, rows = nearest(name, self.rows), _listed(self.rows)
            _refuse(token, f"which is not a row of this pool.{near} The rows are {rows}.")
        return name if name in alike else alike[0]

    def _refuse_unknown(self, token: Token) -> NoReturn:
        key = key_of(name_in(token))
        if key in self.symbols:
            _refuse(token, "which is a symbol, and takes nothing in brackets.")
        if row := next((written_name(row) for row in self.rows if key_of(row) == key), None):
            about = next(iter(self.symbols.values()), "total")
            _refuse(token, f"which is a row. Say what of it counts, as in {row}.{about}.")
        near = nearest(_OTHER_WORDS.get(key, key), [*self.symbols.values(), *_USES])
        if key in ("blank", "blanks"):
            near = " To count blanks, give those faces a symbol, such as miss."
        symbols = f"the symbols {_listed(self.symbols.values())}" if self.symbols else "no symbols"
        _refuse(
            token,
            f"which is not a name in this pool.{near} It has {symbols}; "
            f"the rows {_listed(self.rows)}; and {', '.join(_USES)}.",
        )


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of the known names, if one is near."""
    by_key = {key_of(each): each for each in known}
    near = difflib.get_close_matches(key_of(name)[:60], by_key, n=1)
    return f" Did you mean {written_name(by_key[near[0]])}?" if near else ""


def _listed(names: Iterable[str]) -> str:
    every = list(names)
    more = f" and {len(every) - _MOST_LISTED} more" if every[_MOST_LISTED:] else ""
    return ", ".join(map(written_name, every[:_MOST_LISTED])) + more


def _looks_at_dice(formula: Formula) -> bool:
    return any(isinstance(part, Reading) for part in parts_of(formula))


def _refuse(token: Token, reason: str) -> NoReturn:
    place = (token.start_pos or 0) + 1
    raise ValueError(f"has {shown(name_in(token))} at character {place}, {reason}")
