"""The edits that the table in the browser reports, each applied once and in order."""

import base64
import io
import secrets
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from solvers.core.errors import labelled
from solvers.core.rules import Rules
from tabletop_odds.files.pasted import read_pasted
from tabletop_odds.files.row_tables import read_columns
from tabletop_odds.solved import faces_of
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.table_draft import Mend, TableDraft
from tabletop_odds.words.numbers import listed

Edit = Mapping[str, Any]  # `Edit` in js/table.d.ts


@dataclass(frozen=True)
class Remarks:
    """On a paste or an upload: why it was refused, or what of it was left out."""

    problems: Sequence[str] = ()
    notes: Sequence[str] = ()


@dataclass
class TableEdits:
    # After a restart the browser sends its last edits again, but they were to another table.
    session: str = field(default_factory=secrets.token_hex)
    heard: int = 0  # the number of the last edit
    _remarks: Remarks = Remarks()
    _remarked_on: Rules | None = None
    # A redraw that has been overtaken runs on for a moment beside the next.
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def unheard(self, report: Mapping[str, Any]) -> list[Edit]:
        if report["session"] != self.session:
            return []
        return [edit for edit in report["unheard"] if edit["number"] > self.heard]

    def apply(self, report: Mapping[str, Any], editor: Editor, mend: Mend) -> None:
        with self._lock:
            for edit in self.unheard(report):
                try:
                    self._remarks = Remarks(notes=_apply(edit, editor, mend))
                except ValueError as error:
                    source = edit.get("name", "Nothing was pasted")
                    self._remarks = Remarks(problems=[f"{source}: {labelled(error)}"])
                self.heard, self._remarked_on = edit["number"], editor.rules

    def remarks_on(self, editor: Editor) -> Remarks:
        return self._remarks if editor.rules == self._remarked_on else Remarks()


def _apply(edit: Edit, editor: Editor, mend: Mend) -> list[str]:
    notes: list[str] = []
    faces = faces_of(editor.picks)

    def edited(draft: TableDraft) -> TableDraft:
        match edit["kind"]:
            case "type":
                return draft.with_text(edit["key"], edit["column"], edit["text"], faces)
            case "place":
                return draft.with_row(edit["key"], edit["place"], edit["texts"], faces)
            case "delete":
                return draft.arranged([key for key in draft.keys if key != edit["key"]])
            case "paste":
                return _pasted(draft, edit, faces, notes)
            case _:
                return _uploaded(draft, edit, notes)

    editor.change_table(
        lambda draft: edited(replace(draft, mend=mend)).settled(), edit.get("burst", "")
    )
    return notes


def _uploaded(draft: TableDraft, edit: Edit, notes: list[str]) -> TableDraft:
    file = io.BytesIO(base64.b64decode(edit["content"]))
    columns, remarks = read_columns(type(draft.rules), file)
    notes += remarks
    if lacking := [
        rule.mention.label for rule in draft.rules.columns() if rule.name not in columns
    ]:
        columns_named = listed(lacking, "or")
        notes.append(f"The file has no {columns_named}, so those values stay from the old rows.")
    return draft.with_columns(columns)


def _pasted(draft: TableDraft, edit: Edit, faces: int, notes: list[str]) -> TableDraft:
    """As in a spreadsheet: over the rows from this one down, and then into rows of their own."""
    keys = draft.keys
    first = keys.index(edit["key"]) if edit["key"] in keys else len(keys)
    rows, remarks = read_pasted(draft.rules, edit["text"], first, edit["column"])
    notes += remarks
    for place, texts in enumerate(rows, first):
        key = keys[place] if place < len(keys) else f"pasted {edit['number']} {place}"
        draft = draft.with_row(key, place, texts, faces)
    return draft
