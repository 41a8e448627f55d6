"""A game's page: the rules at the side, the verdict on top, then its own tabs and the tools."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

import streamlit as st

from solvers.core.game import Game
from tabletop_odds.presentation import method_of
from tabletop_odds.ui import session, shell
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.check import check_tab
from tabletop_odds.ui.compare.tab import compare_tab
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.explore import explore_tab
from tabletop_odds.ui.live.releases import begin_page, end_page, following_tab, following_top
from tabletop_odds.ui.menus import design_menu, export_menu
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.phone import is_phone
from tabletop_odds.ui.sidebar import every_rule, sheet, sidebar
from tabletop_odds.ui.waiting import waiting_bar
from tabletop_odds.ui.widgets import guarded, show, table, typed
from tabletop_odds.words.figures import precise_table
from tabletop_odds.work.results import SharedResult

Tab = Callable[[Page], None]


@dataclass(frozen=True)
class LiveTab:
    """Marks a tab in which a slider changes nothing but what `Page.chart` and `Page.table` draw.

    Frames bring all of that, so a release need not draw the tab again.
    """

    draw: Tab

    def __call__(self, page: Page) -> None:
        self.draw(page)


@LiveTab
def odds_tab(page: Page) -> None:
    page.charts(*page.presentation.main_charts)


def game_page(
    game: Game,
    own: Mapping[str, Tab] | None = None,
    *,
    above_summary: Tab | None = None,
    below_summary: Tab | None = None,
    sidebar_rules: Callable[[Editor], None] = every_rule,
) -> None:
    """Draws a game's page, with its `own` tabs. What is around the summary shows on every tab.

    `sidebar_rules` draws the controls between the sidebar's presets and its Reset and Undo. It
    shows no findings, since a slider's release does not draw it again. `above_summary` is for rules
    that need more width, such as a table; a phone has both in its sheet of rules.
    """
    shell.arrive(game)
    tools = {"Compare": compare_tab, "Explore": explore_tab, "Check": check_tab}
    tabs: dict[str, Tab] = {
        "Odds": odds_tab,
        **(own or {}),
        **tools,
        "Method": _method_tab,
    }
    labels = {_slug(label): label for label in tabs}
    editor = session.editor_of(game)
    begin_page()
    if editor.tab not in labels:
        editor.tab = "odds"
    above: AbstractContextManager[object] = nullcontext()
    if is_phone():
        above = sheet(editor, sidebar_rules)
    else:
        sidebar(editor, sidebar_rules)
    _heading(editor)
    # A tool's own widgets must be able to stop its work, which they cannot from a fragment.
    tab_follows = labels[editor.tab] not in ("Explore", "Check", "Method")

    def top() -> None:
        session.write_link(editor)
        with waiting_bar() as waiting:
            page = Page(editor, waiting)
            with above:
                _own_part(page, above_summary)
            page.summary()
            _own_part(page, below_summary)

    def tab() -> None:
        with waiting_bar() as waiting:
            page = Page(editor, waiting)
            with guarded():
                tabs[labels[editor.tab]](page)
        editor.tool_chart = page.tool_chart

    def open_tab(label: str) -> None:
        editor.tab = _slug(label)

    def tab_bar(**options: object) -> None:
        with st.tabs([*tabs], **options)[[*labels].index(editor.tab)]:  # type: ignore[arg-type]
            if tab_follows:
                following_tab(tab)
            else:
                tab()

    following_top(top)
    bound(tab_bar, f"{game.slug}.tab", labels[editor.tab], open_tab)
    end_page(editor, tab_follows, isinstance(tabs[labels[editor.tab]], LiveTab))


def _slug(label: str) -> str:
    return label.lower().replace(" ", "-").strip("?")


def _heading(editor: Editor) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="odds-heading"):
        show("heading", editor.design)
        with st.container(horizontal=True, wrap=False, width="content"):
            design_menu(editor)
            export_menu(editor)


def _own_part(page: Page, draw: Tab | None) -> None:
    if draw:
        with st.container(), guarded():
            draw(page)


def _method_tab(page: Page) -> None:
    method = method_of(page.editor.game)
    st.markdown(f"{method}\n\nNothing is simulated: the figures match the fractions to 12 places.")
    exact = None
    if typed(page.editor, st.toggle, "exact", False, label="Show the figures as exact fractions"):
        exact = SharedResult(page.rules, True, page.waiting)
    table(precise_table(page.result, exact))
