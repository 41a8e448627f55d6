"""What a formula measures on the dice, with rows by their place and every number settled.

A `Sum` gets a share from each die alone. An `Order` measure compares dice with each other. It
has one or two *sides*, each a set of rows, and `of` works it out from each side's dice, which lie
along the last axis.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice.symbols import key_of
from solvers.dice.totals import Totals
from solvers.formula.functions import apply
from solvers.throws.readings import Counted, DiceReading, Paired, Statistic, Symbol

Rows = tuple[int, ...]
EVERY_DIE = 10**6
NO_NUMBER = -(10**6)  # the mark of a face that is in no run; it is below every number


class Share(NamedTuple):
    """What each die of some rows adds: its number, a symbol's amount, or 1 if it compares so."""

    rows: Rows
    symbol: str = ""
    sign: str = ""
    number: int = 0

    def on(self, die: Totals) -> Array:
        if self.symbol:
            return die.amounts(self.symbol)
        return apply(self.sign, die.numbers, self.number) if self.sign else die.numbers


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[Share, int], ...]  # each with its factor


@dataclass(frozen=True)
class Order:
    sides: tuple[Rows, ...]
    depth: int = EVERY_DIE  # only this many of a side's dice matter, from the top
    from_bottom: ClassVar[bool] = False

    def marks(self, die: Totals, heights: Array) -> Array:
        """What this measure sees of each face. `heights` tell all faces apart."""
        return die.numbers

    def telling(self, dice: Array) -> Array:
        """The dice that matter, from the end at which they are counted."""
        ascending = np.sort(dice, axis=-1)
        return (ascending if self.from_bottom else ascending[..., ::-1])[..., : self.depth]

    def of(self, *sides: Array) -> Array:
        raise NotImplementedError


class Highest(Order):
    def of(self, *sides: Array) -> Array:
        return self.telling(sides[0]).sum(axis=-1, dtype=np.int64)


class Lowest(Highest):
    from_bottom = True


class _WholeFaces(Order):
    def marks(self, die: Totals, heights: Array) -> Array:
        return heights


class Alike(_WholeFaces):
    def of(self, *sides: Array) -> Array:
        faces = np.sort(sides[0], axis=-1)
        return _longest(np.arange(faces.shape[-1]), np.diff(faces) != 0)


class Different(_WholeFaces):
    def of(self, *sides: Array) -> Array:
        faces = np.sort(sides[0], axis=-1)
        return np.count_nonzero(np.diff(faces), axis=-1) + min(1, faces.shape[-1])


class Run(Order):
    def marks(self, die: Totals, heights: Array) -> Array:
        return np.where(die.has_number, die.numbers, NO_NUMBER)

    def of(self, *sides: Array) -> Array:
        numbers = np.sort(sides[0], axis=-1)
        return _longest(numbers, np.diff(numbers) > 1) * (numbers > NO_NUMBER).any(axis=-1)


class Beats(Order):
    sign: ClassVar[str] = ">"

    def of(self, *sides: Array) -> Array:
        first, second = map(self.telling, sides)
        pairs = min(first.shape[-1], second.shape[-1])
        return apply(self.sign, first[..., :pairs], second[..., :pairs]).sum(axis=-1)


class Ties(Beats):
    sign = "="


class Unblocked(Order):
    def of(self, *sides: Array) -> Array:
        """From the top, the most by which the attacking dice ever outnumber the blocking ones."""
        attack, blocks = sides
        # Odd keys are blocks, which so come before an attack of the same number.
        keys = self.telling(np.concatenate([2 * attack, 2 * blocks + 1], axis=-1))
        excess = np.where(keys % 2, -1, keys > 0).cumsum(axis=-1)
        return excess.max(axis=-1, initial=0)


def _longest(ascending: Array, breaks: Array) -> Array:
    """The widest stretch of values between two breaks, both ends included."""
    if not ascending.shape[-1]:
        return np.zeros(breaks.shape[:-1], np.int64)
    first = ascending[..., :1]
    starts = np.maximum.accumulate(np.where(breaks, ascending[..., 1:], first), axis=-1)
    return (ascending[..., 1:] - starts).max(axis=-1, initial=0) + 1


_ORDERS: dict[str, type[Order]] = {
    "highest": Highest,
    "lowest": Lowest,
    "alike": Alike,
    "different": Different,
    "run": Run,
    "beats": Beats,
    "ties": Ties,
    "unblocked": Unblocked,
}


def rows_named(row: str | None, names: Sequence[str]) -> Rows:
    return tuple(place for place, name in enumerate(names) if row in (None, name))


def measure_of(
    reading: DiceReading, names: Sequence[str], argument: int | None = None
) -> Share | Order:
    """`names` are those of all the rows. `argument` is what the reading's brackets came to."""
    if isinstance(reading, Paired):
        sides = rows_named(reading.first, names), rows_named(reading.second, names)
        return _ORDERS[reading.name](sides, EVERY_DIE if argument is None else argument)
    rows = rows_named(reading.row, names)
    match reading:
        case Symbol():
            return Share(rows, symbol=key_of(reading.name))
        case Counted():
            return Share(rows, sign=reading.sign, number=argument or 0)
        case Statistic(name="total"):
            return Share(rows)
        case Statistic(name="highest" | "lowest"):
            return _ORDERS[reading.name]((rows,), 1 if argument is None else argument)
    return _ORDERS[reading.name]((rows,))
