"""What a design's workbook says: its rules, figures and tables, under the labels of the page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from solvers.analysis.changes import FigureChange
from solvers.core.declarations import Figure, Table
from solvers.core.kinds import Chance, Names, Rule
from solvers.core.result import Result
from solvers.core.rules import Rules
from tabletop_odds.export.excel import Book, Percent, Sheet
from tabletop_odds.export.links import TOO_LONG, working_link
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.variants.words import changes_tables
from tabletop_odds.words.figures import reading
from tabletop_odds.words.rules import listings

_NUMBER_WIDTH, _LEAST_TABLE_WIDTH = 16, 90  # in letters
_VARIANTS_HEADINGS = {"variant": "Variant", "against": "Against", "gap": "Why missing"}


def plain(name: str) -> str:
    return name.replace("_", " ").capitalize()


def add_design(book: Book, design: Design, site: str) -> None:
    sides = {"Rules": design.rules, "Baseline": design.baseline}
    given = {heading: rules for heading, rules in sides.items() if rules is not None}
    most = max(len(_values(rules, name)) for rules in given.values() for name in rules.declared)
    sheet = book.sheet("Design", [26, 30, *[15] * (most - 1), 80])
    about = {
        "Title": design.heading,
        "Game": design.game.title,
        "In short": presentation_of(design.game).sentence(design.rules),
        "Notes": design.notes,
        "Link": working_link(design, site) or TOO_LONG,
    }
    for label, text in about.items():
        if text:
            sheet.add_paragraph(text, label)
    for heading, rules in given.items():
        sheet.add()
        sheet.add([heading], ["heading"])
        _add_rules(sheet, rules, most)
    for table in changes_tables(design):
        sheet.add()
        sheet.add([table.caption], ["heading"])
        for name, changes in table.rows:
            sheet.add_paragraph(changes, name)


def _add_rules(sheet: Sheet, rules: Rules, columns: int) -> None:
    headed, styles = None, ["label", *["long value"] * columns, "remark"]
    for name, rule in rules.declared.items():
        if rule.has_lines:
            for place, line in enumerate(listings(rules)[rule.label]):
                sheet.add([None if place else rule.label, line], ["label", "label"])
            continue
        values = _values(rules, name)
        if isinstance(rule, Names):
            headed = rule.per
        if rule.per and rule.per != headed and len(values) > 1:
            headed = rule.per
            sheet.add([None, *rules.entries(rule.per)], ["number heading"] * (columns + 1))
        cells = [_rule_cell(rule, value) for value in values]
        blanks = [None] * (columns - len(cells))
        sheet.add_wrapped([rule.label, *cells, *blanks, rule.help or None], styles)


def _values(rules: Rules, name: str) -> Sequence[Any]:
    """One value, if it holds for every player or die."""
    rule, values = rules.declared[name], rules.each(name)
    is_listed = any(rule in table.columns for table in rules.row_tables.values())
    return values if is_listed or len(set(values)) > 1 else values[:1]


def _rule_cell(rule: Rule[Any], value: Any) -> Any:
    if isinstance(rule, Chance):
        return Percent(value)
    is_number = isinstance(value, int | Fraction) and not isinstance(value, bool)
    return value if is_number else rule.words(value)


def add_figures(
    book: Book, changes: Sequence[FigureChange], result: Result[Any], has_baseline: bool
) -> None:
    values = ["Value", "Baseline", "Change"] if has_baseline else ["Value"]
    longest = max(len(each.figure.label) for each in changes)
    sheet = book.sheet("Figures", [longest * 1.1 + 2, *[_NUMBER_WIDTH] * len(values), 10, 80])
    sheet.add(["Every figure"], ["title"])
    sheet.add(["A change in a chance is in percentage points."] if has_baseline else [])
    styles = ["heading", *["number heading"] * len(values), "inset heading", "inset heading"]
    sheet.add(["Figure", *values, "Unit", "Meaning"], styles)
    sheet.keep_in_view()
    for each in changes:
        figure, numbers = each.figure, [each.after, each.before, each.change][: len(values)]
        if figure.unit == "chance":
            numbers = _in_percent(numbers)
        meaning = figure.help if each.after is not None else _why_missing(figure, result)
        cells = [figure.label, *numbers, figure.unit, meaning or None]
        sheet.add_wrapped(cells, [*["label"] * (len(values) + 1), "text", "remark"])


def _why_missing(figure: Figure, result: Result[Any]) -> str:
    if result.declared.get(figure.name) != figure:
        return "Only the baseline has this."
    return reading(figure.name, result).why_missing


def _in_percent(numbers: Iterable[Any]) -> list[Any]:
    return [None if number is None else Percent(number) for number in numbers]


def add_variants(
    book: Book, columns: Mapping[str, list[Any]], figures: Mapping[str, Figure]
) -> None:
    """A row for each variant, or for each against each of the second list."""
    headings = [
        _with_unit(figures[name]) if name in figures else _VARIANTS_HEADINGS[name]
        for name in columns
    ]
    widths = [_width(*each) for each in zip(headings, columns.values(), strict=True)]
    sheet = book.sheet("Variants", widths)
    sheet.add(["Variants"], ["title"])
    sheet.add(["The sheet “Design” says what each one changes."])
    sheet.add(headings, ["number heading" if name in figures else "heading" for name in columns])
    sheet.keep_in_view()
    chances = {name for name, figure in figures.items() if figure.unit == "chance"}
    cells = [_in_percent(each) if name in chances else each for name, each in columns.items()]
    for row in zip(*cells, strict=True):
        sheet.add(row)


def add_refusal(book: Book, declared: Table, refusal: str) -> None:
    sheet = book.sheet(plain(declared.stem), [_LEAST_TABLE_WIDTH / 2] * 2)
    sheet.add([declared.label], ["title"])
    sheet.add_paragraph(f"Left out. {refusal}")


def add_table(
    book: Book, declared: Table, columns: Mapping[str, list[Any]], figures: Mapping[str, Figure]
) -> None:
    headings = [heading_of(name, declared, figures) for name in columns]
    widths = [_width(*each) for each in zip(headings, columns.values(), strict=True)]
    sheet = book.sheet(plain(declared.stem), [*widths, max(_LEAST_TABLE_WIDTH - sum(widths), 1)])
    sheet.add([declared.label], ["title"])
    if declared.note:
        sheet.add_paragraph(declared.note)
    else:
        sheet.add()
    sheet.add(headings, ["number heading"] * len(headings))
    sheet.keep_in_view()
    chances = {"chance", *declared.chances}
    chances.update(name for name, figure in figures.items() if figure.unit == "chance")
    cells = [_in_percent(each) if name in chances else each for name, each in columns.items()]
    styles = ["value"] * len(cells)
    for row in zip(*cells, strict=True):
        sheet.add(row, styles)


def heading_of(column: str, declared: Table, figures: Mapping[str, Figure]) -> str:
    if column in declared.headings:
        return declared.headings[column]
    if figure := figures.get(column):
        return _with_unit(figure)
    return plain(column)


def _with_unit(figure: Figure) -> str:
    return figure.label if figure.unit == "chance" else f"{figure.label} ({figure.unit})"


def _width(heading: str, cells: Sequence[Any]) -> int:
    lengths = (len(cell) if isinstance(cell, str) else _NUMBER_WIDTH - 2 for cell in cells)
    return max(len(heading) + 1, max(lengths, default=0)) + 2
