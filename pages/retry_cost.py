from functools import partial

import streamlit as st

from solvers.core.nouns import NounRule
from solvers.retry import GAME
from solvers.retry.solver import RetrySolution
from tabletop_odds.games.retry import scenario_words, words
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.phone import is_phone
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.sidebar import more_rules
from tabletop_odds.ui.widgets import button, guarded, plain_label, show, table, whole_number

RULES = GAME.rules.declared
WORDS = [name for name, rule in RULES.items() if isinstance(rule, NounRule)]
OWED = "Pawns owed from earlier turns"
COMMON = [name for name, rule in RULES.items() if rule.common]


def sidebar_rules(editor: Editor) -> None:
    for name in COMMON:
        rule_control(editor, name)
    more_rules(editor, [name for name in RULES if name not in COMMON + WORDS])
    own_words = st.expander("Your own words", key=f"{GAME.slug}.words", on_change=touch)
    if own_words.open:
        with own_words:
            for name in WORDS:
                rule_control(editor, name)


@LiveTab
def odds_tab(page: Page) -> None:
    if not is_phone():
        show("text", words.purpose(page.rules))
    page.charts("cost-table", "cost-distribution", "break-even")
    if is_phone():  # where a chart must come first, to be seen beside the dock
        show("text", words.purpose(page.rules))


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
        whole_number(page.editor, "owed", page.rules.wording(OWED), 0, most, owed)


def scenario_tab(page: Page) -> None:
    editor, rules = page.editor, page.rules

    def adopt(limits: list[int]) -> None:
        turns, budget = limits
        editor.adopt(editor.rules.replace(turns=turns, budget=budget))

    with st.grid(3, min_column_width=200, gap="xsmall" if is_phone() else "medium"):
        for number, name in enumerate(rules.actions, 1):
            with st.container():  # which keeps a refusal under its slider
                rule_control(editor, f"needed_{number}", "scenario", f"{name}: tasks")
        for name in ("turns", "budget"):
            with st.container():
                rule_control(editor, name, "scenario")
    if not rules.has_scenario:
        show("text", scenario_words.NO_TASKS)
        button("Try one task of each action", partial(editor.change, "needed", 1))
        return
    show("finding", *scenario_words.finding(page.solved))
    grid = page.cards()
    first = grid.cell()
    with grid.cell():
        page.table("this-turn")
        _position(page)
    for name in ("bottleneck", "scenario-gain"):
        with grid.cell():
            page.chart(name)
    with first:  # filled last, since the map solves the scenario again for each budget
        page.chart("scenario-map", adopt)
        st.caption("Click or tap a cell to adopt its rules.")


def _position(page: Page) -> None:
    """Sliders for the tasks left and the debt, at some point of the scenario."""
    rules, left = page.rules, scenario_words.tasks_left(page.solved)
    with st.grid(2, min_column_width=160, gap="small"):
        for index, (name, most) in enumerate(zip(rules.actions, rules.each("needed"), strict=True)):
            if most:
                pick = scenario_words.left_pick(index)
                whole_number(page.editor, pick, f"{name}: tasks left", 0, most, left[index], False)
        most, debt = scenario_words.most_debt(rules), scenario_words.debt(page.solved)
        whole_number(page.editor, "debt", rules.wording(OWED), 0, most, debt, False)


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
                    plain_label(words.change(page.rules, index, step, page.solved.faces)),
                    partial(editor.change, name, step.value),
                    wrap=True,
                )


game_page(
    GAME,
    {
        "Odds": odds_tab,
        "Actions": actions_tab,
        "Plan": plan_tab,
        "Scenario": scenario_tab,
        "Real choice?": choice_tab,
    },
    sidebar_rules=sidebar_rules,
)
