"""What a position keeps of a row of dice or a deck: only what the text reads of it.

A reading that is settled by one throw, or is a sum over cards, is kept as its value. Any other
needs the *hand*: how many faces of each class show. A class is faces that no reading tells apart.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.formula.tree import Number, is_fixed
from solvers.formula.values import value_of
from solvers.own.positions.slots import Slot
from solvers.process.graph import Crowded
from solvers.throws.measures import rows_named
from solvers.throws.model import Kind, Pool
from solvers.throws.multisets import throws_of
from solvers.throws.on_faces import read_faces
from solvers.throws.readings import Counted, DiceReading, Paired, Statistic, Symbol
from solvers.throws.rows import Row
from solvers.throws.summary import results_of
from solvers.throws.throwing import throwing

MOST_DICE = 100  # in one throw
_MOST_LISTED = 3e6  # dice, over all the throws of a hand
_MOST_SECONDS = 3  # for working out one throw


class Outcomes(NamedTuple):
    values: Array  # [slot, outcome]
    chances: Array


def rows_read(reading: DiceReading, names: Sequence[str]) -> list[str]:
    if isinstance(reading, Paired):
        return list(dict.fromkeys([reading.first, reading.second]))
    return [names[place] for place in rows_named(reading.row, names)]


class Showing:
    """`readings` are all that the turn makes of this row."""

    def __init__(self, row: Row, readings: Iterable[DiceReading]) -> None:
        self.row, self._readings = row, tuple(dict.fromkeys(readings))

    def keeps_value_of(self, reading: DiceReading) -> bool:
        if isinstance(reading, Paired) or not reading.row:
            return False
        is_a_sum = not isinstance(reading, Statistic) or reading.name == "total"
        return all(map(is_fixed, reading.arguments)) and (is_a_sum or self.row.role != "deck")

    @cached_property
    def kind(self) -> Kind:
        """Its classes, as far as any reading tells its faces apart."""
        return _kind(self.row, tuple(map(self._telling_apart, self._readings)))

    def _telling_apart(self, reading: DiceReading) -> DiceReading:
        """A reading of this row alone that sees as much of each face."""
        if self.keeps_value_of(reading):
            return reading
        if isinstance(reading, Counted | Paired) or reading.arguments:
            return Statistic("total", self.row.name)
        return replace(reading, row=self.row.name)

    @cached_property
    def faces(self) -> Array:
        """One face of each class."""
        return np.unique(self.kind.class_of, return_index=True)[1]

    @cached_property
    def values(self) -> list[Slot]:
        kept = filter(self.keeps_value_of, self._readings)
        return [Slot("shows", self.row.name, reading) for reading in kept]

    @cached_property
    def hand(self) -> list[Slot]:
        if all(map(self.keeps_value_of, self._readings)):
            return []
        return [Slot("hand", self.row.name, each) for each in range(self.kind.classes)]

    @cached_property
    def drawn(self) -> list[Slot]:
        classes = self.kind.classes if self.row.role == "deck" else 0
        return [Slot("drawn", self.row.name, each) for each in range(classes)]

    def adds(self, slot: Slot) -> Array:
        """What one card of each class adds to a slot."""
        if slot.kind == "shows":
            return _read(slot.detail, self.row, self.faces[:, None])
        return (np.arange(self.kind.classes) == slot.detail).astype(np.int64)

    def throws(
        self, dice: int, wanted: tuple[Slot, ...], arithmetic: Arithmetic, work: Work
    ) -> Outcomes:
        """What so many dice can put in the slots. Raises Crowded if that is too much to list."""
        if not dice:
            return Outcomes(np.zeros((len(wanted), 1), np.int64), arithmetic.numbers([1]))
        if all(slot.kind == "shows" for slot in wanted):
            readings = tuple(slot.detail for slot in wanted)
            return _values_thrown(self.row._replace(dice=dice), readings, arithmetic, work)
        kind = replace(self.kind, dice=dice)
        if kind.throws * max(dice, kind.classes) > _MOST_LISTED:
            raise Crowded
        work.spend(200 * CALL + kind.throws * dice * (50 + 5 * len(wanted)))
        classes, weights = throws_of(kind, arithmetic)
        values = [
            _read(slot.detail, self.row, self.faces[classes])
            if slot.kind == "shows"
            else (classes == slot.detail).sum(axis=1)
            for slot in wanted
        ]
        return Outcomes(np.array(values), arithmetic.ratios(weights, weights.sum()))


def _read(reading: Symbol | Statistic | Counted, row: Row, faces: Array) -> Array:
    argument = value_of(reading.arguments[0]) if reading.arguments else None
    return read_faces(reading, [row], [faces], argument)


@lru_cache(maxsize=64)
def _kind(row: Row, readings: tuple[DiceReading, ...]) -> Kind:
    return Pool.of([row], [Number(0), *readings]).kinds[0]


def _values_thrown(
    row: Row, readings: tuple[DiceReading, ...], arithmetic: Arithmetic, work: Work
) -> Outcomes:
    pool = Pool.of([row], readings)
    method = throwing(pool, (0,), arithmetic)
    if not method.cost.fits(_MOST_SECONDS) or method.cost.megabytes > 300:
        raise Crowded
    work.spend(300 * CALL + method.cost.operations)
    summary = method.run()
    chances = arithmetic.ratios(summary.weights, summary.weights.sum())
    return Outcomes(np.array(results_of(pool, summary)), chances)
