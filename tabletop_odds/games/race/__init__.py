"""The dice race, as it is put before a person."""

from tabletop_odds.charts import winners
from tabletop_odds.games.race import aid, charts, drama_charts, words
from tabletop_odds.presentation import Presentation
from tabletop_odds.variants.distribution import LENGTH

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.caption,
    verdict=words.verdict,
    offers=words.offers,
    headline=words.headline,
    aid=aid.tables,
    charts={
        "win-chances": winners.win_chances,
        "final-scores": charts.final_scores,
        "endings": winners.endings,
        "points-per-round": charts.pace,
        "fairness": winners.fairness,
        "length": winners.length,
        "score-spread": drama_charts.spread,
        "winning-margin": drama_charts.margins,
        "outlook": drama_charts.outlook,
        "rolls": charts.rolls,
        "round-points": charts.round_points,
    },
    distributions=lambda solved: [LENGTH],
    lower_is_better=("no_winner", "seat_gap"),
)
