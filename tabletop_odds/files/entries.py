"""A list, such as a die's faces, that a file gives one entry a cell."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

from solvers.core.errors import Ambiguous, Reading
from solvers.core.kinds import Rule
from solvers.core.row_table import RowTable
from tabletop_odds.files.columns import candidates, numbered_entries
from tabletop_odds.files.file_table import FileTable
from tabletop_odds.files.headings import heading
from tabletop_odds.files.rolls import dice_named

_BLANK = "-"
_HOW_MANY = re.compile(r"sides|number|no\b")  # under such a heading, 6 is a d6


def ends_in_a_list(table: RowTable, titles: Sequence[str]) -> bool:
    """Whether a row may go on past the last heading."""
    found = candidates(table, titles)
    return any(
        rule.entry_headings and places == [len(titles) - 1] for rule, places in found.items()
    )


def with_lists_joined(table: RowTable, file: FileTable) -> FileTable:
    for rule, places in candidates(table, file.titles).items():
        if not rule.entry_headings:
            continue
        is_repeated = len(places) > 1 and len({heading(file.titles[n]) for n in places}) == 1
        if is_repeated or places == numbered_entries(rule, file.titles):
            entries = [[*map(_one_entry, row)] for row in _rows(file, places)]
            file = _joined(file, rule, places, rule.name, entries)
        elif len(places) == 1 and (run := _unheaded_run(file, places[0])):
            rows = [_without_empty_end(row) for row in _rows(file, run)]
            file = _joined(file, rule, run, file.titles[run[0]], rows)
        elif _HOW_MANY.match(heading(file.titles[places[0]])):
            sizes = file.texts(places[:1]).items()
            file = file.with_cells({cell: f"d{size}" for cell, size in sizes if size.isdecimal()})
    return file


def _rows(file: FileTable, places: Sequence[int]) -> list[Sequence[str]]:
    return [*zip(*(file.columns[place] for place in places), strict=True)]


def _one_entry(cell: str) -> str:
    """In a cell of its own, `hit, surge` is one face, and so is `2x hit`."""
    return re.sub(r"^(\d+) ?[x×] ", r"\1 ", re.sub(r" *[,;] *", " + ", cell))


def _without_empty_end(row: Sequence[str]) -> Sequence[str]:
    return row[: max((n + 1 for n, cell in enumerate(row) if cell), default=0)]


def _unheaded_run(file: FileTable, place: int) -> list[int]:
    """This column and the headless ones after it, unless those stand beside a whole list or die."""
    after = range(place + 1, len(file.titles))
    run = [place, *itertools.takewhile(lambda n: not file.titles[n], after)]
    firsts = [first for first, *rest in _rows(file, run) if any(rest)]
    is_whole = any("," in first or ";" in first or dice_named(first) for first in firsts)
    return run if firsts and not is_whole else []


def _joined(
    file: FileTable, rule: Rule[Any], places: list[int], title: str, rows: Sequence[Sequence[str]]
) -> FileTable:
    def with_empty_as(entry: str) -> FileTable:
        lists = [", ".join(filter(None, (cell or entry for cell in row))) for row in rows]
        return file.without(places).with_column(places[0], title, lists)

    short = next((index for index, row in enumerate(rows) if not all(row)), None)
    if short is None:
        return with_empty_as("")
    noun = rule.entry_headings[0]
    readings = [
        Reading(f"An empty cell is a blank {noun}", with_empty_as(_BLANK)),
        Reading(f"An empty cell is no {noun}", with_empty_as("")),
    ]
    message = (
        f"an empty cell could be a blank {noun}, or no {noun}. Write {_BLANK} for a blank one, "
        f"or list each row's {rule.name} in one cell, with commas."
    )
    raise file.error(short, Ambiguous(message, readings))
