"""A designer's own game, as it is put before a person."""

from tabletop_odds.charts import winners
from tabletop_odds.games.own import aid, charts, over_time, verdict, words
from tabletop_odds.games.own.best_play.chart import best_play
from tabletop_odds.games.own.best_play.tables import look_up
from tabletop_odds.presentation import Presentation
from tabletop_odds.variants.distribution import LENGTH, Distribution

_SCORE = Distribution("Score at the end", "scores", "score", "mean_score")

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.caption,
    subtitle=lambda rules: words.sentence(rules, with_dice=False),
    dice=words.dice_labels,
    verdict=verdict.verdict,
    offers=verdict.offers,
    headline=verdict.headline,
    aid=aid.tables,
    tables={"round-by-round": over_time.table, "look-up": look_up},
    charts={
        "endings": charts.endings,
        "scores": charts.scores,
        "length": winners.length,
        "best-play": best_play,
        "over-time": over_time.chart,
    },
    distributions=lambda solved: [_SCORE, LENGTH],
    lower_is_better=("no_winner",),
)
