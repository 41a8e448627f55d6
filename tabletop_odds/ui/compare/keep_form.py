"""The form in which what was just changed is given a name."""

from functools import partial

import streamlit as st

from solvers.core.errors import labelled
from tabletop_odds.ui.compare.keeping import just_changed, keep
from tabletop_odds.ui.compare.typed_list import Side
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.widgets import plain_label, show
from tabletop_odds.variants.words import change_words

_LONGEST_PILL = 50


def keep_form(editor: Editor) -> None:
    key, state = f"{editor.game.slug}.keep", st.session_state
    said = {
        rule: change_words(editor.rules, rule, value)
        for rule, value in just_changed(editor).items()
    }
    # A box under a new key is empty, and new pills are all marked.
    name_key = f"{key}.name.{state.setdefault(f'{key}.kept', 0)}"
    marks_key = f"{name_key}.{[*said.items()]}"

    def submit(side: Side) -> None:
        touch()
        left_out = said.keys() - state.get(marks_key, said)
        try:
            keep(editor, side, state[name_key], left_out)
            state[f"{key}.kept"] += 1
        except ValueError as error:
            state[f"{key}.problem"] = f"Nothing was kept. {labelled(error)}"

    with st.form(key, border=False):
        with st.container(horizontal=True):
            st.text_input(
                "Keep what was just changed, under a name",
                key=name_key,
                placeholder="A name for what you just changed",
                label_visibility="collapsed",
                autocomplete="off",
                width=270,
            )
            st.form_submit_button(
                "Keep as a variant", on_click=partial(submit, "variants"), type="primary"
            )
            if editor.design.variants:
                st.form_submit_button(
                    "Keep in the second list", on_click=partial(submit, "against")
                )
        if said:
            st.pills(
                "The variant takes the marked changes, and the design goes back to what it was",
                [*said],
                selection_mode="multi",
                default=[*said],
                format_func=lambda rule: plain_label(_short(said[rule])),
                key=marks_key,
            )
    if problem := state.pop(f"{key}.problem", ""):
        show("problem", problem)


def _short(words: str) -> str:
    line = " ".join(words.split())
    return line if len(line) <= _LONGEST_PILL else f"{line[: _LONGEST_PILL - 1]}…"
