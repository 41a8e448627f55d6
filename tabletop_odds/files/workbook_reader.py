"""A program that reads a workbook from standard input, and prints its cells as JSON.

It is a process of its own because calamine sets aside memory for every cell up to a sheet's last,
and aborts when there is too little: one stray cell in a far corner would end the server.
"""

import io
import json
import sys
import zipfile
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

MOST_MEMORY = 400 * 2**20
MOST_LETTERS = 10**7
LOCKED = 3  # the exit status for a workbook with a password

Range = tuple[tuple[int, int], tuple[int, int]]  # its first and last row and column, from 0
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)  # the digits that Excel keeps


def _cells(sheet: CalamineSheet, merged: list[Range]) -> tuple[list[Any], list[Any]]:
    """The rows that are not empty, by number; and the cells that are merged across columns.

    A cell that is merged down over several rows is written into each of them.
    """
    top, left = sheet.start or (0, 0)
    numbered = enumerate(sheet.to_python(), top + 1)
    rows = {number: [*map(_text, row)] for number, row in numbered if row.count("") < len(row)}
    across = []
    for (first_row, first_column), (last_row, last_column) in merged:
        first, last = first_column - left, last_column - left
        if first_row + 1 in rows and 0 <= first < sheet.width:
            for number in filter(rows.__contains__, range(first_row + 1, last_row + 2)):
                rows[number][first] = rows[first_row + 1][first]
                if last > first:
                    across.append((number, first, last))
    return [*rows.items()], across


def _merged_in_ods(content: bytes) -> dict[str, list[Range]]:
    """By sheet. Calamine knows them only of Excel's files."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" not in archive.namelist():
            return {}
        document = ElementTree.parse(archive.open("content.xml"))

    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_ODS}number-{what}", 1))

    merged: dict[str, list[Range]] = {}
    for sheet in document.iter(f"{_ODS}table"):
        ranges, row = merged.setdefault(sheet.get(f"{_ODS}name", ""), []), 0
        for cells in sheet.iter(f"{_ODS}table-row"):
            column = 0
            for cell in cells:
                end = (
                    row + count(cell, "rows-spanned") - 1,
                    column + count(cell, "columns-spanned") - 1,
                )
                if end != (row, column):
                    ranges.append(((row, column), end))
                column += count(cell, "columns-repeated")
            row += count(cells, "rows-repeated")
    return merged


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    content = sys.stdin.buffer.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        return LOCKED
    hidden_last = sorted(
        book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible
    )
    sheets = (book.get_sheet_by_name(each.name) for each in hidden_last)
    in_ods = _merged_in_ods(content) if content.startswith(b"PK") else {}
    cells = json.dumps(
        {
            sheet.name: _cells(sheet, sheet.merged_cell_ranges or in_ods.get(sheet.name, []))
            for sheet in sheets
        }
    )
    if len(cells) > MOST_LETTERS:
        return 1
    print(cells)
    return 0


if __name__ == "__main__":
    sys.exit(main())
