"""The skirmish, as it is put before a person."""

from tabletop_odds.games.skirmish import aid, balance_charts, charts, retreat, verdict, words
from tabletop_odds.presentation import Presentation

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.caption,
    verdict=verdict.verdict,
    offers=verdict.offers,
    headline=verdict.headline,
    aid=aid.tables,
    charts={
        "outcomes": charts.outcomes,
        "survivors": charts.survivors,
        "matchups": balance_charts.matchups,
        "break-even": balance_charts.break_even,
        "losses": charts.losses,
        "length": charts.length,
        "reinforcements": charts.reinforcements,
        "retreat": retreat.chart,
    },
)
