"""The retry game's editable table of actions."""

from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import pandas as pd
import streamlit as st

from solvers.retry.rules import RetryCost
from tabletop_odds.files import actions
from tabletop_odds.files.table import Row
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.menus import download
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.widgets import show, upload

Cells = list[list[str]]
_NEW_ROW = dict(zip(actions.COLUMNS, ["", "4/6", "2/6", "3/6", "1", "1"], strict=True))


@dataclass
class _Draft:
    """What the user has typed, which may not be valid yet."""

    start: Cells  # what the editor was given; it reports its edits against this
    typed: Cells
    stands_for: Cells  # the rules when the draft was last in step with them
    turn: int
    problem: str = ""


def _cells(editor: Editor) -> Cells:
    return actions.action_cells(cast(RetryCost, editor.rules))


def _edited(start: Cells, edits: Any) -> Cells:
    rows = [dict(zip(actions.COLUMNS, row, strict=True)) for row in start]
    for number, changes in edits["edited_rows"].items():
        rows[int(number)] |= changes
    rows = [row for number, row in enumerate(rows) if number not in edits["deleted_rows"]]
    return [
        [(row.get(name) or "").strip() for name in actions.COLUMNS]
        for row in rows + edits["added_rows"]
    ]


def _take_edits(editor: Editor, draft: _Draft, key: str) -> None:
    touch()
    draft.typed, draft.problem = _edited(draft.start, st.session_state[key]), ""
    rows = [
        Row(n, dict(zip(actions.COLUMNS, row, strict=True)))
        for n, row in enumerate(draft.typed, 1)
        if any(row)
    ]
    try:
        if not rows:
            raise ValueError("There must be at least one action.")
        editor.adopt(editor.rules.replace(**actions.action_rules(rows)))
    except ValueError as error:
        draft.problem = f"{error} The odds use the last complete table."
    draft.stands_for = _cells(editor)


def _take_file(editor: Editor, file: Any) -> None:
    editor.adopt(editor.rules.replace(**actions.read_action_rules(file)))
    editor.picks["draft"].stands_for = []


def action_table(editor: Editor) -> None:
    cells, draft = _cells(editor), editor.picks.get("draft")
    if draft is None or draft.stands_for != cells:
        draft = editor.picks["draft"] = _Draft(cells, cells, cells, draft.turn + 1 if draft else 0)
    key = f"actions.{draft.turn}"
    if key not in st.session_state:  # the editor forgets its edits while its tab is closed
        draft.start = draft.typed
    columns = {
        column: st.column_config.TextColumn(
            editor.rules.declared[actions.rule_of(column)].label, default=usual
        )
        for column, usual in _NEW_ROW.items()
    }
    st.caption(
        "Type chances as 5/6, 0.83 or 83%. Add an action in the last row. To remove one, tick the "
        "left edge of its row and press Delete."
    )
    st.data_editor(
        pd.DataFrame(draft.start, columns=[*actions.COLUMNS], dtype="string"),
        key=key,
        on_change=partial(_take_edits, editor, draft, key),
        num_rows="dynamic",
        column_config=columns,
        hide_index=True,
        height="content",
        alt="The actions, with their chances and prices",
    )
    if draft.problem:
        show("problem", draft.problem)
    download(
        editor,
        "Download as CSV",
        "actions",
        "csv",
        lambda: actions.write_actions(cast(RetryCost, editor.rules)),
    )
    label = "Upload a CSV file with the columns action, success, wound and adventure"
    upload(editor, "actions", label, partial(_take_file, editor))
