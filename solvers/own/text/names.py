"""What the names in a turn's formulas mean: counters, notes, the round, and rows of dice."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from solvers.dice.notation import parse
from solvers.dice.symbols import key_of
from solvers.formula.functions import NAMED
from solvers.formula.grammar import Part
from solvers.formula.reader import Misread, Reader, Term, listed_names, nearest, nearest_name
from solvers.formula.spelling import name_in, quoted, sign_in, written_name
from solvers.formula.tree import Chain, Formula, Number, Setting
from solvers.formula.values import value_of
from solvers.own.steps import ROUND, Left, Luck, Roll, Variable
from solvers.own.text.grammar import DICE, KEYWORDS
from solvers.throws.readings import Counted, Statistic, Symbol
from solvers.throws.rows import Row
from solvers.throws.vocabulary import USES, DiceReader, Vocabulary

if TYPE_CHECKING:
    from lark import Token


@dataclass(frozen=True)
class Setup:
    """All of a game that its turn can name."""

    starts: Mapping[str, int]  # by counter
    shared: Collection[str]
    rows: Sequence[Row]
    players: int
    rounds: int | None

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of([row.name for row in self.rows], [row.faces for row in self.rows])

    @cached_property
    def decks(self) -> list[str]:
        return [row.name for row in self.rows if row.role == "deck"]

    def counter_named(self, name: str) -> str | None:
        return next((each for each in self.starts if key_of(each) == key_of(name)), None)


class Unknown(Misread):
    """A name that nothing has. It could become a counter, or be a slip for the `nearest`."""

    def __init__(self, token: Token, reason: str, nearest: str | None) -> None:
        super().__init__(token, reason)
        self.nearest = nearest


def in_a_turn(name: str) -> str:
    """A counter's or a row's name as a turn must have it."""
    is_taken = name.lower() in KEYWORDS or re.fullmatch(DICE, name, re.IGNORECASE)
    return quoted(name) if is_taken else written_name(name)


class TurnReader(DiceReader):
    """`changed` are the names that some step sets, each as it is first spelt, by its key."""

    where = "this game"

    def __init__(self, setup: Setup, changed: Mapping[str, str]) -> None:
        super().__init__(setup.vocabulary, {})
        self.setup, self._changed = setup, changed
        self.met: list[tuple[Token, str, str]] = []  # each name met, with its table and its row
        self.read: set[Variable] = set()

    def formula(self, text: str) -> Formula:
        """Here `total` alone may be a counter."""
        return Reader.formula(self, text)

    def meaning(self, part: Part) -> Formula:
        match getattr(part, "data", ""):
            case "roll":
                return _roll(part.children[0])
            case "luck":
                return self._luck(*part.children)
        return super().meaning(part)

    def divide_by_reading(self, token: Token, words: str) -> None:
        """A turn may divide by a counter. It is checked in play."""

    def how_many(self, term: Term, argument: Part) -> Formula:
        return self.meaning(argument)

    def variable(self, name: Token, other: Token | None) -> Variable | Setting | None:
        """A counter or a note, after `other.` if that is given."""
        counter = self.setup.counter_named(name_in(name))
        if other and self.setup.players == 1:
            raise Misread(other, "which means the other player, and there is only one.")
        if counter is None:
            if other:
                raise self._unknown(name, "which is not a counter", self.setup.starts)
            note = self._changed.get(key_of(name_in(name)))
            return Variable("note", note) if note else None
        self.met.append((name, "counters", counter))
        if key_of(counter) not in self._changed:
            return Setting(self.setup.starts[counter], counter)
        return Variable("counter", counter, bool(other) and counter not in self.setup.shared)

    def named(self, term: Term) -> Formula | None:
        is_others = term.owner is not None and term.owner.lower() == "other"
        if not term.arguments and (term.owner is None or is_others):
            if variable := self.variable(term.name, term.owner):
                self.read |= {variable} if isinstance(variable, Variable) else set()
                return variable
            if term.key == "round":
                return self._round(term.name)
        is_left = term.key == "left" and "left" not in self.vocabulary.symbols
        if is_left and not term.arguments and (term.owner or len(self.setup.decks) == 1):
            return self._left(term)
        reading = super().named(term) if term.owner or self.setup.rows else None
        if reading is None and term.is_bare and not self.vocabulary.row_named(name_in(term.name)):
            known = [*self.setup.starts, *self._changed.values(), *self.vocabulary.symbols.values()]
            raise self._unknown(term.name, "which is never set", known)
        return self._by_row(reading)

    def row(self, token: Token) -> str:
        if not self.setup.rows:
            raise Misread(token, "which is not among the dice and decks: there are none yet.")
        row = super().row(token)
        self.met.append((token, "dice", row))
        return row

    def _round(self, token: Token) -> Formula:
        if self.setup.rounds is None:
            raise Misread(token, "which needs a round limit. Set one, or count in a counter.")
        return ROUND

    def _left(self, term: Term) -> Formula:
        decks = self.setup.decks
        row = self.row(term.owner) if term.owner else decks[0]
        if row not in decks:
            raise Misread(term.name, f"which counts the cards of a deck, and {row} is not one.")
        return Left(row)

    def _by_row(self, reading: Formula | None) -> Formula | None:
        """A sum over all the rows is the sum of each row's, which is less to remember."""
        if not isinstance(reading, Symbol | Statistic | Counted) or reading.row is not None:
            return reading
        each = tuple(replace(reading, row=row) for row in self.vocabulary.rows)
        if len(each) == 1:
            return each[0]
        is_a_sum = isinstance(reading, Symbol) or reading == Statistic("total")
        return Chain(each, ("+",) * (len(each) - 1)) if is_a_sum else reading

    def _unknown(self, token: Token, fault: str, known: Collection[str]) -> Unknown:
        near = nearest_name(name_in(token), known)
        hint = f" Did you mean {in_a_turn(near)}?" if near else ""
        counters = listed_names(self.setup.starts)
        return Unknown(token, f"{fault}.{hint} The counters are {counters}.", near)

    def unknown(self, term: Term) -> str:
        if term.arguments and self.setup.counter_named(name_in(term.name)):
            return "which is a counter, and takes nothing in brackets."
        if not self.setup.rows:
            reads = " It would read dice, and there are none yet." if term.key in USES else ""
            return f"which is not a function.{reads} There are {', '.join(NAMED)} and chance."
        if term.owner and not term.arguments:
            near = nearest(term.key, self.vocabulary.symbols.values()) or nearest(term.key, USES)
            return (
                f"which is on no face of {self.row(term.owner)}.{near} Its faces are listed under "
                f"Dice and decks, as in: 3x {written_name(name_in(term.name)[:20])}, 2x -"
            )
        return super().unknown(term)

    def _luck(self, chance: Token, part: Part, percent: Token | None = None) -> Luck:
        above: list[Formula]
        below: list[Formula] = [Number(100 if percent else 1)]
        if getattr(part, "type", "") == "DECIMAL":
            above = [Number(Fraction(part).numerator)]
            below.append(Number(Fraction(part).denominator))
        elif getattr(part, "data", "") == "product":  # here alone, division does not round
            above = [self.meaning(part.children[0])]
            for sign, factor in zip(part.children[1::2], part.children[2::2], strict=True):
                (below if sign_in(sign) == "/" else above).append(self.meaning(factor))
        else:
            above = [self.meaning(part)]
        if not (percent or below[1:] or above in ([Number(0)], [Number(1)])):
            raise Misread(chance, "which takes a fraction or a percentage: 2/5, 40%, skill/10.")
        luck = Luck(_product(above), _product(below))
        if all(type(each) is Number for each in above + below):
            top, bottom = map(value_of, luck.arguments)
            if not 0 <= top <= bottom or not bottom:
                raise Misread(chance, "which takes a chance from 0 to 1, such as 2/5 or 40%.")
        return luck


def _product(factors: list[Formula]) -> Formula:
    return Chain(tuple(factors), ("*",) * (len(factors) - 1)) if factors[1:] else factors[0]


def _roll(token: Token) -> Roll:
    try:
        return Roll(str(parse(token)))
    except ValueError as error:
        raise Misread(token, f"which is not a roll: {error}.") from None
