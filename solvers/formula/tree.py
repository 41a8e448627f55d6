"""What a score's formula is read into, and its arithmetic.

    max(0, hit - block)    Call("max", (Number(0), Chain((Symbol("hit"), Symbol("block")), ("-",))))
    Attack.highest(2)      Statistic("highest", row="Attack", dice=Number(2))
    count(>=threshold)     Counted(">=", Setting("threshold"))

A `row` is the name of one of the pool's rows, or None for the whole pool.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Setting:
    name: str  # threshold or bonus


@dataclass(frozen=True)
class Symbol:
    """How many of a symbol show."""

    name: str
    row: str | None = None


@dataclass(frozen=True)
class Statistic:
    name: str  # total, highest, lowest, alike, different or run
    row: str | None = None
    dice: Formula | None = None  # how many of the highest or lowest are added; one if None


@dataclass(frozen=True)
class Counted:
    """How many dice have a number that compares so."""

    sign: str
    number: Formula
    row: str | None = None


@dataclass(frozen=True)
class Paired:
    name: str  # beats, ties or unblocked
    first: str
    second: str
    pairs: Formula | None = None  # the most that are compared; all if None


@dataclass(frozen=True)
class Chain:
    """Operands with a sign between each two, all of one rank: `a - b + c`, or `1 < a <= 3`."""

    operands: tuple[Formula, ...]
    signs: tuple[str, ...]  # + and -; * and /; comparisons; and; or


@dataclass(frozen=True)
class Call:
    name: str  # min, max, if, not or negative
    operands: tuple[Formula, ...]


Reading = Symbol | Statistic | Counted | Paired  # what looks at the dice
Formula = Number | Setting | Reading | Chain | Call

COMPARISONS: dict[str, Callable[..., Any]] = {
    "=": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
TESTS = COMPARISONS | {"and": np.logical_and, "or": np.logical_or, "not": np.logical_not}
_OPERATIONS: dict[str, Callable[..., Any]] = TESTS | {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.floor_divide,
    "negative": np.negative,
    "min": np.minimum,
    "max": np.maximum,
    "if": np.where,
}


def apply(operation: str, *operands: Array | int) -> Array:
    """One operation on whole numbers, or on arrays of them. True is 1."""
    return np.asarray(_OPERATIONS[operation](*operands), np.int64)


def value_of(
    formula: Formula, settings: Mapping[str, int], read: Callable[[Reading], Array] | None = None
) -> Any:
    """The formula worked out as it is written. `read` looks at the dice."""
    if isinstance(formula, Number):
        return formula.value
    if isinstance(formula, Setting):
        return settings[formula.name]
    if not isinstance(formula, Chain | Call):
        assert read is not None, "only a formula without dice has a value of its own"
        return read(formula)
    values = (value_of(operand, settings, read) for operand in formula.operands)
    if isinstance(formula, Call):
        if formula.name in ("min", "max"):
            return reduce(_OPERATIONS[formula.name], values)
        return apply(formula.name, *values)
    left, holds = next(values), np.array(1)
    for sign, right in zip(formula.signs, values, strict=True):
        if sign in COMPARISONS:
            holds, left = holds & apply(sign, left, right), right
        else:
            left = apply(sign, left, right)
    return holds if formula.signs[0] in COMPARISONS else left


def within(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case Chain(operands=operands) | Call(operands=operands):
            return operands
        case Statistic(dice=part) | Counted(number=part) | Paired(pairs=part) if part is not None:
            return (part,)
    return ()


def parts_of(formula: Formula) -> Iterator[Formula]:
    """The formula, and all that is in it."""
    yield formula
    for part in within(formula):
        yield from parts_of(part)


def largest(formula: Formula, settings: Mapping[str, int], reading: int) -> int:
    """No step of the formula is further from 0 than this, if no reading passes `reading`."""
    if isinstance(formula, Number | Setting):
        return max(1, abs(value_of(formula, settings)))
    sizes = [largest(part, settings, reading) for part in within(formula)]
    if not isinstance(formula, Chain | Call):
        return max([reading, *sizes])
    size = sizes[0]
    if isinstance(formula, Call) or formula.signs[0] in TESTS:
        return max(sizes)
    for sign, operand in zip(formula.signs, sizes[1:], strict=True):
        size = {"*": size * operand, "/": max(size, operand)}.get(sign, size + operand)
    return size
