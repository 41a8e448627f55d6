"""A design's figures and tables as CSV, and as one Excel workbook."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from solvers.analysis.changes import FigureChange, figure_change, figure_changes
from solvers.core.columns import pd
from solvers.core.errors import Refused, TooLarge
from solvers.core.game import Game
from solvers.core.result import Result
from solvers.games import solve
from tabletop_odds.export import excel
from tabletop_odds.export.workbook import (
    add_design,
    add_figures,
    add_refusal,
    add_table,
    add_variants,
)
from tabletop_odds.files.csv_text import write_csv
from tabletop_odds.files.design import Design
from tabletop_odds.variants.comparison import has_variants
from tabletop_odds.variants.listing import listing
from tabletop_odds.words.numbers import is_missing

MOST_CELLS = 400_000  # of one sheet, which then takes about as long to write as a table to solve
VARIANTS = "variants"
_ROWS_AT_ONCE = 50_000


def table_names(game: Game) -> dict[str, str]:
    labels = {name: table.label for name, table in game.solution.TABLES.items()}
    return {"figures": "Every figure", **labels}


def tables_of(design: Design) -> dict[str, str]:
    return ({VARIANTS: "Variants"} if has_variants(design) else {}) | table_names(design.game)


def _changes(design: Design, result: Result[Any], limit: bool) -> list[FigureChange]:
    if design.baseline is not None:
        return figure_changes(solve(design.baseline, limit=limit), result)
    return [figure_change(figure, result, result) for figure in result.declared.values()]


def _figures(design: Design, limit: bool) -> pd.DataFrame:
    rows = [
        (
            each.figure.name,
            each.figure.label,
            each.figure.unit,
            each.after,
            each.before,
            each.change,
        )
        for each in _changes(design, solve(design.rules, limit=limit), limit)
    ]
    table = pd.DataFrame(rows, columns=["figure", "label", "unit", "value", "baseline", "change"])
    return table if design.baseline else table.drop(columns=["baseline", "change"])


def _cell(value: Any) -> Any:
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, tuple):  # a throw is [5, 4], since a spreadsheet takes 5-4 for a date
        return str(list(value))
    return None if is_missing(value) else value


def _columns(table: pd.DataFrame) -> dict[str, list[Any]]:
    return {name: [*map(_cell, table[name].tolist())] for name in table.columns}


def cells_of(table: pd.DataFrame) -> Iterable[Sequence[Any]]:
    for start in range(0, len(table), _ROWS_AT_ONCE):
        yield from zip(*_columns(table[start : start + _ROWS_AT_ONCE]).values(), strict=True)


def table_csv(design: Design, name: str, limit: bool = True) -> bytes:
    if name == "figures":
        table = _figures(design, limit)
    elif name == VARIANTS:
        table = listing(design, limit)[0]
    else:
        table = solve(design.rules, limit=limit).tables[name]
    return write_csv(list(table.columns), cells_of(table))


def _for_a_sheet(table: pd.DataFrame, limit: bool) -> dict[str, list[Any]]:
    most = MOST_CELLS // len(table.columns) if limit else excel.MOST_ROWS
    if len(table) > most:
        raise TooLarge(
            f"Too large: this table has {len(table):,} rows, and the limit for its sheet is "
            f"{most:,}. Export it as CSV."
        )
    return _columns(table)


def workbook(design: Design, site: str, names: Sequence[str] = (), limit: bool = True) -> bytes:
    """The design, then a sheet for each of the named tables, or for all."""
    file, result = io.BytesIO(), solve(design.rules, limit=limit)
    book = excel.Book(file)
    with book.book:
        add_design(book, design, site)
        for name in names or tables_of(design):
            if name == VARIANTS:
                table, figures = listing(design, limit)
                add_variants(book, _columns(table), figures)
                continue
            if name == "figures":
                changes = _changes(design, result, limit)
                add_figures(book, changes, result, design.baseline is not None)
                continue
            declared = result.declared_table(name)
            try:
                add_table(book, declared, _for_a_sheet(result.tables[name], limit), result.declared)
            except Refused as refusal:
                add_refusal(book, declared, str(refusal))
    return file.getvalue()
