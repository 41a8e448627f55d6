"""A program that reads a workbook from standard input, and prints its cells as JSON.

It is a process of its own because calamine sets aside memory for every cell up to a sheet's last,
and aborts when there is too little: one stray cell in a far corner would end the server.
"""

import io
import json
import sys

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

MOST_MEMORY = 400 * 2**20
MOST_LETTERS = 10**7
LOCKED = 3  # the exit status for a workbook with a password


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)  # the digits that Excel keeps


def _rows(sheet: CalamineSheet) -> list[tuple[int, list[str]]]:
    first = sheet.start[0] + 1 if sheet.start else 1
    rows = enumerate(sheet.to_python(), first)
    return [(number, [*map(_text, row)]) for number, row in rows if row.count("") < len(row)]


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        return LOCKED
    hidden_last = sorted(
        book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible
    )
    cells = json.dumps(
        {each.name: _rows(book.get_sheet_by_name(each.name)) for each in hidden_last}
    )
    if len(cells) > MOST_LETTERS:
        return 1
    print(cells)
    return 0


if __name__ == "__main__":
    sys.exit(main())
