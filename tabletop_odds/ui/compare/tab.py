"""The Compare tab: the rules on screen beside a pinned baseline and named variants."""

from collections.abc import Iterable

import streamlit as st

from tabletop_odds.files.design import Pin, Pinned
from tabletop_odds.ui.compare.keep_form import keep_form
from tabletop_odds.ui.compare.table import variants_table
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.widgets import button, choice, mode, show, table, typed
from tabletop_odds.variants import comparison as picks
from tabletop_odds.variants.cards import FIGURES, GRID, LINES
from tabletop_odds.variants.comparison import Comparison, has_variants
from tabletop_odds.variants.lines import READINGS
from tabletop_odds.words.rules import differences

_SECOND_LIST = "compare.second list"
_MENU_WIDTH, _FORM_WIDTH = 240, 630


def compare_tab(page: Page) -> None:
    """Each part has a container, so that what is being typed in stays as charts come and go."""
    editor, design = page.editor, page.solved.design
    with st.container(horizontal=True):
        with st.container(width=_FORM_WIDTH):
            keep_form(editor)
        _baseline_buttons(editor)
    with st.container():
        if has_variants(design):
            _side_by_side(page)
        elif design.baseline and design.baseline != page.rules:
            table(differences(design.baseline, page.rules))
            page.charts(*page.presentation.main_charts[:2])
            _lines(page, Comparison(page.solved))
        elif design.baseline:
            st.markdown("Pinned. Now change a rule, and every tab shows the difference.")
        else:
            st.markdown(
                "Change a rule, and keep that under a name. Or pin a baseline, which fixes every "
                "rule, and then change one. Links and exports carry them all."
            )
    with st.container(border=True):
        _tables(editor)
    with st.container():
        if has_variants(design) or design.baseline not in (None, page.rules):
            page.table(FIGURES)


def _baseline_buttons(editor: Editor) -> None:
    baseline = editor.design.baseline
    same = baseline == editor.rules

    def swap() -> None:
        editor.amend(rules=editor.design.baseline or editor.rules, baseline=editor.rules, pin=Pin())

    with st.container(horizontal=True, width="content"):
        button(
            "Pin these rules as the baseline",
            lambda: editor.amend(baseline=editor.rules, pin=Pin()),
            icon=":material/keep:",
            disabled=same,
        )
        if baseline:
            button("Swap", swap, disabled=same)
            button("Unpin", lambda: editor.amend(baseline=None, pin=Pin()))


def _side_by_side(page: Page) -> None:
    comparison = Comparison(page.solved)
    if comparison.against:
        _grid(page, comparison)
    _lines(page, comparison)


def _menu(editor: Editor, pick: str, label: str, options: Iterable[str], usual: str) -> None:
    choice(editor, pick, label, {each: each for each in options}, usual, width=_MENU_WIDTH)


def _grid(page: Page, comparison: Comparison) -> None:
    editor, figure = page.editor, comparison.grid_figure
    with page.cards(1), st.container():
        page.chart(GRID)
        with st.container(horizontal=True):
            _menu(editor, picks.FIGURE, "Figure", comparison.grid_figures, figure.label)
            _menu(editor, comparison.best_pick, "Best is", ("Highest", "Lowest"), comparison.best)


def _lines(page: Page, comparison: Comparison) -> None:
    editor = page.editor
    with page.cards(1), st.container():
        page.chart(LINES)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            mode(editor, picks.READING, "Chance of", [*READINGS])
            if comparison.distribution and len(comparison.distributions) > 1:
                usual = comparison.distribution.label
                _menu(editor, picks.DISTRIBUTION, "Draw", comparison.distributions, usual)
            if comparison.opponent:
                names = [each.name for each in comparison.against]
                _menu(editor, picks.AGAINST, "Against", names, comparison.opponent.name)
            if any(not each.hidden for each in page.solved.design.variants):
                label = "Leave out the present rules"
                if not comparison.now_is_a_variant:
                    typed(editor, st.toggle, picks.WITHOUT_NOW, False, label=label)


def _tables(editor: Editor) -> None:
    st.markdown("**Variants.** An empty cell follows the design, so its slider moves them all.")
    variants_table(editor, "variants")
    if pinned := [each.name for each in editor.design.first_list if isinstance(each, Pinned)]:
        show("text", f"“{pinned[0]}” is pinned: no slider moves it, and its columns stay.")
    if editor.design.against or editor.picks.get(_SECOND_LIST):
        st.markdown("**The second list.** Each variant meets each of these, in a grid.")
        variants_table(editor, "against")
    else:
        button(
            "Add a second list, for a grid",
            lambda: editor.picks.update({_SECOND_LIST: True}),
            icon=":material/grid_on:",
            type="tertiary",
        )
