"""The edits that a table of variants in the browser reports."""

import base64
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from solvers.analysis.variants import Variant, changed_names, changes_between
from solvers.core.errors import labelled
from tabletop_odds.files.design import Pinned
from tabletop_odds.files.sheets import csv_records
from tabletop_odds.files.text import read_text
from tabletop_odds.files.variant_cells import NAME, SHOWN, Texts, read_file, read_rows
from tabletop_odds.solved import faces_of
from tabletop_odds.ui.compare.typed_list import Side, TypedList, TypedRow
from tabletop_odds.ui.draft import Draft
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.table_edits import Edit

ADOPT = "variant.adopt"  # the column of buttons


@dataclass
class ListEdits:
    """Applies one list's edits, and remembers what there is to say about the last."""

    side: Side
    _problem: str = ""
    _notes: Sequence[str] = ()
    _remarked_on: tuple[Variant, ...] = ()

    def apply(self, edit: Edit, editor: Editor) -> None:
        notes: list[str] = []

        def edited(draft: Draft) -> Draft:
            typed = draft.typed_list(self.side)
            if edit["kind"] == "press":
                return _adopted(draft, typed, edit["key"])
            return draft.with_list(_edited(typed, edit, faces_of(editor.picks), notes))

        try:
            editor.change_draft(edited, edit.get("burst", ""))
            self._problem, self._notes = "", notes
        except ValueError as error:
            lead = "Nothing was adopted" if edit["kind"] == "press" else "Nothing was pasted"
            self._problem, self._notes = f"{edit.get('name', lead)}: {labelled(error)}", ()
        self._remarked_on = editor.draft.typed_list(self.side).variants

    def remarks_on(self, typed: TypedList) -> tuple[str, Sequence[str]]:
        """Why the last edit was refused, and what of it was left out."""
        return (self._problem, self._notes) if typed.variants == self._remarked_on else ("", ())


def _adopted(draft: Draft, typed: TypedList, key: str) -> Draft:
    """The others of its list fix the rules that change, so that they stay what they were."""
    changes = next((row.variant.changes for row in typed.rows if row.key == key), {})
    rules, rows = draft.rules.replace(**changes), []
    for row in typed.rows:
        variant = row.variant
        with suppress(ValueError):  # it is not valid as it is
            fixed = changes_between(rules, draft.rules.replace(**variant.changes))
            if not isinstance(variant, Pinned):
                variant = replace(variant, changes={**fixed, **variant.changes})
        rows.append(TypedRow(row.key, variant))
    columns = dict.fromkeys([*typed.columns, *changed_names(row.variant for row in rows)])
    return draft.with_list(replace(typed, rows=tuple(rows), columns=(*columns,))).with_rules(rules)


def _edited(typed: TypedList, edit: Edit, faces: int, notes: list[str]) -> TypedList:
    others = [key for key in typed.keys if key != edit.get("key")]
    match edit["kind"]:
        case "type":
            return typed.with_texts({edit["key"]: {edit["column"]: edit["text"]}}, faces)
        case "place":
            others.insert(edit["place"], edit["key"])
            texts = {column: text for column, text in edit["texts"].items() if column != ADOPT}
            return typed.arranged(others).with_texts({edit["key"]: texts}, faces)
        case "delete":
            return typed.arranged(others).with_texts({}, faces)
        case "paste":
            return _pasted(typed, edit, faces, notes)
        case _:
            file = io.BytesIO(base64.b64decode(edit["content"]))
            rows, remarks = read_file(typed.design.rules, file)
            notes += remarks
            kept = tuple(row for row in typed.rows if isinstance(row.variant, Pinned))
            return _filled(replace(typed, rows=kept, columns=()), rows, len(kept), edit, faces)


def _pasted(typed: TypedList, edit: Edit, faces: int, notes: list[str]) -> TypedList:
    """As in a spreadsheet: over the rows from this one down, and then into rows of their own."""
    keys, columns = typed.keys, [NAME, *typed.columns]
    first = keys.index(edit["key"]) if edit["key"] in keys else len(keys)
    onwards = columns[columns.index(edit["column"]) :] if edit["column"] in columns else [SHOWN]
    records = csv_records(read_text(io.StringIO(edit["text"])), "\t")
    rows, remarks = read_rows(typed.design.rules, records, onwards, typed.most - first)
    notes += remarks
    return _filled(typed, rows, first, edit, faces)


def _filled(
    typed: TypedList, rows: Sequence[Texts], first: int, edit: Edit, faces: int
) -> TypedList:
    keys = typed.keys
    keys += [f"pasted {edit['number']} {place}" for place in range(len(keys), first + len(rows))]
    return typed.arranged(keys).with_texts(dict(zip(keys[first:], rows, strict=False)), faces)
