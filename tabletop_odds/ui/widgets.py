"""Text that stays text, buttons, and widgets for what is on show."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

import streamlit as st

from solvers.core.errors import Reading, Refused
from tabletop_odds import markup
from tabletop_odds.solved import Pick
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.channel import receipt
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.live.moves import MoveKind
from tabletop_odds.ui.live.parts import as_json
from tabletop_odds.ui.phone import is_phone
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.session import touch
from tabletop_odds.words.table import TextTable

T = TypeVar("T", bound=Pick)


def show(part: str, *arguments: Any) -> None:
    st.html(markup.part(part, *arguments))


def plain_label(text: str) -> str:
    """Escapes a label, since Streamlit reads it as Markdown and it may hold a user's words."""
    return re.sub(r"[\\`*_~$<>\[\]&#]|:(?=\S)", r"\\\g<0>", text)


def table(content: TextTable) -> None:
    show("table", content)


@contextmanager
def guarded() -> Iterator[None]:
    """Says why one part of a page cannot be given, and goes on with the rest."""
    try:
        yield
    except Refused as refusal:
        show("note", str(refusal))


def button(label: str, press: Callable[[], object], **options: Any) -> None:
    def pressed() -> None:
        touch()
        press()

    st.button(label, on_click=pressed, **options)


def problem(
    key: str, reason: str, readings: Sequence[Reading], take: Callable[[Any], object]
) -> None:
    """Why an entry is refused, with a button for each reading that hands its text to `take`."""
    show("problem", reason)
    if readings:
        with st.container(horizontal=True, gap="xsmall"):
            for label, meant in readings:
                press = partial(take, meant)
                button(plain_label(label), press, key=f"{key}.reading.{meant}", wrap=True)


def picked(editor: Editor, widget: Callable[..., Any], name: str, value: T, **options: Any) -> T:
    """Draws a widget that shows `value`, and keeps a change in the editor's pick of this name."""
    bound(
        widget,
        f"{editor.game.slug}.pick.{name}",
        value,
        partial(editor.picks.__setitem__, name),
        **options,
    )
    return value


def typed(editor: Editor, widget: Callable[..., Any], name: str, default: T, **options: Any) -> T:
    return picked(editor, widget, name, cast(T, editor.picks.get(name, default)), **options)


def choice(
    editor: Editor,
    name: str,
    label: str,
    labels: dict[T, str],
    default: Any = None,
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> T:
    """Draws a menu of `labels`, and gives the key last picked, else the default or the first."""
    candidates: tuple[Any, ...] = (editor.picks.get(name), default, *labels)
    value: T = next(each for each in candidates if each in labels)
    keys = {words: key for key, words in labels.items()}

    def take(words: str) -> None:
        editor.picks[name] = keys.get(words, value)

    bound(
        widget,
        f"{editor.game.slug}.pick.{name}",
        labels[value],
        take,
        label=label,
        options=[*keys],
        **options,
    )
    return value


def mode(editor: Editor, name: str, label: str, modes: Sequence[str]) -> str:
    labels = {each: each for each in modes}
    return choice(
        editor,
        name,
        label,
        labels,
        None,
        st.segmented_control,
        required=True,
        label_visibility="collapsed",
    )


def control(editor: Editor, kind: MoveKind, name: str, place: str, **look: Any) -> None:
    """A slider, a box or both. js/live/control.js says what `look` may hold."""
    game = editor.game.slug
    key = f"odds-control.{game}.{place}.{kind}.{name}"
    # A rule's slider in a tab has a twin in the sidebar, which must be drawn again.
    alone = kind == "pick" or place == "sidebar"
    move = {"game": game, "kind": kind, "name": name, "alone": alone}
    look.setdefault("dock", {"label": look["label"], "problem": ""})
    if not is_phone():
        del look["dock"]
    mount("control", key, as_json({"key": key, "move": move, **look, **receipt()}))


def whole_number(
    editor: Editor, name: str, label: str, low: int, high: int, value: int, docks: bool = True
) -> None:
    """A slider for a pick; disabled if there is only one value.

    On a phone it is held in the dock, under its chart. One that moves no chart, but only the words
    beside it, stays with them if `docks` is false.
    """
    editor.states.add(name)
    slider = {"low": low, "high": high, "step": 1, "at": value}
    look = {"label": label, "text": str(value), "slider": slider, "disabled": low == high}
    control(editor, "pick", name, "", **look, **({} if docks else {"dock": None}))
