"""The presets, a control for each rule, Reset and Undo: a sidebar, or on a phone a sheet."""

from collections.abc import Callable, Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from solvers.core.kinds import Chance
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.controls import faces_control, rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.phone import dock, is_phone
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.widgets import button


def every_rule(editor: Editor) -> None:
    declared = editor.rules.declared
    for name, rule in declared.items():
        if rule.common:
            rule_control(editor, name)
    more_rules(editor, [name for name, rule in declared.items() if not rule.common])


def more_rules(editor: Editor, names: Iterable[str]) -> None:
    """Controls that are folded away until they are asked for. A phone's dock offers them all."""
    if is_phone():
        more = st.container(gap="xsmall")
    else:
        more = st.expander("More rules", key=f"{editor.game.slug}.more", on_change=touch)
        if not more.open:
            return
    with more:
        for name in names:
            rule_control(editor, name)
        if any(isinstance(rule, Chance) for rule in editor.rules.declared.values()):
            faces_control(editor)


def sidebar(editor: Editor, draw_rules: Callable[[Editor], None]) -> None:
    with st.sidebar:
        _presets(editor)
        draw_rules(editor)
        with st.container(horizontal=True):
            _reset(editor, width="stretch")
            _undo(editor, width="stretch")


def sheet(editor: Editor, draw_rules: Callable[[Editor], None]) -> DeltaGenerator:
    """The dock, and the sheet that it opens. Gives a place in that for the page's own rules."""
    with st.container(key="odds-foot", gap=None):
        dock(editor)
        _undo(editor, icon=":material/undo:", type="tertiary")
        with st.container(key="odds-sheet", gap="xsmall"):
            with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
                _presets(editor)
                _reset(editor)
            own = st.container()
            draw_rules(editor)
    return own


def _presets(editor: Editor) -> None:
    game = editor.game
    preset = next((name for name, rules in game.presets.items() if rules == editor.rules), None)
    bound(
        st.selectbox,
        f"{game.slug}.preset",
        preset,
        lambda name: editor.start_over(game.presets[name]) if name else None,
        label="Preset",
        options=[*game.presets],
        placeholder="Your own rules",
    )


def _reset(editor: Editor, **look: str) -> None:
    button("Reset", lambda: editor.start_over(editor.game.rules()), **look)


def _undo(editor: Editor, **look: str) -> None:
    # The browser dims it (js/address/address.js), or a first move would redraw the whole page.
    button("Undo", editor.undo, key="odds-undo", **look)
