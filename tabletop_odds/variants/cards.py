"""A design's charts and tables by name: those of its variants, if it has any, then its game's."""

from collections.abc import Callable
from typing import Any

from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants import grid, lines, words
from tabletop_odds.variants.comparison import has_variants
from tabletop_odds.words.table import TextTable

Charts = dict[str, Callable[[SolvedDesign[Any]], Chart]]
Tables = dict[str, Callable[[SolvedDesign[Any]], TextTable]]

LINES, GRID, FIGURES = "variants", "variants-grid", "variants-figures"
CHARTS: Charts = {GRID: grid.chart, LINES: lines.chart}


def charts_of(design: Design) -> Charts:
    """With only a baseline, which the game's own charts show already, the lines come last."""
    own = dict(presentation_of(design.game).charts)
    if any(not each.hidden for each in design.against):
        return CHARTS | own
    if has_variants(design):
        return {LINES: lines.chart, **own}
    return own | ({LINES: lines.chart} if design.baseline else {})


def tables_of(design: Design) -> Tables:
    return {**presentation_of(design.game).tables, FIGURES: words.figures_table}


def printed_tables(solved: SolvedDesign[Any]) -> list[TextTable]:
    """For a sheet or a report: the variants' figures, and what each changes."""
    if not has_variants(solved.design):
        return []
    return [words.figures_table(solved), *words.changes_tables(solved.design)]
