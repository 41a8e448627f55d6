"""From a parse to a formula. A game's subclass of `Reader` says what its own names mean."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from solvers.core.errors import shown
from solvers.dice.symbols import key_of
from solvers.formula.checks import divisors_in
from solvers.formula.functions import NAMED
from solvers.formula.grammar import MOST_NESTING, Part, parse_formula, place_of
from solvers.formula.spelling import name_in, sign_in, written_name
from solvers.formula.tree import Call, Chain, Formula, Number, is_fixed, within

if TYPE_CHECKING:
    from lark import Token

MOST_PARTS = 1000  # with each named line written out wherever it is used
_MOST_LISTED = 12


class Misread(ValueError):
    """A name or a sign that cannot stand where it does. The message goes on from a rule's name."""

    def __init__(self, token: Token, reason: str) -> None:
        self.token, self.reason = token, reason
        super().__init__(f"has {shown(name_in(token))} at {place_of(token)}, {reason}")


class Term(NamedTuple):
    """A name as it is written, with all that goes with it: `Attack.count(>=5)`."""

    owner: Token | None  # what stands before the dot
    name: Token
    sign: str  # a comparison that opens its brackets
    arguments: list[Part]

    @classmethod
    def of(cls, mention: Part) -> Term:
        names = list(mention.children)
        arguments = [] if isinstance(names[-1], str) else list(names.pop().children)
        has_sign = arguments and getattr(arguments[0], "type", "") == "COMPARISON"
        sign = sign_in(arguments.pop(0)) if has_sign else ""
        return cls(names[0] if names[1:] else None, names[-1], sign, arguments)

    @property
    def key(self) -> str:
        return key_of(name_in(self.name))

    @property
    def is_bare(self) -> bool:
        return self.owner is None and not self.arguments


class Reader:
    """Gives meaning to one formula. Raises ValueError, whose message goes on from a rule's name."""

    def __init__(self) -> None:
        self.lines: dict[str, Formula] = {}  # those with a name, by its key

    def named(self, term: Term) -> Formula | None:
        """What one of the game's own names means; None if it has no such name."""
        raise NotImplementedError

    def unknown(self, term: Term) -> str:
        """Why a name cannot be read, and what could: “which is not a name in this pool. …”"""
        raise NotImplementedError

    def divide_by_reading(self, token: Token, words: str) -> None:
        """A game that checks its divisors in play lets this pass."""
        raise Misread(token, f"which must divide by {words}, not by dice or cards.")

    def formula(self, text: str) -> Formula:
        *named, last = parse_formula(text)
        for line in named:
            assert line.name is not None
            self._require_new(line.name)
            self.lines[key_of(name_in(line.name))] = _small(self.meaning(line.tree))
        return _small(self.meaning(last.tree))

    def _require_new(self, name: Token) -> None:
        term = Term(None, name, "", [])
        try:
            is_taken = term.key in self.lines or self.named(term) is not None
        except Misread:
            is_taken = True
        if is_taken or term.key in NAMED:
            raise Misread(name, "which already means something. Give this line another name.")

    def meaning(self, part: Part) -> Formula:
        if isinstance(part, str):
            return Number(int(part))
        if part.data == "mention":
            return self._term(Term.of(part))
        if part.data in ("negation", "signed"):
            sign, operand = sign_in(part.children[0]), self.meaning(part.children[1])
            if sign == "+":
                return operand
            if sign == "-" and type(operand) is Number:
                return Number(-operand.value)
            return Call("negative" if sign == "-" else "not", (operand,))
        signs, operands = part.children[1::2], tuple(map(self.meaning, part.children[::2]))
        for sign, operand in zip(signs, operands[1:], strict=True):
            self._check_divisor(sign, Chain((Number(1), operand), (sign_in(sign),)))
        return Chain(operands, tuple(map(sign_in, signs)))

    def _term(self, term: Term) -> Formula:
        if term.is_bare and term.key in self.lines:
            return self.lines[term.key]
        if (own := self.named(term)) is not None:
            return own
        if term.key not in NAMED:
            raise Misread(term.name, self.unknown(term))
        function = NAMED[term.key]
        least, most = function.operands
        if term.owner is not None or term.sign or not least <= len(term.arguments) <= most:
            raise Misread(term.name, f"which is written {function.use}.")
        call = Call(term.key, tuple(map(self.meaning, term.arguments)))
        self._check_divisor(term.name, call)
        return call

    def _check_divisor(self, token: Token, part: Formula) -> None:
        for divisor, number in divisors_in(part):
            if not is_fixed(_small(number)):
                self.divide_by_reading(token, divisor.words)


def _small(formula: Formula) -> Formula:
    """Each named line can double the one before, so a short text can stand for a huge formula."""
    waiting, parts = [(formula, 0)], 0
    while waiting:
        part, depth = waiting.pop()
        parts += 1
        if parts > MOST_PARTS or depth > 2 * MOST_NESTING:
            raise ValueError(
                f"must have at most {MOST_PARTS:,} parts, and {2 * MOST_NESTING} inside one "
                "another, when its named lines are written out."
            )
        waiting += [(inner, depth + 1) for inner in within(part)]
    return formula


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    by_key = {key_of(each): each for each in known}
    near = difflib.get_close_matches(key_of(name)[:60], by_key, n=1)
    return by_key[near[0]] if near else None


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of the known names, if one is near."""
    near = nearest_name(name, known)
    return f" Did you mean {written_name(near)}?" if near else ""


def listed_names(names: Iterable[str]) -> str:
    every = list(names)
    more = f" and {len(every) - _MOST_LISTED} more" if every[_MOST_LISTED:] else ""
    return ", ".join(map(written_name, every[:_MOST_LISTED])) + more
