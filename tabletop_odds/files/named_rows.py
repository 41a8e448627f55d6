"""A game's table of named rows, read from and written to a file. All of it comes from the rules."""

import re
from collections.abc import Sequence
from typing import Any

from solvers.core.errors import Mention, RuleError, shown
from solvers.core.kinds import Chance, Names, Numeric, Rule
from solvers.core.rules import Rules
from solvers.core.solution import R
from tabletop_odds.files.table import Row, read_rows, write_csv
from tabletop_odds.files.text import Source

Columns = dict[str, list[Any]]  # by rule

_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-/. ]+{_MONTH}([-/. ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d{{1,4}}(,? \d{{4}})?"
    r"|\d{1,4}([-/.])\d{1,2}\3\d{1,4}([ T][\d:.]+.*)?"
    r"|\d{1,2}\.\d{1,2}\.|\d{1,2}月\d{1,2}日|[34]\d{4}"
)


def read_table(game: type[R], path_or_file: Source) -> R:
    """A game's default rules, with the rows of a file in place of its own.

    Anything that is ambiguous raises ValueError with the row and the cause.
    """
    rules = game(**read_columns(game, path_or_file))
    return rules.replace(**{rule.name: rules.each(rule.name) for rule in game.columns()})


def read_columns(game: type[Rules], source: Source) -> Columns:
    """The columns that a file has."""
    if not (isinstance(game, type) and issubclass(game, Rules) and game.columns()):
        raise ValueError(f"Expected the class of a game that has a table; got {shown(game)}.")
    names, *others = game.columns()
    headings = {
        heading_of(rule): [rule.name, rule.label, *rule.headings] for rule in game.columns()
    }
    headings[heading_of(names)].append("name")
    required = [heading_of(names), *(rule.name for rule in others if rule.required)]
    return columns_of(game, read_rows(source, headings, required))


def heading_of(rule: Rule[Any]) -> str:
    return rule.per.noun if rule.per and isinstance(rule, Names) else rule.name


def columns_of(game: type[Rules], rows: Sequence[Row]) -> Columns:
    names, given = game.columns()[0], Columns()
    assert names.per
    if len(rows) > names.per.most:
        raise rows[names.per.most].error(f"the limit is {names.per.most} {names.name}.")
    for row in rows:
        for rule in game.columns():
            if heading_of(rule) in row.cells:
                given.setdefault(rule.name, []).append(_value(row, rule))
        *earlier, name = given[names.name]
        if name in earlier:
            first = rows[earlier.index(name)].number
            raise row.error(f"the {names.per.noun} {shown(name)} is already in row {first}.")
    return given


def blank_of(rule: Rule[Any]) -> Any:
    """What a new row, or an empty cell, has in this column."""
    if isinstance(rule, Names):
        return ""
    if rule.blank is not None:
        return rule.blank
    return rule.default[-1] if isinstance(rule.default, tuple) else rule.default


def _value(row: Row, rule: Rule[Any]) -> Any:
    try:
        return read_cell(rule, row.cells[heading_of(rule)])
    except RuleError as error:
        raise row.error(error) from None


def read_cell(rule: Rule[Any], cell: str) -> Any:
    column = Mention(heading_of(rule), rule.mention.label, rule.name)
    if not cell:
        if rule.required or isinstance(rule, Names):
            raise RuleError(column, " is empty.")
        return blank_of(rule)
    if isinstance(rule, Chance) and len(cell) < 40 and _DATE.fullmatch(cell):
        cause = (
            f" is {shown(cell)}, a date: the spreadsheet has probably changed a chance "
            "such as 5/6. Format the column as text and type it again, or write 0.83 or 83%."
        )
        raise RuleError(column, cause)
    if isinstance(rule, Numeric):  # a spreadsheet's fraction format writes 5/6 as "0 5/6"
        cell = re.sub(r"^'|^0 (?=\d+/)", "", cell)
    return rule.read(cell)


def table_cells(rules: Rules) -> list[list[str]]:
    """A row of text for each name."""
    columns = [map(rule.words, rules.each(rule.name)) for rule in rules.columns()]
    return [list(row) for row in zip(*columns, strict=True)]


def write_table(rules: Rules) -> bytes:
    return write_csv([*map(heading_of, rules.columns())], table_cells(rules))
