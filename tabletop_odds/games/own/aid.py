"""The player aid."""

from solvers.own.rules import OwnGame
from tabletop_odds.charts.chart import Chart
from tabletop_odds.games.own.best_play.aid import parts
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import percent
from tabletop_odds.words.table import TextTable


def tables(solved: SolvedDesign[OwnGame]) -> list[TextTable | Chart]:
    endings = solved.result.columns("endings")
    rows = [*zip(endings["ending"], map(percent, endings["chance"]), strict=True)]
    return [*parts(solved), TextTable("How the game ends", ["Ending", "Chance"], rows)]
