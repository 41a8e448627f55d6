"""The editable table of a game's named rows. `js/row_table.js` draws it and reports its edits."""

import json
from pathlib import Path
from typing import Any

import streamlit as st

from solvers.core.kinds import Choice, Count, Names, Numeric, Rule, Switch
from tabletop_odds.export.names import file_stem
from tabletop_odds.files import row_tables
from tabletop_odds.files.columns import blank_of
from tabletop_odds.files.text import LARGEST_FILE
from tabletop_odds.solved import faces_of
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.table_draft import DraftRow, Mend, TableDraft, mend_nothing
from tabletop_odds.ui.table_edits import TableEdits
from tabletop_odds.words.numbers import listed
from tabletop_odds.words.rules import rule_words, value_words

_WIDTHS = {"name": 104, "text": 200, "count": 52, "number": 68, "choice": 0, "switch": 52}  # pixels
_LETTER_WIDTH = 7
_STYLE, _MARKUP = (
    (Path(__file__).parent / "js" / f"row_table.{part}").read_text("utf-8")
    for part in ("css", "html")
)


def row_table(editor: Editor, mend: Mend = mend_nothing) -> None:
    """`mend(rules, columns)` is asked before each change of the table takes effect, and gives any
    other rules that must change with it. It gets the rules as they were and the columns to be."""
    key = f"{editor.game.slug}.table"
    edits: TableEdits = st.session_state.setdefault(f"{key}.edits", TableEdits())

    def hear() -> None:
        report = st.session_state.get(key, {}).get("edits")
        if report and edits.unheard(report):
            touch()
            edits.apply(report, editor, mend)

    def changed() -> None:
        touch()
        hear()

    editor.hear_table = hear
    mount("row_table", key, json.dumps(_data(editor, edits)).encode(), on_edits_change=changed)


def _data(editor: Editor, edits: TableEdits) -> dict[str, Any]:
    draft, faces = editor.draft.table, faces_of(editor.picks)
    columns = editor.rules.columns()
    names = columns[0]
    assert names.per
    needed = listed(rule.label for rule in row_tables.required_columns(editor.game.rules))
    fresh = {row.values[names.name]: row.key for row in TableDraft.of(editor.rules).rows}
    remarks = edits.remarks_on(editor)
    return {
        "skeleton": f"<style>{_STYLE}</style>{_MARKUP}",
        "session": edits.session,
        "heard": edits.heard,
        "label": f"The table of {names.name}",
        "noun": names.per.noun,
        "most": names.per.most,
        "columns": [_column(rule, faces) for rule in columns],
        "rows": [
            _row(row, number, columns, faces)
            | {"freshKey": fresh.get(row.values[names.name], f"unnamed {number}")}
            for number, row in enumerate(draft.rows, 1)
        ],
        "problems": [*remarks.problems, *_waiting(draft)],
        "notes": [*remarks.notes, *_notes(draft)],
        "download": {
            "name": f"{file_stem(editor.design, names.name)}.csv",
            "text": row_tables.write_table(editor.rules).decode(),
        },
        "upload": {
            "help": f"A CSV, Excel or ODS file with the columns {needed}",
            "largest": LARGEST_FILE,
        },
    }


def _kind(rule: Rule[Any]) -> str:
    if isinstance(rule, Count) and rule.low >= 0:  # a phone's number pad has no minus
        return "count"
    kinds = {Names: "name", Numeric: "number", Choice: "choice", Switch: "switch"}
    return next((word for kind, word in kinds.items() if isinstance(rule, kind)), "text")


def _column(rule: Rule[Any], faces: int) -> dict[str, Any]:
    options = [*rule.options.values()] if isinstance(rule, Choice) else []
    unbroken = [*rule.label.split(), *(f"{option} ▾▾" for option in options)]
    return {
        "name": rule.name,
        "label": rule.label,
        "help": rule.help,
        "kind": _kind(rule),
        "options": options,
        "blank": value_words(rule, blank_of(rule), faces),
        "width": max(_WIDTHS[_kind(rule)], _LETTER_WIDTH * (max(map(len, unbroken)) + 2)),
    }


def _row(row: DraftRow, number: int, columns: list[Rule[Any]], faces: int) -> dict[str, Any]:
    name = row.values[columns[0].name]
    place = f"Row {number}, {name}" if name else f"Row {number}"
    return {
        "key": row.key,
        "texts": {rule.name: row.text(rule, faces) for rule in columns},
        "problems": {column: f"{place}: {problem}" for column, problem in row.problems.items()},
    }


def _waiting(draft: TableDraft) -> list[str]:
    if draft.clash:
        return [f"{draft.clash.reason} Until then, the odds use the table as it was."]
    return []


def _notes(draft: TableDraft) -> list[str]:
    rules = draft.rules
    notes = [
        f"To fit the table, “{rules.declared[name].label}” is now "
        f"{rule_words(rules, name) or 'empty'}."
        for name in draft.mended
    ]
    if any(row.problems for row in draft.rows) and not draft.clash:
        notes.append("For a marked cell, the odds use its last valid value.")
    return notes
