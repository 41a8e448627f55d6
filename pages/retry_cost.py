from functools import partial

import streamlit as st

from solvers.retry import GAME
from solvers.retry.solver import RetrySolution
from tabletop_odds.games.retry import words
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.widgets import button, guarded, show, table, whole_number


@LiveTab
def odds_tab(page: Page) -> None:
    page.charts("cost-table", "cost-distribution", "break-even")


def actions_tab(page: Page) -> None:
    row_table(page.editor, "actions")
    page.charts("cost-table")


def plan_tab(page: Page) -> None:
    with st.grid(3, gap="medium"):
        for name in ("tasks", "turns", "budget"):
            rule_control(page.editor, name, "plan")
    with guarded():
        show("finding", words.when_to_roll(page.solved))
    grid = page.cards()
    with grid.cell():
        page.chart("finish")
    with grid.cell():
        page.chart("best-play")
        most, owed = page.rules.budget - 1, words.owed(page.solved)
        whole_number(page.editor, "owed", "Pawns owed from earlier turns", 0, most, owed)


def choice_tab(page: Page) -> None:
    table(words.balance_table(page.solved))
    _even_out(page)
    grid = page.cards()
    for name in ("choice-map", "cost-sources", "rolls-needed"):
        with grid.cell():
            page.chart(name)
    with grid.cell(), guarded():
        table(words.luck_table(page.solved))


def _even_out(page: Page) -> None:
    index, editor = page.solved.picked_row, page.editor
    steps = page.result.view(RetrySolution.changes, index, page.solved.faces)
    if steps and not page.result.view(RetrySolution.roll_or_pay)[index].about_even:
        show(
            "text",
            f"Apply one change to {page.rules.actions[index]}, the action picked in the rules:",
        )
        with st.container(horizontal=True):
            for step in steps:
                name = (
                    f"{step.rule}_{index + 1}" if page.rules.declared[step.rule].per else step.rule
                )
                button(
                    words.change(page.rules, index, step, page.solved.faces),
                    partial(editor.change, name, step.value),
                    wrap=True,
                )


game_page(
    GAME, {"Odds": odds_tab, "Actions": actions_tab, "Plan": plan_tab, "Real choice?": choice_tab}
)
