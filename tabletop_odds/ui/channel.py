"""The one way in which a session hears what its visitor has done (js/common/channel.js).

The browser numbers its messages, and repeats them until a receipt shows that they were heard. Each
goes to the listener that it names, once and in order, before anything that was done after it.
"""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from solvers.games import GAMES
from tabletop_odds.ui.scripts import mount

Message = Mapping[str, Any]  # has its `number`, the listener that it is `to`, and that one's words
Listener = Callable[[Message], object]

CHANNEL = "odds-channel"


@dataclass
class Line:
    """One session's end of the channel."""

    # A browser that reconnects to another server repeats what it last sent to the first.
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    heard: int = 0  # the number of the last message
    touched: bool = False  # something has changed that needs the whole page drawn again
    listeners: dict[str, Listener] = field(default_factory=dict)
    # A redraw that has been overtaken runs on for a moment beside the next.
    _lock: threading.RLock = field(default_factory=threading.RLock)
    _is_hearing: bool = False

    def unheard(self, sent: Mapping[str, Any] | None) -> list[Message]:
        if not sent or sent["line"] != self.name:
            return []
        return [each for each in sent["messages"] if each["number"] > self.heard]

    def hear(self, sent: Mapping[str, Any] | None) -> list[Message]:
        """Hands on and returns the new messages. One with no listener yet holds up the rest."""
        taken: list[Message] = []
        with self._lock:
            if self._is_hearing:  # a listener has called `touch`
                return taken
            self._is_hearing = True
            try:
                for message in self.unheard(sent):
                    if message["to"] not in self.listeners:
                        break
                    self._take(message)
                    taken.append(message)
            finally:
                self._is_hearing = False
        return taken

    def _take(self, message: Message) -> None:
        """A message is heard even if its listener fails, but not if a redraw cuts that short."""
        self.touched |= not message.get("alone")
        try:
            self.listeners[message["to"]](message)
        except Exception:
            self.heard = message["number"]
            raise
        self.heard = message["number"]


def line() -> Line:
    if "line" not in st.session_state:
        st.session_state["line"] = Line()
    return st.session_state["line"]


def _sent() -> Mapping[str, Any] | None:
    return st.session_state.get(CHANNEL, {}).get("sent")


def hear() -> list[Message]:
    return line().hear(_sent())


def receipt() -> dict[str, Any]:
    """How far the session has heard. A part that is drawn with this can tell if it is stale."""
    mine = line()
    return {"line": mine.name, "heard": mine.heard}


def listen(name: str, listener: Listener) -> None:
    """Hands `listener` each message to this name, from now on and before the page is redrawn.

    A listener must not call `st.rerun`: that looks like being cut short, so it is called again.
    """
    mine = line()
    is_new = name not in mine.listeners
    mine.listeners[name] = listener
    if is_new and hear():  # they were carried over to a server that had not yet drawn this part
        st.rerun()


def connect(page: str, redraw: Callable[[list[Message]], None]) -> None:
    """Begins a page. `redraw` is told of new messages, and may narrow the redraw that follows."""
    if hear():  # a newer change cut their callback short
        line().touched = True
    data = {"page": page, "games": [*GAMES], **receipt()}
    mount("channel", CHANNEL, data, on_sent_change=lambda: redraw(hear()))


def pass_over_strays() -> None:
    """Ends a page. A message that still has no listener was for a part that it no longer has."""
    mine = line()
    if waiting := mine.unheard(_sent()):
        if waiting[0]["to"] not in mine.listeners:
            mine.heard = waiting[0]["number"]
        st.rerun()
