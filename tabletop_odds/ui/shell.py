"""What every page has around it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from solvers.core.game import Game
from solvers.games import GAMES, from_list
from tabletop_odds import markup, settings
from tabletop_odds.export.budget import within_budget
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import query_of
from tabletop_odds.ui import channel, phone, session
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.live.releases import redraw_after, take_move
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.tuning import tune
from tabletop_odds.work.results import WORKERS

_SHEETS = (
    "parts.css",
    "page.css",
    "live.css",
    "chart.css",
    "menus.css",
    "designs.css",
    "steps.css",
)
_STYLE = "".join((markup.FOLDER / name).read_text("utf-8") for name in _SHEETS)
_ICON = (markup.FOLDER / "icon.svg").read_text("utf-8")
_GO_TO = "go_to"
LIST_NOTES = "list notes"  # a pick


def page_file(game: Game) -> str:
    return f"pages/{game.slug.replace('-', '_')}.py"


def go_to(design: Design, tab: str = "") -> None:
    """Opens a design on its game's page. Call it from a callback."""
    editor = session.editor_of(design.game)
    editor.open(design)
    editor.tab = tab or editor.tab
    if session.present_game() != design.game.slug:
        st.session_state[_GO_TO] = {
            "id": secrets.token_hex(),
            "slug": design.game.slug,
            "query": query_of(design, editor.tab),
            "notes": design.notes,
        }


def go_to_list(text: str) -> bool:
    """Opens a list that was typed where dice were asked for, if some game takes it.

    Raises ValueError if that game cannot hold it.
    """
    if not (found := from_list(text)):
        return False
    design = Design(found[0])
    go_to(design, "odds")
    note_on_list(session.editor_of(design.game), found[1])
    return True


def note_on_list(editor: Editor, notes: list[str]) -> None:
    """Its page shows them until other rules are opened."""
    editor.picks[LIST_NOTES] = " ".join(notes)
    editor.states.add(LIST_NOTES)


def arrive(game: Game | None) -> None:
    title = f"{game.title} · Tabletop Odds" if game else "Tabletop Odds"
    st.set_page_config(title, _ICON, layout="wide")
    st.html(f"<style>{_STYLE}{phone.style()}</style>")
    slug = game.slug if game else ""
    if session.present_game() != slug:
        st.session_state.pop(_GO_TO, None)
    if game:
        session.read_link(session.editor_of(game))
    else:
        session.leave_games()
    # A browser that reconnects sends its design at once, so the stale link must be read first.
    channel.listen("move", take_move)
    channel.listen("address", session.follow_address)
    channel.connect(slug, redraw_after)
    if _GO_TO in st.session_state:
        mount("go_to", "go-to", st.session_state[_GO_TO])


def follow_host() -> None:
    """A host that starts its frame on Home names the game in `page`; see js/address/host.js."""
    slug = st.query_params.get("page", "")
    mount("host", "host", {"slug": slug if slug in GAMES else ""})
    if slug in GAMES:
        st.stop()


@st.fragment(run_every=24 * 3600)
def survive_reconnecting() -> None:
    """Only a page with a timer is redrawn when its browser reconnects. Without that, a visitor
    who was moved to another replica would lose their next change."""


def apologise(fault: Exception) -> bool:
    """Tells the visitor of a fault, which Streamlit has logged. True hides the traceback."""
    st.error("Something went wrong on our side. Your design is safe in the address bar.")
    return True


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    tune()
    with within_budget(settings.megabytes(), WORKERS, RENDERER):
        yield
    await asyncio.to_thread(RENDERER.close)
