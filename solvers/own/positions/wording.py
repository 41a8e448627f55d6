"""Positions in the designer's own names, as the player whose turn it is would write them."""

from itertools import groupby

import numpy as np

from solvers.core.arithmetic import Array
from solvers.formula.values import value_of
from solvers.own.positions.expression import Seat
from solvers.own.positions.following import values_at
from solvers.own.positions.places import Place
from solvers.own.positions.slots import Slot
from solvers.throws.class_names import class_names
from solvers.throws.readings import Counted


def slot_words(slot: Slot, seat: Seat) -> str:
    """All the slots of one hand have the same words, as do those of one deck's drawn cards."""
    match slot.kind:
        case "counter" if slot.detail not in (None, seat.number):
            return f"other.{slot.name}"
        case "repeats":
            return f"repeats left (line {slot.name.partition('.')[0]})"
        case "shows":
            reading = slot.detail
            number = "".join(str(value_of(argument)) for argument in reading.arguments)
            if isinstance(reading, Counted):
                return f"{slot.name}.count({reading.sign}{number})"
            return f"{slot.name}.{reading.name}{f'({number})' if number else ''}"
        case "hand":
            return f"{slot.name} showing"
        case "drawn":
            return f"{slot.name} drawn"
    return slot.name


def position_words(place: Place, positions: Array) -> list[str]:
    """For [row, position] at this place: "banked 12, pot 7, Bag drawn [2 × white]"."""
    values, columns = values_at(place, positions), []
    for name, group in groupby(place.slots, lambda slot: slot_words(slot, place.seat)):
        slots = list(group)
        if slots[0].kind in ("hand", "drawn"):
            faces = class_names(place.seat.rows[slots[0].name].kind)
            counts = np.array([values[slot] for slot in slots]).T.tolist()
            columns.append([f"{name} [{_counted(faces, each)}]" for each in counts])
        else:
            columns.append([f"{name} {value}" for value in values[slots[0]].tolist()])
    return list(map(", ".join, zip(*columns, strict=True))) or [""] * positions.shape[1]


def _counted(faces: list[str], counts: list[int]) -> str:
    pairs = zip(faces, counts, strict=True)
    return ", ".join(face if n == 1 else f"{n} × {face}" for face, n in pairs if n) or "none"
