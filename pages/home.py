import streamlit as st

from solvers.core.errors import labelled, readings_of
from solvers.core.game import Game
from solvers.dice.several import several_rolls
from solvers.games import GAMES
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import parameters_of
from tabletop_odds.presentation import folder_of
from tabletop_odds.questions import questions_of
from tabletop_odds.ui import shell
from tabletop_odds.ui.my_designs import my_designs
from tabletop_odds.ui.widgets import problem
from tabletop_odds.variants.making import with_dice

TYPED, PROBLEM = "home.dice", "home.problem"


def see_the_odds() -> None:
    game, read = next((game, game.from_dice) for game in GAMES.values() if game.from_dice)
    text = st.session_state[TYPED].strip() or "3d6"
    try:
        if several_rolls(text) or not shell.go_to_list(text):
            design = with_dice(Design(game.rules()), text, read)
            shell.go_to(design, "compare" if design.variants else "odds")
    except ValueError as error:
        st.session_state[PROBLEM] = labelled(error), readings_of(error)


def see_the_odds_of(reading: str) -> None:
    st.session_state[TYPED] = reading
    see_the_odds()


def dice_box() -> None:
    form = st.form("dice", border=False, width=620)
    with form, st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        st.text_input(
            "Type any dice",
            key=TYPED,
            placeholder="3d6, or 2d6 vs d12, or a deck: 24 Land, 36 Spell",
            autocomplete="off",
        )
        st.form_submit_button("See the odds", type="primary", on_click=see_the_odds)
    if PROBLEM in st.session_state:
        reason, readings = st.session_state.pop(PROBLEM)
        with st.container(width=620):
            problem(TYPED, reason, readings, see_the_odds_of)


def picture(game: Game) -> None:
    st.image(
        folder_of(game) / "picture.svg", width="stretch", alt=f"An illustration of {game.title}"
    )


def links(game: Game) -> None:
    page = shell.page_file(game)
    with st.container(gap="xxsmall"):
        st.page_link(
            page, label=f"**{game.title}**", icon=":material/arrow_forward:", icon_position="right"
        )
        st.markdown(game.blurb)
    with st.container(gap=None):
        for each in questions_of(game).worked:
            link = parameters_of(each.design, each.tab)
            st.page_link(page, label=each.asks, icon=":material/help:", query_params=link)


def card(game: Game) -> None:
    st.subheader(questions_of(game).main, anchor=False)
    picture(game)
    links(game)


def wide_card(game: Game) -> None:
    st.subheader(questions_of(game).main, anchor=False)
    with st.grid(2, min_column_width=280, gap="medium", vertical_alignment="center") as halves:
        with halves.cell():
            picture(game)
        with halves.cell():
            links(game)
    st.caption("Or start from the nearest example:")
    with st.container(horizontal=True, gap="xxsmall"):
        for name, rules in game.presets.items():
            link = parameters_of(Design(rules), "odds")
            st.page_link(shell.page_file(game), label=f":primary[{name}]", query_params=link)


shell.arrive(None)
shell.follow_host()
st.title("Tabletop Odds", anchor=False)
st.markdown(
    "**If I change this rule, what happens to my game?** Move a slider and see at once. "
    "The odds are exact, not simulated, and you need no programming."
)
dice_box()
my_designs()

with st.container(key="odds-games"), st.grid(3, min_column_width=290, border=True) as grid:
    featured = [game for game in GAMES.values() if questions_of(game).is_featured]
    for game in featured:
        with grid.cell(column_span=2):
            wide_card(game)
    for game in GAMES.values():
        if game not in featured:
            with grid.cell():
                card(game)

with st.grid(3, min_column_width=260, gap="medium"):
    st.markdown(
        "**Find the rule you need.** Compare variants, sweep any rule, or ask for the "
        "target that gives 95% of games a winner."
    )
    st.markdown(
        "**Check it.** Play a million games with real dice, or enter your playtests and learn "
        "whether they were luck."
    )
    st.markdown(
        "**Keep it.** Give a design a title, and it stays in My designs. Share its link, or "
        "export a sheet, a report, a player aid or a workbook."
    )
