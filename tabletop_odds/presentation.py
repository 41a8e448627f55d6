"""How each game is put before a person: its words, headline figures and charts.

Pages, exports and the command all read this. A game that is not listed gets plain ones.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from solvers.core.errors import Refused
from solvers.core.game import Game
from tabletop_odds.charts import race, race_drama, retry, retry_plan, risk, risk_strategy, tools
from tabletop_odds.charts.chart import Chart
from tabletop_odds.files.design import Design
from tabletop_odds.scene import Scene
from tabletop_odds.words import race as race_words
from tabletop_odds.words import retry as retry_words
from tabletop_odds.words import risk as risk_words
from tabletop_odds.words.figures import Reading, figures_table, reading
from tabletop_odds.words.rules import all_rules, baseline_line
from tabletop_odds.words.table import Table

MAIN_CHARTS = 4


def _focus(scene: Scene[Any]) -> str:
    found = reading(scene.design.game.focus[0], scene.result)
    return f"{found.label}: {found.value} {found.unit}".strip() + "."


@dataclass(frozen=True)
class Presentation:
    sentence: Callable[[Any], str] = all_rules
    caption: Callable[[Any], str] = all_rules  # the rules again, short enough for a subtitle
    verdict: Callable[[Scene[Any]], str] = _focus
    headline: Callable[[Scene[Any]], list[str]] = lambda scene: list(scene.result.declared)[:4]
    aid: Callable[[Scene[Any]], list[Table]] = lambda s: [
        figures_table(s.result, s.result.declared)
    ]
    # By the names that the command takes. The first MAIN_CHARTS are on the sheet.
    charts: Mapping[str, Callable[[Scene[Any]], Chart]] = field(
        default_factory=lambda: {"chances": tools.chances}
    )

    @property
    def main_charts(self) -> list[str]:
        return list(self.charts)[:MAIN_CHARTS]


def _of(words: Any, charts: Mapping[str, Callable[[Scene[Any]], Chart]]) -> Presentation:
    return Presentation(
        words.sentence, words.caption, words.verdict, words.headline, words.aid, charts
    )


_PRESENTATIONS = {
    "dice-race": _of(
        race_words,
        {
            "win-chances": race.win_chances,
            "final-scores": race.final_scores,
            "endings": race.endings,
            "points-per-round": race.pace,
            "fairness": race.fairness,
            "length": race.length,
            "score-spread": race_drama.spread,
            "winning-margin": race_drama.margins,
            "outlook": race_drama.outlook,
            "rolls": race.rolls,
            "round-points": race.round_points,
        },
    ),
    "retry-cost": _of(
        retry_words,
        {
            "cost-table": retry.cost_table,
            "cost-distribution": retry.cost_distribution,
            "break-even": retry.break_even,
            "finish": retry_plan.finish,
            "best-play": retry_plan.best_play,
            "choice-map": retry.choice_map,
            "cost-sources": retry.cost_sources,
            "rolls-needed": retry.rolls_needed,
        },
    ),
    "risk": _of(
        risk_words,
        {
            "strategy": risk_strategy.opening_strategy,
            "conquest": risk.conquest_map,
            "outcomes": risk.outcomes,
            "survivors": risk.survivors,
            "state-strategy": risk_strategy.state_strategy,
            "ratio-flips": risk_strategy.flips,
            "state-conquest": risk.conquest_map_with_state,
            "defences": risk.defences,
            "attackers-needed": risk.needed,
            "territories": risk.territories,
        },
    ),
}


def presentation_of(game: Game) -> Presentation:
    return _PRESENTATIONS.get(game.slug) or Presentation()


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


def summary(scene: Scene[Any]) -> Summary:
    design, shown = scene.design, presentation_of(scene.design.game)
    try:
        verdict, refusal = shown.verdict(scene), ""
    except Refused as error:
        verdict, refusal = "", str(error)
    readings = [reading(name, scene.result, scene.baseline) for name in shown.headline(scene)]
    # Each reading would only repeat the refusal.
    readings = [each for each in readings if not (refusal and each.why_missing)]
    return Summary(shown.sentence(design.rules), verdict, refusal, readings, _baseline(design))


def caption_of(chart: Chart, scene: Scene[Any]) -> str:
    """What a chart needs to stand on its own: the design's title, rules and baseline."""
    design = scene.design
    rules = chart.caption or presentation_of(design.game).caption(design.rules)
    return " · ".join(filter(None, [design.title, rules, _baseline(design)]))
