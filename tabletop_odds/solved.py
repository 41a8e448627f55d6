"""What words, charts and exports are made from: a solved design, and what is being looked at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar, cast

from solvers.core.errors import Refused
from solvers.core.kinds import USUAL_FACES, Per
from solvers.core.result import Result
from solvers.core.rules import Rules
from solvers.core.solution import R
from solvers.games import solve
from tabletop_odds.files.design import Design

T = TypeVar("T")
Pick = int | str | tuple[str, ...]  # what is on show, such as a round; no part of the design
FACES = (4, 6, 8, 10, 12, 20, 100)  # of the dice in which chances can be counted


@dataclass(frozen=True)
class SolvedDesign(Generic[R]):
    """A design with its results, which are worked out when first read."""

    design: Design
    picks: Mapping[str, Pick] = field(default_factory=dict)
    solver: Callable[[R], Result[R]] = solve
    _results: dict[R, Result[R]] = field(default_factory=dict, init=False, repr=False)

    @property
    def rules(self) -> R:
        return cast(R, self.design.rules)

    def result_of(self, rules: R) -> Result[R]:
        if rules not in self._results:
            self._results[rules] = self.solver(rules)
        return self._results[rules]

    @cached_property
    def result(self) -> Result[R]:
        return self.result_of(self.rules)

    @cached_property
    def baseline(self) -> Result[R] | None:
        return (
            None if self.design.baseline is None else self.result_of(cast(R, self.design.baseline))
        )

    def before(self, read: Callable[[Result[R]], T]) -> T | None:
        """Something of the baseline; None if there is none, or it is refused."""
        try:
            return read(self.baseline) if self.baseline else None
        except Refused:
            return None

    def pick(self, name: str, low: int, high: int, default: int | None = None) -> int:
        """A pick, kept within what the rules now allow."""
        value = self.picks.get(name, default)
        return min(max(value, low), high) if isinstance(value, int) else low

    @property
    def picked_rows(self) -> dict[Per, int]:
        """The row on show of each table whose rows have names."""
        if not self.rules.has_a_row_on_show:
            return {}
        named = (table for table in self.rules.row_tables.values() if table.is_named)
        return {table.per: picked_row(self.rules, self.picks, table.name) for table in named}

    @property
    def picked_row(self) -> int:
        """For a game with one such table."""
        [row] = self.picked_rows.values()
        return row

    def for_picked_row(self, name: str) -> str:
        """A row's figure or rule, such as `success_1`, for the row on show. Any other as it is."""
        stem, _, number = name.rpartition("_")
        declared = self.result.declared.get(name) or self.rules.declared.get(stem)
        if number.isdecimal() and declared and declared.per in self.picked_rows:
            return f"{stem}_{self.picked_rows[declared.per] + 1}"
        return name

    @property
    def faces(self) -> int:
        """Of the die in whose faces chances are counted."""
        return faces_of(self.picks)


def row_pick(table: str) -> str:
    """The pick that holds the name of that table's row on show."""
    return f"row of {table}"


def picked_row(rules: Rules, picks: Mapping[str, Pick], table: str) -> int:
    names, picked = rules.each(table), picks.get(row_pick(table))
    known = (name for name in (picked, *rules.rows_asked_for(table)) if name in names)
    return next(map(names.index, known), 0)


def faces_of(picks: Mapping[str, Pick]) -> int:
    faces = picks.get("faces")
    return faces if isinstance(faces, int) else USUAL_FACES
