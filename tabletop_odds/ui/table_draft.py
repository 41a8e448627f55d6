"""A table of named rows as it has been typed, which may not all be valid yet.

Every valid cell takes effect. An invalid one keeps its text, while the rules keep its last value.
Only a table that clashes with other rules waits as a whole, until they allow it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from solvers.core.errors import RuleError, labelled, shown
from solvers.core.kinds import USUAL_FACES, Rule
from solvers.core.rules import Rules
from tabletop_odds.files.columns import blank_of, read_cell
from tabletop_odds.files.row_tables import Columns
from tabletop_odds.words.rules import value_words

Mend = Callable[[Any, Columns], Mapping[str, Any]]


def mend_nothing(rules: Rules, columns: Columns) -> Mapping[str, Any]:
    return {}


@dataclass(frozen=True)
class DraftRow:
    key: str  # stays with the row when it is renamed or moved
    values: Mapping[str, Any]  # by rule; with no name, the row is not in the rules
    typed: Mapping[str, str] = field(default_factory=dict)  # by rule
    problems: Mapping[str, str] = field(default_factory=dict)  # by rule

    def text(self, rule: Rule[Any], faces: int = USUAL_FACES) -> str:
        if rule.name in self.typed:
            return self.typed[rule.name]
        return value_words(rule, self.values[rule.name], faces)


@dataclass(frozen=True)
class Clash:
    reason: str
    rules: tuple[str, ...]  # all that are involved


@dataclass(frozen=True)
class TableDraft:
    rules: Rules  # in effect
    rows: tuple[DraftRow, ...]
    clash: Clash | None = None
    mend: Mend = field(default=mend_nothing, compare=False)
    mended: tuple[str, ...] = field(default=(), compare=False)  # rules, by the last edit

    @classmethod
    def of(cls, rules: Rules) -> Self:
        rows = _values_by_name(rules).values()
        return cls(rules, tuple(DraftRow(str(place), row) for place, row in enumerate(rows)))

    @property
    def _names(self) -> Rule[Any]:
        return self.rules.columns()[0]

    @property
    def keys(self) -> list[str]:
        return [row.key for row in self.rows]

    def arranged(self, keys: Sequence[str]) -> Self:
        """With these rows, in this order. A new key is a new row, which has no name yet."""
        blanks = {rule.name: blank_of(rule) for rule in self.rules.columns()}
        rows = {row.key: row for row in self.rows}
        arranged = (rows.get(key, DraftRow(key, blanks)) for key in dict.fromkeys(keys))
        return replace(self, rows=tuple(arranged))

    def with_text(self, key: str, column: str, text: str, faces: int = USUAL_FACES) -> Self:
        rule = self.rules.declared[column]
        rows = (
            replace(row, typed={**row.typed, column: text})
            if row.key == key and text != row.text(rule, faces)
            else row
            for row in self.rows
        )
        return replace(self, rows=tuple(rows))

    def with_row(self, key: str, place: int, texts: Mapping[str, str], faces: int) -> Self:
        """With a row moved to this place, or added there, and with these texts in it."""
        keys = [other for other in self.keys if other != key]
        keys.insert(place, key)
        draft = self.arranged(keys)
        for column, text in texts.items():
            draft = draft.with_text(key, column, text, faces)
        return draft

    def with_columns(self, columns: Columns) -> Self:
        """With a file's rows. Its missing columns are filled as `Rules.replace` fills them."""
        by_name = _values_by_name(self.rules)
        by_place = [*by_name.values()]
        rows = []
        for place, name in enumerate(columns[self._names.name]):
            old = by_name.get(name, by_place[min(place, len(by_place) - 1)])
            given = {column: values[place] for column, values in columns.items()}
            rows.append(DraftRow(str(place), old | given))
        return replace(self, rows=tuple(rows))

    def following(self, rules: Rules) -> "TableDraft":
        """After a change elsewhere, which overwrites only the cells that it changed."""
        if rules == self.rules:
            return self
        in_rules = _values_by_name(rules)
        if [*in_rules] != [*_values_by_name(self.rules)]:
            return TableDraft.of(rules)
        rows = []
        for row in self.rows:
            values = in_rules.get(row.values[self._names.name], row.values)
            kept = {name: row.typed[name] for name in row.typed if values[name] == row.values[name]}
            rows.append(DraftRow(row.key, values, kept))
        return replace(self, rules=rules, rows=tuple(rows)).settled()

    def along_with(self, name: str, value: Any) -> Self | None:
        """A waiting table and another rule's value, if they are valid only together."""
        if not self.clash or self.rules.declared.get(name) in (None, *self.rules.columns()):
            return None
        together = replace(self, mend=lambda rules, columns: {name: value}).settled()
        return None if together.clash else replace(together, mend=self.mend, mended=())

    def settled(self) -> Self:
        """With its valid cells in effect, and the reason beside each of the others."""
        rows = self._named_apart([self._read(row) for row in self.rows])
        try:
            rules = self._rules_with([row for row in rows if row.values[self._names.name]])
        except ValueError as error:
            waiting = (
                replace(row, problems=read.problems)
                for row, read in zip(self.rows, rows, strict=True)
            )
            involved = error.rules if isinstance(error, RuleError) else ()
            clash = Clash(labelled(error), involved)
            return replace(self, rows=tuple(waiting), clash=clash, mended=())
        mended = tuple(
            name
            for name, rule in rules.declared.items()
            if rule.per != self._names.per and rules.each(name) != self.rules.each(name)
        )
        return replace(self, rules=rules, rows=tuple(rows), clash=None, mended=mended)

    def _read(self, row: DraftRow) -> DraftRow:
        values, problems = dict(row.values), {}
        for rule in self.rules.columns():
            if rule.name in row.typed or rule is self._names:
                try:
                    values[rule.name] = read_cell(rule, row.text(rule).strip())
                except ValueError as error:
                    problems[rule.name] = labelled(error)
        return DraftRow(row.key, values, row.typed, problems)

    def _named_apart(self, read: list[DraftRow]) -> list[DraftRow]:
        """Of two rows with one name, the one that had it first keeps it."""
        column = self._names.name
        had = {row.key: row.values[column] for row in self.rows}
        owners: dict[str, str] = {}
        for row in sorted(read, key=lambda row: row.values[column] != had[row.key]):
            owners.setdefault(row.values[column], row.key)
        rows = []
        for row in read:
            name = row.values[column]
            if name and owners[name] != row.key:
                old_name = "" if had[row.key] in owners else had[row.key]
                problems = {**row.problems, column: f"Another row is called {shown(name)}."}
                row = replace(row, values={**row.values, column: old_name}, problems=problems)
            rows.append(row)
        return rows

    def _rules_with(self, rows: list[DraftRow]) -> Rules:
        if not rows:
            raise RuleError(self._names.mention, " must be filled in for at least one row.")
        names = [rule.name for rule in self.rules.columns()]
        columns = {name: [row.values[name] for row in rows] for name in names}
        if all(tuple(columns[name]) == self.rules.each(name) for name in names):
            return self.rules
        return self.rules.replace(**{**self.mend(self.rules, columns), **columns})


def _values_by_name(rules: Rules) -> dict[str, dict[str, Any]]:
    columns = [rule.name for rule in rules.columns()]
    rows = zip(*map(rules.each, columns), strict=True)
    return {row[0]: dict(zip(columns, row, strict=True)) for row in rows}
