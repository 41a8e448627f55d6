"""A file's cells as text: the sheets of a workbook, or CSV under each separator it may have."""

import csv
import io
import itertools
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tabletop_odds.files import workbook_reader
from tabletop_odds.files.text import Source, read_content, text_of

Record = tuple[int, list[str]]  # a row that is not empty, and its number as a spreadsheet counts

_SEPARATORS = ",;\t|"
_MOST_COLUMNS = 500
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
_WORKBOOK_SECONDS = 10


@dataclass(frozen=True)
class Sheet:
    records: Callable[[], Iterator[Record]]
    name: str = ""  # where a workbook has several
    separator: str = ""  # of CSV
    merged_across: Sequence[tuple[int, int, int]] = ()  # a row's number, first and last place


def read_sheets(source: Source) -> list[Sheet]:
    content = read_content(source)
    if isinstance(content, bytes) and content.startswith(_WORKBOOK_STARTS):
        sheets = _workbook(content)
        return [
            Sheet(partial(_tidied, rows), name if len(sheets) > 1 else "", merged_across=across)
            for name, (rows, across) in sheets.items()
        ]
    text = text_of(content)
    return [Sheet(partial(csv_records, text, each), separator=each) for each in _SEPARATORS]


def _workbook(content: bytes) -> dict[str, Any]:
    command = [sys.executable, "-P", workbook_reader.__file__]
    try:
        reader = subprocess.run(
            command, input=content, capture_output=True, timeout=_WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        cause = "it is damaged, is no workbook, or has too many cells, counting empty ones"
        if getattr(error, "returncode", None) == workbook_reader.LOCKED:
            cause = "it has a password"
        raise ValueError(f"This file cannot be read: {cause}. Save it as CSV.") from None
    sheets = {name: sheet for name, sheet in json.loads(reader.stdout).items() if sheet[0]}
    return sheets or {"": ([], [])}


def csv_records(text: str, separator: str) -> Iterator[Record]:
    return _tidied(_csv_rows(text, separator))


def _tidied(rows: Iterable[Record]) -> Iterator[Record]:
    for number, cells in rows:
        if len(cells) > _MOST_COLUMNS:  # a spreadsheet may save thousands of empty ones
            if any(cells[_MOST_COLUMNS:]):
                raise ValueError(f"Row {number} has more than {_MOST_COLUMNS} cells, the limit.")
            cells = cells[:_MOST_COLUMNS]
        stripped = [cell.strip().strip("\u200b\ufeff") for cell in cells]
        if any(stripped):
            yield number, stripped


def _csv_rows(text: str, separator: str) -> Iterator[Record]:
    # The line that is added shows up a quote that is left open in the very last row.
    lines = io.StringIO(text + "\n\n", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number in itertools.count(1):
        first, start = reader.line_num, lines.tell()
        try:
            cells = next(reader)
            if reader.line_num > first + 1:
                _require_closed_quotes(text[start : lines.tell()], separator)
        except StopIteration:
            return
        except csv.Error:
            cause = 'opens a quote (") that is not closed. Close it, or take it out'
            if '"' not in text[start : lines.tell()]:
                cause = "has a cell that is too long"
            raise ValueError(f"Row {number} {cause}.") from None
        if cells:
            yield number, cells


def _require_closed_quotes(row: str, separator: str) -> None:
    """For a row of several lines, which would otherwise swallow the rows after it."""
    tight = io.StringIO(re.sub(r'" +', '"', row), newline="")
    next(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
