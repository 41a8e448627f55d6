"""What a tab draws with: the visitor's editor, the solved design, and charts on cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from solvers.core.progress import Progress
from tabletop_odds.charts.chart import Chart
from tabletop_odds.presentation import offers_of, presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui.channel import listen, receipt
from tabletop_odds.ui.editor import Editor, ToolChart
from tabletop_odds.ui.live.parts import SUMMARY, Parts, as_json
from tabletop_odds.ui.phone import is_phone
from tabletop_odds.ui.scripts import mount
from tabletop_odds.work.results import SharedResult, use_tool

Clicked = Callable[[Any], object]
_CARD_WIDTH = 390


class Page:
    def __init__(self, editor: Editor, waiting: Progress) -> None:
        self.editor, self.presentation = editor, presentation_of(editor.game)
        self.waiting = waiting  # is called during long work, and stops it if it is overtaken
        self.solved: SolvedDesign[Any] = SolvedDesign(
            editor.design, dict(editor.picks), partial(SharedResult, waiting=waiting)
        )
        self.rules, self.result = self.solved.rules, self.solved.result
        self.tool_chart: ToolChart | None = None
        self._theme = st.context.theme.type or "light"
        self._parts = Parts(editor, self.solved, self._theme)

    def summary(self) -> None:
        """The sentence, the verdict with its offers, and the headline figures."""
        game, parts = self.editor.game.slug, self._parts
        query = parts.link.partition("?")[2]
        data = {
            "design": {
                "game": game,
                "query": query,
                "picks": self.solved.picks,
                "cut": self.editor.draft.cut,
                "theme": self._theme,
            },
            "problems": parts.problems(),
            "summary": parts.for_page(SUMMARY),
            "offers": offers_of(self.solved),
        }
        mount("summary", f"odds-summary.{game}", as_json(data | receipt()))

    def cards(self, columns: int = 2) -> Any:
        """Gives a grid, in which each element, or each `with grid.cell():`, is one card."""
        if is_phone():  # whose width is too precious for borders
            return st.grid(1, gap="medium")
        return st.grid(columns, min_column_width=_CARD_WIDTH, border=True)

    def charts(self, *names: str) -> None:
        """Draws the charts two to a row. Of an odd number, the first has a row to itself."""
        for row in filter(None, (names[: len(names) % 2], names[len(names) % 2 :])):
            with self.cards(min(2, len(row))):
                for name in row:
                    self.chart(name)

    def chart(self, name: str, clicked: Clicked | None = None) -> None:
        """Draws one of the game's own charts, which moves while a slider is held."""
        self._card(name, self._parts.for_page(name), clicked, live=True)

    def table(self, name: str) -> None:
        """Draws one of the game's own tables, which changes while a slider is held."""
        self._card(name, self._parts.for_page(name), None, live=True)

    def draw(self, name: str, chart: Chart, clicked: Clicked | None = None) -> None:
        """Draws any chart. `clicked` is told what a clicked point stands for."""
        if name not in self.presentation.charts:
            self.tool_chart = ToolChart(name, chart, self.solved.design, self.editor.tab)
        self._card(name, self._parts.card(name, chart), clicked, live=False)

    def _card(self, name: str, card: Any, clicked: Clicked | None, live: bool) -> None:
        key = f"odds-chart.{self.editor.game.slug}.{name}"
        if clicked:
            listen(key, lambda click: clicked(click["meant"]))
        data = {"name": name, "card": card, "live": live, "listener": key if clicked else ""}
        mount("chart", key, as_json(data | receipt()))

    def use(self, doing: str, tool: Callable[..., Any], *arguments: Any) -> Any:
        """Runs a tool with a progress bar. A change of rules stops it."""
        bar = st.empty()

        def progress(done: float) -> None:
            bar.progress(min(done, 1.0), f"{doing}…")

        try:
            return use_tool(tool, *arguments, progress=progress)
        finally:
            bar.empty()
