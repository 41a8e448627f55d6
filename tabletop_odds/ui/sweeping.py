"""The sweep: a figure against one rule as a line, or against two as a heatmap."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from solvers.analysis.sweep import Sweep
from solvers.core.kinds import Numeric
from tabletop_odds.charts import tools as charts
from tabletop_odds.charts.marks import thinned
from tabletop_odds.charts.tools import Varied
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.pickers import (
    NONE,
    figure_labels,
    pick_figure,
    pick_rule,
    read_wish,
    rule_labels,
    type_wish,
)
from tabletop_odds.ui.widgets import button, choice, picked
from tabletop_odds.words import tools as words
from tabletop_odds.words.rules import value_words

MOST_ON_A_LINE, MOST_ON_A_SIDE = 100, 30
_BOUNDS = {"at most": np.less_equal, "at least": np.greater_equal}
Wish = tuple[str, str, float]  # a figure, a bound and a value


def _varied(page: Page, name: str, most: int) -> Varied:
    """With a slider for the range, where the rule is a number."""
    rule, now, faces = page.rules.locate(name)[0], page.rules.value_of(name), page.solved.faces
    values = list(rule.usual(faces))
    if not isinstance(rule, Numeric):
        if now not in values and not isinstance(now, tuple):
            values.append(now)
        return Varied(page.solved, name, values)
    if now is not None and not isinstance(now, tuple) and now > values[-1]:
        values = list(rule.allowed(faces))
    stops = [value_words(rule, value, faces) for value in values]
    ends = page.editor.picks.get(f"range.{name}")
    if not (isinstance(ends, tuple) and set(ends) <= set(stops)):
        ends = stops[0], stops[-1]
    picked(
        page.editor,
        partial(st.select_slider, value=(stops[0], stops[-1])),
        f"range.{name}",
        tuple(ends),
        label=f"Range of {rule.label.lower()}",
        options=stops,
    )
    values = values[stops.index(ends[0]) : stops.index(ends[1]) + 1]
    return Varied(page.solved, name, thinned(values, most))


def _wishes(page: Page) -> list[Wish]:
    wishes = []
    for number in (1, 2):
        with st.grid(3, min_column_width=140):
            name = choice(
                page.editor,
                f"wish{number}.figure",
                f"Shade wish {number}",
                {NONE: "None", **figure_labels(page)},
            )
            if not name:
                break
            figure = page.result.declared[name]
            bound = choice(
                page.editor,
                f"wish{number}.bound",
                f"Wish {number} is",
                {each: each for each in _BOUNDS},
            )
            text = type_wish(page, f"wish{number}.value", f"Wish {number}'s value", figure)
        if (value := read_wish(text, figure)) is not None:
            wishes.append((name, bound, value))
    return wishes


def _adopt(editor: Editor, axes: dict[str, Any], row: int) -> None:
    spot = np.unravel_index(row, [len(values) for values in axes.values()])
    editor.adopt(
        editor.rules.replace(**{name: axes[name][n] for name, n in zip(axes, spot, strict=True)})
    )


def sweep_view(page: Page) -> None:
    with st.grid(3):
        figure = pick_figure(page)
        first = pick_rule(page, "against")
        second = choice(
            page.editor,
            "second",
            "and against",
            {NONE: "No second rule", **rule_labels(page, first)},
        )
    with st.grid(2 if second else 1, gap="medium"):
        across = _varied(page, first, MOST_ON_A_SIDE if second else MOST_ON_A_LINE)
        up = _varied(page, second, MOST_ON_A_SIDE) if second else None
    wishes = _wishes(page) if up else []
    axes = {each.name: each.values for each in (up, across) if each}
    names = sorted({figure.name, *(name for name, *_ in wishes)})
    table = page.use("Sweeping", Sweep, page.rules, axes, names)
    met = {
        words.wish(page.result.declared[name], bound, value): _BOUNDS[bound](
            table[name].to_numpy(), value
        )
        for name, bound, value in wishes
    }
    if up:
        chart = charts.sweep_map(table, figure, across, up, met)
    else:
        chart = charts.sweep_line(table, figure, across)
    with st.container(border=True):
        page.draw("sweep", chart, partial(_adopt, page.editor, axes))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Click a point to adopt its rules.")
        button("Undo", page.editor.undo, key="sweep.undo", disabled=not page.editor.history)
