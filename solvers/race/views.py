"""Summaries of a race that only the charts need, in floats."""

from dataclasses import dataclass

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Array
from solvers.race.tally import Tally

BANDS = (0.05, 0.25, 0.5, 0.75, 0.95)
_BIN_WIDTHS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_BINS = 14


@dataclass(frozen=True)
class Pace:
    """The winner's points per round, given a winner. Pairs are (uncapped, capped)."""

    means: tuple[float, ...]
    edges: Array
    chances: tuple[Array, ...]


def pace(tally: Tally) -> Pace | None:
    winning, won = tally.winning
    if not won:
        return None
    below, last = tally.engine.below, tally.clock.last
    at_the_target = winning * tally.clock.factors[1:, None]
    weights = np.concatenate([at_the_target.ravel(), tally.leaders.sum(0)])
    chances = tally.arithmetic.ratios(weights, won)
    paces = []
    for capped in (False, True):
        scores = tally.scores(capped)
        by_round = scores[below:] / np.arange(1, last + 1)[:, None]
        paces.append(np.concatenate([by_round.ravel(), scores[:below] / last]))
    low, high = _quantile(paces[1], chances, 0.001), _quantile(paces[0], chances, 0.999)
    width = next((each for each in _BIN_WIDTHS if high - low <= each * _MOST_BINS), 1000)
    first, final = (int(end / width + 1e-9) for end in (low, high))
    bins = [(each / width + 1e-9).astype(int).clip(first, final) - first for each in paces]
    return Pace(
        tuple(float(each @ chances) for each in paces),
        np.arange(first, final + 2) * width,
        tuple(np.bincount(each, chances, final - first + 1) for each in bins),
    )


def _quantile(values: Array, chances: Array, level: float) -> float:
    order = np.argsort(values)
    return float(values[order][np.searchsorted(np.cumsum(chances[order]), level)])


def spread(tally: Tally) -> Array:
    """[seat, round, band]: quantiles of the score. A game that has ended keeps its scores."""
    engine, rows = tally.engine, tally.clock.last + 1
    if (over := np.flatnonzero(tally.going < 1e-3)).size:
        rows = int(over[0]) + 1
    scores, bands = tally.scores(engine.rules.capped), []
    for seat in range(engine.rules.players):
        chances = np.zeros((rows, len(scores)))
        chances[1:] = engine.ended(seat, lambda table: _plain(table[: rows - 1].cumsum(0)))
        chances[:, : engine.below] += engine.standing(seat, lambda table: _plain(table[:rows]))
        at_most = chances.cumsum(1)
        bands.append([scores[(at_most < level - EQUAL_WITHIN).sum(1)] for level in BANDS])
    return np.array(bands).transpose(0, 2, 1)


def _plain(table: Array) -> Array:
    """Without the subnormal floats that slow a matrix product and cannot move a quantile."""
    return np.where(table < 1e-30, 0, table)
