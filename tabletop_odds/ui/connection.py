"""What a session keeps to know its own browser's messages and downloads for one game."""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from tabletop_odds.ui.editor import Editor


@dataclass
class Connection:
    token: str = field(default_factory=secrets.token_urlsafe)  # known to that browser alone
    heard: int = 0  # the number of the browser's last message
    understood: str = ""  # the design's query just after that message


def connection_of(editor: Editor) -> Connection:
    return st.session_state.setdefault(f"{editor.game.slug}.connection", Connection())
