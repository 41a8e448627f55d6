"""The names by which a formula reads cards: a deck's rows and tags, and the words for patterns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from solvers.cards.deck import Deck
from solvers.cards.readings import HELD, OF_VALUES, Hand, OfCards
from solvers.dice.symbols import key_of
from solvers.formula.checks import require_divisible
from solvers.formula.functions import NAMED
from solvers.formula.grammar import Part, tidy_formula
from solvers.formula.reader import Misread, Reader, Term, listed_names, nearest
from solvers.formula.rule import FormulaRule
from solvers.formula.spelling import as_typed, name_in, written_name
from solvers.formula.tree import Formula, is_fixed
from solvers.formula.values import value_of
from solvers.throws.measures import Rows
from solvers.throws.vocabulary import USES as OF_DICE
from solvers.throws.vocabulary import Use

if TYPE_CHECKING:
    from lark import Token

RIVAL = "Rival"
_AS_FOR_DICE = ("total", "highest", "lowest", "count", "alike", "run", "different")
USES = {name: OF_DICE[name] for name in _AS_FOR_DICE} | {
    "suited": Use("suited"),
    "suited_run": Use("suited_run"),
    "sets": Use("sets(2)", 1, 1),
    "either": Use("either(A, B), for rows or tags A and B", 1, 200),
}
_OTHER_WORDS = {"sum": "total", "straight": "run", "flush": "suited", "pair": "alike"}


@dataclass(eq=False)
class CardFormula(FormulaRule):
    with_brackets = tuple(name for name, use in USES.items() if use.most)


class CardReader(Reader):
    """For a formula on the player's `hand`: the opening one, or that after the last turn."""

    def __init__(self, deck: Deck, hand: Hand = Hand.OWN) -> None:
        super().__init__()
        self.deck, self.hand = deck, hand

    def named(self, term: Term) -> Formula | None:
        hand, within, owner = self._owner(term.owner)
        name, rows = self.deck.group(name_in(term.name))
        if rows and not term.arguments:
            both = " ".join((*owner, name))
            return OfCards(HELD, tuple(row for row in rows if row in within), hand, (both,))
        if term.key not in USES:
            return None
        use, key = USES[term.key], term.key
        if not use.least <= len(term.arguments) <= use.most or (term.sign and key != "count"):
            raise Misread(term.name, f"which is written {use.written}.")
        if key == "either":
            groups = [self._group_alone(term, argument) for argument in term.arguments]
            rows = tuple(row for row in within if any(row in each for _, each in groups))
            return OfCards(HELD, rows, hand, tuple(" ".join((*owner, name)) for name, _ in groups))
        if key in OF_VALUES and not any(self.deck.values):
            reason = "which reads the cards’ values, and none has one. Give a row some, as 1..13."
            raise Misread(term.name, reason)
        if key == "count":
            number = self.meaning(term.arguments[0])
            return OfCards(key, within, hand, owner, number, term.sign or "=")
        return OfCards(key, within, hand, owner, self._how_many(term) if term.arguments else None)

    def _owner(self, token: Token | None) -> tuple[Hand, Rows, tuple[str, ...]]:
        """What stands before a dot: whose hand, which rows, and the name of those."""
        if token is None:
            return self.hand, self.deck.every_row, ()
        if key_of(name_in(token)) != key_of(RIVAL):
            name, rows = self._group(token)
            return self.hand, rows, (name,)
        if self.hand == Hand.OPENING:
            raise Misread(token, "whose cards are dealt after the mulligans.")
        return Hand.RIVAL, self.deck.every_row, ()

    def _group(self, token: Token) -> tuple[str, Rows]:
        name, rows = self.deck.group(name_in(token))
        if not rows:
            near, groups = nearest(name, [*self.deck.groups, RIVAL]), self.deck.groups
            raise Misread(token, f"which is no row or tag.{near} There are {listed_names(groups)}.")
        return name, rows

    def _group_alone(self, term: Term, argument: Part) -> tuple[str, Rows]:
        if isinstance(argument, str) or argument.data != "mention" or argument.children[1:]:
            raise Misread(term.name, f"which is written {USES[term.key].written}.")
        return self._group(argument.children[0])

    def _how_many(self, term: Term) -> Formula:
        number = self.meaning(term.arguments[0])
        if is_fixed(number):
            require_divisible(number)
            if value_of(number) >= 1:
                return number
        raise Misread(term.name, "which takes a number of 1 or more in its brackets.")

    def unknown(self, term: Term) -> str:
        groups = self.deck.groups
        if self.deck.group(name_in(term.name))[1]:
            return "which is a row or a tag, and takes nothing in brackets."
        if term.key == key_of(RIVAL):
            return f"which is a hand. Say what of it counts, as in Rival.{written_name(groups[0])}."
        words = [*USES, *NAMED, *self.lines]
        near = nearest(_OTHER_WORDS.get(term.key, term.key), [*groups, *words])
        return (
            f"which is not a name in this deck.{near} "
            f"It has {listed_names(groups)}; and {', '.join(words)}."
        )


def with_rows_renamed(text: str, deck: Deck, new_names: Mapping[str, str]) -> str:
    """A name that is a tag too stays, since the other rows with that tag still answer to it."""

    def spell(tokens: Sequence[Any], place: int) -> str:
        name = name_in(tokens[place])
        after = tokens[place + 1].type if tokens[place + 1 :] else ""
        is_word = after == "LPAR" or (after == "DOT" and key_of(name) == key_of(RIVAL))
        new = None if is_word or deck.is_tag(name) else new_names.get(deck.group(name)[0])
        return written_name(new) if new else as_typed(tokens, place)

    return text and tidy_formula(text, spell)
