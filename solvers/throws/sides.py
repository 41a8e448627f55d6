"""A row's faces as they are printed, before any explosion or sum."""

from collections import Counter
from typing import NamedTuple

from solvers.dice.faces import FaceList, Side, listed_faces
from solvers.dice.notation import parse
from solvers.dice.tree import LikeDice
from solvers.throws.rows import Row


class Shown(NamedTuple):
    """One face of a die, or one card of a deck."""

    number: int | None  # None on a blank, and beside symbols alone
    symbols: tuple[tuple[str, int], ...]  # each with its amount
    copies: int
    explodes: bool
    chance: float  # of all its copies together


def sides_of(row: Row) -> list[Shown]:
    """As they are printed on the die. A sum or a keep of dice has each of its totals once."""
    if listed := listed_faces(row.faces):
        return [_listed_side(side, listed) for side in listed.sides]
    roll = parse(row.faces)
    if isinstance(roll, LikeDice) and roll.count == 1 and not roll.reroll:
        exploding, sides = roll.faces[-1] if roll.explodes else None, len(roll.faces)
        copies = Counter(roll.faces).items()
        return [Shown(face, (), times, face == exploding, times / sides) for face, times in copies]
    numbers, chances = row.die.numbers.tolist(), row.die.weights / row.die.weights.sum()
    return [Shown(n, (), 1, False, chance) for n, chance in zip(numbers, chances, strict=True)]


def _listed_side(side: Side, listed: FaceList) -> Shown:
    number = side.face.number if side.face.has_number else None
    symbols = tuple((listed.spellings[key], amount) for key, amount in side.face.symbols)
    return Shown(number, symbols, side.copies, side.explodes, side.copies / listed.size)
