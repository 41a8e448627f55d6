"""Readings of dice that lie on the table, in many games side by side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.grouping import grouped
from solvers.formula.functions import apply
from solvers.formula.tree import Formula
from solvers.formula.values import value_of
from solvers.throws.measures import Order, measure_of, rows_named
from solvers.throws.model import heights_of
from solvers.throws.readings import Counted, DiceReading
from solvers.throws.rows import Row

Faces = Sequence[Array]  # for each row, [game, die]: a place among the faces of its `die`


def read_faces(reading: DiceReading, rows: Sequence[Row], faces: Faces, argument: Any) -> Array:
    """A reading in each game. `argument` is its brackets' value: one, or one for each game."""
    dice, names = [row.die for row in rows], [row.name for row in rows]
    if isinstance(reading, Counted):
        numbers = np.hstack([dice[n].numbers[faces[n]] for n in rows_named(reading.row, names)])
        return apply(reading.sign, numbers, np.asarray(argument)[..., None]).sum(axis=1)
    measure = measure_of(reading, names)
    if not isinstance(measure, Order):
        return np.hstack([measure.on(dice[row])[faces[row]] for row in measure.rows]).sum(axis=1)
    marks = list(map(measure.marks, dice, heights_of(dice)))
    sides = [np.hstack([marks[row][faces[row]] for row in side]) for side in measure.sides]
    if not reading.arguments:
        return measure.of(*sides)
    values = np.zeros(len(sides[0]), np.int64)
    depths = np.broadcast_to(argument, values.shape).clip(0, sides[0].shape[1])
    for depth in np.unique(depths).tolist():
        games = depths == depth
        values[games] = replace(measure, depth=depth).of(*(side[games] for side in sides))
    return values


def read_counts(
    reading: DiceReading, rows: Sequence[Row], hands: Sequence[tuple[Array, Array]], argument: Any
) -> Array:
    """A reading in games that have different numbers of dice.

    Each row's hand is some of its faces, and [face, game] how many show each.
    """
    sizes = np.array([counts.sum(axis=0) for _, counts in hands])
    groups, examples = grouped(sizes)
    values = np.zeros(len(groups), np.int64)
    for group, dice in enumerate(sizes.T[examples]):
        games = (groups == group).nonzero()[0]
        faces = [
            np.tile(each, len(games)).repeat(counts[:, games].T.ravel()).reshape(len(games), size)
            for (each, counts), size in zip(hands, dice, strict=True)
        ]
        values[games] = read_faces(
            reading, rows, faces, argument[games] if np.ndim(argument) else argument
        )
    return values


def value_on_faces(formula: Formula, rows: Sequence[Row], faces: Faces) -> Array:
    """The formula's value in each game, worked out as it is written."""

    def read(reading: DiceReading) -> Array:
        arguments = [value_of(argument, read) for argument in reading.arguments]
        return read_faces(reading, rows, faces, arguments[0] if arguments else None)

    return np.broadcast_to(value_of(formula, read), len(faces[0]))
