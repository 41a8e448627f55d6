"""The Explore tab: sweep rules, rank them by their effect, or find the value that meets a wish."""

from functools import partial

import pandas as pd
import streamlit as st

from solvers.analysis.seek import Search
from solvers.analysis.sensitivity import Sensitivity
from solvers.analysis.wishes import AT_LEAST, AT_MOST, OVER, UNDER, bound_of
from tabletop_odds.charts import tools as charts
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.pickers import pick_figure, pick_range, pick_rule, type_wish, wish_of
from tabletop_odds.ui.sweeping import sweep_view
from tabletop_odds.ui.widgets import button, choice, mode, show, table
from tabletop_odds.words import tools as words

_BOUNDS = {"": "As near as can be"} | {
    bound: f"{bound.capitalize()} that" for bound in (AT_LEAST, AT_MOST, OVER, UNDER)
}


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
    with st.grid(4, min_column_width=150):
        figure = pick_figure(page)
        text = type_wish(page, "wish", "should be", figure)
        if own := bound_of(text)[0]:
            page.editor.picks["bound"] = own
        bound = choice(page.editor, "bound", "taken as", _BOUNDS)
        vary = pick_rule(page, "by changing")
    values, faces = pick_range(page, vary, "search"), page.solved.faces
    if not (wish := wish_of(page, "wish", bound, figure)):
        st.caption("Type the value that you want. Every value in the range is then tried.")
        return
    search = page.rules, figure.name, wish, vary, faces, True, values
    found = page.use("Trying every value", Search, *search)
    finding, *details = words.sought(found, figure, vary, faces)
    show("finding", finding, " ".join(details))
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
    shown = found.curve[max(0, best - 15) : best + 16] if found.reachable else found.curve
    near, figures = zip(*shown, strict=True)
    with grid.cell():
        curve = pd.DataFrame({figure.name: figures})
        page.draw(
            "search",
            charts.sweep_line(curve, figure, charts.Varied(page.solved, vary, near), wish),
        )
