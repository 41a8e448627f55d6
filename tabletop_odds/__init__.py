"""Exact odds for board-game rules. Only the names in `__all__` are public."""

from solvers.analysis.compare import compare
from solvers.analysis.fairest import fairest
from solvers.analysis.seek import seek
from solvers.analysis.simulate import simulate
from solvers.analysis.sweep import sweep
from solvers.board.rules import BoardRace
from solvers.cards.rules import Cards
from solvers.games import solve
from solvers.own.rules import OwnGame
from solvers.pool.rules import DicePool
from solvers.race.rules import DiceRace
from solvers.retry.rules import RetryCost
from solvers.risk.rules import Risk
from solvers.skirmish.rules import Skirmish
from tabletop_odds.files.row_tables import read_table

__all__ = [
    "BoardRace",
    "Cards",
    "DicePool",
    "DiceRace",
    "OwnGame",
    "RetryCost",
    "Risk",
    "Skirmish",
    "compare",
    "fairest",
    "read_table",
    "seek",
    "simulate",
    "solve",
    "sweep",
]
