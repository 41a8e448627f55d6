"""The card that offers a race's fairest head starts."""

from functools import partial

import streamlit as st

from solvers.analysis.fairest import HasHeadStarts
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.widgets import button, guarded, show, table
from tabletop_odds.words import fair_seats as words
from tabletop_odds.words.numbers import listed


def fair_seats_card(page: Page) -> None:
    with guarded():
        fair = page.result.view(HasHeadStarts.fair_start)
        if not words.evens_out(fair, fair.before):
            show("finding", words.finding(fair))
            return
        show("finding", words.finding(fair), words.warning(fair))
        table(words.table(fair))
        offers = {"Apply these head starts": fair.head_start}
        if other := words.alternative(fair):
            show("text", words.alternative_finding(fair))
            offers[f"Start on {listed(other.head_start)} instead"] = other.head_start
        with st.container(horizontal=True):
            for label, starts in offers.items():
                button(label, partial(page.editor.change, "head_start", starts))
