"""A visitor's desks, and keeping each in step with the address bar."""

from dataclasses import replace

import streamlit as st

from solvers.core.errors import TooLarge, labelled
from solvers.core.game import Game
from tabletop_odds.files import links
from tabletop_odds.files.design import Design
from tabletop_odds.ui.desk import Desk

_TOUCHED = "touched"


def desk_of(game: Game) -> Desk:
    desks: dict[str, Desk] = st.session_state.setdefault("desks", {})
    if game.slug not in desks:
        desks[game.slug] = Desk(Design(game.rules()))
    return desks[game.slug]


def touch() -> None:
    """Every widget calls this: the address that comes with its change may be out of date."""
    st.session_state[_TOUCHED] = True


def still_wanted(done: float) -> None:
    """Streamlit stops a run that has been overtaken when the run next reads its state."""
    st.session_state.get(_TOUCHED)


def _address() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def read_link(desk: Desk) -> None:
    address, touched = _address(), st.session_state.get(_TOUCHED)
    if not address or address == desk.link or (touched and desk.link is not None):
        return
    try:
        opened = links.read_parameters(desk.game, address)
    except TooLarge as error:
        desk.problems["link"] = str(error)
        return
    desk.open(replace(opened.design, notes=desk.design.notes))
    desk.tab = opened.tab
    if desk.link is None:
        desk.history.clear()
    if opened.problems:
        listed = " ".join(map(labelled, opened.problems[:8]))
        if len(opened.problems) > 8:
            listed += " And more."
        desk.problems["link"] = f"Part of this link was left out; the rest has loaded. {listed}"


def write_link(desk: Desk) -> None:
    desk.link = links.parameters_of(desk.design, desk.tab)
    if desk.link != _address():
        st.query_params.from_dict(desk.link)
    st.session_state[_TOUCHED] = False
