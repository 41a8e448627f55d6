"""What a solution offers: figures, tables and views. Each is declared once, above its method.

    @Figure("No winner", "chance", "Time runs out.", cost=_chances_cost)
    def no_winner(self) -> Number: ...

The method's name is the public name. `cost` is called with the solution and the method's arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, TypeVar

from solvers.core.cost import Cost
from solvers.core.kinds import Per
from solvers.core.rules import Rules

Method = TypeVar("Method", bound=Callable[..., Any])


def _counted(*arguments: Any) -> Cost:
    raise NotImplementedError("Only a solution that counts its work may declare no cost.")


@dataclass(frozen=True, kw_only=True)
class Declaration:
    cost: Callable[..., Cost] = field(default=_counted, compare=False, repr=False)
    method: Any = field(default=None, compare=False, repr=False)
    stem: str = ""  # the name of that method

    def __call__(self, method: Method) -> Method:
        vars(method)["declaration"] = replace(self, method=method, stem=method.__name__)
        return method


@dataclass(frozen=True)
class Figure(Declaration):
    """One number that a game reports. With `per`, its method is given the entry's index."""

    label: str  # with {} where the player or action goes
    unit: str  # "chance", or what it counts
    help: str = ""
    _: KW_ONLY
    one: str = ""  # the unit's singular, if it is a designer's word
    undefined: str = ""  # why it can be None
    per: Per | None = None
    extra: bool = False  # may be left out of a full listing when it alone is too large
    solved_apart: bool = False  # shares no solving with other figures of the same cost
    unless: str = ""  # it is conditional: games that count towards this chance are left out
    has_fraction: bool = True  # false if some rules leave it a float in exact mode
    is_difference: bool = False  # of two chances, so a float can be 0 where the truth is tiny
    cut_off: bool = False  # undefined beyond a bound, which an estimate of it may fall short of
    index: int | None = None
    entry: str = ""

    @property
    def name(self) -> str:
        return self.stem if self.index is None else f"{self.stem}_{self.index + 1}"

    @property
    def request(self) -> Request:
        return Request(self.stem, () if self.index is None else (self.index,))

    def for_each(self, rules: Rules) -> list[Figure]:
        if self.per is None:
            return [self]
        return [
            replace(self, index=index, entry=entry, label=self.label.format(entry))
            for index, entry in enumerate(rules.entries(self.per))
        ]


@dataclass(frozen=True)
class Table(Declaration):
    """A table that a game reports. Its method gives the `Columns`."""

    label: str
    _: KW_ONLY
    chances: tuple[str, ...] = ()  # columns of chances, besides `chance` and those of figures
    # For the workbook. A column with no heading has its figure's label, or its name as words.
    headings: Mapping[str, str] = field(default_factory=dict, compare=False)
    note: str = ""  # what a reader must know to read it rightly


@dataclass(frozen=True)
class View(Declaration):
    """A value for words and charts alone. It must pickle, and its arguments must hash too."""


@dataclass(frozen=True)
class Request:
    """One call of a declared method."""

    stem: str
    arguments: tuple[Any, ...] = ()
