"""A table of text, ready for a page, an export or a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class TextTable:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # the first cell names its row
    note: str = ""
    marked: frozenset[tuple[int, int]] = frozenset()  # (row, column) of cells that stand out
