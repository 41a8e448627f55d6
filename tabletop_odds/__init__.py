"""Exact odds for board-game rules. Only the names in `__all__` are public."""

from solvers.analysis.seek import seek
from solvers.analysis.simulate import simulate
from solvers.analysis.sweep import sweep
from solvers.games import solve
from solvers.race.rules import DiceRace
from solvers.retry.rules import RetryCost
from solvers.risk.rules import Risk
from tabletop_odds.files.actions import read_actions

__all__ = ["DiceRace", "RetryCost", "Risk", "read_actions", "seek", "simulate", "solve", "sweep"]
