"""Hearing the moves that the browser has released, and redrawing no more than they change."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from solvers.core.kinds import Numeric
from solvers.games import GAMES
from tabletop_odds.files.links import link_to
from tabletop_odds.ui import session
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.live.frames import FRAME, PLOTLY, PLOTLY_FOLDER
from tabletop_odds.ui.live.moves import Move
from tabletop_odds.ui.live.parts import state_of
from tabletop_odds.ui.scripts import mount, served

_MOVES = "odds-moves"
_TOP, _TAB = "top", "tab"


@dataclass
class _Line:
    """A session's line to its browser, which numbers its moves and repeats them until heard."""

    # A browser that reconnects to another server repeats what the first one heard long ago.
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    heard: int = 0
    whole: bool = False  # the whole page is being drawn
    around: object = None  # what the finished page shows around its top and its tab
    tab_is_live: bool = False  # frames have all that the tab shows of the rules
    released: int = 0  # how many of the top and the tab are still to be drawn after a release


def _line() -> _Line:
    if "line" not in st.session_state:
        st.session_state["line"] = _Line()
    return st.session_state["line"]


def receipt() -> dict[str, Any]:
    """Goes with all that a move may change, so the browser can tell what is out of date."""
    line = _line()
    return {"line": line.name, "heard": line.heard}


def hear() -> list[Any]:
    """Applies the moves that are new, and gives them."""
    line, sent = _line(), st.session_state.get(_MOVES, {}).get("moves") or []
    new = [each for each in sent if each["line"] == line.name and each["number"] > line.heard]
    for each in new:
        Move(each["kind"], each["name"], each["value"]).apply(
            session.editor_of(GAMES[each["game"]])
        )
        line.heard = each["number"]
    return new


def _around(editor: Editor) -> object:
    """All that the sidebar, the heading and the tab bar show, but for a slider's own value."""
    rules = editor.rules
    preset = next((name for name, each in editor.game.presets.items() if each == rules), None)
    lists = [(len(rules.each(name)), type(value)) for name, value in rules.as_dict().items()]
    spans = [rules.everyday(n) for n, rule in rules.declared.items() if isinstance(rule, Numeric)]
    return preset, lists, spans, rules.idle(), dict(editor.refused), editor.tab


def begin_page(editor: Editor) -> None:
    line = _line()
    line.whole, line.around, line.released = True, None, 0

    def released() -> None:
        moves = hear()
        alone = moves and all(each["alone"] for each in moves) and not session.touched()
        if alone and line.around == _around(editor):
            is_framed = moves[-1]["framed"] == state_of(link_to(editor.design), editor.picks)
            parts = [_TOP] if line.tab_is_live and is_framed else [_TOP, _TAB]
            line.released = len(parts)
            st.rerun(parts)
        session.touch()

    if hear():  # a newer change cut their callback short
        session.touch()
    addresses = {"frame": FRAME, "plotly": [PLOTLY, f"{served(PLOTLY_FOLDER)}/plotly.min.js"]}
    data = {"line": line.name, **addresses}
    # Not in a fragment, whose widgets would wait for a slow redraw instead of stopping it.
    mount("moves", _MOVES, data, on_moves_change=released, on_interrupt_change=session.touch)


def end_page(editor: Editor, tab_follows: bool, tab_is_live: bool) -> None:
    """Unless the tab was drawn by `following_tab`, a release draws the whole page."""
    line = _line()
    line.whole, line.tab_is_live = False, tab_is_live
    line.around = _around(editor) if tab_follows else None


def _follow(draw: Callable[[], None]) -> None:
    """A part that a release draws on its own. Its own widgets redraw the whole page."""
    line = _line()
    if not line.whole and (session.touched() or not line.released):
        st.rerun()
    draw()
    line.released = max(0, line.released - 1)


@st.fragment(key=_TOP)
def following_top(draw: Callable[[], None]) -> None:
    _follow(draw)


@st.fragment(key=_TAB)
def following_tab(draw: Callable[[], None]) -> None:
    _follow(draw)
