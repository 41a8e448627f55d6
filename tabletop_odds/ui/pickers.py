"""Choosing a figure, a rule and a wish, for the tools."""

import streamlit as st

from solvers.analysis.trials import variable_rules
from solvers.core.declarations import Figure
from solvers.core.numbers import read_number
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.widgets import choice, show, typed

NONE = ""


def figure_labels(page: Page) -> dict[str, str]:
    return {name: figure.label for name, figure in page.result.declared.items()}


def pick_figure(page: Page) -> Figure:
    name = choice(page.editor, "figure", "Figure", figure_labels(page), page.editor.game.focus[0])
    return page.result.declared[name]


def rule_labels(page: Page, but: str = NONE) -> dict[str, str]:
    """Without a rule that overlaps `but`, as a list does each of its entries."""
    rules = page.rules

    def overlaps(name: str) -> bool:
        (one, entry), (other, its_entry) = rules.locate(name), rules.locate(but)
        return one is other and (entry == its_entry or None in (entry, its_entry))

    return {
        name: rules.label_of(name) for name in variable_rules(rules) if not (but and overlaps(name))
    }


def pick_rule(page: Page, label: str) -> str:
    return choice(page.editor, "vary", label, rule_labels(page), page.editor.game.focus[1])


def type_wish(page: Page, name: str, label: str, figure: Figure) -> str:
    example = "5%" if figure.unit == "chance" else f"12 ({figure.unit})"
    return typed(
        page.editor,
        st.text_input,
        name,
        "",
        label=label,
        placeholder=f"Such as {example}",
        autocomplete="off",
    )


def read_wish(text: str, figure: Figure) -> float | None:
    """None if there is none yet, or with a message if it cannot be read."""
    if not text.strip():
        return None
    try:
        number = read_number(text)
    except ValueError:
        number = None
    if number is None or (figure.unit == "chance" and not 0 <= number <= 1):
        kind = (
            "a chance from 0 to 1, such as 5%, 0.05 or 1/20"
            if figure.unit == "chance"
            else "a number"
        )
        show("problem", f"The wish for “{figure.label}” must be {kind}; got “{text[:40]}”.")
        return None
    return float(number)
