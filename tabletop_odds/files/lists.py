"""A file or a paste that is a plain list, for a table that is also kept so."""

import itertools
from collections.abc import Iterable

from solvers.core.listed import ListedNames, NoList
from solvers.core.row_table import RowTable
from tabletop_odds.files.columns import candidates, heading_of
from tabletop_odds.files.file_table import FileTable
from tabletop_odds.files.header import Header
from tabletop_odds.files.sheets import Record, Sheet

_MOST_LINES = 2000


def list_in_file(table: RowTable, sheets: list[Sheet], header: Header) -> FileTable | None:
    """None if the table is never kept as a list, or the file has a header for it."""
    headed = candidates(table, header.titles)
    has_names = table.columns[0] in headed
    if len(headed) > 1:
        return None
    # Commas are part of many names.
    sheet = next((each for each in sheets if each.separator == "\t"), header.sheet)
    try:
        return list_table(table, sheet.records())
    except NoList:
        if has_names:
            return None
        raise


def list_table(table: RowTable, records: Iterable[Record]) -> FileTable | None:
    names = table.columns[0]
    if not isinstance(names, ListedNames):
        return None
    lines = [(n, "\t".join(cells)) for n, cells in itertools.islice(records, _MOST_LINES)]
    listed = names.read_list(lines)
    titles = [heading_of(rule) for rule in table.columns if rule.name in listed.columns]
    return FileTable(0, titles, listed.lines, [*listed.columns.values()], listed.notes, "\t")
