"""The dice pool, as it is put before a person."""

from solvers.pool.rules import DicePool
from tabletop_odds.games.pool import aid, charts, drawing, one_more, success_table, words
from tabletop_odds.presentation import Presentation
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.distribution import SCORE, Distribution

_THROWS = Distribution(
    "Throws to the goal", "throws", "throws", "expected_throws", judged_by="expected_throws"
)
_ANSWER = Distribution("Answer", "scores", "score", "mean", judged_by="mean", names=("No", "Yes"))


def _distributions(solved: SolvedDesign[DicePool]) -> list[Distribution]:
    score = _ANSWER if solved.rules.is_yes_or_no else SCORE
    return [_THROWS, score] if solved.rules.goal else [score]


def _idle_figures(rules: DicePool) -> list[str]:
    of_a_score = ["success", "success_unaided", "variance", "median", "spread"]
    return of_a_score if rules.is_yes_or_no else []


PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.sentence,
    subtitle=words.subtitle,
    dice=drawing.labels,
    verdict=words.verdict,
    offers=words.offers,
    headline=words.headline,
    aid=aid.tables,
    tables={"every-score": aid.scores},
    charts={
        "scores": charts.exactly,
        "success-table": success_table.chart,
        "throws": charts.throws,
        "at-least": charts.at_least,
        "one-more": one_more.chart,
        "at-most": charts.at_most,
    },
    distributions=_distributions,
    idle_figures=_idle_figures,
    lower_is_better=("expected_throws", "median_throws", "throws_90"),
)
