"""Risk, as it is put before a person."""

from tabletop_odds.games.risk import aid, charts, rule_words, strategy_charts, words
from tabletop_odds.presentation import Presentation
from tabletop_odds.variants.distribution import Distribution
from tabletop_odds.words.figures import figures_table

_FIRST_EXCHANGE = ("attacker_loss", "defender_loss", "loss_difference")

_SURVIVORS = [
    Distribution("Attackers left", "endings", "attackers_left", "attackers_left"),
    Distribution("Defenders left", "endings", "defenders_left", "defenders_left"),
]

PRESENTATION = Presentation(
    sentence=rule_words.sentence,
    caption=rule_words.caption,
    verdict=words.verdict,
    headline=words.headline,
    aid=aid.tables,
    charts={
        "strategy": strategy_charts.opening_strategy,
        "conquest": charts.conquest_map,
        "outcomes": charts.outcomes,
        "survivors": charts.survivors,
        "state-strategy": strategy_charts.state_strategy,
        "ratio-flips": strategy_charts.flips,
        "state-conquest": charts.conquest_map_with_state,
        "defences": charts.defences,
        "attackers-needed": charts.needed,
        "territories": charts.territories,
    },
    tables={
        "first-exchange": lambda solved: figures_table(
            solved.result, _FIRST_EXCHANGE, "The first exchange"
        )
    },
    distributions=lambda solved: _SURVIVORS,
    lower_is_better=("attacker_loss", "loss_difference", "defenders_left"),
)
