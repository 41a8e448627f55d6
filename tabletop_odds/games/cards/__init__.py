"""Cards, as they are put before a person."""

from tabletop_odds.games.cards import aid, charts, copies, hands, mulligans, words
from tabletop_odds.presentation import Presentation
from tabletop_odds.variants.distribution import Distribution

_SCORE = Distribution("Score", "scores", "score", "success")
_ANSWER = Distribution("Success", "scores", "score", "success", names=("No", "Yes"))

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.sentence,
    subtitle=words.subtitle,
    verdict=words.verdict,
    offers=words.offers,
    headline=words.headline,
    aid=aid.tables,
    tables={
        "every-turn": aid.by_turn,
        "copies-needed": copies.needed,
        "ranked-hands": hands.table,
        "what-to-keep": mulligans.table,
    },
    charts={
        "by-turn": charts.by_turn,
        "scores": charts.scores,
        "copies": copies.chart,
        "hands": hands.chart,
        "openings": mulligans.openings,
        "mulligans": mulligans.worth,
    },
    distributions=lambda solved: [_ANSWER if solved.rules.is_yes_or_no else _SCORE],
    idle_figures=lambda rules: ("mean", "median", "variance") if rules.is_yes_or_no else (),
    lower_is_better=("mulligan_chance",),
)
