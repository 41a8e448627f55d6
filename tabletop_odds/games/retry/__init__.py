"""The retry game, as it is put before a person."""

from tabletop_odds.games.retry import aid, charts, plan_charts, words
from tabletop_odds.games.retry.cost_table import cost_table
from tabletop_odds.presentation import Presentation

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.caption,
    verdict=words.verdict,
    offers=words.offers,
    headline=words.headline,
    aid=aid.tables,
    charts={
        "cost-table": cost_table,
        "cost-distribution": charts.cost_distribution,
        "break-even": charts.break_even,
        "finish": plan_charts.finish,
        "best-play": plan_charts.best_play,
        "choice-map": charts.choice_map,
        "cost-sources": charts.cost_sources,
        "rolls-needed": charts.rolls_needed,
    },
)
