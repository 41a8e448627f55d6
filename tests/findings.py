"""What the tests of each game's titles, verdicts, offers and aids share."""

from hypothesis import settings

from tabletop_odds.charts.chart import NoChart
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign

some = settings(max_examples=settings.default.max_examples // 3)


def solved(rules, baseline=None, **picks):
    return SolvedDesign(Design(rules, baseline=baseline), picks)


def titles_of(design):
    """Of every chart of the game, by name; None where it has nothing to draw."""
    titles = {}
    for name, draw in presentation_of(design.design.game).charts.items():
        try:
            titles[name] = draw(design).title
        except NoChart:
            titles[name] = None
    return titles


def highest(values):
    """The keys that share the highest value, in their order."""
    return [key for key, value in values.items() if value == max(values.values())]
