"""CSV as people really save it, for every table that users bring; and CSV that stays text."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from solvers.core.errors import prefixed, shown
from tabletop_odds.files.text import Source, read_text

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # rows that are not empty
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet counts
    cells: dict[str, str]

    def error(self, cause: str | ValueError) -> ValueError:
        error = ValueError(cause) if isinstance(cause, str) else cause
        return prefixed(f"Row {self.number}: ", error)


def heading(text: str) -> str:
    """A heading or a word without regard to case, spaces or punctuation between its words."""
    return (
        " ".join(re.split(r"[\s_\-\u200b\ufeff]+", text.casefold())).strip(" :*#") or text.strip()
    )


def read_rows(
    source: Source, columns: Mapping[str, Sequence[str]], required: Sequence[str]
) -> list[Row]:
    """The rows under the header, with the cells of the known columns.

    `columns` gives each column's other headings. Titles above the header, empty rows, repeats of
    the header and unknown columns are passed over.
    """
    text = read_text(source)
    names = {heading(each): name for name, others in columns.items() for each in (name, *others)}
    best: tuple[int, str, int, list[str | None]] = (0, ",", 0, [])
    for separator in _SEPARATORS:
        try:
            for number, cells in itertools.islice(_records(text, separator), _HEADER_WITHIN):
                found = [names.get(heading(cell)) for cell in cells]
                score = 10 * len(set(required) & set(found)) + len(set(found) - {None})
                score = 2 * score + (len(cells) > 1) if score else 0
                best = max(best, (score, separator, number, found), key=lambda each: each[0])
        except ValueError:
            continue
    _, separator, header_row, header = best
    records = list(_records(text, separator))
    if missing := [name for name in required if name not in header]:
        place = f"Row {header_row}, the header," if header else "This file"
        raise ValueError(f"{place} has no column {missing[0]}. It needs {', '.join(required)}.")
    titles = next(cells for number, cells in records if number == header_row)
    header = _one_each(header, titles, header_row)
    rows = [
        _row(number, cells, header, separator)
        for number, cells in records
        if number > header_row and [*map(heading, cells)] != [*map(heading, titles)]
    ]
    if not rows:
        raise ValueError(f"There are no rows under the header in row {header_row}.")
    return rows


def _one_each(header: list[str | None], titles: list[str], row: int) -> list[str | None]:
    """Where a column has several candidates, the one with its usual heading is meant."""
    usual = [
        name if heading(title) == heading(name or "") else None
        for name, title in zip(header, titles, strict=True)
    ]
    chosen = [exact if name in usual else name for name, exact in zip(header, usual, strict=True)]
    for name in chosen:
        if name and chosen.count(name) > 1:
            raise ValueError(f"Row {row}, the header, has two columns for {name}; keep one.")
    return chosen


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            stripped = [cell.strip().strip("\u200b\ufeff") for cell in cells]
            if any(stripped):
                yield number, stripped
    except csv.Error as error:
        raise ValueError(f"Row {number + 1} cannot be read: {error}.") from None


def _row(number: int, cells: list[str], header: list[str | None], separator: str) -> Row:
    if any(cells[len(header) :]):
        hint = (
            " Put quotes around a value with a comma, or use semicolons."
            if separator == ","
            else ""
        )
        raise ValueError(
            f"Row {number} has more cells than the header: {shown(cells[-1])} is extra.{hint}"
        )
    pairs = itertools.zip_longest(header, cells[: len(header)], fillvalue="")
    return Row(number, {name: _as_typed(cell or "") for name, cell in pairs if name})


def _as_typed(cell: str) -> str:
    """Undoes the ways in which a cell is marked as text: '=1+1 and ="5/6"."""
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(
        ["'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in itertools.chain([header], rows)
    )
    return text.getvalue().encode("utf-8-sig")
