from collections.abc import Sequence
from functools import partial

import streamlit as st

from solvers.risk import GAME
from solvers.risk.rules import TERRITORY
from solvers.risk.solver import RiskSolution
from tabletop_odds.games.risk import words
from tabletop_odds.games.risk.rule_words import reading_notes
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.sidebar import more_rules
from tabletop_odds.ui.widgets import guarded, show, table, whole_number


def show_state(editor: Editor, state: Sequence[int]) -> None:
    attackers, defenders, territory = state
    editor.picks |= {
        "attackers_left": attackers,
        "defenders_left": defenders,
        "territory": territory + 1,
    }


def sidebar_rules(editor: Editor) -> None:
    """A chain can have three controls for each territory, which must not bury the other rules."""
    declared = editor.rules.declared
    for name in (name for name, rule in declared.items() if rule.common):
        rule_control(editor, name)
    others = [name for name, rule in declared.items() if not rule.common]
    if editor.rules.how_many(TERRITORY) > 1:
        others.sort(key=lambda name: declared[name].per == TERRITORY)
    more_rules(editor, others)


def territory_table(page: Page) -> None:
    with st.expander("Edit the territories", icon=":material/table_edit:"):
        row_table(page.editor, "defenders")


@LiveTab
def odds_tab(page: Page) -> None:
    with page.cards():
        page.chart("strategy")
        page.chart("conquest")
        page.chart("outcomes")
        page.table("first-exchange")


def strategy_tab(page: Page) -> None:
    editor, rules, state = page.editor, page.rules, words.picked(page.solved)
    armies, fewest = rules.each("defenders"), rules.fewest_defenders(state.territory)
    with st.grid(3 if rules.is_chain else 2, gap="medium"):
        whole_number(
            editor,
            "attackers_left",
            "Attackers left",
            rules.retreat_at + 1,
            rules.attackers,
            state.attackers,
        )
        whole_number(
            editor,
            "defenders_left",
            "Defenders left",
            fewest,
            armies[state.territory],
            state.defenders,
        )
        if rules.is_chain:
            whole_number(editor, "territory", "In territory", 1, len(armies), state.territory + 1)
    with guarded():
        book = page.result.view(RiskSolution.rulebook, *state)
        show("finding", f"With {words.state_words(rules, state)}:", words.rulebook(book))
        reading = " ".join(reading_notes(rules, state.territory))
        for note in filter(None, [reading, words.non_monotone(book)]):
            show("note", note)
    grid = page.cards()
    with grid.cell():
        page.chart("state-strategy")
    with grid.cell():
        page.chart("state-conquest", partial(show_state, editor))
        st.caption("Click or tap a cell to see the defence in that state.")
    with grid.cell():
        page.chart("ratio-flips")
    with grid.cell():
        table(words.defences_table(page.solved))


def battle_tab(page: Page) -> None:
    if page.rules.is_chain:
        page.charts("survivors", "attackers-needed", "territories", "defences")
    else:
        page.charts("survivors", "attackers-needed", "defences")


game_page(
    GAME,
    {"Odds": odds_tab, "Strategy": strategy_tab, "Battle": battle_tab},
    above_summary=territory_table,
    sidebar_rules=sidebar_rules,
)
