"""How each game is put before a person: its words, headline figures and charts.

Pages, exports and the command all read this.
"""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from solvers.core.errors import Refused
from solvers.core.game import Game
from solvers.core.rules import Rules
from solvers.games import game_of
from solvers.throws.rows import Row
from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.distribution import Distribution
from tabletop_odds.words.figures import Reading, reading
from tabletop_odds.words.rules import baseline_line, chance_words
from tabletop_odds.words.table import TextTable

MAIN_CHARTS = 4


@dataclass(frozen=True)
class Offer:
    """A way out of what the verdict says: one change of a rule, made with one click."""

    label: str
    rule: str  # or one entry of it, such as `cost_2`
    value: Any


@dataclass(frozen=True)
class Presentation:
    sentence: Callable[[Any], str]
    caption: Callable[[Any], str]  # the rules again, short enough for a subtitle
    verdict: Callable[[SolvedDesign[Any]], str]
    headline: Callable[[SolvedDesign[Any]], list[str]]
    aid: Callable[[SolvedDesign[Any]], Sequence[TextTable | Chart]]
    # By the names that the command takes. The first MAIN_CHARTS are on the usual sheet.
    charts: Mapping[str, Callable[[SolvedDesign[Any]], Chart]]
    # For print, where `sentence` would repeat the faces or a formula that stand below it.
    subtitle: Callable[[Any], str] | None = None
    dice: Callable[[Any], Mapping[Row, str]] = lambda rules: {}  # to draw as faces, with labels
    offers: Callable[[SolvedDesign[Any]], list[Offer]] = lambda solved: []
    # Those that move with the charts while a slider is held, by names that no chart has.
    tables: Mapping[str, Callable[[SolvedDesign[Any]], TextTable]] = field(default_factory=dict)
    # For Compare, the main one first.
    distributions: Callable[[SolvedDesign[Any]], list[Distribution]] = lambda solved: []
    idle_figures: Callable[[Any], Sequence[str]] = lambda rules: ()  # that say nothing of these
    lower_is_better: tuple[str, ...] = ()  # figures, without the number of their row

    @property
    def main_charts(self) -> list[str]:
        return list(self.charts)[:MAIN_CHARTS]


@cache
def presentation_of(game: Game) -> Presentation:
    return importlib.import_module(f"tabletop_odds.games.{game.package}").PRESENTATION


def folder_of(game: Game) -> Path:
    return Path(__file__).parent / "games" / game.package


@cache
def method_of(game: Game) -> str:
    """Markdown on how the game is solved."""
    return (folder_of(game) / "method.md").read_text("utf-8")


@dataclass(frozen=True)
class Summary:
    """What stands at the top of a page, a sheet and a report."""

    sentence: str
    verdict: str
    refusal: str  # in place of a verdict that cannot be worked out
    readings: list[Reading]
    baseline: str


def _baseline(design: Design) -> str:
    return baseline_line(design.baseline, design.rules) if design.baseline else ""


def summary(solved: SolvedDesign[Any]) -> Summary:
    design, shown = solved.design, presentation_of(solved.design.game)
    try:
        verdict, refusal = shown.verdict(solved), ""
    except Refused as error:
        verdict, refusal = "", str(error)
    readings = [reading(name, solved.result, solved.baseline) for name in shown.headline(solved)]
    # Each reading would only repeat the refusal.
    readings = [each for each in readings if not (refusal and each.why_missing)]
    return Summary(shown.sentence(design.rules), verdict, refusal, readings, _baseline(design))


def offers_of(solved: SolvedDesign[Any]) -> list[Offer]:
    """None where the search for them is too large."""
    try:
        return presentation_of(solved.design.game).offers(solved)
    except Refused:
        return []


def caption_of(chart: Chart, solved: SolvedDesign[Any]) -> str:
    """What a chart needs to stand on its own: the design's title, rules and baseline."""
    design = solved.design
    rules = chart.caption or _caption(design.rules, chance_words(design.rules))
    return " · ".join(filter(None, [design.title, rules, _baseline(design)]))


@lru_cache(maxsize=16)  # each of a frame's charts asks
def _caption(rules: Rules, chances: tuple[str, ...]) -> str:
    """Equal rules may spell their `chances` differently."""
    return presentation_of(game_of(rules)).caption(rules)
