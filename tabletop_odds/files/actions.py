"""The retry game's table of actions, read from and written to CSV."""

import re
from collections.abc import Sequence
from typing import Any

from solvers.core.errors import RuleError, shown
from solvers.core.kinds import Chance
from solvers.retry.rules import ACTION, RetryCost
from tabletop_odds.files.table import Row, read_table, write_csv
from tabletop_odds.files.text import Source

COLUMNS = {
    "action": ("actions", "name", "action name"),
    "success": ("success chance",),
    "wound": ("wounds", "wound chance"),
    "adventure": ("adventures", "adventure chance"),
    "pawns": ("pawn", "pawns a roll"),
    "sure_extra": ("sureextra", "extra pawns to be sure"),
}
REQUIRED = ("action", "success", "wound", "adventure")

_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-/. ]+{_MONTH}([-/. ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d{{1,4}}(,? \d{{4}})?"
    r"|\d{1,4}([-/.])\d{1,2}\3\d{1,4}([ T][\d:.]+.*)?"
    r"|\d{1,2}\.\d{1,2}\.|\d{1,2}月\d{1,2}日|[34]\d{4}"
)


def read_actions(path_or_file: Source) -> RetryCost:
    """The default rules with the actions of a CSV file.

    It needs the columns action, success, wound and adventure, and may have pawns and sure_extra.
    Anything that is ambiguous raises ValueError with the row and the cause.
    """
    return RetryCost(**read_action_rules(path_or_file))


def read_action_rules(source: Source) -> dict[str, list[Any]]:
    return action_rules(read_table(source, COLUMNS, REQUIRED))


def action_rules(rows: Sequence[Row]) -> dict[str, list[Any]]:
    """The rules that have a value for each action."""
    if len(rows) > ACTION.most:
        raise rows[ACTION.most].error(f"the limit is {ACTION.most} actions.")
    given: dict[str, list[Any]] = {}
    for row in rows:
        for column in COLUMNS:
            given.setdefault(rule_of(column), []).append(_value(row, column))
        *earlier, name = given["actions"]
        if name in earlier:
            first = rows[earlier.index(name)].number
            raise row.error(f"the action {shown(name)} is already in row {first}.")
    return given


def rule_of(column: str) -> str:
    return "actions" if column == "action" else column


def _value(row: Row, column: str) -> Any:
    rule, cell = RetryCost.declared[rule_of(column)], row.cells.get(column, "")
    if not cell:
        if column in REQUIRED:
            raise row.error(f"{column} is empty.")
        return rule.default
    if isinstance(rule, Chance) and len(cell) < 40 and _DATE.fullmatch(cell):
        raise row.error(
            f"{column} is {shown(cell)}, a date: the spreadsheet has probably changed a chance "
            "such as 5/6. Format the column as text and type it again, or write 0.83 or 83%."
        )
    try:
        # A spreadsheet's fraction format writes 5/6 as "0 5/6".
        return rule.read(cell if column == "action" else re.sub(r"^'|^0 (?=\d+/)", "", cell))
    except RuleError as error:
        raise row.error(error) from None


def action_cells(rules: RetryCost) -> list[list[str]]:
    """A row of text for each action, in the order of COLUMNS."""
    columns = [map(rules.declared[name].words, rules.each(name)) for name in map(rule_of, COLUMNS)]
    return [list(row) for row in zip(*columns, strict=True)]


def write_actions(rules: RetryCost) -> bytes:
    return write_csv(list(COLUMNS), action_cells(rules))
