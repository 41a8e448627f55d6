"""The skirmish, as it is put before a person."""

from tabletop_odds.games.skirmish import aid, balance_charts, charts, retreat, verdict, words
from tabletop_odds.presentation import Presentation
from tabletop_odds.variants.distribution import Distribution

_DISTRIBUTIONS = [
    Distribution("Attackers left", "endings", "attackers_left", "attackers_left"),
    Distribution("Defenders left", "endings", "defenders_left", "defenders_left"),
    Distribution("Rounds fought", "length", "rounds", "expected_rounds"),
]

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.caption,
    subtitle=words.subtitle,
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
    distributions=lambda solved: _DISTRIBUTIONS,
    lower_is_better=("attacker_cost_lost", "defender_cost_lost"),
)
