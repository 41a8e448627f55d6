"""The rules of one shuffled deck or bag, and of what a player draws from it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, Self

from solvers.cards.columns import MOST_CARDS, MOST_ROWS, Tags, Values, values_in
from solvers.cards.deck import Deck
from solvers.cards.lists import read_list
from solvers.cards.readings import HELD, IN_CARDS, Hand, OfCards, readings_in
from solvers.cards.sheet_rows import sift
from solvers.cards.spoken import as_formula
from solvers.cards.vocabulary import CardFormula, CardReader, with_rows_renamed
from solvers.core.kinds import Count, CountOrNone, Per, Rule, Switch
from solvers.core.listed import ListedNames
from solvers.core.rules import Rules
from solvers.formula.checks import LARGEST, largest_step, require_divisible
from solvers.formula.tree import Formula
from solvers.formula.values import is_yes_or_no

CARD = Per("card", "cards", most=MOST_ROWS)
MOST_COPIES = 200
MOST_TURNS = 50
MOST_MULLIGANS = 7
LARGEST_NEED = 1000
_EVERYDAY_CARDS = 120  # that a slider of copies comes to
FORMULAS = ("score", "given", "keep")


class Sizes(NamedTuple):
    """How many cards are dealt, in this order."""

    opening: int
    later: int
    rival: int

    @property
    def seen(self) -> int:
        return self.opening + self.later


class Cards(Rules):
    """Shuffle a deck, deal a hand, draw for some turns, and score the hand by a formula."""

    cards = ListedNames(
        ("Land", "Spell"),
        label="Card",
        help="A kind of card. A suit is one row.",
        per=CARD,
        common=True,
        headings=("card name", "title", "tile", "tiles", "token", "suit", "kind"),
        read_list=read_list,
        sift=sift,
    )
    copies: Rule[Any] = Count(
        (24, 36),
        0,
        MOST_COPIES,
        everyday=40,
        blank=1,
        label="Copies",
        help="In a row with values, of each value.",
        per=CARD,
        common=True,
        headings=(
            *("count", "quantity", "qty", "amount", "number", "#", "how many", "card count"),
            *("in deck", "copies in deck", "amount in deck", "number in deck"),
        ),
    )
    values: Rule[Any] = Values(
        "",
        label="Values",
        help="Such as 3, or 1..13 for a suit, or 1, 1, 2. May be empty.",
        per=CARD,
        headings=("value", "rank", "ranks"),
    )
    tags: Rule[Any] = Tags(
        "",
        label="Tags",
        help="Words for what rows have in common, such as land, green.",
        per=CARD,
        headings=("tag", "type", "types", "category", "categories"),
    )
    wild: Rule[Any] = Switch(
        False,
        label="Wild",
        help="Counts as whatever is best for a set, a run or a flush.",
        per=CARD,
        headings=("joker", "wildcard"),
    )
    deck_size = CountOrNone(
        None,
        1,
        MOST_CARDS,
        everyday=100,
        label="Fixed deck size",
        help="Blank cards fill the deck to this, so that more copies do not make it larger.",
        common=True,
    )
    hand = Count(7, 0, 100, everyday=15, label="Opening hand", common=True)
    draws = Count(1, 0, 20, everyday=6, label="Cards drawn a turn", common=True)
    turns = Count(
        0,
        0,
        MOST_TURNS,
        everyday=15,
        label="Turns",
        help="In which the player draws. Turn 0 is the opening hand.",
        common=True,
    )
    score = CardFormula(
        "Land",
        examples='Land, "Ultra Ball" >= 1 and green >= 2, or run',
        label="Score",
        help="A formula on the whole hand after the last turn.",
        common=True,
    )
    need = Count(
        3,
        -LARGEST_NEED,
        LARGEST_NEED,
        everyday=10,
        everyday_low=0,
        label="Score needed",
        help="Success is a score of at least this.",
        common=True,
    )
    rival = Count(
        0,
        0,
        100,
        everyday=15,
        label="Rival’s cards",
        help="Dealt last from the same deck, to another hand or a pile.",
    )
    given = CardFormula(
        "",
        examples="Ace >= 1",
        may_be_empty=True,
        label="Given that",
        help="A formula that is known to hold. Only such games count.",
    )
    mulligans = CountOrNone(
        0,
        0,
        MOST_MULLIGANS,
        label="Limit on mulligans",
        help="Times that the opening hand may be shuffled back and dealt again. The last is kept.",
    )
    mulligan_cost = Count(1, 0, 2, label="Cards fewer for each mulligan")
    keep = CardFormula(
        "",
        examples="2 <= Land <= 5",
        may_be_empty=True,
        label="Keep a hand if",
        help="A formula on the opening hand. Leave it empty for the best play.",
    )

    @cached_property
    def deck(self) -> Deck:
        copies, values, tags, wild = map(self.each, ("copies", "values", "tags", "wild"))
        return Deck(self.cards, copies, values, tags, wild, self.deck_size)

    @cached_property
    def formula(self) -> Formula:
        """The score, with each name resolved in this deck."""
        return self._read("score", Hand.OWN)

    @cached_property
    def condition(self) -> Formula | None:
        return self._read("given", Hand.OWN) if self.given else None

    @cached_property
    def keep_test(self) -> Formula | None:
        """None where nothing is to be decided, or the best play decides."""
        test = self._read("keep", Hand.OPENING) if self.keep else None
        return None if self.mulligans == 0 else test

    @cached_property
    def readings(self) -> list[OfCards]:
        return readings_in(self.formula, self.condition, self.keep_test)

    @cached_property
    def reads_rival(self) -> bool:
        return any(each.hand == Hand.RIVAL for each in self.readings)

    @property
    def counts_cards(self) -> bool:
        """Whether the score is a number of cards."""
        return isinstance(self.formula, OfCards) and self.formula.name in IN_CARDS

    @property
    def is_yes_or_no(self) -> bool:
        """Whether the score is a test, and success is that it holds."""
        return self.need == 1 and is_yes_or_no(self.formula)

    @property
    def plays_best(self) -> bool:
        return self.mulligans != 0 and not self.keep

    @property
    def last_turn(self) -> int:
        """After it no further turn could change anything."""
        smallest = self.sizes(0, self.mulligans or 0).opening
        turns = -((smallest - self.deck.size) // self.draws) if self.draws else 0
        return min(turns, MOST_TURNS)

    def sizes(self, turns: int, mulligans_taken: int = 0) -> Sizes:
        opening = max(0, self.hand - mulligans_taken * self.mulligan_cost)
        later = min(turns * self.draws, self.deck.size - opening)
        rival = min(self.rival, self.deck.size - opening - later) if self.reads_rival else 0
        return Sizes(opening, later, rival)

    def _read(self, name: str, hand: Hand) -> Formula:
        try:
            formula = CardReader(self.deck, hand).formula(getattr(self, name))
            largest_reading = sum(n * abs(card.value or 1) for card, n in self.deck.cards.items())
            if largest_step(formula, largest_reading) > LARGEST:
                raise ValueError(f"must stay within ±{LARGEST:,}; multiply less.")
            require_divisible(formula)
        except ValueError as error:
            raise self.error(f"{{{name}}} {{}}.", str(error).removesuffix(".")) from None
        return formula

    def check(self) -> None:
        self._check_sizes()
        self.readings  # noqa: B018
        if self.mulligans is None and (self.mulligan_cost or not self.keep):
            raise self.error(
                "With no {mulligans}, {mulligan_cost} must be 0, and {keep} must say which hands "
                "are kept."
            )
        if self.plays_best and self.given:
            raise self.error(
                "With {given} and {mulligans} above 0, {keep} must say which hands are kept: "
                "the best play cannot know what is given."
            )

    def _check_sizes(self) -> None:
        listed = self.deck.listed
        if listed > MOST_CARDS:
            raise self.error(
                "{copies}, of each of a row’s {values}, must come to at most {} cards; got {}.",
                *(MOST_CARDS, f"{listed:,}"),
            )
        if listed > self.deck.size:
            raise self.error(
                "{deck_size} must be at least the {} cards that the {copies} come to; got {}.",
                *(listed, self.deck_size),
            )
        if self.hand > self.deck.size:
            raise self.error(
                "{hand} must be at most the {} cards in the deck; got {}. "
                "Add {copies}, or set a {deck_size}.",
                *(self.deck.size, self.hand),
            )

    def renaming(self, table: str, new_names: Mapping[str, str]) -> dict[str, Any]:
        return {
            name: with_rows_renamed(getattr(self, name), self.deck, new_names) for name in FORMULAS
        }

    def fitted_to(self, name: str) -> Self:
        """A typed test such as `Land >= 2` scores 1 for a yes, and could never score more."""
        return self.replace(need=1) if name == "score" and is_yes_or_no(self.formula) else self

    def entering(self, name: str, entered: Any) -> Self:
        """What is no formula may be plain words, or have names without their quotes."""
        try:
            return super().entering(name, entered)
        except ValueError:
            if name in FORMULAS and isinstance(entered, str):
                with suppress(ValueError):
                    return super().entering(name, as_formula(entered, self.deck))
            raise

    def rows_asked_for(self, table: str) -> tuple[str, ...]:
        held = (each for each in readings_in(self.formula) if each.name == HELD)
        return tuple(dict.fromkeys(self.cards[row] for each in held for row in each.rows))

    def everyday(self, name: str) -> tuple[Any, Any]:
        deck, (rule, row) = self.deck, self.locate(name)
        low, high = super().everyday(name)
        if name == "deck_size":
            return deck.listed or 1, min(max(high, 2 * deck.listed), MOST_CARDS)
        adds_values = any(each.name in ("total", "highest", "lowest") for each in self.readings)
        if name == "need" and adds_values and deck.all_values:
            return low, min(max(high, self.hand * deck.all_values[-1]), LARGEST_NEED)
        if rule.name == "copies":
            rows = deck.values if row is None else [deck.values[row]]
            each = sum(len(values_in(values)) or 1 for values in rows)  # cards, for one copy
            fewest = -(-self.hand // each) if row is None and not self.deck_size else 0
            return fewest, max(fewest + 1, min(high, _EVERYDAY_CARDS // each))
        return low, high

    def idle(self) -> dict[str, str]:
        reasons = {} if self.reads_rival else {"rival": "Nothing is asked of the rival’s cards."}
        if self.mulligans == 0:
            reasons |= dict.fromkeys(("mulligan_cost", "keep"), "There are no mulligans.")
        return reasons
