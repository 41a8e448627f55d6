"""Which of a game's columns a file's headings mean, and what a cell in one of them holds."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from solvers.core.errors import Mention, RuleError, shown
from solvers.core.kinds import Amount, Chance, Names, Numeric, Rule
from solvers.core.numbers import as_decimal, read_number
from solvers.core.rules import Rules
from tabletop_odds.files.headings import heading, without_unit

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-/. ]+{_MONTH}([-/. ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d{{1,4}}(,? \d{{4}})?"
    r"|\d{1,4}([-/.])\d{1,2}\3\d{1,4}([ T][\d:.]+.*)?"
    r"|\d{1,2}\.\d{1,2}\.|\d{1,2}月\d{1,2}日|[34]\d{4}"
)


def heading_of(rule: Rule[Any]) -> str:
    return rule.per.noun if rule.per and isinstance(rule, Names) else rule.name


def mention_of(rule: Rule[Any]) -> Mention:
    return Mention(heading_of(rule), rule.mention.label, rule.name)


def _known_headings(game: type[Rules]) -> dict[str, tuple[int, Rule[Any]]]:
    """Each heading's column, after how far it is from that column's own name and label."""
    names = game.columns()[0]
    known: dict[str, tuple[int, Rule[Any]]] = {"name": (1, names)}
    for rule in game.columns():
        known |= {heading(title): (1, rule) for title in (rule.name, *rule.headings)}
    for rule in game.columns():
        known |= {heading(rule.label): (0, rule), heading(heading_of(rule)): (-1, rule)}
    return {title.replace(" ", ""): meaning for title, meaning in known.items()}


def candidates(game: type[Rules], titles: Sequence[str]) -> dict[Rule[Any], list[int]]:
    """The places of the headings that mean each column: the nearest, unless several tie."""
    known, found = _known_headings(game), dict[Rule[Any], dict[int, list[int]]]()
    for place, title in enumerate(titles):
        for penalty, spelling in ((0, heading(title)), (3, without_unit(title))):
            if meaning := known.get(spelling.replace(" ", "")):
                distance, rule = meaning
                found.setdefault(rule, {}).setdefault(distance + penalty, []).append(place)
                break
    return {rule: places[min(places)] for rule, places in found.items()}


def column_places(game: type[Rules], titles: Sequence[str], row: int) -> dict[Rule[Any], int]:
    found = candidates(game, titles)
    for rule, places in found.items():
        if len(places) > 1:
            start = f"Row {row}, the header, has two columns for "
            raise RuleError(start, mention_of(rule), "; keep one.")
    return {rule: found[rule][0] for rule in game.columns() if rule in found}


def with_percent_signs(
    cells: Mapping[Rule[Any], Sequence[str]], titles: Mapping[Rule[Any], str]
) -> tuple[dict[Rule[Any], Sequence[str]], list[str]]:
    """Under "Success (%)", 83 is 83%. But a cell that shows 83% in a workbook holds 0.83."""
    marked = [rule for rule in cells if isinstance(rule, Chance) and "%" in titles[rule]]
    bare = {
        cell: number
        for rule in marked
        for cell in cells[rule]
        if re.fullmatch(r"\d{0,3}[.,]?\d{0,20}", cell) and (number := read_number(cell))
    }
    if bare and max(bare.values()) <= 1:
        cell, number = next(iter(bare.items()))
        note = f"No number under a heading with % is above 1, so {cell} was read as "
        return dict(cells), [f"{note}{float(100 * number):.4g}%."]
    signed = dict(cells)
    for rule in marked:
        signed[rule] = [f"{cell}%" if cell in bare else cell for cell in cells[rule]]
    return signed, []


def blank_of(rule: Rule[Any]) -> Any:
    """What a new row, or an empty cell, has in this column."""
    if isinstance(rule, Names):
        return ""
    if rule.blank is not None:
        return rule.blank
    return rule.default[-1] if isinstance(rule.default, tuple) else rule.default


def read_cell(rule: Rule[Any], cell: str) -> Any:
    if not cell:
        if rule.required or isinstance(rule, Names):
            raise RuleError(mention_of(rule), " is empty.")
        return blank_of(rule)
    if isinstance(rule, Chance) and len(cell) < 40 and _DATE.fullmatch(cell):
        cause = (
            f" is {shown(cell)}, a date: the spreadsheet has probably changed a chance "
            "such as 5/6. Format the column as text and type it again, or write 0.83 or 83%."
        )
        raise RuleError(mention_of(rule), cause)
    if isinstance(rule, Amount) and _THOUSANDS.fullmatch(cell):
        thousands = int(cell[:-4] + cell[-3:])
        if thousands <= rule.high:
            small = as_decimal(Fraction(thousands, 1000))
            cause = f" is {shown(cell)}, which could be {small} or {thousands}. Write one of those."
            raise RuleError(mention_of(rule), cause)
    if isinstance(rule, Names):  # a spreadsheet's cell may be wrapped by hand
        cell = re.sub(r"[\t\r\n\xa0]+", " ", cell)
    if isinstance(rule, Numeric):  # a spreadsheet's fraction format writes 5/6 as "0 5/6"
        cell = re.sub(r"^'|^0 (?=\d+/)", "", cell)
    return rule.read(cell)
