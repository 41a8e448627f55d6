"""What each reading remembers on the way through the deck, and how it updates that.

A *state* has an array for each thing that is remembered, with one entry, or one column, for each
different way in which the deal can have gone so far.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from solvers.cards.deck import Card, Deck
from solvers.cards.readings import HELD, WITH_WILDS, Hand, OfCards
from solvers.core.arithmetic import Array
from solvers.formula.functions import apply
from solvers.throws.measures import EVERY_DIE, Order, Rows, Share, Sum

State = dict[Hashable, Array]
Drawn = Sequence[Any]  # by `Hand`: how many cards of one pile it gets, in each state
WILD = "wild"
_ANY = 0  # in a group, for a row or a value that makes no difference


class Group(NamedTuple):
    """Cards that a pattern counts together."""

    row: int
    value: int


@dataclass(frozen=True, kw_only=True)
class Pattern(Order):
    """A reading that compares cards with each other. `depth` is the number in its brackets."""

    name: str
    hand: Hand


class Measures:
    """A deck, for `circuit_of`. A share's rows are numbered on from each hand to the next."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def measure(self, reading: OfCards, argument: int | None = None) -> Share | Order:
        name, rows = reading.name, self._of_hand(reading.hand, reading.rows)
        if name == HELD:
            return Share(rows, symbol=HELD)
        if name in ("total", "count"):
            return Share(rows, sign=reading.sign, number=argument or 0)
        return Pattern((reading.rows,), argument or 1, name=name, hand=reading.hand)

    def numbers(self, counted: OfCards) -> set[int]:
        return {card.value or 0 for card in self.deck.cards if card.row in counted.rows}

    def _of_hand(self, hand: Hand, rows: Rows) -> Rows:
        return tuple(hand * len(self.deck.every_row) + row for row in rows)

    def marks(self, measure: Sum | Pattern) -> list[Hashable]:
        """For each of the deck's cards, all that the measure sees of it; None if nothing."""
        if isinstance(measure, Pattern):
            return [self._group(measure, card) for card in self.deck.cards]
        rows = [card.row for card in self.deck.cards]
        values = np.array([card.value or 0 for card in self.deck.cards], np.int64)
        added = np.zeros((len(Hand), len(rows)), np.int64)
        for share, factor in measure.terms:
            counts = np.zeros(len(Hand) * len(self.deck.every_row), np.int64)
            counts[list(share.rows)] = factor
            each = apply(share.sign, values, share.number) if share.sign else values
            added += counts.reshape(len(Hand), -1)[:, rows] * (1 if share.symbol else each)
        return [tuple(each) if any(each) else None for each in added.T.tolist()]

    def _group(self, pattern: Pattern, card: Card) -> Hashable:
        name = pattern.name
        if name in WITH_WILDS and card.row in self.deck.wild_rows:
            return WILD
        if card.row not in pattern.sides[0]:
            return None
        if name in ("highest", "lowest"):
            return Group(_ANY, card.value or 0)
        if name in ("suited", "different"):
            return Group(card.row, _ANY) if card.row < len(self.deck.names) else None
        if card.value is None:
            return None
        return Group(card.row if name == "suited_run" else _ANY, card.value)


class Tracker:
    """`marks` are by the step at which it meets them. It leaves its value in `state[place]`."""

    def __init__(self, place: int, marks: dict[int, Any]) -> None:
        self.place, self.marks = place, marks

    def show(self, state: State, step: int, drawn: Drawn) -> None:
        raise NotImplementedError


class Adding(Tracker):
    def __init__(self, place: int, marks: dict[int, Any], enough: int) -> None:
        super().__init__(place, marks)
        only_grows = all(min(mark) >= 0 for mark in marks.values())
        self._enough = enough if only_grows and enough < EVERY_DIE else None

    def show(self, state: State, step: int, drawn: Drawn) -> None:
        total: Any = state.get(self.place, 0)
        for cards, each in zip(drawn, self.marks[step], strict=True):
            if each:
                total = total + cards * each
        state[self.place] = total if self._enough is None else np.minimum(total, self._enough)


class Limits(NamedTuple):
    """What keeps a pattern's memory small."""

    enough: int  # the formulas cannot tell a value above this from this
    wilds: int  # the most that a hand can hold
    span: int  # from the deck's lowest value to its highest
    direction: int  # 1 if the values are met from the lowest up, and −1 if from the highest down


class Tallying(Tracker):
    """Counts the cards of each group, and takes the count in once no more of them can come.

    Wild cards are met before any others.
    """

    is_in_order = False  # it must take the groups in by row and value, however they are met

    def __init__(self, place: int, marks: dict[int, Any], pattern: Pattern, limits: Limits) -> None:
        super().__init__(place, marks)
        self.hand, self.depth, self.limits = pattern.hand, pattern.depth, limits
        self._last = max(marks)
        ends = {group: step for step, group in marks.items() if group != WILD}
        self.groups = sorted(ends, key=lambda group: (group.row, limits.direction * group.value))
        self._closing: dict[int, list[int]] = {}
        for turn, group in enumerate(self.groups):
            if self.is_in_order and turn and self.groups[turn - 1].row == group.row:
                ends[group] = max(ends[group], ends[self.groups[turn - 1]])
            self._closing.setdefault(ends[group], []).append(turn)

    @property
    def most(self) -> int:
        """More cards of one group than this change nothing."""
        return self.depth

    def show(self, state: State, step: int, drawn: Drawn) -> None:
        cards, tally = drawn[self.hand], (self.place, self.marks[step])
        if self.place not in state:
            state[self.place] = np.zeros_like(cards)
        most = self.limits.enough if self.marks[step] == WILD else self.most
        state[tally] = np.minimum(state[tally] + cards if tally in state else cards, most)
        for turn in self._closing.get(step, ()):
            self.take_in(state, turn, state.pop((self.place, self.groups[turn])))
        if step == self._last:
            self.finish(state)

    def take_in(self, state: State, turn: int, cards: Array) -> None:
        """So many cards of the group with this turn are held."""
        raise NotImplementedError

    def finish(self, state: State) -> None:
        state.pop((self.place, "memory"), None)


class Sets(Tallying):
    """How many groups have enough cards: `sets` and `different`."""

    def take_in(self, state: State, turn: int, cards: Array) -> None:
        state[self.place] = np.minimum(
            state[self.place] + (cards >= self.depth), self.limits.enough
        )


class Most(Tallying):
    """The largest group, to which the wild cards are added: `alike` and `suited`."""

    @property
    def most(self) -> int:
        return self.limits.enough

    def take_in(self, state: State, turn: int, cards: Array) -> None:
        state[self.place] = np.maximum(state[self.place], cards)

    def finish(self, state: State) -> None:
        state[self.place] = state[self.place] + state.pop((self.place, WILD), 0)


class Run(Most):
    """With w wild cards, a run is w and the most values held in a stretch that has w gaps.

    Line i of a row's memory is how many are held in the latest stretch with w − i gaps. So a card
    adds 1 to each line up to w, and a gap moves them all up by one.
    """

    is_in_order = True
    most = 1

    def take_in(self, state: State, turn: int, cards: Array) -> None:
        group, enough = self.groups[turn], self.limits.enough
        wilds = state.get((self.place, WILD), 0)
        stretches = state.pop((self.place, "row", group.row), None)
        if stretches is None:
            stretches = np.zeros((min(self.limits.wilds, enough) + 1, len(cards)), np.int64)
        longer = stretches + (np.arange(len(stretches))[:, None] <= wilds)
        stretches = np.where(cards, longer, _after_gaps(stretches, 1))
        best = state[self.place] = np.maximum(state[self.place], stretches[0])
        if enough < EVERY_DIE:
            np.minimum(best, enough - wilds, out=best)
            stretches *= best < enough - wilds
        for coming in self.groups[turn + 1 : turn + 2]:
            if coming.row == group.row:
                gaps = abs(coming.value - group.value) - 1
                state[self.place, "row", group.row] = _after_gaps(stretches, gaps)

    def finish(self, state: State) -> None:
        super().finish(state)
        state[self.place] = np.minimum(state[self.place], self.limits.span)


def _after_gaps(stretches: Array, gaps: int) -> Array:
    if not gaps:
        return stretches
    moved = np.zeros_like(stretches)
    moved[:-gaps] = stretches[gaps:]
    return moved


class FirstFew(Tallying):
    """The total of the first cards to be met: the highest, going down."""

    is_in_order = True

    def take_in(self, state: State, turn: int, cards: Array) -> None:
        met = state.get((self.place, "memory"), 0)
        now = state[self.place, "memory"] = np.minimum(met + cards, self.depth)
        state[self.place] = state[self.place] + (now - met) * self.groups[turn].value


class LastFew(Tallying):
    """The total of the last cards to be met, whose values must be kept until the end."""

    is_in_order = True

    def take_in(self, state: State, turn: int, cards: Array) -> None:
        latest = state.get((self.place, "memory"), np.zeros((self.depth, len(cards)), np.int64))
        before = np.arange(self.depth)[:, None] - cards
        older = np.take_along_axis(latest, np.maximum(before, 0), axis=0)
        state[self.place, "memory"] = np.where(before < 0, self.groups[turn].value, older)

    def finish(self, state: State) -> None:
        state[self.place] = state.pop((self.place, "memory")).sum(axis=0)


def tracker_of(
    place: int, measure: Sum | Pattern, marks: dict[int, Any], limits: Limits
) -> Tracker:
    if isinstance(measure, Sum):
        return Adding(place, marks, limits.enough)
    first = "lowest" if limits.direction > 0 else "highest"
    kinds: dict[str, type[Tallying]] = {
        **dict.fromkeys(("sets", "different"), Sets),
        **dict.fromkeys(("alike", "suited"), Most),
        **dict.fromkeys(("run", "suited_run"), Run),
        **dict.fromkeys(("highest", "lowest"), LastFew),
        first: FirstFew,
    }
    return kinds[measure.name](place, marks, measure, limits)
