"""The Compare tab: the rules on screen against a pinned baseline."""

import streamlit as st

from tabletop_odds.ui.page import Page
from tabletop_odds.ui.widgets import button, guarded, table
from tabletop_odds.words.figures import changes_table
from tabletop_odds.words.rules import differences


def compare_tab(page: Page) -> None:
    editor, baseline = page.editor, page.solved.baseline
    with st.container(horizontal=True):
        same = baseline is not None and baseline.rules == page.rules
        button(
            "Pin these rules as the baseline",
            lambda: editor.amend(baseline=editor.rules),
            icon=":material/keep:",
            disabled=same,
        )
        if baseline:
            button(
                "Swap",
                lambda: editor.amend(
                    rules=editor.design.baseline or editor.rules, baseline=editor.rules
                ),
                disabled=same,
            )
            button("Unpin", lambda: editor.amend(baseline=None))
    if baseline is None or same:
        st.markdown(
            ("Pinned. Now change a rule." if same else "Pin a baseline, then change a rule.")
            + " The headline figures show their change, the charts show both designs, and the link "
            "and the exports carry both."
        )
        return
    table(differences(baseline.rules, page.rules))
    page.charts(*page.presentation.main_charts[:2])
    with guarded():
        table(changes_table(baseline, page.result))
