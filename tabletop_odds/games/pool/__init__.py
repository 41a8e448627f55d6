"""The dice pool, as it is put before a person."""

from tabletop_odds.games.pool import aid, charts, words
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
        "success-table": charts.success_table,
        "at-least": charts.at_least,
        "one-more": charts.one_more,
        "at-most": charts.at_most,
    },
)
