"""A visitor's editors, and keeping each in step with their browser.

The browser writes its own address and storage (js/address), since Streamlit would write a
query onto the path of the page before.
"""

from dataclasses import replace
from urllib.parse import parse_qs

import streamlit as st

from solvers.core.errors import TooLarge, labelled
from solvers.core.game import Game
from solvers.games import GAMES
from tabletop_odds.files import links
from tabletop_odds.files.design import Design
from tabletop_odds.files.text import LARGEST_FILE
from tabletop_odds.presentation import presentation_of
from tabletop_odds.ui.channel import Message, hear, line, receipt
from tabletop_odds.ui.connection import connection_of
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.scripts import mount

_PRESENT = "present_game"
_MOST_PROBLEMS = 8


def editor_of(game: Game) -> Editor:
    editors: dict[str, Editor] = st.session_state.setdefault("editors", {})
    if game.slug not in editors:
        editors[game.slug] = Editor(Design(game.rules()))
    return editors[game.slug]


def touch() -> None:
    """Asks for a whole redraw, and takes in all that the visitor did before a widget's change.

    Every widget's callback calls this first, since Streamlit would run it before the channel's.
    """
    line().touched = True
    hear()


def still_wanted(done: float) -> None:
    """Stops slow work that a newer change has overtaken: Streamlit checks when state is read."""
    st.session_state.get(_PRESENT)


def present_game() -> str:
    """The slug of the game whose page was last drawn; empty on Home."""
    return st.session_state.get(_PRESENT, "")


def leave_games() -> None:
    st.session_state[_PRESENT] = ""


def read_link(editor: Editor) -> None:
    """Opens the design in the address on arriving. Later, Streamlit's copy of that is stale."""
    if present_game() != editor.game.slug:
        if address := {name: st.query_params.get_all(name) for name in st.query_params}:
            _open_link(editor, address)
        st.session_state[_PRESENT] = editor.game.slug


def follow_address(message: Message) -> None:
    """The browser has gone to another design, or the title or the notes have been typed in."""
    editor = editor_of(GAMES[message["game"]])
    connection = connection_of(editor)
    try:
        if "query" in message:
            # A kept design must open even if it has grown too long for a link.
            _open_link(editor, parse_qs(message["query"], keep_blank_values=True), LARGEST_FILE)
            connection.restored, connection.restored_tab = editor.design, editor.tab
            editor.restore_notes(message["notes"])
        if "title" in message:
            editor.describe(message["title"], message["notes"])
            connection.restored = replace(connection.restored, title=editor.design.title)
    except ValueError as error:
        editor.link_problem = labelled(error)


def _open_link(
    editor: Editor, address: links.Parameters, longest: int = links.LONGEST_LINK
) -> None:
    try:
        opened = links.read_parameters(editor.game, address, longest)
    except TooLarge as error:
        editor.link_problem = str(error)
        return
    if opened.design != replace(editor.design, notes=""):
        is_first = editor.untouched
        editor.open(opened.design)
        if is_first:
            editor.history.clear()
    editor.tab = opened.tab
    if opened.problems:
        listed = " ".join(map(labelled, opened.problems[:_MOST_PROBLEMS]))
        if len(opened.problems) > _MOST_PROBLEMS:
            listed += " And more."
        editor.link_problem = f"Part of this link was left out; the rest has loaded. {listed}"


def write_link(editor: Editor) -> None:
    """Tells the browser the design. Downloads wait for it, so call it before anything slow."""
    connection = connection_of(editor)
    state = {
        "slug": editor.game.slug,
        "token": connection.token,
        "understood": links.query_of(connection.restored, connection.restored_tab),
        "whole": not editor.link_problem,
        "opening": editor.draft.opening,
        "query": links.query_of(editor.design, editor.tab),
        "notes": editor.design.notes,
        "sentence": presentation_of(editor.game).caption(editor.rules),
        "undoable": editor.can_undo,
    }
    mount("address", "address", state | receipt())
    line().touched = False
