"""A game's page: the rules at the side, the verdict on top, then its own tabs and the tools."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from solvers.core.game import Game
from tabletop_odds.files.links import LONGEST_LINK, link_to
from tabletop_odds.presentation import method_of, offers_of, summary
from tabletop_odds.ui import session, shell
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.check import check_tab
from tabletop_odds.ui.compare import compare_tab
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.explore import explore_tab
from tabletop_odds.ui.menus import design_menu, export_menu
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.sidebar import every_rule, sidebar
from tabletop_odds.ui.widgets import button, guarded, plain_label, show, table, typed
from tabletop_odds.words.figures import precise_table
from tabletop_odds.work.results import SharedResult

Tab = Callable[[Page], None]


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
    """`own` are the game's tabs. The parts around the summary show whichever tab is open.

    `sidebar_rules` draws all between the sidebar's presets and its Reset and Undo.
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
    editor.hear_table()
    session.read_link(editor)
    if editor.tab not in labels:
        editor.tab = "odds"
    session.write_link(editor)
    sidebar(editor, sidebar_rules)
    page = Page(editor)
    _heading(page)
    _own_part(page, above_summary)
    # One element whatever it holds: were the tabs to move down the page, they would be redrawn.
    show("top", _problems(editor), summary(page.solved))
    _offers(page)
    _own_part(page, below_summary)

    def open_tab(label: str) -> None:
        editor.tab = _slug(label)

    def tab_bar(**options: object) -> None:
        panels = st.tabs([*tabs], **options)  # type: ignore[arg-type]
        with panels[[*labels].index(editor.tab)], guarded():
            tabs[labels[editor.tab]](page)

    bound(tab_bar, f"{game.slug}.tab", labels[editor.tab], open_tab)
    editor.tool_chart = page.tool_chart


def _slug(label: str) -> str:
    return label.lower().replace(" ", "-").strip("?")


def _problems(editor: Editor) -> list[str]:
    problems = [editor.problems["link"]] if "link" in editor.problems else []
    if editor.refused:
        reasons = " ".join(each.reason for each in editor.refused.values())
        problems.append(f"The odds below leave out your last change. {reasons}")
    if len(link_to(editor.design)) > LONGEST_LINK:
        limit = f"the limit is {LONGEST_LINK:,} characters"
        problems.append(f"This design is too long for a link: {limit}. Save it as a file.")
    return problems


def _heading(page: Page) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show("heading", page.editor.design)
        with st.container(horizontal=True, wrap=False, width="content"):
            design_menu(page.editor)
            export_menu(page.editor)


def _offers(page: Page) -> None:
    with st.container(horizontal=True):
        for offer in offers_of(page.solved):
            change = partial(page.editor.change, offer.rule, offer.value)
            button(plain_label(offer.label), change, wrap=True)


def _own_part(page: Page, draw: Tab | None) -> None:
    if draw:
        with st.container(), guarded():
            draw(page)


def _method_tab(page: Page) -> None:
    method = method_of(page.editor.game)
    st.markdown(f"{method}\n\nNothing is simulated: the figures match the fractions to 12 places.")
    exact = None
    if typed(page.editor, st.toggle, "exact", False, label="Show the figures as exact fractions"):
        exact = SharedResult(page.rules, True, session.still_wanted)
    table(precise_table(page.result, exact))
