"""A visitor's editors, and keeping each in step with the address bar."""

from dataclasses import replace

import streamlit as st

from solvers.core.errors import TooLarge, labelled
from solvers.core.game import Game
from tabletop_odds.files import links
from tabletop_odds.files.design import Design
from tabletop_odds.ui.editor import Editor

_TOUCHED = "touched"


def editor_of(game: Game) -> Editor:
    editors: dict[str, Editor] = st.session_state.setdefault("editors", {})
    if game.slug not in editors:
        editors[game.slug] = Editor(Design(game.rules()))
    return editors[game.slug]


def touch() -> None:
    """Every widget calls this: the address that comes with its change may be out of date."""
    st.session_state[_TOUCHED] = True


def touched() -> bool:
    return bool(st.session_state.get(_TOUCHED))


def still_wanted(done: float) -> None:
    """Streamlit stops a run that has been overtaken when the run next reads its state."""
    st.session_state.get(_TOUCHED)


def _address() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def read_link(editor: Editor) -> None:
    address, touched = _address(), st.session_state.get(_TOUCHED)
    if not address or address == editor.link or (touched and editor.link is not None):
        return
    try:
        opened = links.read_parameters(editor.game, address)
    except TooLarge as error:
        editor.problems["link"] = str(error)
        return
    editor.open(replace(opened.design, notes=editor.design.notes))
    editor.tab = opened.tab
    if editor.link is None:
        editor.history.clear()
    if opened.problems:
        listed = " ".join(map(labelled, opened.problems[:8]))
        if len(opened.problems) > 8:
            listed += " And more."
        editor.problems["link"] = f"Part of this link was left out; the rest has loaded. {listed}"


def write_link(editor: Editor) -> None:
    editor.link = links.parameters_of(editor.design, editor.tab)
    if editor.link != _address():
        st.query_params.from_dict(editor.link)
    st.session_state[_TOUCHED] = False
