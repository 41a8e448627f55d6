"""A bar that shows while a page waits for long work."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from solvers.core.progress import Progress
from tabletop_odds import markup
from tabletop_odds.ui.session import still_wanted

_UNNOTICED = 0.7  # seconds


@contextmanager
def waiting_bar() -> Iterator[Progress]:
    """Gives what to call during the wait, with the share that the work has used of its limit."""
    place, start, is_shown = st.empty(), time.monotonic(), False

    def waiting(used: float) -> None:
        nonlocal is_shown
        still_wanted(used)
        if (seconds := time.monotonic() - start) > _UNNOTICED:
            place.html(markup.part("waiting", round(seconds), used))
            is_shown = True

    try:
        yield waiting
    finally:
        if is_shown:
            place.empty()
