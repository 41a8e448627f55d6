"""What a turn is read into: its steps, and the parts of a formula that only a turn has."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from solvers.formula.tree import Formula, Reading

LARGEST_VALUE = 10**9  # of a counter or a note, either way


@dataclass(frozen=True)
class Variable(Reading):
    """A counter that some step changes, a note, or the round. Any other counter is a `Setting`."""

    kind: Literal["counter", "note", "round", "repeats"]
    name: str
    is_others: bool = False


@dataclass(frozen=True)
class Left(Reading):
    """How many cards of a deck have not been drawn."""

    row: str


@dataclass(frozen=True, eq=False)
class Roll(Reading):
    """Dice such as `2d6`. Each place in the text rolls its own, so no two are equal."""

    notation: str


@dataclass(frozen=True, eq=False)
class Luck(Reading):
    """`chance(2/5)`: true with the chance `above` ÷ `below`, kept from 0 to 1."""

    above: Formula
    below: Formula

    @property
    def arguments(self) -> tuple[Formula, ...]:
        return self.above, self.below


ROUND = Variable("round", "round")


@dataclass(frozen=True, eq=False)
class Step:
    line: int


Steps = tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Set(Step):
    variable: Variable
    value: Formula  # `gold += 1` is read as `gold = gold + 1`


class Branch(NamedTuple):
    line: int
    test: Formula | None  # None for `else`
    steps: Steps


@dataclass(frozen=True, eq=False)
class If(Step):
    branches: tuple[Branch, ...]


@dataclass(frozen=True, eq=False)
class Loop(Step):
    """`repeat:`, with neither `times` nor a `test`; `repeat 3 times:`; or `while …:`."""

    steps: Steps
    times: Formula | None  # worked out once
    test: Formula | None
    repeats: Variable  # how many of the `times` are still to come


class Stop(Step):
    pass


@dataclass(frozen=True, eq=False)
class RowStep(Step):
    verb: Literal["throw", "draw", "discard", "shuffle"]
    row: str
    count: Formula


class Option(NamedTuple):
    line: int
    name: str
    test: Formula | None
    steps: Steps


@dataclass(frozen=True, eq=False)
class Choice(Step):
    by_other: bool


@dataclass(frozen=True, eq=False)
class ChooseOption(Choice):
    options: tuple[Option, ...]


@dataclass(frozen=True, eq=False)
class ChooseNumber(Choice):
    variable: Variable
    low: Formula
    high: Formula


class EndTurn(Step):
    pass


class Ending(NamedTuple):
    name: str  # empty if the text gives it none
    winner: int | None  # a seat, from 0


TIME_UP = Ending("Time up", None)


@dataclass(frozen=True, eq=False)
class EndGame(Step):
    verb: Literal["win", "lose", "end"]
    name: str

    def ending(self, seat: int, players: int) -> Ending:
        """In the turn of this seat."""
        if self.verb == "end" or (self.verb == "lose" and players == 1):
            unnamed = "Lose" if self.verb == "lose" else ""
            return Ending(self.name or unnamed, None)
        return Ending(self.name, seat if self.verb == "win" else 1 - seat)


def every_step(steps: Steps) -> Iterator[Step]:
    """These steps and all within them, in the order of the text."""
    for step in steps:
        yield step
        if isinstance(step, Loop):
            yield from every_step(step.steps)
        elif isinstance(step, If | ChooseOption):
            for part in step.branches if isinstance(step, If) else step.options:
                yield from every_step(part.steps)
