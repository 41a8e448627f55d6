"""The Check tab: the exact figures against simulated games, one sample game, and playtests."""

from functools import partial

import streamlit as st

from solvers.analysis import playtest
from solvers.analysis.simulate import SampleGame, Simulation
from tabletop_odds.charts import tools as charts
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.pickers import pick_figure
from tabletop_odds.ui.playtest_log import log_card
from tabletop_odds.ui.widgets import button, choice, guarded, mode, show, table, typed
from tabletop_odds.words import tools as words
from tabletop_odds.words.numbers import amount
from tabletop_odds.words.table import TextTable

_GAMES = {count: f"{count:,}" for count in (1000, 10_000, 100_000, 1_000_000)}


def check_tab(page: Page) -> None:
    views = {"Simulate": _simulate_view, "Sample game": sample_game, "Playtests": _playtest_view}
    views[mode(page.editor, "check", "Tool", [*views])](page)


def _simulate_view(page: Page) -> None:
    with st.grid(3):
        games = choice(page.editor, "games", "Games played at random", _GAMES, 10_000)
        seed = typed(
            page.editor, st.number_input, "seed", 1, label="Seed", min_value=0, max_value=10**9
        )
        figure = pick_figure(page)
    estimates, course = page.use("Playing", Simulation, page.rules, games, seed, figure.name)
    with st.container(border=True), guarded():
        page.draw(
            "convergence",
            charts.convergence(course, figure, words.exact_value(page.result, figure.name)),
        )
    table(words.simulated(estimates, page.result))


def sample_game(page: Page) -> None:
    picks, number = page.editor.picks, page.solved.pick("sample", 1, 10**9)
    button(
        "Play another", partial(picks.__setitem__, "sample", number + 1), icon=":material/casino:"
    )
    story = page.use("Playing", SampleGame, page.rules, number)
    rows = [
        [cell if isinstance(cell, str) else amount(cell) for cell in row]
        for row in story.itertuples(index=False)
    ]
    table(TextTable(f"Sample game {number}", [*story.columns], rows))


def _playtest_view(page: Page) -> None:
    grid = page.cards()
    with grid.cell(), guarded():
        _typed_counts(page)
    with grid.cell(), guarded():
        log_card(page)


def _typed_counts(page: Page) -> None:
    editor, outcomes = page.editor, words.playtest_outcomes(page.result)
    figure = page.solved.for_picked_row(next(iter(outcomes.values())).figure)
    usual = next(label for label, each in outcomes.items() if each.figure == figure)
    labels = {label: label for label in outcomes}
    outcome = outcomes[choice(editor, f"outcome.{figure}", "What happened", labels, usual)]
    counts = {"max_value": playtest.MOST_PLAYTESTS, "step": 1}
    with st.grid(2, min_column_width=130):
        hits = typed(
            editor, st.number_input, "hits", 9, label="in this many games", min_value=0, **counts
        )
        games = typed(
            editor,
            st.number_input,
            "played",
            12,
            label="of this many played",
            min_value=1,
            **counts,
        )
    if hits > games:
        show("problem", f"The count must be from 0 to the {games} games played; got {hits}.")
    else:
        is_example = not {"hits", "played"} & editor.picks.keys()
        start = "An example, until you enter your own counts. " if is_example else ""
        show("finding", start + words.checked(playtest.check(outcome, hits, games, page.result)))
    show("text", words.needed([outcome], page.result, page.solved.baseline))
