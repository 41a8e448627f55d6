"""The sidebar: presets, a control for each rule, Reset and Undo."""

from collections.abc import Callable, Iterable

import streamlit as st

from solvers.core.kinds import Chance
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.controls import faces_control, rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.widgets import button


def every_rule(editor: Editor) -> None:
    declared = editor.rules.declared
    for name, rule in declared.items():
        if rule.common:
            rule_control(editor, name)
    more_rules(editor, [name for name, rule in declared.items() if not rule.common])


def more_rules(editor: Editor, names: Iterable[str]) -> None:
    """Controls that are folded away until they are asked for."""
    more = st.expander("More rules", key=f"{editor.game.slug}.more", on_change=touch)
    if more.open:
        with more:
            for name in names:
                rule_control(editor, name)
            if any(isinstance(rule, Chance) for rule in editor.rules.declared.values()):
                faces_control(editor)


def sidebar(editor: Editor, draw_rules: Callable[[Editor], None]) -> None:
    game = editor.game
    preset = next((name for name, rules in game.presets.items() if rules == editor.rules), None)
    with st.sidebar:
        bound(
            st.selectbox,
            f"{game.slug}.preset",
            preset,
            lambda name: editor.adopt(game.presets.get(name, editor.rules)),
            label="Preset",
            options=[*game.presets],
            placeholder="Your own rules",
        )
        draw_rules(editor)
        with st.container(horizontal=True):
            button("Reset", lambda: editor.adopt(game.rules()), width="stretch")
            # The browser dims it (js/address.js), or a first move would redraw the whole page.
            button("Undo", editor.undo, width="stretch", key="odds-undo")
