"""Tabletop Odds. Start it with `streamlit run app.py`."""

import streamlit as st

from solvers.games import GAMES
from tabletop_odds.ui import phone, shell
from tabletop_odds.ui.downloads import download_routes
from tabletop_odds.ui.live.frames import live_routes


def main() -> None:
    home = st.Page("pages/home.py", title="Home", default=True)
    games = [
        st.Page(shell.page_file(game), title=game.title, url_path=game.slug)
        for game in GAMES.values()
    ]
    phone.navigation([home, *games]).run()
    shell.survive_reconnecting()


# With a pages/ folder beside a plain script, a cold server would lose its first deep link.
app = st.App(
    main,
    routes=[*live_routes(), *download_routes()],
    lifespan=shell.lifespan,
    on_script_error=shell.apologise,
)
