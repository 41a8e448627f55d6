"""Cells that were copied in a spreadsheet and pasted into a game's table."""

import io
import itertools
from collections.abc import Sequence
from typing import Any

from solvers.core.errors import shown
from solvers.core.kinds import Choice, Rule, Switch
from solvers.core.rules import Rules
from tabletop_odds.files.columns import candidates, column_places, read_cell, with_percent_signs
from tabletop_odds.files.csv_text import as_typed
from tabletop_odds.files.file_table import ignored_note
from tabletop_odds.files.sheets import Record, csv_records
from tabletop_odds.files.text import read_text

_MOST_LINES = 1000


def read_pasted(
    rules: Rules, text: str, first_row: int, first_column: str
) -> tuple[list[dict[str, str]], list[str]]:
    """Each row's texts by rule, and a note on whatever was left out.

    Under a header, cells go to the columns that it names; without one, from `first_column` on.
    """
    columns = rules.columns()
    assert columns[0].per
    most = columns[0].per.most
    records = [*itertools.islice(csv_records(read_text(io.StringIO(text)), "\t"), _MOST_LINES)]
    header = next((each for each in records[:-1] if _is_header(rules, each)), None)
    if header:
        row, titles = header
        lines = [cells for number, cells in records if number > row]
        places = column_places(type(rules), titles, row)
        titles = titles + [""] * (max(map(len, lines)) - len(titles))
        unused = [n for n in range(len(titles)) if n not in places.values()]
        notes = ignored_note(titles, [n for n in unused if any(_column(lines, n))])
    else:
        lines = [cells for _, cells in records]
        onwards = columns[columns.index(rules.declared[first_column]) :]
        titles = [""] * max(map(len, lines), default=0)
        places = dict(zip(onwards, range(len(titles)), strict=False))
        extra = [cell for cells in lines for cell in cells[len(onwards) :] if cell]
        notes = [f"Cells past the last column were left out: {shown(extra)}."] if extra else []
    if len(lines) > most - first_row:
        lines = lines[: most - first_row]
        notes.append(
            f"The limit is {most} rows, so all after the first {len(lines)} were left out."
        )
    cells, percent_notes = with_percent_signs(
        {rule: _column(lines, place) for rule, place in places.items()},
        {rule: titles[place] for rule, place in places.items()},
    )
    rows = [
        {rule.name: _as_offered(rule, cells[rule][index]) for rule in cells}
        for index in range(len(lines))
    ]
    return rows, notes + percent_notes


def _is_header(rules: Rules, record: Record) -> bool:
    """One heading is enough only above a single column: a row may be called "Dice"."""
    number, cells = record
    found = candidates(type(rules), cells)
    if len(cells) > 1:
        return len(found) > 1
    return number == 1 and bool(found) and cells[0] not in rules.each(rules.columns()[0].name)


def _column(lines: Sequence[list[str]], place: int) -> list[str]:
    return [as_typed(cells[place]) if place < len(cells) else "" for cells in lines]


def _as_offered(rule: Rule[Any], cell: str) -> str:
    """A choice or a switch in the words of its control: TRUE is "yes"."""
    try:
        return rule.words(read_cell(rule, cell)) if isinstance(rule, Choice | Switch) else cell
    except ValueError:
        return cell
