"""A formula in one player's turn: which slots it reads, and its value from them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from solvers.formula.tree import Formula, Reading, parts_of, within
from solvers.own.positions.showing import Showing, rows_read
from solvers.own.positions.slots import Slot, Values
from solvers.own.steps import Left, Luck, Roll, Variable
from solvers.own.text.names import Setup
from solvers.own.values import valuer
from solvers.throws.on_faces import read_counts
from solvers.throws.readings import DiceReading


class Seat:
    """The game as it is named in one player's turn."""

    def __init__(self, number: int, setup: Setup, rows: Mapping[str, Showing]) -> None:
        self.number, self.setup, self.rows = number, setup, rows

    def slot_of(self, variable: Variable) -> Slot:
        is_shared = self.setup.players == 1 or variable.name in self.setup.shared
        if variable.kind != "counter" or is_shared:
            return Slot(variable.kind, variable.name)
        return Slot("counter", variable.name, self.number ^ variable.is_others)

    def only_slot(self, reading: Reading) -> Slot | None:
        """The slot that has this reading's value, if one does."""
        if isinstance(reading, Variable):
            return self.slot_of(reading)
        if isinstance(reading, Roll | Luck):
            return Slot("roll", "", reading)
        if isinstance(reading, DiceReading) and (rows := self.rows_of(reading))[0].keeps_value_of(
            reading
        ):
            return Slot("shows", rows[0].row.name, reading)
        return None

    def rows_of(self, reading: DiceReading) -> list[Showing]:
        return [self.rows[name] for name in rows_read(reading, list(self.rows))]


class Expression:
    """Any rolls in the formula have been made, and are in their slots."""

    def __init__(self, formula: Formula, seat: Seat, where: str) -> None:
        self.where, self._seat, self._value = where, seat, valuer(formula, where)
        self.parts = len(list(parts_of(formula)))
        self.slots: set[Slot] = set()
        self._kept: dict[Reading, Slot] = {}
        self._arguments: dict[Reading, Expression] = {}
        self._look_at(formula)

    def _look_at(self, part: Formula) -> None:
        if isinstance(part, Left):
            self.slots.update(self._seat.rows[part.row].drawn)
        elif isinstance(part, Reading) and (slot := self._seat.only_slot(part)):
            self._kept[part] = slot
            self.slots.add(slot)
        elif isinstance(part, DiceReading):
            self.parts += 100  # sorting hands is slow
            self.slots.update(slot for row in self._seat.rows_of(part) for slot in row.hand)
            for argument in part.arguments:
                self._arguments[part] = Expression(argument, self._seat, self.where)
                self.slots |= self._arguments[part].slots
        else:
            for inner in within(part):
                self._look_at(inner)

    def value(self, values: Values) -> Any:
        """An array, or one number if it reads nothing."""
        return self._value(lambda reading: self._read(reading, values))

    def _read(self, reading: Left | DiceReading, values: Values) -> Any:
        if slot := self._kept.get(reading):
            return values[slot]
        if isinstance(reading, Left):
            deck = self._seat.rows[reading.row]
            return deck.kind.total - sum(values[slot] for slot in deck.drawn)
        rows = self._seat.rows_of(reading)
        hands = [(row.faces, np.array([values[slot] for slot in row.hand])) for row in rows]
        argument = self._arguments[reading].value(values) if reading.arguments else None
        return read_counts(reading, [each.row for each in rows], hands, argument)
