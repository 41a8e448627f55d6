"""A deck as far as some formulas can tell: its piles, in the order in which they are dealt.

Cards that every measure sees alike are one *pile*. Those that none sees are *spare*.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from solvers.cards.deck import Card, Deck
from solvers.cards.trackers import WILD, Limits, Measures, Pattern, Tracker, tracker_of
from solvers.formula.functions import COMPARISONS
from solvers.formula.tree import Formula, Number
from solvers.throws.circuit import Circuit, Step, circuit_of
from solvers.throws.measures import EVERY_DIE, Sum


@dataclass(frozen=True)
class Pile:
    cards: list[Card]
    size: int
    marks: dict[int, Hashable]  # by the place of each measure that sees it


class Piles:
    def __init__(self, deck: Deck, formulas: Sequence[Formula]) -> None:
        self.deck, measuring = deck, Measures(deck)
        self.circuit = circuit_of(formulas, measuring)
        self.used = {place: self.circuit.nodes[place] for place in self.circuit.used()}
        self._measures = {
            n: each for n, each in self.used.items() if isinstance(each, Sum | Pattern)
        }
        names = {each.name for each in self._measures.values() if isinstance(each, Pattern)}
        self._direction = 1 if "lowest" in names and "highest" not in names else -1
        alike: dict[tuple[Hashable, ...], list[Card]] = {}
        seen = [measuring.marks(measure) for measure in self._measures.values()]
        for card, *marks in zip(deck.cards, *seen, strict=True):
            alike.setdefault(tuple(marks), []).append(card)
        piles = [self._pile(cards, marks) for marks, cards in alike.items()]
        self.spare = sum(pile.size for pile in piles if not pile.marks)
        self.piles = self._in_order([pile for pile in piles if pile.marks])

    def _pile(self, cards: list[Card], marks: Sequence[Hashable]) -> Pile:
        by_place = {n: mark for n, mark in zip(self._measures, marks, strict=True) if mark}
        return Pile(cards, sum(self.deck.cards[card] for card in cards), by_place)

    def _in_order(self, piles: list[Pile]) -> list[Pile]:
        """By value, by row, or as the formula names them: whichever has the least to remember."""

        def by_value(pile: Pile) -> tuple[int, ...]:
            return (self._direction * (pile.cards[0].value or 0),)

        def by_row(pile: Pile) -> tuple[int, ...]:
            return pile.cards[0].row, *by_value(pile)

        def as_named(pile: Pile) -> tuple[int, ...]:
            return min(pile.marks), *by_row(pile)

        def wild_first(key: Callable[[Pile], tuple[int, ...]]) -> list[Pile]:
            return sorted(piles, key=lambda pile: (WILD not in pile.marks.values(), key(pile)))

        return min(map(wild_first, (by_value, by_row, as_named)), key=self._remembered)

    def _remembered(self, piles: list[Pile]) -> int:
        """For how many steps each measure, and each group that it counts, is open."""
        steps: dict[Any, list[int]] = {}
        for step, pile in enumerate(piles):
            for place, mark in pile.marks.items():
                steps.setdefault(place, []).append(step)
                if isinstance(self._measures[place], Pattern) and mark != WILD:
                    steps.setdefault((place, mark), []).append(step)
                    steps.setdefault((place, "row", mark[0]), []).append(step)  # type: ignore[index]
        return sum(each[-1] - each[0] for each in steps.values())

    def trackers(self, most_cards: int) -> list[Tracker]:
        """For the measures that see any card, when no hand has more than so many."""
        values, trackers = self.deck.all_values, []
        span = values[-1] - values[0] + 1 if values else 0
        for place, measure in self._measures.items():
            marks = {
                n: pile.marks[place] for n, pile in enumerate(self.piles) if place in pile.marks
            }
            wilds = sum(self.piles[step].size for step, mark in marks.items() if mark == WILD)
            limits = Limits(
                _enough(self.circuit, place), min(wilds, most_cards), span, self._direction
            )
            if isinstance(measure, Pattern):
                measure = replace(measure, depth=min(measure.depth, most_cards + 1))
            if marks:
                trackers.append(tracker_of(place, measure, marks, limits))
        return trackers


def _enough(circuit: Circuit, place: int) -> int:
    """If a node is only compared with numbers, a value from which on all compare alike."""
    enough = EVERY_DIE if place in circuit.results else 0
    for step in circuit.nodes:
        if isinstance(step, Step) and place in step.operands:
            number = circuit.nodes[step.operands[-1]]
            if step.operation not in COMPARISONS or not isinstance(number, Number):
                return EVERY_DIE
            enough = max(enough, number.value + (step.operation not in (">=", "<")))
    return min(enough, EVERY_DIE)
