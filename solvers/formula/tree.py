"""What a formula is read into.

    max(0, hit - 2)    Call("max", (Number(0), Chain((hit, Number(2)), ("-",))))

Here `hit` is a `Reading`: only the game knows what it stands for.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Setting(Number):
    """A number that has a name, so that it can be dragged and swept."""

    name: str


class Reading:
    """A game's own part of a formula, whose value is only known in play."""

    @property
    def arguments(self) -> tuple[Formula, ...]:
        """The formulas in its brackets."""
        return ()

    def words(self, say: Callable[[Formula], str]) -> str:
        """As a phrase. `say` gives the words of one of its arguments."""
        raise NotImplementedError


@dataclass(frozen=True)
class Chain:
    """Operands with a sign between each two, all of one rank: `a - b + c`, or `1 < a <= 3`."""

    operands: tuple[Formula, ...]
    signs: tuple[str, ...]  # + and -; * and /; comparisons; and; or


@dataclass(frozen=True)
class Call:
    name: str  # in the table of functions
    operands: tuple[Formula, ...]


Formula = Number | Reading | Chain | Call


def within(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Chain | Call):
        return formula.operands
    return formula.arguments if isinstance(formula, Reading) else ()


def parts_of(formula: Formula) -> Iterator[Formula]:
    """The formula, and all that is in it."""
    yield formula
    for part in within(formula):
        yield from parts_of(part)


def is_fixed(formula: Formula) -> bool:
    """Whether its value is known before play."""
    return not any(isinstance(part, Reading) for part in parts_of(formula))


def settings_in(formula: Formula) -> dict[str, int]:
    return {part.name: part.value for part in parts_of(formula) if isinstance(part, Setting)}
