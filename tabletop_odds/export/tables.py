"""A design's figures and tables as CSV, and as one Excel workbook."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import xlsxwriter

from solvers.analysis.compare import figure_change, figure_changes
from solvers.core.errors import Refused, TooLarge
from solvers.core.frames import pd
from solvers.core.game import Game
from solvers.core.kinds import Chance
from solvers.core.result import Result
from solvers.games import solve
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import link_to
from tabletop_odds.files.table import write_csv
from tabletop_odds.presentation import presentation_of
from tabletop_odds.words.numbers import is_missing

EXCEL_ROWS = 1_048_575


def table_names(game: Game) -> dict[str, str]:
    labels = {name: table.label for name, table in game.solution.TABLES.items()}
    return {"figures": "Every figure", **labels}


def _figures(result: Result[Any], baseline: Result[Any] | None) -> pd.DataFrame:
    if baseline:
        changes = figure_changes(baseline, result)
    else:
        changes = [figure_change(figure, result, result) for figure in result.declared.values()]
    rows = [
        (
            each.figure.name,
            each.figure.label,
            each.figure.unit,
            each.after,
            each.before,
            each.change,
        )
        for each in changes
    ]
    table = pd.DataFrame(rows, columns=["figure", "label", "unit", "value", "baseline", "change"])
    return table if baseline else table.drop(columns=["baseline", "change"])


def _tables(design: Design, names: Iterable[str], limit: bool) -> Iterable[tuple[str, Any]]:
    """Each with its table, or with the refusal."""
    result = solve(design.rules, limit=limit)
    baseline = solve(design.baseline, limit=limit) if design.baseline else None
    for name in names:
        try:
            yield name, _figures(result, baseline) if name == "figures" else result.tables[name]
        except Refused as refusal:
            yield name, refusal


def cells_of(table: pd.DataFrame) -> Iterable[Sequence[Any]]:
    """A throw is written [5, 4], since a spreadsheet would take 5-4 for a date."""

    def cell(value: Any) -> Any:
        if isinstance(value, Fraction):
            return float(value)
        return (
            str(list(value)) if isinstance(value, tuple) else None if is_missing(value) else value
        )

    columns = (table[name].tolist() for name in table.columns)
    return zip(*(map(cell, column) for column in columns), strict=True)


def table_csv(design: Design, name: str, limit: bool = True) -> bytes:
    [(_, table)] = _tables(design, [name], limit)
    if isinstance(table, Refused):
        raise table
    return write_csv(list(table.columns), cells_of(table))


class _Workbook:
    def __init__(self, file: io.BytesIO) -> None:
        self.book = xlsxwriter.Workbook(file, {"constant_memory": True})
        codes = ("0.00%", "0.0E+00", "0.00000000000000%", "0.0000")
        self._chance, self._tiny, self._nearly, self._amount = (
            self.book.add_format({"num_format": code}) for code in codes
        )
        self.bold = self.book.add_format({"bold": True, "bottom": 1})

    def write(
        self,
        sheet: Any,
        row: int,
        column: int,
        value: Any,
        chance: bool = False,
        format: Any = None,
    ) -> None:
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif isinstance(value, str) and value.startswith("<r>"):  # XlsxWriter takes this for XML
            sheet.write_rich_string(row, column, value[0], value[1], value[2:])
        elif isinstance(value, str):
            sheet.write_string(row, column, value, format)
        elif value is not None:
            sheet.write_number(row, column, float(value), self._format(value, chance))

    def _format(self, value: float, chance: bool) -> Any:
        if 0 < abs(value) < 5e-5:
            return self._tiny
        if chance:
            return self._nearly if 1 - 5e-5 <= value < 1 else self._chance
        return self._amount if value % 1 else None

    def add_rules(self, design: Design, site: str) -> None:
        sheet = self.book.add_worksheet("design")
        sheet.set_column(0, 0, 26)
        sheet.set_column(1, 20, 12)
        sentence = presentation_of(design.game).sentence(design.rules)
        head = {"Title": design.heading, "Game": design.game.title, "In short": sentence}
        head |= {"Notes": design.notes, "Link": link_to(design, site)}
        rows: list[tuple[str, Sequence[Any], bool]] = [
            (k, [v], False) for k, v in head.items() if v
        ]
        for heading, rules in (("Rules", design.rules), ("Baseline", design.baseline)):
            if rules is not None:
                rows += [("", [], False), (heading, [], False)]
                for name, rule in rules.declared.items():
                    values = ["none" if value is None else value for value in rules.each(name)]
                    rows.append((rule.label, values, isinstance(rule, Chance)))
        for row, (label, values_, chance) in enumerate(rows):
            self.write(sheet, row, 0, label, format=self.bold if label and not values_ else None)
            for column, value in enumerate(values_, 1):
                self.write(sheet, row, column, value, chance)

    def add_table(self, name: str, table: pd.DataFrame | Refused, chances: Iterable[str]) -> None:
        sheet = self.book.add_worksheet(name)
        if not isinstance(table, Refused) and len(table) > EXCEL_ROWS:
            table = TooLarge(f"Too large: Excel's limit is {EXCEL_ROWS:,} rows. Export it as CSV.")
        if isinstance(table, Refused):
            self.write(sheet, 0, 0, str(table))
            return
        sheet.freeze_panes(1, 0)
        for column, heading in enumerate(table.columns):
            sheet.set_column(column, column, {"figure": 24, "label": 38}.get(heading, 18))
            self.write(sheet, 0, column, heading, format=self.bold)
        in_percent = [heading in chances for heading in table.columns]
        for row, cells in enumerate(cells_of(table), 1):
            whole_row = name == "figures" and cells[2] == "chance"
            for column, value in enumerate(cells):
                self.write(sheet, row, column, value, whole_row or in_percent[column])


def workbook(design: Design, site: str, names: Sequence[str] = (), limit: bool = True) -> bytes:
    """The design, then a sheet for each of the named tables, or for all."""
    file, figures = io.BytesIO(), solve(design.rules).declared
    chances = {"chance", *(name for name in figures if figures[name].unit == "chance")}
    chances.update(*(table.chances for table in design.game.solution.TABLES.values()))
    book = _Workbook(file)
    with book.book:
        book.add_rules(design, site)
        for name, table in _tables(design, names or table_names(design.game), limit):
            book.add_table(name, table, chances)
    return file.getvalue()
