"""What a formula can read off dice or cards.

    hit                    Symbol("hit")
    Attack.highest(2)      Statistic("highest", row="Attack", dice=Number(2))
    count(>=5)             Counted(">=", Number(5))

A `row` is the name of one row, or None for all of them.
"""

from collections.abc import Callable
from dataclasses import dataclass

from solvers.formula.tree import Formula, Reading

Say = Callable[[Formula], str]

SHOWING = {
    "=": "{}",
    "!=": "anything but {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}
_STATISTICS = {
    "total": "the total",
    "alike": "the most of a kind",
    "different": "the number of different faces",
    "run": "the longest run of numbers",
}


@dataclass(frozen=True)
class Symbol(Reading):
    """How many of a symbol show."""

    name: str
    row: str | None = None

    def words(self, say: Say) -> str:
        return f"“{self.name}”{_in(self.row)}"


@dataclass(frozen=True)
class Statistic(Reading):
    name: str  # total, highest, lowest, alike, different or run
    row: str | None = None
    dice: Formula | None = None  # how many of the highest or lowest are added; one if None

    @property
    def arguments(self) -> tuple[Formula, ...]:
        return () if self.dice is None else (self.dice,)

    def words(self, say: Say) -> str:
        if self.name in _STATISTICS:
            return _STATISTICS[self.name] + _in(self.row)
        if self.dice is None or say(self.dice) == "1":
            return f"the {self.name} die{_in(self.row)}"
        return f"the total of the {self.name} {say(self.dice)} dice{_in(self.row)}"


@dataclass(frozen=True)
class Counted(Reading):
    """How many dice have a number that compares so."""

    sign: str
    number: Formula
    row: str | None = None

    @property
    def arguments(self) -> tuple[Formula, ...]:
        return (self.number,)

    def words(self, say: Say) -> str:
        showing = SHOWING[self.sign].format(say(self.number))
        return f"the number of dice{_in(self.row)} that show {showing}"


@dataclass(frozen=True)
class Paired(Reading):
    """Two rows, each sorted, set against each other from the top."""

    name: str  # beats, ties or unblocked
    first: str
    second: str
    pairs: Formula | None = None  # the most that are compared; all if None

    @property
    def arguments(self) -> tuple[Formula, ...]:
        return () if self.pairs is None else (self.pairs,)

    def words(self, say: Say) -> str:
        if self.name == "unblocked":
            return f"the dice of {self.first} that {self.second} cannot block"
        most = ""
        if self.pairs is not None:
            pairs = say(self.pairs)
            most = f", of the top {pairs} {'pair' if pairs == '1' else 'pairs'}"
        verb = "beats" if self.name == "beats" else "ties with"
        return f"the pairs in which {self.first} {verb} {self.second}{most}"


DiceReading = Symbol | Statistic | Counted | Paired


def _in(row: str | None) -> str:
    return f" in {row}" if row else ""
