"""The edits that the table in the browser reports."""

import base64
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from solvers.core.errors import Reading, labelled, readings_of
from solvers.core.rules import Rules
from tabletop_odds.files.file_table import FileTable
from tabletop_odds.files.pasted import pasted_rows, pasted_table
from tabletop_odds.files.row_tables import filled_in, find_tables, read_columns
from tabletop_odds.solved import faces_of
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.table_draft import Mend, TableDraft
from tabletop_odds.words.numbers import listed

Edit = Mapping[str, Any]  # `Edit` in js/table/table.d.ts, with its `number` in the channel


@dataclass(frozen=True)
class RefusedFile:
    """A paste or an upload that was not taken, with what it could mean."""

    edit: Edit
    reason: str
    readings: Sequence[Reading]  # each is the `FileTable` to read in its place


@dataclass(frozen=True)
class Remarks:
    """Why the last paste or upload was refused, or what of it was left out."""

    refused: RefusedFile | None = None
    notes: Sequence[str] = ()


@dataclass
class TableEdits:
    """Applies one table's edits, and remembers what there is to say about the last."""

    table: str
    _remarks: Remarks = Remarks()
    _remarked_on: Rules | None = None

    def apply(self, edit: Edit, editor: Editor, mend: Mend) -> None:
        if edit["kind"] == "read":
            self._read_again(edit, editor, mend)
        else:
            self._apply(edit, editor, mend)

    def remarks_on(self, editor: Editor) -> Remarks:
        return self._remarks if editor.rules == self._remarked_on else Remarks()

    def _read_again(self, answer: Edit, editor: Editor, mend: Mend) -> None:
        """A second click on one button must not answer the question that the first led to."""
        refused = self.remarks_on(editor).refused
        if refused and refused.edit["number"] == answer["refused"]:
            file = refused.readings[answer["reading"]].meant
            self._apply({**refused.edit, "number": answer["number"]}, editor, mend, file)

    def _apply(self, edit: Edit, editor: Editor, mend: Mend, file: FileTable | None = None) -> None:
        notes: list[str] = []

        def edited(draft: TableDraft) -> TableDraft:
            draft = replace(draft, mend=mend, faces=faces_of(editor.picks))
            return _edited(draft, edit, file, notes).settled()

        try:
            editor.change_table(self.table, edited, edit.get("burst", ""))
            self._remarks = Remarks(notes=notes)
        except ValueError as error:
            reason = f"{edit.get('name', 'Nothing was pasted')}: {labelled(error)}"
            self._remarks = Remarks(RefusedFile(edit, reason, readings_of(error)))
        self._remarked_on = editor.rules


def _edited(draft: TableDraft, edit: Edit, file: FileTable | None, notes: list[str]) -> TableDraft:
    """The draft after one edit. A `file` is read in place of what was pasted or uploaded."""
    match edit["kind"]:
        case "type":
            return draft.with_texts({(edit["key"], edit["column"]): edit["text"]})
        case "answer":
            return draft.with_answer((edit["key"], edit["column"]), edit["label"])
        case "place":
            return draft.with_row(edit["key"], edit["place"], edit["texts"])
        case "delete":
            return draft.arranged([key for key in draft.keys if key != edit["key"]])
        case "paste":
            return _pasted(draft, edit, file, notes)
        case _:
            return _uploaded(draft, edit, file, notes)


def _uploaded(
    draft: TableDraft, edit: Edit, file: FileTable | None, notes: list[str]
) -> TableDraft:
    rules, table = draft.rules, draft.table
    if file is None:
        file = find_tables(rules, io.BytesIO(base64.b64decode(edit["content"])), table)[table]
    columns, on_reading = read_columns(table, file, f"d{draft.faces}")
    filled, on_filling = filled_in(rules, table, columns)
    notes += on_reading
    if lacking := [rule.mention.label for rule in table.columns if rule.name not in columns]:
        notes.append(
            f"The file has no {listed(lacking, 'or')}. A row that was here before keeps those "
            "values, and any other starts as a new row does."
        )
    notes += on_filling
    return draft.with_columns(filled)


def _pasted(draft: TableDraft, edit: Edit, file: FileTable | None, notes: list[str]) -> TableDraft:
    """Pasted rows overwrite those from this one down, and any that are left over are added."""
    keys = draft.keys
    first = keys.index(edit["key"]) if edit["key"] in keys else len(keys)
    file = file or pasted_table(draft.rules, draft.table, edit["text"], first, edit["column"])
    rows, remarks = pasted_rows(draft.table, file)
    notes += remarks
    keys += [f"pasted {edit['number']} {place}" for place in range(len(keys), first + len(rows))]
    texts = {
        (key, column): text
        for key, row in zip(keys[first:], rows, strict=False)
        for column, text in row.items()
    }
    return draft.arranged(keys).with_texts(texts)
