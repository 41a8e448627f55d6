"""Finding the row of headings in a file as people really save it."""

import itertools
import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tabletop_odds.files.sheets import Record, Sheet

# How much a row looks like the header, given how many cells its sheet's rows usually fill.
# The first part is whether it has all that a header needs.
Rank = Callable[[list[str], int], tuple[int, ...]]

_HEADER_WITHIN = 50  # rows that are not empty


class Header(NamedTuple):
    sheet: Sheet
    row: int
    titles: list[str]


def find_header(sheets: Sequence[Sheet], rank: Rank) -> Header:
    """The best row of the first sheet that has a header. Titles above it are passed over."""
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
    if not best.titles:
        raise ValueError("This file is empty.")
    return best


def _first_records(sheet: Sheet) -> list[Record]:
    records: list[Record] = []
    with suppress(ValueError):  # the separator may be the wrong one
        records.extend(itertools.islice(sheet.records(), _HEADER_WITHIN))
    return records
