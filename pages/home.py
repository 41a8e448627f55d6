import streamlit as st

from solvers.games import GAMES
from tabletop_odds.presentation import folder_of
from tabletop_odds.ui import shell
from tabletop_odds.ui.menus import open_control
from tabletop_odds.ui.session import editor_of

shell.arrive(None)
st.title("Tabletop Odds", anchor=False)
st.markdown(
    "**If I change this rule, what happens to my game?** Move a slider and see at once. "
    "The odds are exact, not simulated, and there is no code to write."
)

with st.grid(3, min_column_width=260, border=True) as grid:
    for game in GAMES.values():
        with grid.cell():
            picture = folder_of(game) / "picture.svg"
            if picture.exists():
                st.image(picture, width="stretch", alt=f"An illustration of {game.title}")
            st.page_link(
                shell.page_file(game),
                label=f"**{game.title}**",
                icon=":material/arrow_forward:",
                icon_position="right",
            )
            st.markdown(game.blurb)

with st.grid(3, min_column_width=260, gap="medium"):
    st.markdown(
        "**Find the rule you need.** Pin a baseline and compare, sweep any rule, or ask for the "
        "target that gives 95% of games a winner."
    )
    st.markdown(
        "**Check it.** Play a million games with real dice, or enter your playtests and learn "
        "whether they were luck."
    )
    st.markdown(
        "**Keep it.** The address bar always holds your whole design. Export a sheet, a report, "
        "a player aid or a workbook."
    )

open_control(editor_of(next(iter(GAMES.values()))))
