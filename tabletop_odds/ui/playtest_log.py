"""An uploaded playtest log: its verdict, and the controls that say how its values are counted."""

from functools import partial

import streamlit as st

from solvers.analysis import playtest
from solvers.core.errors import shown
from solvers.core.game import Log
from tabletop_odds.files.playtests import (
    LEFT_OUT,
    LogValue,
    PlaytestLog,
    meanings,
    read_playtests,
    sample_playtests,
)
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.menus import download
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.uploads import UploadedFile, upload
from tabletop_odds.ui.widgets import button, guarded, plain_label, show, table
from tabletop_odds.words import tools as words
from tabletop_odds.words.numbers import listed


def log_card(page: Page) -> None:
    editor = page.editor
    if editor.playtest_log is None:
        label = "Or upload a log, with a row for each game: CSV, Excel or ODS"
        upload(editor, "playtests", label, partial(_keep, editor))
        sample = sample_playtests(page.result)
        download(editor, "Sample file", "sample-playtests", "csv", lambda: sample)
        return
    uploaded, log = editor.playtest_log, editor.game.log(page.rules)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        show("finding", uploaded.file_name)
        button("Remove the log", partial(setattr, editor, "playtest_log", None))
    _pick_column(editor, uploaded)
    try:
        values = uploaded.values(log)
    except ValueError as error:
        show("problem", str(error))
        return
    show("text", " ".join(["Each value counts as shown below it.", *uploaded.notes(log)]))
    with st.grid(3, min_column_width=140):
        for number, value in enumerate(values):
            _match(f"{editor.game.slug}.log.value.{number}", uploaded, value, log)
    with st.container(), guarded():
        _verdict(page, uploaded, log)


def _keep(editor: Editor, file: UploadedFile) -> None:
    editor.playtest_log = read_playtests(file, editor.game.log(editor.rules))
    editor.playtest_log.file_name = file.name


def _pick_column(editor: Editor, uploaded: PlaytestLog) -> None:
    titles = uploaded.table.titles
    places = {
        title if title and titles.count(title) == 1 else f"Column {n + 1} {title}".strip(): n
        for n in uploaded.table.filled_places()
        for title in [titles[n]]
    }

    def take(label: str) -> None:
        uploaded.column = places.get(label, uploaded.column)

    bound(
        st.selectbox,
        f"{editor.game.slug}.log.column",
        next((label for label, place in places.items() if place == uploaded.column), None),
        take,
        label="The column that says how each game ended",
        options=[*places],
        placeholder="Pick one",
    )


def _name(value: LogValue) -> str:
    return shown(value.text) if value.text else "(empty)"


def _match(key: str, uploaded: PlaytestLog, value: LogValue, log: Log) -> None:
    games = value.games.total()
    bound(
        st.selectbox,
        key,
        uploaded.meaning(value, log),
        partial(uploaded.matched.__setitem__, value.text),
        label=plain_label(f"{_name(value)}: {games:,} {'game' if games == 1 else 'games'}"),
        options=[*meanings(log), LEFT_OUT],
        placeholder="Pick one",
    )


def _verdict(page: Page, uploaded: PlaytestLog, log: Log) -> None:
    unmatched = [value for value in uploaded.values(log) if not uploaded.meaning(value, log)]
    if unmatched:
        places = (f"{_name(each)} (first in row {each.first_row})" for each in unmatched)
        show("note", f"Pick what these count as, or leave them out: {listed(places)}.")
        return
    counts = uploaded.counts(log)
    if not counts:
        show("note", "Every game is left out.")
        return
    checks, p_value = playtest.check_log(counts, page.result)
    show("finding", words.surprise(p_value, checks))
    table(words.checks_table(checks))
    if baseline := page.solved.baseline:
        show("text", words.needed([each.outcome for each in checks], page.result, baseline))
