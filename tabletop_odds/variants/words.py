"""Variants in words and tables."""

from collections.abc import Iterable
from typing import Any

from solvers.analysis.variants import Variant, place_of
from solvers.core.rules import Rules
from tabletop_odds.files.design import Design
from tabletop_odds.files.variant_cells import label_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.comparison import Comparison, has_variants
from tabletop_odds.words.figures import changes_table
from tabletop_odds.words.numbers import MISSING, figure_value, listed
from tabletop_odds.words.table import TextTable


def quoted(names: Iterable[str]) -> str:
    return listed((f"“{name}”" for name in names), most=3)


def against_words(comparison: Comparison) -> str:
    return f" against “{comparison.opponent.name}”" if comparison.opponent else ""


def figures_table(solved: SolvedDesign[Any]) -> TextTable:
    """A column for each variant. A figure that is undefined for all of them has no row."""
    pin = solved.design.pin
    if solved.baseline and not pin.hidden and not has_variants(solved.design):
        return changes_table(solved.baseline, solved.result, pin.name)
    comparison = Comparison(solved)
    lineup, rows = comparison.lineup, []
    figures = comparison.figures_of(lineup)
    # One variant at a time, since a worker keeps only its last solution.
    columns = [[comparison.value(who, figure) for figure in figures] for who in lineup]
    for figure, values in zip(figures, zip(*columns, strict=True), strict=True):
        if any(each.number is not None or (each.gap and each.figure) for each in values):
            cells = (figure_value(each.figure or figure, each.number) for each in values)
            rows.append([figure.label, *cells])
    notes = [
        f"“{who.name}”: {gap}"
        for who, column in zip(lineup, columns, strict=True)
        for gap in [each.gap for each in column if each.gap][:1]
    ]
    if any(MISSING in row for row in rows):
        notes.append(f"{MISSING}: undefined, too large, or not in those rules.")
    header = ["Figure", *(who.name for who in lineup)]
    return TextTable(f"Every figure{against_words(comparison)}", header, rows, " ".join(notes))


def change_words(rules: Rules, name: str, value: Any) -> str:
    """Such as “How many: Attack = 4”."""
    rule, entry = place_of(type(rules), name)
    if rule.per is None:
        said = rule.contrast(value, rules.value_of(name))
    else:
        entries = [rule.words(each) for each in (value if isinstance(value, tuple) else [value])]
        is_one_for_all = len({*entries}) == 1 and not rule.counts_itself
        shown = entries[:1] if is_one_for_all else entries
        said = ", ".join(each or "none" for each in shown) or "none"
    return f"{label_of(rules, name)}{':' if entry is None else ' ='} {said}"


def changes_words(rules: Rules, variant: Variant) -> str:
    said = (change_words(rules, *change) for change in variant.changes.items())
    return " · ".join(said) or "The rules as they are"


def changes_tables(design: Design) -> list[TextTable]:
    """What the names on a chart stand for: a table for each list that has any on show."""
    lists = {
        "Variants": design.first_list if has_variants(design) else (),
        "Against": design.against,
    }
    tables = []
    for caption, variants in lists.items():
        shown = [each for each in variants if not each.hidden]
        if rows := [[each.name, changes_words(design.rules, each)] for each in shown]:
            tables.append(TextTable(caption, ["Name", "Changed rules"], rows))
    return tables
