"""Games played step by step as the text has them, with real random dice and cards.

Only the choices come from the solver: at each, the games look up their position in its best play.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from solvers.core.columns import pd
from solvers.core.cost import CALL, Cost
from solvers.core.errors import TooLarge
from solvers.core.samples import Sample
from solvers.own.counted import CountedSolution
from solvers.own.games import Games
from solvers.own.rules import OwnGame
from solvers.own.solved import Solved
from solvers.own.steps import every_step
from solvers.own.telling import ToldGame

_BATCH_NUMBERS = 2_000_000  # over all the games played side by side
_USUAL_MOVES = 200  # in a game that has not been solved yet
_MOST_MOVES = 100_000  # on average


def _batch_size(rules: OwnGame) -> int:
    faces = sum(len(row.die) for row in rules.setup.rows)
    return max(1, _BATCH_NUMBERS // (20 + 2 * len(rules.counters) + 4 * faces))


def _moves(solved: Solved) -> float:
    """From position to position, in a game of the mean length."""
    return float(solved.best.course.visits.sum())


def cost(rules: OwnGame, solved: Solved | None, games: int) -> Cost:
    moves = _moves(solved) if solved else _USUAL_MOVES
    steps = moves * len(list(every_step(rules.read.steps)))
    faces = sum(len(row.die) for row in rules.setup.rows)
    # The longest of many games keeps its batch going, and is many times as long as the mean.
    calls = 25 * steps * math.log(3 + games) * math.ceil(games / _batch_size(rules))
    memory = 80 * _BATCH_NUMBERS + games * 8 * (len(rules.counters) + 6)
    advice = "Play fewer games, or make the game shorter."
    return Cost(games * steps * (25 + 4 * faces) + calls * CALL, memory, advice)


def _solved(rules: OwnGame) -> Solved:
    solved = CountedSolution(rules).solved
    if _moves(solved) > _MOST_MOVES:
        raise TooLarge(f"Too long to play: a game has over {_MOST_MOVES:,} moves on average.")
    return solved


def play(rules: OwnGame, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    solved, size = _solved(rules), _batch_size(rules)
    batches = [Games(solved, min(size, games - n), random).played() for n in range(0, games, size)]
    winners, rounds, scores, *counters = np.hstack(batches)
    for seat in range(rules.players):
        yield f"win_{seat + 1}", Sample("chance", winners == seat)
    yield "no_winner", Sample("chance", winners < 0)
    yield "expected_rounds", Sample("mean", rounds.astype(float))
    yield "median_rounds", Sample("quantile", rounds)
    yield "rounds_90", Sample("quantile", rounds, level=0.9)
    yield "mean_score", Sample("mean", scores.astype(float))
    for number, values in enumerate(counters, 1):
        yield f"final_{number}", Sample("mean", values.astype(float))


def story(rules: OwnGame, random: np.random.Generator) -> pd.DataFrame:
    game = ToldGame(_solved(rules), random)
    game.played()
    return game.told()
