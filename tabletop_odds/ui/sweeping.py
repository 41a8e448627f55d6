"""The sweep: a figure against one rule as a line, or against two as a heatmap."""

import math
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from solvers.analysis.sweep import Sweep
from solvers.analysis.wishes import AT_LEAST, AT_MOST, Wish
from solvers.core.declarations import Figure
from solvers.core.errors import TooLarge, labelled
from solvers.core.kinds import Numeric
from tabletop_odds.charts import tools as charts
from tabletop_odds.charts.tools import Varied, varied
from tabletop_odds.files.values import read_values
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.pickers import (
    NONE,
    figure_labels,
    following_choice,
    pick_figure,
    pick_range,
    pick_rule,
    rule_labels,
    type_wish,
    wish_of,
)
from tabletop_odds.ui.widgets import button, choice, plain_label, show, typed
from tabletop_odds.words import tools as words

MOST_ON_A_LINE, MOST_ON_A_SIDE = 100, 30


def _varied(page: Page, name: str, is_on_a_map: bool) -> Varied:
    """A typed list of values takes the place of the range."""
    most, pick = MOST_ON_A_SIDE if is_on_a_map else MOST_ON_A_LINE, f"values.{name}"
    with st.container():
        above, label = st.container(), f"Or type the values of “{page.rules.label_of(name)}”"
        look = {"placeholder": _example(page, name), "autocomplete": "off"}
        text = typed(page.editor, st.text_input, pick, "", label=plain_label(label), **look)
        try:
            if values := _typed_values(page, name, text, most):
                return Varied(page.solved, name, values, by_name=is_on_a_map)
        except ValueError as error:
            show("problem", f"{labelled(error)} Until then, the sweep is of the range.")
        with above:
            return varied(page.solved, name, pick_range(page, name, "range"), most)


def _example(page: Page, name: str) -> str:
    rule, usual = page.rules.locate(name)[0], page.rules.usual(name, page.solved.faces)
    some = dict.fromkeys(usual[place] for place in (0, len(usual) // 2, -1))
    return f"Such as {', '.join(map(rule.text, some))}"


def _typed_values(page: Page, name: str, text: str, most: int) -> list[Any]:
    """Each once, and numbers rising. Raises ValueError."""
    rule, text = page.rules.locate(name)[0], text.strip(", ")
    values = [*dict.fromkeys(read_values(rule, text, most, page.solved.faces) if text else ())]
    if len(values) > most:
        raise TooLarge(f"The limit is {most} values here; got {len(values)}.")
    if isinstance(rule, Numeric):
        values.sort(key=lambda value: math.inf if value is None else value)
    return values


def _wishes(page: Page) -> list[tuple[Figure, Wish]]:
    wishes, bounds = [], {AT_MOST: AT_MOST, AT_LEAST: AT_LEAST}
    for number in (1, 2):
        with st.grid(3, min_column_width=140):
            labels = {NONE: "None", **figure_labels(page)}
            name = following_choice(
                page, f"wish{number}.figure", f"Shade wish {number}", labels, NONE
            )
            if not name:
                break
            figure = page.result.declared[name]
            bound = choice(page.editor, f"wish{number}.bound", f"Wish {number} is", bounds)
            type_wish(page, f"wish{number}.value", f"Wish {number}'s value", figure)
        if wish := wish_of(page, f"wish{number}.value", bound, figure):
            wishes.append((figure, wish))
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
        others = {NONE: "No second rule", **rule_labels(page, first)}
        second = following_choice(page, "second", "and against", others, NONE)
    with st.grid(2 if second else 1, gap="medium"):
        across = _varied(page, first, is_on_a_map=bool(second))
        up = _varied(page, second, is_on_a_map=True) if second else None
    wishes = _wishes(page) if up else []
    axes = {each.name: each.values for each in (up, across) if each}
    names = sorted({figure.name, *(each.name for each, _ in wishes)})
    table = page.use("Sweeping", Sweep, page.rules, axes, names)
    met = {
        words.wish(each, wish.bound, wish.value): wish.allows(table[each.name].to_numpy())
        for each, wish in wishes
    }
    if up:
        chart = charts.sweep_map(table, figure, across, up, met)
    else:
        chart = charts.sweep_line(table, figure, across)
    with st.container(border=True):
        page.draw("sweep", chart, partial(_adopt, page.editor, axes))
    with st.container(horizontal=True, vertical_alignment="center"):
        thinned = any(each.stride > 1 for each in (up, across) if each)
        left_out = " Some values are left out: narrow the range to see each." if thinned else ""
        st.caption(f"Click or tap a point to adopt its rules.{left_out}")
        button("Undo", page.editor.undo, key="sweep.undo", disabled=not page.editor.history)
