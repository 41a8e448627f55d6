"""What every page has around it."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from solvers.core.game import Game
from tabletop_odds import markup, settings
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.work.results import POOL

_STYLE = "".join(
    (markup.FOLDER / name).read_text("utf-8") for name in ("parts.css", "page.css", "live.css")
)
_ICON = (markup.FOLDER / "icon.svg").read_text("utf-8")
_GO_TO = "go_to"


def page_file(game: Game) -> str:
    return f"pages/{game.slug.replace('-', '_')}.py"


def go_to(game: Game) -> None:
    """From a callback, where Streamlit cannot switch pages itself."""
    st.session_state[_GO_TO] = game


def arrive(game: Game | None) -> None:
    title = f"{game.title} · Tabletop Odds" if game else "Tabletop Odds"
    st.set_page_config(title, _ICON, layout="wide")
    st.html(f"<style>{_STYLE}</style>")
    wanted = st.session_state.pop(_GO_TO, game)
    if wanted is not game:
        st.switch_page(page_file(wanted))


@st.fragment(run_every=24 * 3600)
def survive_reconnecting() -> None:
    """Only a page with a timer is redrawn when its browser reconnects. Without that, a visitor
    who was moved to another replica would lose their next change."""


def apologise(fault: Exception) -> bool:
    """Streamlit has logged the traceback; true keeps it from showing anything more."""
    st.error("Something went wrong on our side. Your design is safe in the address bar.")
    return True


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    gc.freeze()  # the libraries' own objects are never garbage, and there are many
    RENDERER.keep_within(settings.megabytes(), POOL.release_idle)
    yield
    await asyncio.to_thread(RENDERER.close)
