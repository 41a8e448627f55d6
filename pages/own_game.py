from collections.abc import Sequence

import streamlit as st

from solvers.own import GAME, OwnSolution
from tabletop_odds.games.own import over_time
from tabletop_odds.games.own.best_play import shown as picks
from tabletop_odds.games.own.best_play import tables, words
from tabletop_odds.games.own.best_play.shown import Shown, appraisals_of
from tabletop_odds.games.own.editing import box_look
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.check import sample_game
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.phone import is_phone
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.sidebar import more_rules
from tabletop_odds.ui.steps_box import steps_box
from tabletop_odds.ui.widgets import choice, guarded, plain_label, show, table, whole_number


def sidebar_rules(editor: Editor) -> None:
    for number, name in enumerate(editor.rules.each("counters"), 1):
        rule_control(editor, f"start_{number}", label=name)
    for name in "players", "rounds", "aim":
        rule_control(editor, name)
    more_rules(editor, ["score"])


def builder(page: Page) -> None:
    with st.container(border=not is_phone(), horizontal=True, key="odds-with-steps"):
        with st.container():
            steps_box(page.editor, "turn", box_look)
        with st.container():
            counters, dice = st.tabs(["Counters", "Dice and decks"])
            with counters:
                row_table(page.editor, "counters")
            with dice:
                row_table(page.editor, "dice")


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


def best_play_tab(page: Page) -> None:
    editor, shown = page.editor, Shown(page.solved)
    names = words.choice_names(page.rules, appraisals_of(page.solved))
    editor.states |= {picks.CHOICE_PICK, *picks.SIDE_PICKS}
    if len(names) > 1:
        choice(editor, picks.CHOICE_PICK, "Choice", dict(enumerate(names)), shown.number)
    top = st.container()  # the rule of thumb takes the longest, so it is drawn last
    with guarded():
        map_and_look_up(page, shown)
    rules, appraisal, grid = page.rules, shown.appraisal, page.cards()
    with grid.cell(), guarded():
        habits = page.result.view(OwnSolution.habits, shown.number)
        show("finding", words.is_real(appraisal, habits))
        for finding in words.findings(rules, appraisal, habits):
            show("text", finding)
    with grid.cell(), guarded():
        table(tables.ways_to_play(page.solved, shown.number))
        if appraisal.matters:
            rule = page.result.view(OwnSolution.rule_of_thumb, shown.number)
            with top:
                show("finding", words.rule_words(appraisal, rule), words.rule_cost(rules, rule))


def map_and_look_up(page: Page, shown: Shown) -> None:
    editor, sliders = page.editor, shown.sliders

    def look_up(cell: Sequence[int]) -> None:
        editor.picks |= dict(zip(map(picks.value_pick, shown.sides), cell, strict=False))

    def draw_sliders(features: Sequence[str]) -> None:
        for feature, value, low, high in sliders:
            if feature in features:
                label = f"{feature} now"  # the sidebar has a slider for its start
                whole_number(editor, picks.value_pick(feature), label, low, high, value)

    grid = page.cards()
    with grid.cell():
        page.chart("best-play", look_up)
        draw_sliders(shown.held)
        if shown.others:
            map_pickers(editor, shown)
    with grid.cell():
        page.table("look-up")
        draw_sliders([name for name in shown.guide.features if name not in shown.held])
        if shown.sides:
            st.caption("Move a slider, or click or tap a cell of the map, to look up a position.")


def map_pickers(editor: Editor, shown: Shown) -> None:
    features, held = list(shown.guide.features), shown.held_pick
    editor.states.add(held)
    with st.expander("Change the map"):
        with st.container(horizontal=True):
            for place, pick in enumerate(picks.SIDE_PICKS):
                free = {name: name for name in features if name not in shown.sides[:place]}
                choice(editor, pick, pick.capitalize(), free, shown.sides[place])
        bound(
            st.multiselect,
            f"{GAME.slug}.pick.held",
            shown.held,
            lambda names: editor.picks.update({held: tuple(names)}),
            label="Hold at one value",
            options=shown.others,
            placeholder="Nothing",
        )


game_page(
    GAME,
    {
        "Odds": odds_tab,
        "Best play": best_play_tab,
        "Over time": over_time_tab,
        "Sample game": sample_game,
    },
    above_summary=builder,
    sidebar_rules=sidebar_rules,
)
