"""The Explore tab: sweep rules, rank them by their effect, or find the value that meets a wish."""

from functools import partial

import pandas as pd
import streamlit as st

from solvers.analysis.seek import Search
from solvers.analysis.sensitivity import Sensitivity
from tabletop_odds.charts import tools as charts
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.pickers import pick_figure, pick_rule, read_wish, type_wish
from tabletop_odds.ui.sweeping import sweep_view
from tabletop_odds.ui.widgets import button, mode, show, table
from tabletop_odds.words import tools as words


def explore_tab(page: Page) -> None:
    views = {"Sweep": sweep_view, "Find a value": _seek_view, "Sensitivity": _sensitivity_view}
    views[mode(page.editor, "explore", "Tool", [*views])](page)


def _sensitivity_view(page: Page) -> None:
    figure = pick_figure(page)
    effects = page.use(
        "Stepping each rule", Sensitivity, page.rules, figure.name, page.solved.faces
    )
    with st.container(border=True):
        page.draw("sensitivity", charts.sensitivity(page.solved, figure, effects))


def _seek_view(page: Page) -> None:
    with st.grid(3):
        figure = pick_figure(page)
        text = type_wish(page, "wish", "should be", figure)
        vary = pick_rule(page, "by changing")
    wish, faces = read_wish(text, figure), page.solved.faces
    if wish is None:
        st.caption("Type the value that you want. Every allowed value of the rule is then tried.")
        return
    found = page.use("Trying every value", Search, page.rules, figure.name, text, vary, faces)
    show("finding", words.sought(found, figure, vary, faces))
    applied = found.rules == page.rules
    button(
        "Applied" if applied else "Apply",
        partial(page.editor.adopt, found.rules),
        disabled=applied,
        key="apply",
    )
    grid = page.cards()
    with grid.cell():
        table(words.neighbours(found, figure, vary, faces))
    tried = [value for value, _ in found.curve]
    best = tried.index(found.rules.value_of(vary))
    values, figures = zip(*found.curve[max(0, best - 15) : best + 16], strict=True)
    with grid.cell():
        curve = pd.DataFrame({figure.name: figures})
        page.draw(
            "search",
            charts.sweep_line(curve, figure, charts.Varied(page.solved, vary, values), wish),
        )
