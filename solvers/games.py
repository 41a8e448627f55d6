"""The registry of games."""

from typing import Any

from solvers import board, cards, own, pool, race, retry, risk, skirmish
from solvers.core.errors import Refused, labelled, shown
from solvers.core.game import Game
from solvers.core.result import Result
from solvers.core.rules import Rules
from solvers.core.solution import R, Solution
from solvers.own.rules import OwnGame

# In the order of the navigation and of Home.
_IN_ORDER = (
    pool.GAME,
    cards.GAME,
    race.GAME,
    board.GAME,
    skirmish.GAME,
    risk.GAME,
    retry.GAME,
    own.GAME,
)
GAMES: dict[str, Game] = {game.slug: game for game in _IN_ORDER}


def game_of(rules: Rules) -> Game:
    for game in GAMES.values():
        if isinstance(rules, game.rules):
            return game
    kinds = ", ".join(f"{game.rules.__name__}()" for game in GAMES.values())
    raise ValueError(f"Expected rules such as {kinds}; got {shown(rules)}.")


def from_list(text: str) -> tuple[Rules, list[str]] | None:
    """Rules and notes for a list typed where dice were asked for, if some game takes it."""
    readers = (game.from_list for game in GAMES.values() if game.from_list)
    return next(filter(None, (read(text) for read in readers)), None)


def as_own_game(rules: Rules, row: int = 0) -> OwnGame:
    """The same game with its turn written out, so that any rule can be changed.

    `row`, from 0, picks the action of a retry plan. Raises ValueError if it does not fit.
    """
    game = game_of(rules)
    if game.written is None:
        raise Refused(f"{game.title} cannot be written as a game of your own.")
    text = game.written(rules, row)
    try:
        return OwnGame(**text.as_dict())
    except ValueError as error:
        raise Refused(
            f"Written out, this is too much for a game of your own. {labelled(error)}"
        ) from None


def solution_of(rules: Rules, exact: bool = False) -> Solution[Any]:
    return game_of(rules).solution(rules, exact)


def solve(rules: R, exact: bool = False, *, limit: bool = True) -> Result[R]:
    """The odds under these rules, as floats, or with `exact` as fractions.

    Each figure and table is worked out when first read. One that would take more than about five
    seconds or 500 MB raises ValueError instead, unless `limit` is false.
    """
    return Result(solution_of(rules, exact), limit)
