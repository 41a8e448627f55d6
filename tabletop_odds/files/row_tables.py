"""A game's table of named rows, read from and written to a file. All of it comes from the rules."""

import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

from solvers.core.errors import Mention, RuleError, shown
from solvers.core.kinds import Rule
from solvers.core.rules import Rules
from solvers.core.solution import R
from tabletop_odds.files.columns import (
    candidates,
    column_places,
    heading_of,
    mention_of,
    read_cell,
    with_percent_signs,
)
from tabletop_odds.files.csv_text import write_csv
from tabletop_odds.files.file_table import FileTable, ignored_note, table_under
from tabletop_odds.files.header import Header, find_header
from tabletop_odds.files.text import Source

Columns = dict[str, list[Any]]  # by rule


def read_table(game: type[R], path_or_file: Source) -> R:
    """A game's default rules, with the rows of a CSV, Excel or ODS file in place of its own.

    Anything that is ambiguous raises ValueError with the row and the cause. Columns that were
    ignored are named in a warning.
    """
    columns, notes = read_columns(game, path_or_file)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return defaults_with(game, columns)


def defaults_with(game: type[R], columns: Columns) -> R:
    rules = game(**columns)
    return rules.replace(**{rule.name: rules.each(rule.name) for rule in game.columns()})


def required_columns(game: type[Rules]) -> list[Rule[Any]]:
    names, *others = game.columns()
    return [names, *(rule for rule in others if rule.required)]


def read_columns(game: type[Rules], source: Source) -> tuple[Columns, list[str]]:
    """The columns that a file has, and notes for whoever brought it."""
    if not (isinstance(game, type) and issubclass(game, Rules) and game.columns()):
        raise ValueError(f"Expected the class of a game that has a table; got {shown(game)}.")
    names = game.columns()[0]
    assert names.per
    header = find_header(source, partial(_rank, game))
    places = column_places(game, header.titles, header.row)
    _require_columns(game, header, [*places])
    table = table_under(header, names.per.most, names.name)
    cells, percent_notes = with_percent_signs(
        {rule: table.columns[place] for rule, place in places.items()},
        {rule: table.titles[place] for rule, place in places.items()},
    )
    ignored = [place for place in table.filled_places() if place not in places.values()]
    notes = [*ignored_note(table.titles, ignored), *percent_notes, *table.notes]
    if not header.sheet.separator:
        notes += _empty_note(table, [*places.values()])
    return _values(table, cells), notes


def _empty_note(table: FileTable, places: list[int]) -> list[str]:
    """A workbook's cell that shows #DIV/0! comes from the library as an empty one."""
    titles = [shown(table.titles[place]) for place in places if not all(table.columns[place])]
    if not titles:
        return []
    return [f"Under {', '.join(titles)}, cells that are empty or show an error got the default."]


def _rank(game: type[Rules], cells: list[str], usual: int) -> tuple[int, ...]:
    found = candidates(game, cells)
    required = [rule in found for rule in required_columns(game)]
    return all(required), sum(required), len(found), len(cells) > 1


def _require_columns(game: type[Rules], header: Header, found: list[Rule[Any]]) -> None:
    required = required_columns(game)
    if missing := [rule for rule in required if rule not in found]:
        sheet = f" of the sheet {shown(header.sheet.name)}" if header.sheet.name else ""
        place = f"Row {header.row}{sheet}, the header," if found else "This file"
        needed = Mention(
            ", ".join(map(heading_of, required)), ", ".join(rule.mention.label for rule in required)
        )
        first = mention_of(missing[0])
        raise RuleError(f"{place} has no column ", first, ". It needs ", needed, ".")


def _values(table: FileTable, cells: dict[Rule[Any], Sequence[str]]) -> Columns:
    """The first of the columns holds the names."""
    names = next(iter(cells))
    columns: Columns = {rule.name: [] for rule in cells}
    for index in range(len(table.numbers)):
        for rule in cells:
            try:
                columns[rule.name].append(read_cell(rule, cells[rule][index]))
            except RuleError as error:
                raise table.error(index, error) from None
        *earlier, name = columns[names.name]
        if name in earlier:
            first = table.numbers[earlier.index(name)]
            cause = f"the {heading_of(names)} {shown(name)} is already in row {first}."
            raise table.error(index, cause)
    return columns


def write_table(rules: Rules) -> bytes:
    columns = [map(rule.words, rules.each(rule.name)) for rule in rules.columns()]
    return write_csv([*map(heading_of, rules.columns())], zip(*columns, strict=True))
