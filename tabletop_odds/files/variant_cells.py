"""Variants as a table: a row for each, and a column for each rule that any of them changes.

An empty cell leaves the rule as the design has it.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from solvers.analysis.variants import MOST_VARIANTS, Variant, changed_names, place_of, read_change
from solvers.core.errors import shown
from solvers.core.kinds import Chance, Choice, Rule, Switch
from solvers.core.rules import Rules
from tabletop_odds.files.cells import read_cell
from tabletop_odds.files.csv_text import as_typed, write_for_editing
from tabletop_odds.files.headings import heading
from tabletop_odds.files.sheets import Record, read_sheets
from tabletop_odds.files.text import Source

NAME, SHOWN = "variant.name", "variant.shown"  # columns that are no rules
_OWN_HEADINGS = {"name": NAME, "variant": NAME, "shown": SHOWN}
_BETWEEN, _NEW_LINE, _NOTHING = " | ", "⏎", "-"
_MOST_LINES = 1000
Texts = dict[str, str]  # by column


def label_of(rules: Rules, name: str) -> str:
    """Also of an entry that these rules do not have."""
    rule, entry = place_of(type(rules), name)
    if entry is None or rule.per is None or entry < rules.how_many(rule.per):
        return rules.label_of(name)
    return f"{rule.label}: {rule.per.noun} {entry + 1}"


def changeable(rules: Rules) -> list[str]:
    """Each rule, and after one with several entries each of those."""
    names = []
    for name in rules.declared:
        count = len(rules.each(name))
        names += [name, *(f"{name}_{number + 1}" for number in range(count) if count > 1)]
    return names


def cell_of(rule: Rule[Any], value: Any) -> str:
    if isinstance(value, tuple):
        return _BETWEEN.join(cell_of(rule, entry) for entry in value) or _NOTHING
    text = rule.words(value) if isinstance(rule, Chance | Choice | Switch) else rule.text(value)
    return text.replace("\n", _NEW_LINE) or _NOTHING


def read_variant_cell(game: type[Rules], name: str, cell: str) -> Any:
    """Raises RuleError."""
    (rule, entry), text = place_of(game, name), cell.replace(_NEW_LINE, "\n")
    if rule.per is None or entry is not None:
        return read_cell(rule, text)
    if rule.counts_itself and not rule.per.fewest and text == _NOTHING:
        return ()
    entries = [read_cell(rule, each.strip()) for each in text.split(_BETWEEN)]
    return read_change(game, name, entries)


def _columns_by_heading(rules: Rules) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in changeable(rules):
        rule, entry = rules.locate(name)
        titles = rule.headings if entry is None else ()
        if rule.per and entry is not None:
            titles = (f"{rules.entries(rule.per)[entry]} {rule.label}",)
        found |= {heading(title): name for title in titles if heading(title) not in found}
    exact = {
        heading(title): name for name in changeable(rules) for title in (name, rules.label_of(name))
    }
    return found | exact | _OWN_HEADINGS


def _entry_named(rules: Rules, title: str) -> str:
    """Such as `dice_3`, which a variant with more players may change."""
    try:
        place_of(type(rules), title)
    except ValueError:
        return ""
    return title


def headed_columns(rules: Rules, titles: Sequence[str]) -> list[str]:
    """The column under each title, or "" for none. A first that names no rule heads the names."""
    known, columns = _columns_by_heading(rules), []
    for title in titles:
        column = known.get(heading(title)) or _entry_named(rules, title)
        columns.append("" if column in columns else column)
    if NAME not in columns and not columns[0]:
        columns[0] = NAME
    return columns


def is_header(rules: Rules, cells: Sequence[str]) -> bool:
    """At least half of its titles, a first for the names apart, must name rules."""
    columns = headed_columns(rules, cells)
    titled = [
        column for column, cell in zip(columns, cells, strict=True) if cell and column != NAME
    ]
    return any(titled) and 2 * sum(map(bool, titled)) >= len(titled)


def read_rows(
    rules: Rules, records: Iterable[Record], columns: Sequence[str], room: int = MOST_VARIANTS
) -> tuple[list[Texts], list[str]]:
    """Cells go to the columns that their header names or, without one, to `columns`.

    Gives each row's texts, and notes on whatever was left out.
    """
    rows = [[*map(as_typed, cells)] for _, cells in itertools.islice(records, _MOST_LINES)]
    notes = []
    header = next(
        (row for row in rows[:-1][: 1 if columns else None] if is_header(rules, row)), None
    )
    if header:
        columns, rows = headed_columns(rules, header), rows[rows.index(header) + 1 :]
        if unknown := [
            title for title, name in zip(header, columns, strict=True) if title and not name
        ]:
            notes.append(
                f"Columns that name no rule, or repeat one, were left out: {shown(unknown)}."
            )
    elif not columns:
        example = label_of(
            rules, next(name for name, rule in rules.declared.items() if not rule.counts_itself)
        )
        raise ValueError(f"It needs a row of headings that name rules, such as “{example}”.")
    if extra := [cell for row in rows for cell in row[len(columns) :] if cell]:
        notes.append(
            f"Cells past the last column were left out: {shown(extra)}. Add their columns first, "
            "or paste them with headings that name their rules."
        )
    if len(rows) > room:
        notes.append(
            f"The limit is {MOST_VARIANTS} rows, so all after the first {room} were left out."
        )
    texts = [
        {
            name: cell.replace("\n", _NEW_LINE)
            for name, cell in zip(columns, row, strict=False)
            if name
        }
        for row in rows[:room]
    ]
    return texts, notes


def read_file(rules: Rules, source: Source) -> tuple[list[Texts], list[str]]:
    """As `read_rows`, of the first sheet, or under the first separator, that has a header."""
    errors = []
    for sheet in read_sheets(source):
        try:
            return read_rows(rules, sheet.records(), ())
        except ValueError as error:
            errors.append(error)
    raise errors[0]


def write_file(rules: Rules, variants: Sequence[Variant]) -> bytes:
    """CSV that `read_file` reads. A rule is under its label, if that could be no other's."""
    names, known = changed_names(variants), _columns_by_heading(rules)
    labels = {name: label_of(rules, name) for name in names}
    header = [
        label if known.get(heading(label)) == name else name for name, label in labels.items()
    ]

    def row(variant: Variant) -> list[str]:
        cells = {
            name: cell_of(place_of(type(rules), name)[0], value)
            for name, value in variant.changes.items()
        }
        is_shown = "no" if variant.hidden else "yes"
        return [variant.name, *(cells.get(name, "") for name in names), is_shown]

    return write_for_editing(["Name", *header, "Shown"], map(row, variants))
