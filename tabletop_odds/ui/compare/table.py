"""A list of variants as an editable table. `js/table/row_table.js` draws it."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from solvers.analysis.variants import overlap, place_of
from solvers.core.errors import labelled
from solvers.core.kinds import Choice, Numeric, Switch
from solvers.core.rules import Rules
from tabletop_odds.export.names import file_stem
from tabletop_odds.files.design import unpinned
from tabletop_odds.files.text import LARGEST_FILE
from tabletop_odds.files.variant_cells import (
    NAME,
    SHOWN,
    cell_of,
    changeable,
    label_of,
    write_file,
)
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.channel import listen
from tabletop_odds.ui.compare.edits import ADOPT, ListEdits
from tabletop_odds.ui.compare.typed_list import Side, TypedList, TypedRow
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.row_table import column_of, mount_table

_NOUNS = {"variants": "variant", "against": "opponent"}
_LONGEST_HINT = 24  # letters of the design's own value, in an empty cell


def variants_table(editor: Editor, side: Side) -> None:
    key, typed = f"{editor.game.slug}.{side}", editor.draft.typed_list(side)
    edits: ListEdits = st.session_state.setdefault(f"{key}.edits", ListEdits(side))
    listen(key, lambda edit: edits.apply(edit, editor))
    _column_menu(editor, typed)
    problem, notes = edits.remarks_on(typed)
    data = {
        "label": "The table of variants" if side == "variants" else "The table of the second list",
        "noun": _NOUNS[side],
        "isNamed": True,
        "fewest": 0,
        "most": typed.most,
        "columns": _columns(editor.rules, typed.columns),
        "rows": [_row(typed, row, place) for place, row in enumerate(typed.rows)],
        "problems": [{"text": text} for text in (problem, *_clashes(typed))],
        "notes": [*notes],
        "download": {
            "name": f"{file_stem(editor.design, side)}.csv",
            "text": write_file(editor.rules, unpinned(typed.variants)).decode(),
        },
        "upload": {
            "help": "A CSV, Excel or ODS file with a row for each, and rules as its headings",
            "largest": LARGEST_FILE,
        },
    }
    mount_table(key, data)


def _column_menu(editor: Editor, typed: TypedList) -> None:
    rules, side = editor.rules, typed.side
    free = [
        name
        for name in changeable(rules)
        if not any(overlap(type(rules), name, other) for other in typed.taken)
    ]
    labels = _labels(rules, [*dict.fromkeys([*free, *typed.columns])])
    names = {label: name for name, label in labels.items()}

    def take(picked: Sequence[str]) -> None:
        columns = [names[label] for label in picked]
        editor.change_draft(
            lambda draft: draft.with_list(draft.typed_list(side).with_columns(columns))
        )

    bound(
        st.multiselect,
        f"{editor.game.slug}.{side}.columns",
        [labels[name] for name in typed.columns],
        take,
        label="Rules that differ" if side == "variants" else "Rules that differ in the second list",
        options=[*names],
        placeholder="Pick a rule to give it a column",
    )


def _labels(rules: Rules, names: Sequence[str]) -> dict[str, str]:
    """Two rules with one label are told apart by their names."""
    labels = [label_of(rules, name) for name in names]
    return {
        name: label if labels.count(label) == 1 else f"{label} ({name})"
        for name, label in zip(names, labels, strict=True)
    }


def _columns(rules: Rules, names: Sequence[str]) -> list[dict[str, Any]]:
    return [
        column_of(NAME, "Name", "name"),
        *(_rule_column(rules, name, label) for name, label in _labels(rules, names).items()),
        column_of(SHOWN, "Shown", "switch", blank="yes"),
        column_of(ADOPT, "Adopt", "button", help="Give the design these rules."),
    ]


def _rule_column(rules: Rules, name: str, label: str) -> dict[str, Any]:
    rule = place_of(type(rules), name)[0]
    if isinstance(rule, Choice | Switch):
        options = ["", *(cell_of(rule, value) for value in rule.allowed())]
        return column_of(name, label, "choice", options, rule.help)
    try:
        own = cell_of(rule, rules.value_of(name))
    except ValueError:  # of a row that the design does not have
        own = ""
    hint = own if len(own) <= _LONGEST_HINT else f"{own[: _LONGEST_HINT - 1]}…"
    kind = "number" if isinstance(rule, Numeric) else "text"
    return column_of(name, label, kind, help=rule.help) | {"hint": hint}


def _row(typed: TypedList, row: TypedRow, place: int) -> dict[str, Any]:
    problems = {}
    for column, problem in row.problems.items():
        edit = {"kind": "type", "key": row.key, "column": column, "burst": ""}
        problems[column] = {
            "text": f"Row {place + 1}, {row.variant.name}: {problem.reason}",
            "buttons": [
                {"label": label, "edit": edit | {"text": meant}}
                for label, meant in problem.readings
            ],
        }
    return {
        "key": row.key,
        "freshKey": str(place),
        "texts": {column: typed.text(row, column) for column in (NAME, *typed.columns, SHOWN)},
        "problems": problems,
    }


def _clashes(typed: TypedList) -> list[str]:
    """With two lists, a variant may be valid only together with one of the other."""
    clashes = []
    for variant in () if typed.taken else typed.variants:
        try:
            typed.design.rules.replace(**variant.changes)
        except ValueError as error:
            clashes.append(f"“{variant.name}” does not go with the other rules: {labelled(error)}")
    return clashes
