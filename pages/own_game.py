import streamlit as st

from solvers.own import GAME
from tabletop_odds.games.own import over_time
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.sidebar import more_rules
from tabletop_odds.ui.widgets import choice, plain_label


def sidebar_rules(editor: Editor) -> None:
    for number, name in enumerate(editor.rules.each("counters"), 1):
        rule_control(editor, f"start_{number}", label=name)
    for name in "players", "rounds", "aim":
        rule_control(editor, name)
    more_rules(editor, ["score"])


def builder(page: Page) -> None:
    editor, refusal = page.editor, page.editor.refused.get("turn")
    text = refusal.entered if refusal else page.rules.turn
    bound(
        st.text_area,
        f"{GAME.slug}.turn",
        text,
        lambda text: editor.change("turn", text),
        label="Turn",
        height=280,
    )
    with st.expander("Counters, dice and decks"):
        row_table(editor, "counters")
        row_table(editor, "dice")


@LiveTab
def odds_tab(page: Page) -> None:
    page.charts("endings", "scores", "length")


@LiveTab
def over_time_tab(page: Page) -> None:
    names = over_time.changing_counters(page.rules)
    with page.cards(1), st.container():
        if len(names) > 1:
            labels = {name: plain_label(name) for name in names}
            look = {"required": True, "label_visibility": "collapsed"}
            choice(page.editor, over_time.COUNTER_PICK, "Counter", labels, None, st.pills, **look)
        page.chart("over-time")
    if names:
        with page.cards(1):
            page.table("round-by-round")


game_page(
    GAME,
    {"Odds": odds_tab, "Over time": over_time_tab},
    above_summary=builder,
    sidebar_rules=sidebar_rules,
)
