from contextlib import suppress
from functools import partial

import streamlit as st

from solvers.board import GAME, squares
from tabletop_odds.games.board import charts, findings
from tabletop_odds.games.board.drawing import PICKED, picked_square
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.fair_seats import fair_seats_card
from tabletop_odds.ui.layout import game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.sidebar import more_rules
from tabletop_odds.ui.widgets import button, choice, guarded, show, table, whole_number


def pasting_control(editor: Editor, name: str, example: str) -> None:
    """A box of several lines, which a column pasted from a spreadsheet needs."""
    rule, refusal = editor.rules.declared[name], editor.refused.get(name)
    entered = refusal.entered if refusal else editor.rules.value_of(name)
    bound(
        st.text_area,
        f"{GAME.slug}.sidebar.{name}",
        entered,
        partial(editor.change, name),
        label=rule.label,
        help=rule.help,
        placeholder=f"Such as {example}",
        height="content" if len(entered) < 400 else 300,
    )
    if refusal:
        show("problem", refusal.reason)


def sidebar_rules(editor: Editor) -> None:
    for name in ("players", "dice", "squares", "finish"):
        rule_control(editor, name)
    pasting_control(editor, "jumps", "3>11, 14>4")
    pasting_control(editor, "miss", "10, 17")
    more_rules(editor, ["again_on", "head_start", "rounds"])


def list_control(editor: Editor, name: str, label: str, hint: str) -> None:
    entries = [*filter(None, editor.rules.value_of(name).split(", "))]

    def take(wanted: list[str]) -> None:
        text = ", ".join(wanted)
        if name == "jumps":
            with suppress(ValueError):  # the editor then says what is wrong
                text = squares.latest_jumps(wanted)
        editor.change(name, text)

    options = {"options": entries, "accept_new_options": True, "select_all": False, "wrap": True}
    bound(
        st.multiselect,
        f"{GAME.slug}.list.{name}",
        entries,
        take,
        label=label,
        placeholder=hint,
        **options,
    )


def click(editor: Editor, square: int) -> None:
    """The first click picks a square, and the second leads a jump from it."""
    start, finish = editor.picks.pop(PICKED, None), editor.rules.value_of("squares")
    if not (isinstance(start, int) and 0 < start < finish):
        editor.begin(PICKED, square)
    elif square != start:
        jumps = [editor.rules.value_of("jumps"), f"{start}>{square}"]
        editor.change("jumps", squares.latest_jumps(jumps))


def square_buttons(page: Page, square: int) -> None:
    def change(name: str, text: str) -> None:
        page.editor.picks.pop(PICKED, None)
        page.editor.change(name, text)

    jumps, miss = page.rules.jumps, page.rules.miss
    with st.container(horizontal=True, key="odds-square"):
        if square in dict(squares.read_jumps(jumps)):
            button("Remove its jump", partial(change, "jumps", squares.without_jump(jumps, square)))
        if square in squares.read_misses(miss):
            button("Miss no turn here", partial(change, "miss", squares.without_miss(miss, square)))
        else:
            button("Miss a turn here", partial(change, "miss", f"{miss}, {square}"))
        button("Cancel", lambda: page.editor.picks.pop(PICKED, None))


def board_card(page: Page) -> None:
    page.chart("board", partial(click, page.editor))
    with st.container():
        if square := picked_square(page.solved):
            show("finding", f"Square {square} is picked.", "Now pick the square that it leads to.")
            square_buttons(page, square)
        else:
            st.caption("Click or tap two squares to add a jump, or one to change it.")
        if unused := findings.without_effect(page.rules):
            show("note", unused)
    list_control(page.editor, "jumps", "List of jumps", "Type one, such as 3>11")
    list_control(page.editor, "miss", "List of missed turns", "Type a square, such as 10")


def position_card(page: Page) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        last, shown = charts.last_round(page.solved), charts.picked_round(page.solved)
        whole_number(page.editor, "round", "After round", 1, last, shown)
        if findings.seats_differ(page.rules):
            seats = {seat: f"Player {seat + 1}" for seat in range(page.rules.players)}
            choice(page.editor, "seat", "Whose piece", seats, width=130)
    page.chart("position")


def odds_tab(page: Page) -> None:
    grid = page.cards()
    with grid.cell(row_span=2):
        board_card(page)
    with grid.cell():
        page.chart("win-chances")
    with grid.cell():
        page.chart("length")
    with grid.cell(column_span="all"), guarded():
        position_card(page)


def jumps_tab(page: Page) -> None:
    with st.container(gap="xsmall"), guarded():
        for oddity in findings.oddities(page.result):
            show("finding", oddity)
    grid = page.cards()
    with grid.cell():
        board_card(page)
    with grid.cell():
        page.chart("jumps")
        with guarded():
            if (jumps := findings.jumps_table(page.result)).rows:
                table(jumps)


def fairness_tab(page: Page) -> None:
    grid = page.cards()
    with grid.cell():
        page.chart("fairness")
    with grid.cell():
        fair_seats_card(page)
    with grid.cell(column_span="all"):
        page.chart("endings")


game_page(
    GAME,
    {"Odds": odds_tab, "Jumps": jumps_tab, "Fairness": fairness_tab},
    sidebar_rules=sidebar_rules,
)
