"""The editable table of a game's rows. `js/table/row_table.js` draws it and reports its edits."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from solvers.core.kinds import Choice, Count, Names, Numeric, Rule, Switch
from solvers.core.row_table import RowTable
from solvers.core.rules import Rules
from tabletop_odds.export.names import file_stem
from tabletop_odds.files.row_tables import required_columns, write_table
from tabletop_odds.files.text import LARGEST_FILE
from tabletop_odds.solved import faces_of
from tabletop_odds.ui.channel import listen, receipt
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.table_draft import DraftRow, Mend, TableDraft, mend_nothing
from tabletop_odds.ui.table_edits import RefusedFile, TableEdits
from tabletop_odds.words.numbers import listed
from tabletop_odds.words.rules import rule_words, value_words

_WIDTHS = {
    "name": 104,
    "text": 200,
    "count": 52,
    "number": 68,
    "button": 76,
    "switch": 52,
}  # pixels
_LETTER_WIDTH = 7
_LONGEST_QUOTED = 80  # letters of another rule's value, in a note
_STYLE, _MARKUP = (
    (Path(__file__).parent / "js" / "table" / f"row_table.{part}").read_text("utf-8")
    for part in ("css", "html")
)


def row_table(editor: Editor, name: str, mend: Mend = mend_nothing) -> None:
    """The editor of the table of this name in `Rules.row_tables`. A page may have several.

    `mend(rules, changes)` is asked before each change of the table takes effect, and gives any
    other rules that must change with it. It gets the rules as they were.
    """
    key = f"{editor.game.slug}.table.{name}"
    edits: TableEdits = st.session_state.setdefault(f"{key}.edits", TableEdits(name))
    listen(key, lambda edit: edits.apply(edit, editor, mend))
    mount_table(key, _data(editor, edits))


def mount_table(listener: str, data: dict[str, Any]) -> None:
    """`data` is the rest of a `Table` of js/table/table.d.ts."""
    own = {"skeleton": f"<style>{_STYLE}</style>{_MARKUP}", "listener": listener}
    mount("row_table", listener, json.dumps(data | own | receipt()).encode())


def _data(editor: Editor, edits: TableEdits) -> dict[str, Any]:
    draft, faces = editor.draft.table(edits.table), faces_of(editor.picks)
    table, remarks = draft.table, edits.remarks_on(editor)
    needed = listed(rule.label for rule in required_columns(table))
    return {
        "label": f"The table of {table.name}",
        "noun": table.per.noun,
        "isNamed": table.is_named,
        "fewest": table.per.fewest,
        "most": table.per.most,
        "columns": [_column(rule, faces) for rule in table.columns],
        "rows": [_row(row, number, table, faces) for number, row in enumerate(draft.rows, 1)],
        "problems": [*_refusal(remarks.refused), *_waiting(draft)],
        "notes": [*remarks.notes, *_notes(draft)],
        "download": {
            "name": f"{file_stem(editor.design, table.name)}.csv",
            "text": write_table(editor.rules, table).decode(),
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
    blank = value_words(rule, rule.in_new_row, faces)
    return column_of(rule.name, rule.label, _kind(rule), options, rule.help, blank)


def column_of(
    name: str, label: str, kind: str, options: Sequence[str] = (), help: str = "", blank: str = ""
) -> dict[str, Any]:
    unbroken = [*label.split(), *(f"{option} ▾▾" for option in options)]
    return {
        "name": name,
        "label": label,
        "help": help,
        "kind": kind,
        "options": options,
        "blank": blank,
        "width": max(_WIDTHS.get(kind, 0), _LETTER_WIDTH * (max(map(len, unbroken)) + 2)),
    }


def _row(row: DraftRow, number: int, table: RowTable, faces: int) -> dict[str, Any]:
    name = row.values[table.name] if table.is_named else ""
    place = f"Row {number}, {name}" if name else f"Row {number}"
    problems = {}
    for column, problem in row.problems.items():
        answer = {"kind": "answer", "key": row.key, "column": column}
        problems[column] = {
            "text": problem.reason and f"{place}: {problem.reason}",
            "buttons": [
                {"label": each, "edit": answer | {"label": each}} for each in problem.readings
            ],
        }
    return {
        "key": row.key,
        "freshKey": f"unnamed {number}" if row.place is None else str(row.place),
        "texts": {rule.name: row.text(rule, faces) for rule in table.columns},
        "problems": problems,
    }


def _refusal(refused: RefusedFile | None) -> list[dict[str, Any]]:
    if refused is None:
        return []
    answer = {"kind": "read", "refused": refused.edit["number"]}
    buttons = [
        {"label": reading.label, "edit": answer | {"reading": index}}
        for index, reading in enumerate(refused.readings)
    ]
    return [{"text": refused.reason, "buttons": buttons}]


def _waiting(draft: TableDraft) -> list[dict[str, Any]]:
    if draft.clash:
        return [{"text": f"{draft.clash.reason} Until then, the odds use the table as it was."}]
    return []


def _now(rules: Rules, name: str) -> str:
    words = rule_words(rules, name)
    is_long = rules.declared[name].has_lines or len(words) > _LONGEST_QUOTED
    return "has changed too" if is_long else f"is now {words or 'empty'}"


def _notes(draft: TableDraft) -> list[str]:
    rules = draft.rules
    notes = [
        f"To fit the table, “{rules.declared[name].label}” {_now(rules, name)}."
        for name in draft.mended
    ]
    if any(row.problems for row in draft.rows) and not draft.clash:
        notes.append("For a marked cell, the odds use its last valid value.")
    return notes
