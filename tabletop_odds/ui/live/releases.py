"""Taking the moves that the browser has released, and redrawing no more than they change."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from solvers.core.kinds import Numeric
from solvers.games import GAMES
from tabletop_odds.files.links import link_to
from tabletop_odds.ui import session
from tabletop_odds.ui.channel import Message, line, pass_over_strays
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.live.frames import FRAME, PLOTLY, PLOTLY_FOLDER
from tabletop_odds.ui.live.moves import Move
from tabletop_odds.ui.live.parts import state_of
from tabletop_odds.ui.scripts import mount, served

_TOP, _TAB = "top", "tab"


@dataclass
class _Drawn:
    """How far a game's page has been drawn, and what a release may leave of it."""

    whole: bool = False  # the whole page is being drawn
    around: object = None  # what the finished page shows around its top and its tab
    tab_is_live: bool = False  # frames have all that the tab shows of the rules
    released: int = 0  # how many of the top and the tab are still to be drawn after a release


def _drawn() -> _Drawn:
    return st.session_state.setdefault("drawn", _Drawn())


def take_move(message: Message) -> None:
    editor = session.editor_of(GAMES[message["game"]])
    Move(message["kind"], message["name"], message["value"]).apply(editor)


def redraw_after(messages: list[Message]) -> None:
    """Moves that the sidebar already shows redraw only the top, and the tab if frames did not."""
    drawn, slug = _drawn(), session.present_game()
    if messages and not line().touched and all(each["game"] == slug for each in messages):
        editor = session.editor_of(GAMES[slug])
        if drawn.around == _around(editor):
            is_framed = messages[-1]["framed"] == state_of(link_to(editor.design), editor.picks)
            parts = [_TOP] if drawn.tab_is_live and is_framed else [_TOP, _TAB]
            drawn.released = len(parts)
            st.rerun(parts)
    session.touch()


def _around(editor: Editor) -> object:
    """All that the sidebar, the heading and the tab bar show, but for a slider's own value."""
    rules = editor.rules
    preset = next((name for name, each in editor.game.presets.items() if each == rules), None)
    lists = [(len(rules.each(name)), type(value)) for name, value in rules.as_dict().items()]
    spans = [rules.everyday(n) for n, rule in rules.declared.items() if isinstance(rule, Numeric)]
    return preset, lists, spans, rules.idle(), dict(editor.refused), editor.tab


def begin_page() -> None:
    drawn = _drawn()
    drawn.whole, drawn.around, drawn.released = True, None, 0
    addresses = {"frame": FRAME, "plotly": [PLOTLY, f"{served(PLOTLY_FOLDER)}/plotly.min.js"]}
    mount("moves", "odds-moves", addresses)


def end_page(editor: Editor, tab_follows: bool, tab_is_live: bool) -> None:
    """Unless the tab was drawn by `following_tab`, a release draws the whole page."""
    pass_over_strays()
    drawn = _drawn()
    drawn.whole, drawn.tab_is_live = False, tab_is_live
    drawn.around = _around(editor) if tab_follows else None


def _follow(draw: Callable[[], None]) -> None:
    """Draws one part alone after a release. After any other change, it redraws the page."""
    drawn = _drawn()
    if not drawn.whole and (line().touched or not drawn.released):
        st.rerun()
    draw()
    drawn.released = max(0, drawn.released - 1)


@st.fragment(key=_TOP)
def following_top(draw: Callable[[], None]) -> None:
    _follow(draw)


@st.fragment(key=_TAB)
def following_tab(draw: Callable[[], None]) -> None:
    _follow(draw)
