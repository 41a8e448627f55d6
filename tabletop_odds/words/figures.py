"""Any game's figures in words: as headline readings, and as tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from solvers.analysis.changes import figure_change, figure_changes
from solvers.core.errors import Refused
from solvers.core.numbers import as_fraction
from solvers.core.result import Result
from tabletop_odds.words.numbers import (
    MISSING,
    bare_value,
    figure_shift,
    figure_value,
    precise_value,
    unit_of,
)
from tabletop_odds.words.table import TextTable


@dataclass(frozen=True)
class Reading:
    label: str
    value: str
    unit: str = ""
    help: str = ""
    why_missing: str = ""
    change: str = ""


def reading(name: str, result: Result[Any], baseline: Result[Any] | None = None) -> Reading:
    figure = result.declared[name]
    try:
        value = result.figures[name]
        change = figure_change(figure, baseline, result).change if baseline else None
    except Refused as refusal:
        return Reading(figure.label, MISSING, why_missing=str(refusal))
    if value is None:
        return Reading(figure.label, MISSING, why_missing=figure.undefined)
    shift = "" if change is None else figure_shift(figure, change)
    number = bare_value(figure, value)
    return Reading(figure.label, number, unit_of(figure, number), figure.help, "", shift)


def figures_table(result: Result[Any], names: Iterable[str], caption: str = "Figures") -> TextTable:
    readings = [reading(name, result) for name in names]
    rows = [[r.label, f"{r.value} {r.unit}".strip(), r.why_missing or r.help] for r in readings]
    return TextTable(caption, ["Figure", "Value", "Meaning"], rows)


def changes_table(before: Result[Any], after: Result[Any], name: str = "Baseline") -> TextTable:
    changes = figure_changes(before, after)
    rows = [
        [
            each.figure.label,
            figure_value(each.figure, each.before),
            figure_value(each.figure, each.after),
            figure_shift(each.figure, each.change),
        ]
        for each in changes
    ]
    note = f"pp: percentage points. {MISSING}: undefined, too large, or not in that design."
    marked = frozenset((row, 3) for row, each in enumerate(changes) if each.change)
    return TextTable("Every figure", ["Figure", name, "Now", "Change"], rows, note, marked)


def precise_table(result: Result[Any], exact: Result[Any] | None = None) -> TextTable:
    """Every figure to six significant digits; with `exact`, beside its fraction."""
    rows = []
    for name, figure in result.declared.items():
        try:
            value = result.figures[name]
            meaning = figure.undefined if value is None else figure.help
        except Refused as refusal:
            value, meaning = None, str(refusal)
        row = [figure.label, precise_value(figure, value)]
        if exact:
            row.append(MISSING if value is None else _fraction(exact, name))
        rows.append([*row, meaning])
    header = ["Figure", "Value", "Exactly", "Meaning"] if exact else ["Figure", "Value", "Meaning"]
    return TextTable("Every figure", header, rows)


def _fraction(exact: Result[Any], name: str) -> str:
    try:
        value = exact.figures[name]
    except Refused as refusal:
        return str(refusal)
    return as_fraction(value) if isinstance(value, Fraction) else "No finite fraction"
