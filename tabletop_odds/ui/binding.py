"""Widgets that show a value kept elsewhere.

The browser sends every widget's value with each change. Were the server to overwrite one, a quick
second change would bring back the old value, and Streamlit would take that for the user's doing.
So a widget whose value has changed elsewhere is replaced by a new one, under a new key.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from tabletop_odds.ui.session import touch

_SHAPE = ("min_value", "max_value", "step", "options", "label")  # Streamlit's identity for it


@dataclass
class _Shown:
    turn: int
    shape: list[Any]
    value: Any
    start: dict[str, Any]  # the widget's own default, for as long as it has this key


def _same(one: Any, other: Any) -> bool:
    floats = isinstance(one, float) and isinstance(other, float)
    return math.isclose(one, other) if floats else one == other


def _default(widget: Callable[..., Any], value: Any, options: dict[str, Any]) -> dict[str, Any]:
    """Streamlit sends a value that was set only once. If that run is overtaken, the browser falls
    back on the widget's default, and reports it as a change. So the default is the value too."""
    if widget in (st.number_input, st.text_input, st.checkbox, st.toggle):
        return {"value": value}
    if widget == st.selectbox and value in (offered := [*options["options"]]):
        return {"index": offered.index(value)}
    if widget == st.multiselect:
        return {"default": [each for each in value if each in options["options"]]}
    return {}


def bound(
    widget: Callable[..., Any], name: str, value: Any, take: Callable[[Any], object], **options: Any
) -> None:
    """Shows `value`, and hands a change to `take` before the page is redrawn."""
    state, shape = st.session_state, [options.get(each) for each in _SHAPE]
    shown = state.setdefault("shown", {}).setdefault(name, _Shown(0, shape, value, {}))

    def changed(turn: int) -> None:
        touch()
        # A widget that has been replaced, or has gone, may still be heard from.
        if turn == shown.turn and not _same(state[f"{name}.{turn}"], shown.value):
            shown.value = state[f"{name}.{turn}"]
            take(shown.value)

    now = state.get(f"{name}.{shown.turn}", shown)
    if now is not shown and not _same(now, shown.value):  # a newer change cut its callback short
        changed(shown.turn)
        st.rerun()
    if now is shown or shown.shape != shape or not _same(now, value):
        state[f"{name}.{shown.turn + 1}"] = value  # first: a run that was overtaken stops here
        shown.turn, shown.shape, shown.value = shown.turn + 1, shape, value
        shown.start = _default(widget, value, options)
    options = shown.start | options
    widget(key=f"{name}.{shown.turn}", on_change=partial(changed, shown.turn), **options)
