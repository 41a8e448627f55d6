"""Rows of dice as the methods see them: only what some formulas can tell apart.

Faces that give every measure the same *mark*, and are locked alike, are one *class*. Rows that have
the same faces, role and marks are one *kind*. A set of kinds is a tuple of their places.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.grouping import added_up, grouped
from solvers.dice.totals import Totals, cards_of, totals_of
from solvers.formula.tree import Formula
from solvers.throws.circuit import Circuit, Node, Step, circuit_of
from solvers.throws.measures import Order, Share, Sum, measure_of
from solvers.throws.readings import Counted, DiceReading
from solvers.throws.rows import Row

Kinds = tuple[int, ...]
Locking = Callable[[Row, Totals], Array]  # which faces of a row may not be thrown again
_MOST_OF_A_KIND = 200  # dice; the ways to throw more would not fit a float


class Marks(NamedTuple):
    """What each class of a kind gives one measure."""

    of: Array
    low: int
    high: int
    step: int  # any two differ by a multiple of this; 0 if all are equal
    sides: tuple[int, ...]  # of an `Order` measure, those that the kind is on


@dataclass(frozen=True, eq=False)
class Kind:
    """Dice that the formulas treat alike."""

    rows: tuple[int, ...]
    dice: int
    role: str
    die: Totals
    class_of: Array  # for each face of the die
    weights: Array  # of each class; whole numbers, and for a deck its cards
    total: int
    heights: Array  # puts the classes of all kinds in one order: by number, then by symbols
    locked: Array
    marks: dict[int, Marks]  # by the place of each measure that looks at this kind

    @property
    def classes(self) -> int:
        return len(self.weights)

    @property
    def is_deck(self) -> bool:
        return self.role == "deck"

    @property
    def ways(self) -> int:
        """The total weight of all its throws."""
        return math.comb(self.total, self.dice) if self.is_deck else self.total**self.dice

    @cached_property
    def bits(self) -> float:
        return math.log2(self.ways) if self.is_deck else self.dice * math.log2(self.total)

    @cached_property
    def throws(self) -> float:
        """How many multisets of classes there are."""
        return multisets(self.classes, self.dice)


def multisets(classes: float, dice: float) -> float:
    """About how many throws there are of so many like dice, up to 1e30."""
    if classes <= 1 or dice <= 0:
        return 1
    power = math.lgamma(classes + dice) - math.lgamma(classes) - math.lgamma(dice + 1)
    return math.exp(min(power, 69))


def _none_locked(row: Row, die: Totals) -> Array:
    return np.zeros(len(die), bool)


class Pool:
    """Some dice and cards, and the formulas that are read off them. The first is the score."""

    def __init__(self, circuit: Sequence[Node], results: list[int], kinds: Sequence[Kind]) -> None:
        self.circuit, self.results, self.kinds = circuit, results, kinds
        self.score = results[0]
        self.with_dice = tuple(n for n, kind in enumerate(kinds) if kind.dice)
        # For each node, a bit for each kind with dice that it depends on.
        self.reach = [0] * len(circuit)
        for place, kind in enumerate(kinds):
            for measure in kind.marks if kind.dice else ():
                self.reach[measure] |= 1 << place
        for place, node in enumerate(circuit):
            for operand in node.operands if isinstance(node, Step) else ():
                self.reach[place] |= self.reach[operand]
        self._frontiers: dict[int, list[int]] = {}

    @classmethod
    def of(
        cls,
        rows: Sequence[Row],
        formulas: Sequence[Formula],
        tabulate: Callable[[str], Totals] = totals_of,
        locking: Locking = _none_locked,
    ) -> Pool:
        dice = {row.name: (cards_of if row.role == "deck" else tabulate)(row.faces) for row in rows}
        circuit = circuit_of(formulas, _Dice(dice))
        measures, heights = _measures_in(circuit), heights_of(list(dice.values()))
        kinds: list[Kind] = []
        for place, (row, die) in enumerate(zip(rows, dice.values(), strict=True)):
            kind = _kind_of(place, row, die, heights[place], locking(row, die), measures)
            _add(kinds, kind, rows)
        return cls(*circuit, kinds)

    def with_counts(self, counts: Sequence[int]) -> Pool:
        """The same pool, with so many dice in each row."""
        kinds = [replace(kind, dice=sum(counts[row] for row in kind.rows)) for kind in self.kinds]
        return Pool(self.circuit, self.results, kinds)

    def playing(self, *roles: str) -> Kinds:
        """The kinds with dice that have one of these roles."""
        return tuple(n for n in self.with_dice if self.kinds[n].role in roles)

    def bits(self, kinds: Kinds) -> float:
        return sum(self.kinds[n].bits for n in kinds)

    def is_settled(self, node: int, kinds: Kinds) -> bool:
        return not self.reach[node] & ~_bits_of(kinds)

    def frontier(self, kinds: Kinds) -> list[int]:
        """All that must be remembered of these kinds' dice to find the results later.

        That is the largest parts of the formula that they settle, and the measures that they
        share with other kinds.
        """
        thrown = _bits_of(kinds)
        if thrown not in self._frontiers:
            wanted, frontier = set(self.results), []
            for place in reversed(range(len(self.circuit))):
                if place in wanted and self.reach[place] & thrown:
                    node = self.circuit[place]
                    if isinstance(node, Step) and self.reach[place] & ~thrown:
                        wanted.update(node.operands)
                    else:
                        frontier.append(place)
            self._frontiers[thrown] = frontier
        return self._frontiers[thrown]

    def measures(self, kinds: Kinds) -> list[int]:
        return sorted({measure for n in kinds for measure in self.kinds[n].marks})

    def on_side(self, measure: int, side: int, kinds: Iterable[int]) -> list[Kind]:
        watched = (self.kinds[n] for n in kinds if measure in self.kinds[n].marks)
        return [kind for kind in watched if side in kind.marks[measure].sides]


def _bits_of(kinds: Kinds) -> int:
    return sum(1 << place for place in kinds)


def _measures_in(circuit: Circuit) -> dict[int, Sum | Order]:
    used = {place: circuit.nodes[place] for place in reversed(circuit.used())}
    return {place: node for place, node in used.items() if isinstance(node, Sum | Order)}


class _Dice(NamedTuple):
    """The faces of each row, by its name, for `circuit_of`."""

    faces: dict[str, Totals]

    def measure(self, reading: DiceReading, argument: int | None = None) -> Share | Order:
        return measure_of(reading, list(self.faces), argument)

    def numbers(self, counted: Counted) -> set[int]:
        dice = (die for name, die in self.faces.items() if counted.row in (None, name))
        return {number for die in dice for number in die.numbers.tolist()}


def heights_of(dice: Sequence[Totals]) -> list[Array]:
    """For each face of each die, a whole number that only the same face has."""
    symbols = sorted({face.symbols for die in dice for face in die.listed} | {()})
    if len(symbols) == 1:
        return [die.numbers for die in dice]
    places = {each: place for place, each in enumerate(symbols)}
    return [
        die.numbers * len(symbols) + ([places[face.symbols] for face in die.listed] or 0)
        for die in dice
    ]


def _kind_of(
    row: int,
    thrown: Row,
    die: Totals,
    heights: Array,
    locked: Array,
    measures: dict[int, Sum | Order],
) -> Kind:
    by_face, sides = {}, {}
    for place, measure in measures.items():
        if isinstance(measure, Sum):
            shares = [share.on(die) * n for share, n in measure.terms if row in share.rows]
            if shares and (given := sum(shares[1:], shares[0])).any():
                by_face[place] = given
        elif on := tuple(side for side, rows in enumerate(measure.sides) if row in rows):
            by_face[place], sides[place] = measure.marks(die, heights), on
    _, _, dice, role = thrown
    class_of, examples = grouped(np.array([locked, *by_face.values()], np.int64))
    weights = added_up(die.weights, class_of, len(examples))
    if role != "deck":
        weights //= math.gcd(*weights)
    marks = {n: _marks(given[examples], sides.get(n, ())) for n, given in by_face.items()}
    return Kind(
        rows=(row,),
        dice=dice,
        role=role,
        die=die,
        class_of=class_of,
        weights=weights,
        total=sum(weights),
        heights=heights[examples],
        locked=locked[examples],
        marks=marks,
    )


def _marks(of: Array, sides: tuple[int, ...]) -> Marks:
    values = of.tolist()
    low = min(values)
    return Marks(of, low, max(values), math.gcd(*(of - low).tolist()), sides)


def _add(kinds: list[Kind], new: Kind, rows: Sequence[Row]) -> None:
    for place, kind in enumerate(kinds):
        is_same = (
            rows[kind.rows[0]].faces == rows[new.rows[0]].faces
            and kind.role == new.role != "deck"
            and kind.dice + new.dice <= _MOST_OF_A_KIND
            and _looks(kind) == _looks(new)
        )
        if is_same:
            kinds[place] = replace(kind, rows=kind.rows + new.rows, dice=kind.dice + new.dice)
            return
    kinds.append(new)


def _looks(kind: Kind) -> object:
    return [(n, each.sides, each.of[kind.class_of].tobytes()) for n, each in kind.marks.items()]
