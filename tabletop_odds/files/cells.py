"""What one cell of a table holds, in a file or on the page."""

import re
from typing import Any

from solvers.core.errors import RuleError, shown
from solvers.core.kinds import Amount, Chance, CountOrNone, Names, Numeric, Rule, Switch, Text
from solvers.core.numbers import plain_signs
from solvers.dice.leaders import LeaderDie
from tabletop_odds.files.columns import mention_of

TICKS = ("✓", "✔", "✔️", "☑", "☑️", "✅", "y")
CROSSES = ("x", "×")  # a tick too, unless the column has real ones
_NOTHING = ("-", "--", "none")
_UNTICKED = ("☐", "n")
_CURRENCY = re.compile(r"\A[$€£¥] ?| ?([$€£¥]|pts?\.?|points?)\Z", re.IGNORECASE)
_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-/. ]+{_MONTH}([-/. ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d{{1,4}}(,? \d{{4}})?"
    r"|\d{1,4}([-/.])\d{1,2}\3\d{1,4}([ T][\d:.]+.*)?"
    r"|\d{1,2}\.\d{1,2}\.|\d{1,2}月\d{1,2}日|[34]\d{4}"
)


def read_cell(rule: Rule[Any], cell: str) -> Any:
    if not cell:
        if rule.required or rule.counts_itself:
            raise RuleError(mention_of(rule), " is empty.")
        return rule.in_new_row
    try:
        return rule.read(_as_a_rule_says_it(rule, cell))
    except RuleError:
        if isinstance(rule, Chance) and len(cell) < 40 and _DATE.fullmatch(cell):
            cause = (
                f" is {shown(cell)}, a date: the spreadsheet has probably changed a chance "
                "such as 5/6. Format the column as text and type it again, or write 0.83 or 83%."
            )
            raise RuleError(mention_of(rule), cause) from None
        raise


def _as_a_rule_says_it(rule: Rule[Any], cell: str) -> str | bool:
    """Tables have ticks and dashes, and spreadsheets add marks of their own."""
    word = plain_signs(cell).casefold()
    if isinstance(rule, Names):  # a cell may be wrapped by hand
        return re.sub(r"[\t\r\n\xa0]+", " ", cell)
    if isinstance(rule, Switch) and word in (*TICKS, *CROSSES, *_UNTICKED, *_NOTHING):
        return word in (*TICKS, *CROSSES)
    if word in _NOTHING:
        return _nothing(rule, cell)
    if isinstance(rule, Amount):
        cell = _CURRENCY.sub("", cell)
    if isinstance(rule, Numeric):  # a fraction's format writes 5/6 as "0 5/6"
        return re.sub(r"^'|^0 (?=\d+/)", "", cell)
    return cell


def _nothing(rule: Rule[Any], cell: str) -> str:
    """What a dash means in this column, where it can mean "none"."""
    if isinstance(rule, CountOrNone | LeaderDie):
        return "none"
    if isinstance(rule, Numeric) and rule.low <= 0:
        return "0"
    return "" if isinstance(rule, Text) and not rule.in_new_row else cell
