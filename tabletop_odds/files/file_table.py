"""The cells under a file's header, with the numbers of their rows."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from solvers.core.errors import TooLarge, prefixed, shown
from tabletop_odds.files.csv_text import as_typed
from tabletop_odds.files.header import Header
from tabletop_odds.files.sheets import Record, Sheet

_MOST_CELLS = 2_000_000  # with the empty ones of short rows


class Cell(NamedTuple):
    """Where a cell is under the header, counting both from 0."""

    row: int
    place: int


@dataclass(frozen=True)
class FileTable:
    """The cells under a header. A column's *place* counts from 0."""

    header_row: int
    titles: Sequence[str]
    numbers: Sequence[int]  # of its rows, as a spreadsheet counts
    columns: Sequence[Sequence[str]]
    notes: Sequence[str]  # on what may have been misread
    separator: str  # empty for a workbook

    @classmethod
    def of(
        cls, header: Record, records: Sequence[Record], notes: Sequence[str], separator: str
    ) -> Self:
        """Short rows, and a short header, are filled with empty cells."""
        filled = [*itertools.zip_longest(header[1], *(cells for _, cells in records), fillvalue="")]
        titles = [title for title, *_ in filled]
        columns = [tuple(map(as_typed, cells)) for _, *cells in filled]
        return cls(header[0], titles, [number for number, _ in records], columns, notes, separator)

    @property
    def is_workbook(self) -> bool:
        return not self.separator

    def error(self, row: int, cause: str | ValueError) -> ValueError:
        error = ValueError(cause) if isinstance(cause, str) else cause
        return prefixed(f"Row {self.numbers[row]}: ", error)

    def filled_places(self) -> list[int]:
        """The columns that have a heading or any cell."""
        return [n for n, title in enumerate(self.titles) if title or any(self.columns[n])]

    def notes_when_reading(self, places: Collection[int | None]) -> list[str]:
        """Its own notes, after one that names the other columns."""
        names = [
            shown(self.titles[n]) if self.titles[n] else f"column {n + 1} (no heading)"
            for n in self.filled_places()
            if n not in places
        ]
        if not names:
            return [*self.notes]
        start = "This column was" if len(names) == 1 else "These columns were"
        more = f" and {len(names) - 50:,} more" if len(names) > 50 else ""
        return [f"{start} ignored: {', '.join(names[:50])}{more}.", *self.notes]

    def texts(self, places: Sequence[int]) -> dict[Cell, str]:
        """The cells of these columns, row by row."""
        rows = range(len(self.numbers))
        return {Cell(row, place): self.columns[place][row] for row in rows for place in places}

    def with_cells(self, texts: Mapping[Cell, str]) -> Self:
        columns = [list(column) for column in self.columns]
        for (row, place), text in texts.items():
            columns[place][row] = text
        return replace(self, columns=columns)

    def with_column(self, place: int, title: str, cells: Sequence[str]) -> Self:
        """In place of the one that is there, or after the last."""
        titles = [*self.titles[:place], title, *self.titles[place + 1 :]]
        columns = [*self.columns[:place], cells, *self.columns[place + 1 :]]
        return replace(self, titles=titles, columns=columns)

    def without(self, places: Iterable[int]) -> Self:
        """With these columns emptied, so that the others keep their places."""
        emptied = self
        for place in places:
            emptied = emptied.with_column(place, "", [""] * len(self.numbers))
        return emptied

    def without_last_row(self) -> Self:
        columns = [column[:-1] for column in self.columns]
        return replace(self, numbers=self.numbers[:-1], columns=columns)

    def with_note(self, note: str) -> Self:
        return replace(self, notes=[*self.notes, note])


def table_under(
    header: Header, most: int, plural: str, may_be_empty: bool = False, is_open_ended: bool = False
) -> FileTable:
    """Empty rows and repeats of the header are passed over. `plural` is what the rows are.

    Only in an open-ended table may a row go on past the last heading.
    """
    titles, sheet = header.titles, header.sheet
    under: Iterable[Record] = (each for each in sheet.records() if each[0] > header.row)
    if sum(map(bool, titles)) > 1:  # with one column, a repeat cannot be told from a value
        repeat = [title.casefold() for title in titles]
        under = (each for each in under if [*map(str.casefold, each[1])] != repeat)
    records = list(itertools.islice(under, most + 1))
    if not records and not may_be_empty:
        raise ValueError(f"There are no rows under the header in row {header.row}.")
    if len(records) > most:
        raise TooLarge(f"Row {records[-1][0]}: the limit is {most:,} {plural}.")
    if len(records) * len(titles) > _MOST_CELLS:
        raise ValueError(f"Row {header.row}, the header, has too many columns: {len(titles):,}.")
    notes = _joined_rows(records, sheet.separator, len(titles))
    if not is_open_ended:
        records = [_within(header, record) for record in records]
    table = FileTable.of((header.row, titles), records, notes, sheet.separator)
    return _unmerged(table, sheet) if sheet.merged_across else table


def _within(header: Header, record: Record) -> Record:
    (number, cells), width = record, len(header.titles)
    if extra := next(filter(None, cells[width:]), ""):
        hint = " Put quotes around a value with a comma, or use semicolons."
        raise ValueError(
            f"Row {number} has more cells than the header: {shown(extra)} is extra."
            + (hint if header.sheet.separator == "," else "")
        )
    return number, cells[:width]


def _unmerged(table: FileTable, sheet: Sheet) -> FileTable:
    """A cell that is merged across columns counts under each of their headings."""
    rows = {number: row for row, number in enumerate(table.numbers)}
    return table.with_cells(
        {
            Cell(rows[number], place): table.columns[first][rows[number]]
            for number, first, last in sheet.merged_across
            if number in rows
            for place, title in enumerate(table.titles[first : last + 1], first)
            if title
        }
    )


def _joined_rows(records: list[Record], separator: str, width: int) -> list[str]:
    """Two stray quotes, such as ditto marks, make valid CSV of the rows between them."""
    if not separator or width == 1:
        return []
    for number, cells in records:
        for cell in cells:
            # A line break at either end has been stripped.
            breaks = cell.count("\n") or separator in (cell[:1], cell[-1:])
            if breaks and cell.count(separator) >= breaks * (width - 1):
                return [
                    f"Row {number} has a quoted cell that looks like more rows: {shown(cell)}. "
                    "If it is, take the quotes out."
                ]
    return []
