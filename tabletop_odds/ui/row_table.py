"""The editable table of a game's named rows."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from solvers.core.errors import labelled
from solvers.core.kinds import Names
from tabletop_odds.files import named_rows
from tabletop_odds.files.table import Row
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.menus import download
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.widgets import show, upload
from tabletop_odds.words.numbers import listed

Cells = list[list[str]]


@dataclass
class _Grid:
    start: Cells  # what the widget was given; it reports its edits against this
    typed: Cells
    stands_for: Cells  # the rules when the draft was last in step with them
    turn: int
    problem: str = ""


def _edited(headings: list[str], start: Cells, edits: Any) -> Cells:
    rows = [dict(zip(headings, row, strict=True)) for row in start]
    for number, changes in edits["edited_rows"].items():
        rows[int(number)] |= changes
    rows = [row for number, row in enumerate(rows) if number not in edits["deleted_rows"]]
    return [
        [(row.get(name) or "").strip() for name in headings] for row in rows + edits["added_rows"]
    ]


def _take_edits(editor: Editor, draft: _Grid, key: str) -> None:
    touch()
    headings = [*map(named_rows.heading_of, editor.rules.columns())]
    draft.typed, draft.problem = _edited(headings, draft.start, st.session_state[key]), ""
    rows = [
        Row(n, dict(zip(headings, row, strict=True)))
        for n, row in enumerate(draft.typed, 1)
        if any(row)
    ]
    try:
        if not rows:
            raise ValueError(f"There must be at least one {headings[0]}.")
        editor.adopt(editor.rules.replace(**named_rows.columns_of(editor.game.rules, rows)))
    except ValueError as error:
        draft.problem = f"{labelled(error)} The odds use the last complete table."
    draft.stands_for = named_rows.table_cells(editor.rules)


def _take_file(editor: Editor, draft: _Grid, file: Any) -> None:
    editor.adopt(editor.rules.replace(**named_rows.read_columns(editor.game.rules, file)))
    draft.stands_for = []


def row_table(editor: Editor) -> None:
    cells, draft = named_rows.table_cells(editor.rules), st.session_state.get(editor.game.slug)
    if draft is None or draft.stands_for != cells:
        draft = _Grid(cells, cells, cells, draft.turn + 1 if draft else 0)
        st.session_state[editor.game.slug] = draft
    names, *others = rules = editor.rules.columns()
    key = f"{names.name}.{draft.turn}"
    if key not in st.session_state:  # the widget forgets its edits while its tab is closed
        draft.start = draft.typed
    columns = {
        named_rows.heading_of(rule): st.column_config.TextColumn(
            rule.label,
            default="" if isinstance(rule, Names) else rule.words(named_rows.blank_of(rule)),
        )
        for rule in rules
    }
    st.caption("Add a row at the foot. To remove one, tick its left edge and press Delete.")
    st.data_editor(
        pd.DataFrame(draft.start, columns=[*columns], dtype="string"),
        key=key,
        on_change=partial(_take_edits, editor, draft, key),
        num_rows="dynamic",
        column_config=columns,
        hide_index=True,
        height="content",
        alt=f"The table of {names.name}",
    )
    if draft.problem:
        show("problem", draft.problem)
    download(
        editor, "Download as CSV", names.name, "csv", lambda: named_rows.write_table(editor.rules)
    )
    needed = listed([next(iter(columns)), *(rule.name for rule in others if rule.required)])
    label = f"Upload a CSV file with the columns {needed}"
    upload(editor, names.name, label, partial(_take_file, editor, draft))
