"""A phone's layout: the odds stay in view over a dock that holds one rule under the thumb.

The browser says whether it is a phone (js/phone/screen.js). A page need not ask: its controls go
to the dock, and what a wide screen has in the sidebar is a sheet that the dock opens.
"""

from collections.abc import Sequence
from functools import cache

import streamlit as st

from tabletop_odds import markup
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.live.parts import as_json
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.session import touch

_IS_PHONE = "is_phone"


def is_phone() -> bool:
    return bool(st.session_state.get(_IS_PHONE))


def navigation(pages: Sequence[st.Page]) -> st.Page:
    """A bar of the pages, or on a phone a menu of them. Gives the one that is open."""
    _hear_screen()
    present = st.navigation(pages, position="hidden" if is_phone() else "top")
    if is_phone():
        # Its key changes with the page, so that it is closed on arriving.
        with (
            st.container(key="odds-pages"),
            st.popover("Games", icon=":material/menu:", key=f"pages.{present.url_path}"),
            st.grid(2, min_column_width=120, gap="xsmall", key="odds-page-links"),
        ):
            for page in pages:
                st.page_link(page, width="stretch")
    return present


def _hear_screen() -> None:
    """Asks the browser if it is a phone. A guess meanwhile spares most a second drawing."""
    guess = "Mobi" in st.context.headers.get("User-Agent", "")
    told = mount("screen", "odds-screen", {"guess": guess}, on_is_phone_change=touch).get(_IS_PHONE)
    st.session_state[_IS_PHONE] = guess if told is None else told


def style() -> str:
    """The CSS that goes after the other sheets; none for a wide screen."""
    return _style() if is_phone() else ""


@cache
def _style() -> str:
    """Streamlit gives the theme's colours to components alone, so they are repeated here."""

    def colour(name: str) -> str:
        light, dark = (st.get_option(f"theme.{theme}.{name}") for theme in ("light", "dark"))
        return f"light-dark({light}, {dark})"

    paper, panel = colour("backgroundColor"), colour("secondaryBackgroundColor")
    sheet = (markup.FOLDER / "phone.css").read_text("utf-8")
    return f":root {{ --paper: {paper}; --panel: {panel}; }}{sheet}"


def dock(editor: Editor) -> None:
    """Draws the dock, which first holds the rule that the tools open on."""
    mount("dock", f"odds-docked.{editor.game.slug}", as_json({"first": editor.first_rule}))
