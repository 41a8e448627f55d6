"""Sheets of an Excel workbook, set out for people to read."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import xlsxwriter

MOST_ROWS = 1_048_573  # under a sheet's title, note and headings
_CELL_UNITS = 32_767  # of UTF-16, in which an emoji is two
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14},
    "heading": {"bold": True, "bottom": 1},
    "number heading": {"bold": True, "bottom": 1, "align": "right"},
    "inset heading": {"bold": True, "bottom": 1, "align": "left", "indent": 1},
    "text": {"align": "left", "indent": 1},
    "label": {},
    "value": {"align": "right"},
    "long value": {"align": "right", "text_wrap": True},
    "paragraph": {"text_wrap": True},
    "remark": {"font_color": "#595959", "align": "left", "indent": 1, "text_wrap": True},
}
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # points


@dataclass(frozen=True)
class Percent:
    """A number to be shown as a percentage."""

    value: float


class Book:
    def __init__(self, file: io.BytesIO) -> None:
        self.book = xlsxwriter.Workbook(file, {"constant_memory": True})
        self._formats: dict[str, Any] = {}

    def sheet(self, name: str, widths: Sequence[float]) -> "Sheet":
        return Sheet(self, name, widths)

    def format(self, style: str) -> Any:
        """Of one of the styles of text, or of a number's code."""
        if style not in self._formats:
            own = _STYLES.get(style, {"num_format": style})
            self._formats[style] = self.book.add_format({"valign": "top", **own})
        return self._formats[style]


class Sheet:
    """Written from the top down. Text is never taken for a formula, a link or a number."""

    def __init__(self, book: Book, name: str, widths: Sequence[float]) -> None:
        sheet = book.book.add_worksheet(name)
        self._book, self._sheet, self._widths, self._row = book, sheet, widths, 0
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)

    def add(self, cells: Iterable[Any] = (), styles: Sequence[str] = ()) -> None:
        """A row. `styles` are for its text, by column."""
        for column, value in enumerate(cells):
            if isinstance(value, str):
                self._write_text(column, value, styles[column] if styles else "label")
            elif value is not None:
                self._write_number(column, value)
        self._row += 1

    def add_wrapped(self, cells: Sequence[Any], styles: Sequence[str]) -> None:
        """A row as tall as its longest text needs, which LibreOffice does not always see to."""
        columns = zip(cells, self._widths, strict=True)
        self._make_room(max(_lines(cell, wide) for cell, wide in columns if isinstance(cell, str)))
        self.add(cells, styles)

    def add_paragraph(self, text: str, label: str = "") -> None:
        """Wrapped across the sheet; what one cell cannot hold goes on in the next row."""
        first, last = 1 if label else 0, len(self._widths) - 1
        for piece in _pieces(text):
            self._make_room(_lines(piece, sum(self._widths[first:])))
            self._sheet.merge_range(self._row, first, self._row, last, "")
            self.add(
                [label or None, piece] if first else [piece], ["label", "paragraph"][1 - first :]
            )
            label = ""

    def keep_in_view(self) -> None:
        """The rows so far stay when the rest is scrolled, and the last heads each printed page."""
        self._sheet.freeze_panes(self._row, 0)
        self._sheet.repeat_rows(self._row - 1)

    def _make_room(self, lines: int) -> None:
        self._sheet.set_row(self._row, min(lines * _LINE_HEIGHT, _TALLEST_ROW))

    def _write_text(self, column: int, text: str, style: str) -> None:
        format = self._book.format(style)
        if text.startswith("<r>"):  # XlsxWriter takes this for XML
            self._sheet.write_rich_string(self._row, column, text[0], text[1], text[2:], format)
        else:
            self._sheet.write_string(self._row, column, text, format)

    def _write_number(self, column: int, number: float | Percent) -> None:
        if isinstance(number, Percent):
            value, code = float(number.value), _percent_code(number.value)
        else:
            value, code = float(number), _amount_code(number)
        self._sheet.write_number(self._row, column, value, self._book.format(code))


def _lines(text: str, width: float) -> int:
    return sum(math.ceil(len(line) / (0.95 * width)) or 1 for line in text.split("\n"))


def _amount_code(value: float) -> str:
    if 0 < abs(value) < 5e-5:
        return "0.0E+00"
    return "0.0000" if value % 1 else "General"


def _percent_code(value: float) -> str:
    """With enough decimals that only 0 and 1 read as 0% and 100%."""
    gap = min(abs(value), abs(1 - abs(value)))
    if gap == 0 or gap >= 1e-4:
        return "0.00%"
    if gap >= 1e-10:
        return f"0.{'0' * (-1 - math.floor(math.log10(gap)))}%"
    return "0.0E+00" if abs(value) < 0.5 else '">99.99999999%"'


def _pieces(text: str) -> Iterator[str]:
    fits = len(text.encode("utf-16-le")) // 2 <= _CELL_UNITS
    size = len(text) if fits else _CELL_UNITS // 2
    for start in range(0, len(text), size):
        yield text[start : start + size]
