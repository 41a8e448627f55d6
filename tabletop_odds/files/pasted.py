"""Cells that were copied in a spreadsheet and pasted into a game's table."""

import io
import itertools
from contextlib import suppress
from typing import Any

from solvers.core.errors import shown
from solvers.core.kinds import Choice, Rule, Switch
from solvers.core.listed import NoList
from solvers.core.row_table import RowTable
from solvers.core.rules import Rules
from tabletop_odds.files.cells import read_cell
from tabletop_odds.files.columns import candidates, heading_of
from tabletop_odds.files.file_table import FileTable
from tabletop_odds.files.lists import list_table
from tabletop_odds.files.plain_table import plain_table
from tabletop_odds.files.sheets import Record, csv_records
from tabletop_odds.files.text import read_text

_MOST_LINES = 1000


def pasted_table(
    rules: Rules, table: RowTable, text: str, first_row: int, first_column: str
) -> FileTable:
    """Cells go to the columns that their header names or, without one, from `first_column` on."""
    records = [*itertools.islice(csv_records(read_text(io.StringIO(text)), "\t"), _MOST_LINES)]
    header = next((each for each in records[:-1] if _is_header(rules, table, each)), None)
    if first_column == table.name and all(len(cells) == 1 for _, cells in records):
        with suppress(NoList):
            if as_list := list_table(table, records):
                return as_list
    notes = []
    if header:
        records = records[records.index(header) + 1 :]
    else:
        onwards = table.columns[table.column_names.index(first_column) :]
        width = max((len(cells) for _, cells in records), default=0)
        header = (0, [*map(heading_of, onwards[:width])])
        if extra := [cell for _, cells in records for cell in cells[len(onwards) :] if cell]:
            notes.append(f"Cells past the last column were left out: {shown(extra)}.")
        records = [(number, cells[: len(onwards)]) for number, cells in records]
    most, room = table.per.most, table.per.most - first_row
    if len(records) > room:
        notes.append(f"The limit is {most} rows, so all after the first {room} were left out.")
    return FileTable.of(header, records[:room], notes, "\t")


def _is_header(rules: Rules, table: RowTable, record: Record) -> bool:
    """One heading is enough only above a single column: a row may be called "Dice"."""
    number, cells = record
    found = candidates(table, cells)
    if len(cells) > 1:
        return len({place for places in found.values() for place in places[:1]}) > 1
    return number == 1 and bool(found) and cells[0] not in rules.each(table.name)


def pasted_rows(table: RowTable, file: FileTable) -> tuple[list[dict[str, str]], list[str]]:
    """Each row's texts by rule, as if typed, and notes on whatever was left out."""
    file, places = plain_table(table, file)
    rows = [
        {rule.name: _as_offered(rule, file.columns[place][index]) for rule, place in places.items()}
        for index in range(len(file.numbers))
    ]
    return rows, file.notes_when_reading(places.values())


def _as_offered(rule: Rule[Any], cell: str) -> str:
    """A choice or a switch in the words of its control: TRUE is "yes"."""
    try:
        return rule.words(read_cell(rule, cell)) if isinstance(rule, Choice | Switch) else cell
    except ValueError:
        return cell
