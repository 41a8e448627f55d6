"""The cells under a file's header, with the numbers of their rows."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solvers.core.errors import TooLarge, prefixed, shown
from tabletop_odds.files.csv_text import as_typed
from tabletop_odds.files.header import Header
from tabletop_odds.files.sheets import Record

_MOST_CELLS = 2_000_000  # with the empty ones of short rows


@dataclass(frozen=True)
class FileTable:
    """The cells under a header."""

    titles: Sequence[str]
    numbers: Sequence[int]  # of its rows
    columns: Sequence[Sequence[str]]
    notes: Sequence[str]  # on what may have been misread

    def error(self, index: int, cause: str | ValueError) -> ValueError:
        error = ValueError(cause) if isinstance(cause, str) else cause
        return prefixed(f"Row {self.numbers[index]}: ", error)

    def filled_places(self) -> list[int]:
        """The columns that have a heading or any cell."""
        return [n for n, title in enumerate(self.titles) if title or any(self.columns[n])]


def ignored_note(titles: Sequence[str], places: Sequence[int]) -> list[str]:
    names = [shown(titles[n]) if titles[n] else f"column {n + 1} (no heading)" for n in places]
    if not names:
        return []
    start = "This column was" if len(names) == 1 else "These columns were"
    more = f" and {len(names) - 50:,} more" if len(names) > 50 else ""
    return [f"{start} ignored: {', '.join(names[:50])}{more}."]


def table_under(header: Header, most: int, plural: str) -> FileTable:
    """Empty rows and repeats of the header are passed over. `plural` is what the rows are."""
    titles, separator = header.titles, header.sheet.separator
    under: Iterable[Record] = (each for each in header.sheet.records() if each[0] > header.row)
    if sum(map(bool, titles)) > 1:  # with one column, a repeat cannot be told from a value
        repeat = [title.casefold() for title in titles]
        under = (each for each in under if [*map(str.casefold, each[1])] != repeat)
    records = list(itertools.islice(under, most + 1))
    if not records:
        raise ValueError(f"There are no rows under the header in row {header.row}.")
    if len(records) > most:
        raise TooLarge(f"Row {records[-1][0]}: the limit is {most:,} {plural}.")
    for number, cells in records:
        if any(cells[len(titles) :]):
            hint = " Put quotes around a value with a comma, or use semicolons."
            extra = next(cell for cell in cells[len(titles) :] if cell)
            raise ValueError(
                f"Row {number} has more cells than the header: {shown(extra)} is extra."
                + (hint if separator == "," else "")
            )
    if len(records) * len(titles) > _MOST_CELLS:
        raise ValueError(f"Row {header.row}, the header, has too many columns: {len(titles):,}.")
    filled = itertools.zip_longest(titles, *(cells[: len(titles)] for _, cells in records))
    columns = [tuple(as_typed(cell or "") for cell in cells) for _, *cells in filled]
    numbers = [number for number, _ in records]
    return FileTable(titles, numbers, columns, _joined_rows(records, separator, len(titles)))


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
