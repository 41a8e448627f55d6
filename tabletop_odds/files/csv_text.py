"""Writing CSV whose text stays text in a spreadsheet, and reading such text back.

An apostrophe in front marks a cell as text. Quotes would not do: a spreadsheet takes them off
before it looks for formulas, numbers and dates.
"""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any

_OTHER_SEPARATOR = re.compile(r"[;|\t]")  # which a spreadsheet may be told to split at too
_CELL_START = rf"(?:^|(?<={_OTHER_SEPARATOR.pattern}))"
_FORMULA_AHEAD = r"""(?=['" ]{0,100}[=+\-@\t\r])"""
_FORMULA = re.compile(_CELL_START + _FORMULA_AHEAD)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA_AHEAD}")

_WHOLE_NUMBER = re.compile("0|[1-9][0-9]{0,9}")  # comes back as it was
_WORD = re.compile(r"[^\W\d_]+")
# The words in a number, time or date: 1e5, 5 AM, 3 May, and months in Western Europe's languages.
_WORD_OF_A_VALUE = re.compile(
    "e|t|[ap]m?|kr|[年月日]|mon|tue|wed|thu|fri|sat|sun|.*day"
    "|(jan|gen|ene|f[eé][bv]|m[aä][riyg]|mr[zt]|mei|a[pvb]r|ju[nil]|giu|lug|aug|ago|ao[uû]|se[pt]"
    "|o[cktu]t|nov|d[eéi][csz]).*"
)
_TRUTH = re.compile("'*(true|false|wahr|falsch|vrai|faux|vero|falso|verdadero)")


def write_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets an apostrophe."""
    file = io.StringIO()
    plain, quoting = csv.writer(file), csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    for row in itertools.chain([header], rows):
        cells = [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        could_split = any(isinstance(cell, str) and _OTHER_SEPARATOR.search(cell) for cell in cells)
        (quoting if could_split else plain).writerow(cells)
    return file.getvalue().encode("utf-8-sig")


def write_for_editing(header: Sequence[str], rows: Iterable[Iterable[str]]) -> bytes:
    """CSV that is to come back from a spreadsheet as it was, so 5/6 must not become a date."""
    marked = ([f"'{cell}" if _would_be_converted(cell) else cell for cell in row] for row in rows)
    return write_csv(header, marked)


def as_typed(cell: str) -> str:
    """Undoes the ways in which a cell is marked as text: '=1+1, '5/6 and ="5/6"."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    text = _GUARD.sub("", cell) if "'" in cell else cell
    return text[1:] if text.startswith("'") and _would_be_converted(text[1:]) else text


def _would_be_converted(text: str) -> bool:
    """Whether a spreadsheet might take this for a number, time, date or truth, and respell it."""
    if _FORMULA.match(text) or _WHOLE_NUMBER.fullmatch(text):
        return False
    if not any(map(str.isdecimal, text)):
        return bool(_TRUTH.fullmatch(text.casefold()))
    return all(map(_WORD_OF_A_VALUE.fullmatch, _WORD.findall(text.casefold())))
