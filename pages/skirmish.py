from collections.abc import Callable
from functools import partial

import streamlit as st

from solvers.skirmish import GAME
from solvers.skirmish.best_army import BestArmies
from solvers.skirmish.best_order import BestOrders
from solvers.skirmish.break_even import BreakEven
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.sides import COUNTS, ROLES, Role
from tabletop_odds.games.skirmish import balance, best_play, retreat, words
from tabletop_odds.solved import faces_of
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.sidebar import every_rule
from tabletop_odds.ui.widgets import button, choice, guarded, show, table

ORDERS_SHOWN = 3
MOST_IN_HALF_A_ROW = 7  # units in the heatmap


def follow_the_die(editor: Editor) -> None:
    """When the chances come to be those of another die, count them in its faces."""
    assert isinstance(editor.rules, Skirmish)
    die = words.die_of(editor.rules)
    if die and die != editor.picks.get("die") and faces_of(editor.picks) % die:
        editor.picks["faces"] = die
    editor.picks["die"] = die or 0


def sidebar_rules(editor: Editor) -> None:
    follow_the_die(editor)
    every_rule(editor)


def unit_table(page: Page) -> None:
    """Above the verdict, so that it stays still while it is edited; folded, to leave room."""
    with st.expander("Edit the table of units", icon=":material/table_edit:"):
        row_table(page.editor, "units")


@LiveTab
def odds_tab(page: Page) -> None:
    page.charts("outcomes", "survivors")
    page.charts("reinforcements", "losses", "length")


def suggestion(key: str, finding: str, detail: str, apply: Callable[[], None] | None) -> None:
    """A line of advice with its button, which is disabled if the advice is in effect."""
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        show("finding", finding, detail)
        if apply:
            button("Apply", apply, key=key)
        else:
            st.button("In use", key=key, disabled=True)


def price(page: Page, found: BreakEven, against: int) -> None:
    rules = page.rules
    advice = balance.advice(rules, found), balance.reason(rules, found, against)
    if found.price is None or balance.is_settled(rules, found):
        show("finding", *advice)
    else:
        name = f"cost_{rules.units.index(found.unit) + 1}"
        suggestion(name, *advice, partial(page.editor.change, name, found.price.cost))


def balance_tab(page: Page) -> None:
    first, *others = balance.findings(balance.balance_of(page.solved))
    show("finding", first, " ".join(others))
    rows, row = [*balance.affordable(page.rules)], balance.yardstick(page.solved)
    grid, below = page.cards(2 if len(rows) <= MOST_IN_HALF_A_ROW else 1), st.container()
    with grid.cell():
        page.chart("matchups")
        st.caption(balance.SHARE)
    with grid.cell(), guarded():
        names = {page.rules.units[each]: page.rules.units[each] for each in rows}
        label = "Price the other units against"
        choice(page.editor, "yardstick", label, names, page.rules.units[row], width=300)
        found = balance.break_evens(page.solved)
        page.chart("break-even")
        with below, st.container(border=True):
            for each in found:
                price(page, each, row)
            if own := balance.own_price(page.solved):
                st.caption("Or leave those, and change the unit that they are priced against:")
                price(page, *own)


def best_armies(page: Page, role: Role) -> None:
    if "budget" in page.rules.idle():
        show("note", f"Give the units costs, to find the best army for the {role}.")
        return
    show("finding", best_play.armies_heading(page.rules, role))
    BestArmies(page.rules, role).require()
    found = page.use("Trying every army", BestArmies, page.rules, role)
    if not found.best:
        show("note", best_play.no_army(page.rules, role))
        return
    for place, army in enumerate(found.best):
        apply = partial(page.editor.change, COUNTS[role], army.counts)
        is_present = army.counts == found.present.counts
        key = f"{role}.army.{place}"
        suggestion(key, *best_play.army_finding(army, role), None if is_present else apply)
    st.caption(best_play.armies_note(page.rules, found, role))


def best_orders(page: Page, role: Role) -> None:
    BestOrders(page.rules, role).require()
    found = page.use("Trying every order of loss", BestOrders, page.rules, role, ORDERS_SHOWN)
    show("finding", best_play.order_finding(found, role))
    if found.tried > 1:
        table(best_play.orders_table(found, role))


def best_play_tab(page: Page) -> None:
    armies, others = page.cards(), page.cards()
    # The searches can take many seconds, so the map is drawn first, and the longest come last.
    with others.cell(), guarded():
        summary = retreat.summary(retreat.map_of(page.solved))
        page.chart("retreat")
        st.caption(summary)
    with others.cell():
        for role in ROLES:
            with guarded():
                best_orders(page, role)
    for role in ROLES:
        with armies.cell(), guarded():
            best_armies(page, role)


game_page(
    GAME,
    {"Odds": odds_tab, "Balance": balance_tab, "Best play": best_play_tab},
    above_summary=unit_table,
    sidebar_rules=sidebar_rules,
)
