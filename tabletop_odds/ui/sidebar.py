"""The presets, a control for each rule, Reset and Undo: a sidebar, or on a phone a sheet."""

from collections.abc import Callable, Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from solvers.core.errors import Refused
from solvers.core.kinds import Chance
from solvers.games import as_own_game
from tabletop_odds.files.design import Design
from tabletop_odds.solved import picked_row
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.compare.keeping import COMPARE
from tabletop_odds.ui.controls import faces_control, rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.phone import dock, is_phone
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.shell import go_to
from tabletop_odds.ui.widgets import button, show
from tabletop_odds.variants.making import preset_design

_DOES_NOT_FIT = "does_not_fit"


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
        _change_any_rule(editor)


def sheet(editor: Editor, draw_rules: Callable[[Editor], None]) -> DeltaGenerator:
    """Draws a phone's dock and sheet, and gives the place in the sheet for a page's own rules."""
    with st.container(key="odds-foot", gap=None):
        dock(editor)
        _undo(editor, icon=":material/undo:", type="tertiary")
        with st.container(key="odds-sheet", gap="xsmall"):
            with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
                _presets(editor)
                _reset(editor)
            own = st.container()
            draw_rules(editor)
            _change_any_rule(editor)
    return own


def _presets(editor: Editor) -> None:
    game = editor.game
    preset = next((name for name, rules in game.presets.items() if rules == editor.rules), None)
    bound(
        st.selectbox,
        f"{game.slug}.preset",
        preset,
        lambda name: _open_preset(editor, name) if name else None,
        label="Preset",
        options=[*game.presets],
        placeholder="Your own rules",
    )


def _open_preset(editor: Editor, name: str) -> None:
    editor.start_over(preset_design(editor.game, name))
    if editor.design.variants:
        editor.tab = COMPARE


def _change_any_rule(editor: Editor) -> None:
    def write_out() -> None:
        named = [table.name for table in editor.rules.row_tables.values() if table.is_named]
        row = picked_row(editor.rules, editor.picks, named[0]) if named else 0
        try:
            go_to(Design(as_own_game(editor.rules, row)), "odds")
        except Refused as refusal:
            st.session_state[_DOES_NOT_FIT] = str(refusal)

    if editor.game.written:
        if reason := st.session_state.pop(_DOES_NOT_FIT, ""):
            show("problem", reason)  # under the button, a phone's dock could hide it
        button("Change any rule", write_out, icon=":material/edit:", width="stretch")
        # Not a tooltip, which would cover Reset and Undo.
        st.caption("Opens this design with its turn written out, as a game of your own.")


def _reset(editor: Editor, **look: str) -> None:
    button("Reset", lambda: editor.start_over(editor.game.rules()), **look)


def _undo(editor: Editor, **look: str) -> None:
    # The browser dims it (js/address/address.js), or a first move would redraw the whole page.
    button("Undo", editor.undo, key="odds-undo", **look)
