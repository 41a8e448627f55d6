"""The sidebar: presets, a control for each rule, Reset and Undo."""

import streamlit as st

from solvers.core.kinds import Chance
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.controls import faces_control, rule_control
from tabletop_odds.ui.desk import Desk
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.widgets import button


def sidebar(desk: Desk) -> None:
    game, declared = desk.game, desk.rules.declared
    preset = next((name for name, rules in game.presets.items() if rules == desk.rules), None)
    with st.sidebar:
        bound(
            st.selectbox,
            f"{game.slug}.preset",
            preset,
            lambda name: desk.adopt(game.presets.get(name, desk.rules)),
            label="Preset",
            options=[*game.presets],
            placeholder="Your own rules",
        )
        for name in [name for name, rule in declared.items() if rule.common]:
            rule_control(desk, name)
        more = st.expander("More rules", key=f"{game.slug}.more", on_change=touch)
        if more.open:
            with more:
                for name in [name for name, rule in declared.items() if not rule.common]:
                    rule_control(desk, name)
                if any(isinstance(rule, Chance) for rule in declared.values()):
                    faces_control(desk)
        with st.container(horizontal=True):
            button("Reset", lambda: desk.adopt(game.rules()), width="stretch")
            button("Undo", desk.undo, width="stretch", disabled=not (desk.history or desk.refused))
