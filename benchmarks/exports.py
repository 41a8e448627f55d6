"""A warm sheet against kaleido's own time for its charts."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.measure import Line, ratio, side_by_side
from solvers.games import GAMES
from tabletop_odds.charts.style import STYLES, Spec
from tabletop_odds.export import documents
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign


def _sheet(design: Design) -> None:
    documents.sheet(SolvedDesign(design), "png", "")


def _alone(figures: list[Spec]) -> None:
    """At kaleido's best: warm, and with all the charts handed to its tabs at once."""
    RENDERER.images(figures, "png", documents.SHEET_CHART_WIDTH)


def run() -> Iterator[Line]:
    with contextlib.closing(RENDERER):
        for game in GAMES.values():
            solved: SolvedDesign[Any] = SolvedDesign(Design(game.rules()))
            shown = presentation_of(game)
            charts = [shown.charts[name](solved) for name in shown.main_charts]
            _sheet(solved.design)
            figures = documents.sheet_specs(charts, STYLES["light"])
            ours, theirs = side_by_side(partial(_sheet, solved.design), partial(_alone, figures))
            yield ratio(
                f"{game.title}: warm sheet ÷ kaleido for its charts", ours, theirs, at_most=1.5
            )
