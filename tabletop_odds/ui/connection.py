"""What a session keeps, for one game, to follow its browser's address and serve its downloads."""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from tabletop_odds.files.design import Design
from tabletop_odds.ui.editor import Editor


@dataclass
class Connection:
    restored: Design  # the last that the browser had opened, as it was read, under its latest title
    restored_tab: str = ""
    token: str = field(default_factory=secrets.token_urlsafe)  # known to that browser alone


def connection_of(editor: Editor) -> Connection:
    return st.session_state.setdefault(f"{editor.game.slug}.connection", Connection(editor.design))
