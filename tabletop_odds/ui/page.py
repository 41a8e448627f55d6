"""What a tab draws with: the visitor's editor, the solved design, and charts on cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from tabletop_odds.charts.chart import Chart, button_config, plotly_spec
from tabletop_odds.charts.marks import CLICKED
from tabletop_odds.charts.style import STYLES, Spec
from tabletop_odds.export.names import file_stem
from tabletop_odds.presentation import caption_of, presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui.editor import Editor, ToolChart
from tabletop_odds.ui.session import still_wanted, touch
from tabletop_odds.ui.widgets import guarded
from tabletop_odds.work.results import SharedResult, use_tool

_CARD_WIDTH = 390


class _Finished(go.Figure):  # type: ignore[misc]
    """A spec that Streamlit takes as it is. The tests validate every chart; Plotly's checking
    and copying would take longer here than solving the game."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    def to_dict(self) -> Spec:
        return self._spec


class Page:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.presentation = editor, presentation_of(editor.game)
        self.solved: SolvedDesign[Any] = SolvedDesign(
            editor.design, dict(editor.picks), partial(SharedResult, waiting=still_wanted)
        )
        self.rules, self.result = self.solved.rules, self.solved.result
        self.tool_chart: ToolChart | None = None

    def cards(self, columns: int = 2) -> Any:
        """A grid; each element in it, or each `with grid.cell():`, is one card."""
        return st.grid(columns, min_column_width=_CARD_WIDTH, border=True)

    def charts(self, *names: str) -> None:
        """Two to a row; of an odd number, the first has a row to itself."""
        for row in filter(None, (names[: len(names) % 2], names[len(names) % 2 :])):
            with self.cards(min(2, len(row))):
                for name in row:
                    self.chart(name)

    def chart(self, name: str, clicked: Callable[[Any], object] | None = None) -> None:
        with guarded():
            self.draw(name, self.presentation.charts[name](self.solved), clicked)

    def draw(self, name: str, chart: Chart, clicked: Callable[[Any], object] | None = None) -> None:
        """`clicked` is told what a clicked point stands for."""
        key = f"{self.editor.game.slug}.chart.{name}"
        if name not in self.presentation.charts:
            self.tool_chart = ToolChart(name, chart, self.solved.design, self.editor.tab)

        def selected() -> None:
            touch()
            meant = [
                point[CLICKED]
                for point in st.session_state[key].selection.points
                if CLICKED in point
            ]
            if clicked and meant:
                clicked(meant[0])

        selecting: dict[str, Any] = (
            {"on_select": selected, "selection_mode": "points"} if clicked else {}
        )
        style = STYLES[st.context.theme.type or "light"]
        spec = plotly_spec(chart, caption_of(chart, self.solved), style, on_page=True)
        if clicked:  # Streamlit would set this after the first drawing, and cause a second
            spec["layout"]["clickmode"] = "event+select"
        config = button_config(file_stem(self.editor.design, name))
        st.plotly_chart(
            _Finished(spec), key=key, theme=None, config=config, alt=chart.alt, **selecting
        )

    def use(self, doing: str, tool: Callable[..., Any], *arguments: Any) -> Any:
        """Runs a tool with a progress bar. A change of rules stops it."""
        bar = st.empty()

        def progress(done: float) -> None:
            bar.progress(min(done, 1.0), f"{doing}…")

        try:
            return use_tool(tool, *arguments, progress=progress)
        finally:
            bar.empty()
