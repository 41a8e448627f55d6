"""One of a game's tables as it has been typed, which may not all be valid yet.

Every valid cell takes effect. An invalid one keeps its text, while the rules keep its last value.
Only a table that clashes with other rules waits as a whole, until they allow it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from solvers.core.errors import RuleError, labelled, readings_of, shown
from solvers.core.kinds import USUAL_FACES, Chance, Names, Rule
from solvers.core.row_table import RowTable
from solvers.core.rules import Rules
from solvers.dice.chances import on_dice
from solvers.dice.spelled import spelling_of
from tabletop_odds.files.cells import read_cell
from tabletop_odds.files.rolls import doubts_of, other_dice
from tabletop_odds.files.row_tables import Columns
from tabletop_odds.words.rules import chance_words, value_words

Mend = Callable[[Any, Mapping[str, Any]], Mapping[str, Any]]
Cell = tuple[str, str]  # a row's key, and a rule


def mend_nothing(rules: Rules, changes: Mapping[str, Any]) -> Mapping[str, Any]:
    return {}


@dataclass(frozen=True)
class Problem:
    reason: str  # empty where another cell's problem covers this one too
    readings: Mapping[str, Mapping[Cell, str]] = field(default_factory=dict)  # by their buttons


@dataclass(frozen=True)
class Typed:
    text: str
    meant: str  # with its dice, if the page left no doubt of them when it was typed


@dataclass(frozen=True)
class DraftRow:
    key: str  # stays with the row when it is renamed or moved
    place: int | None  # among the rows in effect, if it is one
    values: Mapping[str, Any]  # by rule
    typed: Mapping[str, Typed] = field(default_factory=dict)  # by rule
    problems: Mapping[str, Problem] = field(default_factory=dict)  # by rule

    def text(self, rule: Rule[Any], faces: int = USUAL_FACES) -> str:
        if rule.name in self.typed:
            return self.typed[rule.name].text
        return value_words(rule, self.values[rule.name], faces)


@dataclass(frozen=True)
class Clash:
    reason: str
    rules: tuple[str, ...]  # all that are involved


@dataclass(frozen=True)
class TableDraft:
    rules: Rules  # in effect
    table: RowTable
    rows: tuple[DraftRow, ...]
    clash: Clash | None = None
    mend: Mend = field(default=mend_nothing, compare=False)
    faces: int = field(default=USUAL_FACES, compare=False)  # in which chances are being typed
    mended: tuple[str, ...] = field(default=(), compare=False)  # rules, by the last edit

    @classmethod
    def of(cls, rules: Rules, table: RowTable) -> Self:
        rows = enumerate(_rows_of(rules, table))
        return cls(rules, table, tuple(DraftRow(str(place), place, row) for place, row in rows))

    @property
    def keys(self) -> list[str]:
        return [row.key for row in self.rows]

    def arranged(self, keys: Sequence[str]) -> Self:
        """A copy with these rows, in this order. A new key is a new row, with no name yet."""
        blanks = {rule.name: rule.in_new_row for rule in self.table.columns}
        rows = {row.key: row for row in self.rows}
        arranged = (rows.get(key, DraftRow(key, None, blanks)) for key in dict.fromkeys(keys))
        return replace(self, rows=tuple(arranged))

    def with_texts(self, texts: Mapping[Cell, str]) -> Self:
        rows = []
        for row in self.rows:
            typed = dict(row.typed)
            for rule in self.table.columns:
                text = texts.get((row.key, rule.name))
                if text is not None and text != row.text(rule, self.faces):
                    typed[rule.name] = Typed(text, as_meant(rule, text.strip(), self.faces))
            rows.append(replace(row, typed=typed))
        return replace(self, rows=tuple(rows))

    def with_row(self, key: str, place: int, texts: Mapping[str, str]) -> Self:
        """A copy with a row moved to this place, or added there, and with these texts in it."""
        keys = [other for other in self.keys if other != key]
        keys.insert(place, key)
        return self.arranged(keys).with_texts({(key, name): texts[name] for name in texts})

    def with_answer(self, cell: Cell, label: str) -> Self:
        """A copy in which the cell's problem, if it still has it, is settled by this reading."""
        key, column = cell
        problem = next((row.problems.get(column) for row in self.rows if row.key == key), None)
        return self.with_texts(problem.readings.get(label, {})) if problem else self

    def with_columns(self, columns: Columns) -> Self:
        """A copy with a file's rows in place of its own."""
        rows = (
            DraftRow(str(number), None, dict(zip(columns, values, strict=True)))
            for number, values in enumerate(zip(*columns.values(), strict=True))
        )
        return replace(self, rows=tuple(rows))

    def following(self, rules: Rules) -> "TableDraft":
        """A copy for rules that changed elsewhere. Only the cells that changed are overwritten."""
        if rules == self.rules and chance_words(rules) == chance_words(self.rules):
            return self
        table = rules.row_tables[self.table.name]  # whose labels may be in other words now
        if rules.entries(table.per) != self.rules.entries(table.per):
            return TableDraft.of(rules, table)
        before, after = _rows_of(self.rules, self.table), _rows_of(rules, self.table)
        rows = []
        for row in self.rows:
            changed = {} if row.place is None else _differing(before[row.place], after[row.place])
            kept = {name: typed for name, typed in row.typed.items() if name not in changed}
            rows.append(replace(row, values={**row.values, **changed}, typed=kept))
        return replace(self, rules=rules, table=table, rows=tuple(rows)).settled()

    def along_with(self, name: str, value: Any) -> Self | None:
        """Puts a waiting table into effect with another rule's value, if each needs the other."""
        if not self.clash or self.rules.declared.get(name) in (None, *self.table.columns):
            return None
        together = replace(self, mend=lambda rules, changes: {name: value}).settled()
        return None if together.clash else replace(together, mend=self.mend, mended=())

    def settled(self) -> Self:
        """A copy with its valid cells in effect, and the reason beside each of the others."""
        in_doubt = self._rolls_in_doubt()
        rows = [self._read(row, in_doubt) for row in self.rows]
        if self.table.is_named:
            rows = self._named_apart(rows)
        counted = [row for row in rows if row.values[self.table.name] != ""]
        try:
            rules = self._rules_with(counted)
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
            if rule.per != self.table.per and rules.each(name) != self.rules.each(name)
        )
        places = {row.key: place for place, row in enumerate(counted)}
        placed = (replace(row, place=places.get(row.key)) for row in rows)
        return replace(self, rules=rules, rows=tuple(placed), clash=None, mended=mended)

    def _rolls_in_doubt(self) -> dict[Cell, Problem]:
        """The first cell of each doubt has its reason, and the buttons that settle all of them."""
        typed = {
            (row.key, name): each.meant
            for row in self.rows
            for name, each in row.typed.items()
            if isinstance(self.rules.declared[name], Chance)
        }
        others = other_dice([f"d{self.faces}", *typed.values(), *chance_words(self.rules)])
        problems: dict[Cell, Problem] = {}
        for doubt in doubts_of(typed, others):
            problems |= dict.fromkeys(doubt.cells, Problem(""))
            label = self.rules.declared[doubt.cells[0][1]].mention.label
            problems[doubt.cells[0]] = Problem(f"under {label}, {doubt.cause}.", doubt.readings)
        return problems

    def _read(self, row: DraftRow, in_doubt: Mapping[Cell, Problem]) -> DraftRow:
        values, problems = dict(row.values), {}
        for rule in self.table.columns:
            cell, typed = (row.key, rule.name), row.typed.get(rule.name)
            if cell in in_doubt:
                problems[rule.name] = in_doubt[cell]
            elif typed or isinstance(rule, Names):
                try:
                    values[rule.name] = read_cell(rule, typed.meant if typed else row.text(rule))
                except ValueError as error:
                    readings = {label: _cells(cell, meant) for label, meant in readings_of(error)}
                    problems[rule.name] = Problem(labelled(error), readings)
        return replace(row, values=values, problems=problems)

    def _named_apart(self, read: list[DraftRow]) -> list[DraftRow]:
        """Of two rows with one name, the one that had it first keeps it."""
        column = self.table.name
        had = {row.key: row.values[column] for row in self.rows}
        owners: dict[str, str] = {}
        for row in sorted(read, key=lambda row: row.values[column] != had[row.key]):
            owners.setdefault(row.values[column], row.key)
        rows = []
        for row in read:
            name = row.values[column]
            if name and owners[name] != row.key:
                old_name = "" if had[row.key] in owners else had[row.key]
                problems = {
                    **row.problems,
                    column: Problem(f"Another row is called {shown(name)}."),
                }
                row = replace(row, values={**row.values, column: old_name}, problems=problems)
            rows.append(row)
        return rows

    def _rules_with(self, rows: list[DraftRow]) -> Rules:
        if len(rows) < self.table.per.fewest:
            first = self.table.columns[0].mention
            raise RuleError(first, " must be filled in for at least one row.")
        columns = {name: [row.values[name] for row in rows] for name in self.table.column_names}
        if all(tuple(columns[name]) == self.rules.each(name) for name in columns):
            return self.rules
        changes = self._renaming(rows) | columns
        return self.rules.replace(**{**changes, **self.mend(self.rules, changes), **columns})

    def _renaming(self, rows: list[DraftRow]) -> dict[str, Any]:
        name = self.table.name
        old = self.rules.each(name)
        names = {old[row.place]: row.values[name] for row in rows if row.place is not None}
        renamed = {was: now for was, now in names.items() if was != now}
        return self.rules.renaming(name, renamed) if self.table.is_named and renamed else {}


def as_meant(rule: Rule[Any], entered: Any, faces: int) -> Any:
    """On a page that counts in tenths, `4+` is on a d10.

    Other dice are asked about, since one chance of 25% can bring a page to count in twelfths.
    """
    is_roll = isinstance(rule, Chance) and isinstance(entered, str)
    return on_dice(entered, "d10") if is_roll and faces == 10 else entered


def _cells(cell: Cell, meant: str | dict[str, str]) -> dict[Cell, str]:
    """A reading of one cell may fill others in its row."""
    key, column = cell
    texts = meant if isinstance(meant, dict) else {column: meant}
    return {(key, name): text for name, text in texts.items()}


def _rows_of(rules: Rules, table: RowTable) -> list[dict[str, Any]]:
    columns = table.column_names
    rows = zip(*map(rules.each, columns), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _differing(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in after.items()
        if value != before[name] or spelling_of(value) != spelling_of(before[name])
    }
