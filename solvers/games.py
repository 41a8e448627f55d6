"""The registry of games."""

from typing import Any

from solvers import board, pool, race, retry, risk, skirmish
from solvers.core.errors import shown
from solvers.core.game import Game
from solvers.core.result import Result
from solvers.core.rules import Rules
from solvers.core.solution import R, Solution

# In the order of the navigation and of Home.
_IN_ORDER = (pool.GAME, race.GAME, board.GAME, skirmish.GAME, risk.GAME, retry.GAME)
GAMES: dict[str, Game] = {game.slug: game for game in _IN_ORDER}


def game_of(rules: Rules) -> Game:
    for game in GAMES.values():
        if isinstance(rules, game.rules):
            return game
    kinds = ", ".join(f"{game.rules.__name__}()" for game in GAMES.values())
    raise ValueError(f"Expected rules such as {kinds}; got {shown(rules)}.")


def solution_of(rules: Rules, exact: bool = False) -> Solution[Any]:
    return game_of(rules).solution(rules, exact)


def solve(rules: R, exact: bool = False, *, limit: bool = True) -> Result[R]:
    """The odds under these rules, as floats, or with `exact` as fractions.

    Each figure and table is worked out when first read. One that would take more than about five
    seconds or 500 MB raises ValueError instead, unless `limit` is false.
    """
    return Result(solution_of(rules, exact), limit)
