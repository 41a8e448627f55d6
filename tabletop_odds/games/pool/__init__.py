"""The dice pool, as it is put before a person."""

from tabletop_odds.games.pool import aid, charts, one_more, success_table, words
from tabletop_odds.presentation import Presentation

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.sentence,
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
)
