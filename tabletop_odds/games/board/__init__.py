"""The board race, as it is put before a person."""

from tabletop_odds.charts import winners
from tabletop_odds.games.board import aid, charts, drawing, offers, words
from tabletop_odds.presentation import Presentation
from tabletop_odds.variants.distribution import LENGTH

PRESENTATION = Presentation(
    sentence=words.sentence,
    caption=words.caption,
    verdict=words.verdict,
    offers=offers.offers,
    headline=words.headline,
    aid=aid.parts,
    charts={
        "board": drawing.board,
        "jumps": charts.jump_effects,
        "win-chances": winners.win_chances,
        "length": charts.length,
        "position": charts.position,
        "fairness": winners.fairness,
        "endings": winners.endings,
    },
    distributions=lambda solved: [LENGTH],
    lower_is_better=("no_winner", "seat_gap", "expected_turns"),
)
