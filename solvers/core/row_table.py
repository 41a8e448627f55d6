"""A table in a game's rules: a row for each action, unit, counter or territory."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from solvers.core.kinds import Names, Per, Rule


@dataclass(frozen=True)
class RowTable:
    """A rule that counts itself, and the others that have its `per`.

    If that rule is `Names`, rows are known by their names. Otherwise they have only numbers.
    """

    per: Per
    columns: tuple[Rule[Any], ...]  # the rule that counts the rows comes first

    @property
    def name(self) -> str:
        return self.per.counted_by

    @property
    def is_named(self) -> bool:
        return isinstance(self.columns[0], Names)

    @property
    def column_names(self) -> list[str]:
        return [rule.name for rule in self.columns]


def row_tables_of(rules: Iterable[Rule[Any]]) -> dict[str, RowTable]:
    """By the names of the rules that count their rows."""
    rules = list(rules)
    tables = {}
    for first in rules:
        if first.per and first.counts_itself:
            others = [rule for rule in rules if rule.per == first.per and rule is not first]
            tables[first.name] = RowTable(first.per, (first, *others))
    return tables
