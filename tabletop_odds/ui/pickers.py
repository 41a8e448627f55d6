"""Choosing a figure, a rule, its range and a wish, for the tools."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

import streamlit as st

from solvers.analysis.trials import variable_rules
from solvers.analysis.wishes import Wish, read_wish
from solvers.core.declarations import Figure
from solvers.core.errors import Ambiguous
from solvers.core.kinds import Numeric
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.widgets import choice, picked, plain_label, problem, show, typed
from tabletop_odds.words.numbers import span
from tabletop_odds.words.rules import value_words

NONE = ""


def figure_labels(page: Page) -> dict[str, str]:
    return {name: figure.label for name, figure in page.result.declared.items()}


def following_choice(page: Page, pick: str, label: str, labels: dict[str, str], usual: str) -> str:
    """Draws a menu of figures or rules. A choice that is about one row follows the picked row."""
    picks, name = page.editor.picks, str(page.editor.picks.get(pick, usual))
    rows = tuple(map(str, page.solved.picked_rows.values()))
    if rows and picks.get(f"{pick}.rows") != rows:
        picks |= {pick: page.solved.for_picked_row(name), f"{pick}.rows": rows}
    return choice(page.editor, pick, label, labels, page.solved.for_picked_row(usual))


def pick_figure(page: Page) -> Figure:
    usual = page.editor.game.focus[0]
    name = following_choice(page, "figure", "Figure", figure_labels(page), usual)
    return page.result.declared[name]


def rule_labels(page: Page, but: str = NONE) -> dict[str, str]:
    """Labels the rules that can vary, leaving out `but` and any list or entry that overlaps it."""
    rules = page.rules

    def overlaps(name: str) -> bool:
        (one, entry), (other, its_entry) = rules.locate(name), rules.locate(but)
        return one is other and (entry == its_entry or None in (entry, its_entry))

    return {
        name: rules.label_of(name) for name in variable_rules(rules) if not (but and overlaps(name))
    }


def pick_rule(page: Page, label: str) -> str:
    return following_choice(page, "vary", label, rule_labels(page), page.editor.first_rule)


def pick_range(page: Page, name: str, tool: str) -> list[Any]:
    """The rule's everyday values, with a slider to narrow them and a switch to widen them."""
    rule, now, faces = page.rules.locate(name)[0], page.rules.value_of(name), page.solved.faces
    values, allowed = page.rules.usual(name, faces), page.rules.searched(name, faces)
    if not isinstance(rule, Numeric):
        return values
    key, label = f"{tool}.{name}", page.rules.label_of(name)
    unusual = isinstance(now, int | Fraction) and not values[0] <= now <= values[-1]
    can_widen = len(allowed) > len(values) and not unusual
    if unusual or (can_widen and page.editor.picks.get(f"{key}.wide")):
        values, key_of_ends = allowed, f"{key}.all"
    else:
        key_of_ends = key
    stops = [value_words(rule, value, faces) for value in values]
    ends = page.editor.picks.get(key_of_ends)
    if not (isinstance(ends, tuple) and set(ends) <= set(stops)):
        ends = stops[0], stops[-1]
    slider = partial(st.select_slider, value=(stops[0], stops[-1]))
    picked(
        page.editor,
        slider,
        key_of_ends,
        ends,
        label=plain_label(f"Range of “{label}”"),
        options=stops,
    )
    if can_widen:
        widest = span(*(value_words(rule, allowed[end], faces) for end in (0, -1)))
        words = plain_label(f"Widen “{label}” to every value, {widest}")
        typed(page.editor, st.toggle, f"{key}.wide", False, label=words)
    return values[stops.index(ends[0]) : stops.index(ends[1]) + 1]


def type_wish(page: Page, name: str, label: str, figure: Figure) -> str:
    example = "5%" if figure.unit == "chance" else f"12 ({figure.unit})".removesuffix(" ()")
    options = {"label": label, "placeholder": f"Such as {example}", "autocomplete": "off"}
    return typed(page.editor, st.text_input, name, "", **options)


def wish_of(page: Page, name: str, bound: str, figure: Figure) -> Wish | None:
    """Reads the box of `type_wish`. Gives None if it is empty or unreadable, and says why."""
    text = str(page.editor.picks.get(name, ""))
    if not text.strip():
        return None
    is_chance = figure.unit == "chance"
    with suppress(ValueError):
        try:
            wish = read_wish(text, bound)
        except Ambiguous as error:
            problem(name, f"{error}.", error.readings, partial(page.editor.picks.__setitem__, name))
            return None
        if not is_chance or 0 <= wish.value <= 1:
            return wish
    kind = "a chance from 0 to 1, such as 5%, 0.05 or 1/20" if is_chance else "a number"
    show("problem", f"The wish for “{figure.label}” must be {kind}; got “{text[:40]}”.")
    return None
