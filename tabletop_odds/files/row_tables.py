"""A game's tables, read from and written to files. All that is known of them is in the rules."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from solvers.core.errors import Mention, Reading, RuleError, shown
from solvers.core.kinds import Chance, Rule, Switch
from solvers.core.nouns import NounRule
from solvers.core.row_table import RowTable
from solvers.core.rules import Rules
from solvers.core.solution import R
from tabletop_odds.files.cells import read_cell
from tabletop_odds.files.chance_columns import require_plain_rolls
from tabletop_odds.files.columns import Places, candidates, heading_of, mention_of
from tabletop_odds.files.csv_text import write_for_editing
from tabletop_odds.files.entries import ends_in_a_list
from tabletop_odds.files.file_table import Cell, FileTable, table_under
from tabletop_odds.files.header import Header, find_header
from tabletop_odds.files.headings import heading
from tabletop_odds.files.lists import list_in_file, sifted
from tabletop_odds.files.plain_table import places_of, plain_table
from tabletop_odds.files.sheets import read_sheets
from tabletop_odds.files.text import Source
from tabletop_odds.words.numbers import listed

Columns = dict[str, list[Any]]  # by rule
_TOTALS = ("total", "totals", "sum", "grand total")


def read_table(game: type[R], path_or_file: Source, *more_files: Source, **rules: Any) -> R:
    """A game's default rules, with the rows of CSV, Excel or ODS files in place of its own.

    `rules` are any others to change in the same step. Anything that is ambiguous raises ValueError
    with the row and the cause. What was ignored or filled in is said in warnings.
    """
    if not (isinstance(game, type) and issubclass(game, Rules) and game.row_tables):
        raise ValueError(f"Expected the class of a game that has a table; got {shown(game)}.")
    columns, notes = read_files(in_words_of(game(), rules), [path_or_file, *more_files])
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return game().replace(**columns | rules)


def in_words_of(rules: R, changes: Mapping[str, Any]) -> R:
    """With those of the changes that are words, since a file's headings may use them."""
    words = [name for name in changes if isinstance(rules.declared.get(name), NounRule)]
    return rules.replace(**{name: changes[name] for name in words})


def read_files(rules: Rules, sources: Iterable[Source]) -> tuple[Columns, list[str]]:
    """Every column of the tables that these files hold, and notes for whoever brought them."""
    columns, notes = Columns(), list[str]()
    for source in sources:
        for table, file in find_tables(rules, source).items():
            if table.name in columns:
                raise ValueError(f"Two files have a table of {table.name}; give one.")
            own, said = read_columns(table, file)
            filled, said_too = filled_in(rules, table, own)
            columns |= filled
            notes += said + said_too
    return columns, notes


def required_columns(table: RowTable) -> list[Rule[Any]]:
    return [rule for rule in table.columns if rule.required or rule.counts_itself]


def find_tables(
    game: Rules | type[Rules], source: Source, wanted: RowTable | None = None
) -> dict[RowTable, FileTable]:
    """The game's tables in a file, or only the `wanted` one. A workbook may have one a sheet."""
    tables, sheets = [*game.row_tables.values()], read_sheets(source)
    headers: dict[RowTable, Header] = {}
    while sheets and len(headers) < len(tables) and wanted not in headers:
        header = find_header(sheets, lambda cells, _: max(_rank(each, cells) for each in tables))
        fitting = _best_fitting(tables, header)
        table = wanted if wanted and wanted in fitting else fitting[0]
        if as_list := list_in_file(table, sheets, header):
            return {table: as_list}
        if _missing_columns(table, header):
            if headers:
                break
            raise _no_such_header(wanted or table, header)
        if len(fitting) > 1 and table is not wanted:
            raise _of_which_table(fitting, header)
        headers.setdefault(table, header)
        sheets = [sheet for sheet in sheets if sheet.name != header.sheet.name]
    if wanted and wanted not in headers:
        found = listed(table.name for table in headers)
        raise ValueError(f"This file has a table of {found}, and none of {wanted.name}.")
    return {table: _under(table, headers[table]) for table in ([wanted] if wanted else headers)}


def _rank(table: RowTable, cells: list[str]) -> tuple[int, ...]:
    found = candidates(table, cells)
    required = [rule in found for rule in required_columns(table)]
    return all(required), len(found) if all(required) else sum(required), len(found), len(cells) > 1


def _best_fitting(tables: list[RowTable], header: Header) -> list[RowTable]:
    ranks = {table: _rank(table, header.titles) for table in tables}
    return [table for table in tables if ranks[table] == max(ranks.values())]


def _missing_columns(table: RowTable, header: Header) -> list[Rule[Any]]:
    found = candidates(table, header.titles)
    return [rule for rule in required_columns(table) if rule not in found]


def _place_of(header: Header) -> str:
    sheet = f" of the sheet {shown(header.sheet.name)}" if header.sheet.name else ""
    return f"Row {header.row}{sheet}, the header,"


def _no_such_header(table: RowTable, header: Header) -> RuleError:
    required = required_columns(table)
    place = _place_of(header) if candidates(table, header.titles) else "This file"
    needed = Mention(
        ", ".join(map(heading_of, required)), ", ".join(rule.mention.label for rule in required)
    )
    first = mention_of(_missing_columns(table, header)[0])
    return RuleError(f"{place} has no column ", first, ". It needs ", needed, ".")


def _of_which_table(tables: list[RowTable], header: Header) -> ValueError:
    names = listed((table.name for table in tables), "or")
    headings = listed((f"“{heading_of(table.columns[0])}”" for table in tables), "or")
    return ValueError(f"{_place_of(header)} could be of {names}. Head the names {headings}.")


def _under(table: RowTable, header: Header) -> FileTable:
    file = table_under(
        header,
        table.per.most,
        table.name if table.is_named else "rows",
        may_be_empty=not table.per.fewest,
        is_open_ended=ends_in_a_list(table, header.titles),
    )
    return sifted(table, file)


def read_columns(table: RowTable, file: FileTable, dice: str = "") -> tuple[Columns, list[str]]:
    """The columns that a file has, and notes. An error's readings are other `FileTable`s."""
    if len(file.numbers) < 2 or not any(heading(each[-1]) in _TOTALS for each in file.columns):
        return _columns(table, file, dice)
    if table.is_named:
        with suppress(ValueError):  # a row may be called Total
            return _columns(table, file, dice)
    note = f"Row {file.numbers[-1]} has totals, and was left out."
    return _columns(table, file.without_last_row().with_note(note), dice)


def _columns(table: RowTable, file: FileTable, dice: str) -> tuple[Columns, list[str]]:
    file, places = plain_table(table, file)
    require_plain_rolls(file, places_of(Chance, places), dice)
    columns: Columns = {rule.name: [] for rule in places}
    for row in range(len(file.numbers)):
        for rule, place in places.items():
            columns[rule.name].append(_value(rule, file, Cell(row, place)))
        *earlier, name = columns[table.name]
        if table.is_named and name in earlier:
            first = file.numbers[earlier.index(name)]
            raise file.error(row, f"the {table.per.noun} {shown(name)} is already in row {first}.")
    return columns, file.notes_when_reading(places.values()) + _empty_cells_note(file, places)


def _value(rule: Rule[Any], file: FileTable, cell: Cell) -> Any:
    try:
        return read_cell(rule, file.columns[cell.place][cell.row])
    except RuleError as error:
        readings = [
            Reading(label, file.with_cells({cell: text}))
            for label, text in error.readings
            if isinstance(text, str)  # the message names any that takes a further column
        ]
        raise file.error(cell.row, RuleError(*error.parts, readings=readings)) from None


def _empty_cells_note(file: FileTable, places: Places) -> list[str]:
    """Merged cells are empty once saved as CSV, and so is a workbook's #DIV/0! to the library."""
    read_as = [
        f"{rule.words(rule.in_new_row)} under {shown(file.titles[place])}"
        for rule, place in places.items()
        if not all(file.columns[place]) and not isinstance(rule, Switch) and rule.in_new_row != ""
    ]
    which = "are empty or show an error" if file.is_workbook else "are empty"
    return [f"Cells that {which} were read as {listed(read_as)}."] if read_as else []


def filled_in(rules: Rules, table: RowTable, columns: Columns) -> tuple[Columns, list[str]]:
    """With the columns that a file lacks. A row that `rules` have too keeps its values there."""
    filled, notes = dict(columns), []
    for rule in table.columns:
        if rule.name not in columns:
            values = _carried(rules, table, rule, columns[table.name])
            if rule.if_lacking is not None and not any(values):
                values = [rule.if_lacking] * len(values)
                each = f"each {table.per.noun} has {rule.words(rule.if_lacking)}"
                notes.append(f"{rule.mention.label} would all be 0, so {each}.")
            filled[rule.name] = values
    return filled, notes


def _carried(rules: Rules, table: RowTable, rule: Rule[Any], firsts: list[Any]) -> list[Any]:
    old = rules.each(rule.name)
    if not table.is_named:  # a row is known by its number, and further ones are like the last
        return [old[min(place, len(old) - 1)] for place in range(len(firsts))]
    by_name = dict(zip(rules.each(table.name), old, strict=True))
    return [by_name.get(name, rule.in_new_row) for name in firsts]


def write_table(rules: Rules, table: RowTable) -> bytes:
    columns = [map(rule.words, rules.each(rule.name)) for rule in table.columns]
    return write_for_editing([*map(heading_of, table.columns)], zip(*columns, strict=True))
