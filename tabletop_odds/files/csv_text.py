"""Writing CSV whose text stays text in a spreadsheet, and reading such text back."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any

_CELL_START = r"(?:^|(?<=[;|\t]))"  # under any separator that a spreadsheet may be told to use
_FORMULA_AHEAD = r"""(?=['" ]{0,100}[=+\-@\t\r])"""
_FORMULA = re.compile(_CELL_START + _FORMULA_AHEAD)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA_AHEAD}")
_NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]')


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
