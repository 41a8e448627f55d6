"""A site with the two tables of a small game, and with Risk's territories as a table."""

import pytest
import streamlit as st

from solvers.games import GAMES
from tabletop_odds.ui import shell
from tabletop_odds.ui.layout import game_page
from tabletop_odds.ui.live.frames import live_routes
from tabletop_odds.ui.row_table import row_table
from tests.small_games import register
from tests.two_tables import GAME

register(pytest.MonkeyPatch(), GAME)


def tables(page):
    for name in page.rules.row_tables:
        row_table(page.editor, name)


def page_of(slug):
    return st.Page(lambda: game_page(GAMES[slug], above_summary=tables), title=slug, url_path=slug)


def main():
    st.navigation([st.Page(lambda: None, title="Home"), page_of("purse"), page_of("risk")]).run()


app = st.App(main, routes=live_routes(), lifespan=shell.lifespan)
