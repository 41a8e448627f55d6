"""Finding the table in a file as people really save it; and writing CSV that stays text."""

import itertools
import re
import statistics
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers.core.errors import TooLarge, prefixed, shown
from tabletop_odds.files.sheets import Record, Sheet, read_sheets
from tabletop_odds.files.text import Source

# How much a row looks like the header, given how many cells its sheet's rows usually fill.
# The first part is whether it has all that a header needs.
Rank = Callable[[list[str], int], tuple[int, ...]]

_HEADER_WITHIN = 50  # rows that are not empty
_MOST_CELLS = 2_000_000  # with the empty ones of short rows
_UNIT = re.compile(r"\s*(\([^()]{0,40}\)|\[[^\[\]]{0,40}\]|\bin %|%)\Z")
_CELL_START = r"(?:^|(?<=[;|\t]))"  # under any separator that a spreadsheet may be told to use
_FORMULA_AHEAD = r"""(?=['" ]{0,100}[=+\-@\t\r])"""
_FORMULA = re.compile(_CELL_START + _FORMULA_AHEAD)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA_AHEAD}")
_NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]')


class Header(NamedTuple):
    sheet: Sheet
    row: int  # 0 in a file with no rows
    titles: list[str]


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


def heading(text: str) -> str:
    """A heading or a word without regard to case, spaces or punctuation between its words."""
    words = re.split(r"[\s_\-\u200b\ufeff]+", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(words).strip(" :*#?") or text.strip()


def without_unit(title: str) -> str:
    """ "Success (%)" is headed "success"."""
    return heading(_UNIT.sub("", heading(title[:200])))


def ignored_note(titles: Sequence[str], places: Sequence[int]) -> list[str]:
    names = [shown(titles[n]) if titles[n] else f"column {n + 1} (no heading)" for n in places]
    if not names:
        return []
    start = "This column was" if len(names) == 1 else "These columns were"
    more = f" and {len(names) - 50:,} more" if len(names) > 50 else ""
    return [f"{start} ignored: {', '.join(names[:50])}{more}."]


def find_header(source: Source, rank: Rank) -> Header:
    """The best row of the first sheet that has a header. Titles above it are passed over."""
    sheets = read_sheets(source)
    best_rank: tuple[int, ...] = ()
    best = Header(sheets[0], 0, [])
    for sheet in sheets:
        records = _first_records(sheet)
        usual = statistics.median_low([sum(map(bool, cells)) for _, cells in records] or [0])
        for number, cells in records:
            if (own := rank(cells, usual)) > best_rank:
                best_rank, best = own, Header(sheet, number, cells)
        if sheet.name and best_rank and best_rank[0]:
            break
    if not (best_rank and best_rank[0]):
        for _ in itertools.islice(best.sheet.records(), _HEADER_WITHIN):
            pass  # a title with an open quote hides the header: this raises, and says so
    return best


def _first_records(sheet: Sheet) -> list[Record]:
    records: list[Record] = []
    with suppress(ValueError):  # the separator may be the wrong one
        records.extend(itertools.islice(sheet.records(), _HEADER_WITHIN))
    return records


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


def as_typed(cell: str) -> str:
    """Undoes the ways in which a cell is marked as text: '=1+1 and ="5/6"."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return _GUARD.sub("", cell) if "'" in cell else cell


def write_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets an apostrophe."""
    lines = (",".join(map(_written, row)) + "\r\n" for row in itertools.chain([header], rows))
    return "".join(lines).encode("utf-8-sig")


def _written(cell: Any) -> str:
    """The csv module would leave a semicolon unquoted, or else quote every text."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = _FORMULA.sub("'", cell)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
