"""The box for a rule that is lines of steps. `js/steps/steps_box.js` draws it."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tabletop_odds.ui.channel import Message, listen, receipt
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.live.parts import as_json
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.table_draft import TableDraft

Look = Callable[[Any, str], Mapping[str, Any]]


def steps_box(editor: Editor, name: str, look: Look) -> None:
    """`look(rules, text)` gives what `Look` in js/steps/steps.d.ts describes."""
    key, rules = f"odds-steps.{editor.game.slug}.{name}", editor.rules
    valid, refusal = rules.value_of(name), editor.refused.get(name)
    text = refusal.entered if refusal else valid
    listen(key, partial(_take, editor, name))
    data = {"listener": key, "label": rules.label_of(name), "text": text, "valid": valid}
    mount("steps_box", key, as_json({**data, **look(rules, text), **receipt()}))


def _take(editor: Editor, name: str, message: Message) -> None:
    if "text" in message:
        editor.type_in(name, message["text"], message["burst"])
    else:
        editor.change_table(message["table"], partial(_with_row, message["cells"]))


def _with_row(cells: Mapping[str, str], table: TableDraft) -> TableDraft:
    """A second click on the same offer adds nothing."""
    names = table.rules.each(table.table.name)
    if cells[table.table.name] in names:
        return table
    return table.with_row(secrets.token_hex(), len(table.rows), cells).settled()
