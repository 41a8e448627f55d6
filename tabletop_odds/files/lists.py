"""A file or a paste that is a plain list, for a table that is also kept so."""

import itertools
from collections.abc import Iterable
from dataclasses import replace

from solvers.core.listed import ListedNames, NoList
from solvers.core.row_table import RowTable
from tabletop_odds.files.columns import candidates, heading_of
from tabletop_odds.files.file_table import FileTable
from tabletop_odds.files.header import Header
from tabletop_odds.files.headings import heading
from tabletop_odds.files.sheets import Record, Sheet

_MOST_LINES = 2000


def list_in_file(table: RowTable, sheets: list[Sheet], header: Header) -> FileTable | None:
    """None if the table is never kept as a list, or the file has a header for it."""
    headed = candidates(table, header.titles)
    has_names = table.columns[0] in headed
    titles = [*filter(None, header.titles)]
    if len(headed) > 1 or (has_names and titles[1:] and not any(map(str.isdecimal, titles))):
        return None
    # Commas are part of many names.
    sheet = next((each for each in sheets if each.separator == "\t"), header.sheet)
    try:
        return list_table(table, sheet.records())
    except NoList:
        if has_names:
            return None
        raise


def sifted(table: RowTable, file: FileTable) -> FileTable:
    """A file with a header, without those of its rows that a list would pass over too."""
    names, headed = table.columns[0], candidates(table, file.titles)
    if not isinstance(names, ListedNames) or any(places[1:] for places in headed.values()):
        return file
    keys = {place: rule.name for rule, [place] in headed.items()}
    for place, title in enumerate(file.titles):
        keys.setdefault(
            place, heading(title) if heading(title) not in keys.values() else str(place)
        )
    keyed = [keys[place] for place in range(len(file.titles))]
    cells = (dict(zip(keyed, row, strict=True)) for row in zip(*file.columns, strict=True))
    rows, notes = names.sift(dict(zip(file.numbers, cells, strict=True)))
    titles = [*file.titles]
    for rule in table.columns:  # a column that the sifting has made, such as a count of repeats
        if rule.name not in keyed and any(rule.name in row for row in rows.values()):
            keyed.append(rule.name)
            titles.append(heading_of(rule))
            rows = {n: {rule.name: rule.words(rule.in_new_row)} | row for n, row in rows.items()}
    columns = [[row[key] for row in rows.values()] for key in keyed]
    return replace(
        file, titles=titles, numbers=[*rows], columns=columns, notes=[*file.notes, *notes]
    )


def list_table(table: RowTable, records: Iterable[Record]) -> FileTable | None:
    names = table.columns[0]
    if not isinstance(names, ListedNames):
        return None
    lines = [(n, "\t".join(cells)) for n, cells in itertools.islice(records, _MOST_LINES)]
    listed = names.read_list(lines)
    titles = [heading_of(rule) for rule in table.columns if rule.name in listed.columns]
    return FileTable(0, titles, listed.lines, [*listed.columns.values()], listed.notes, "\t")
