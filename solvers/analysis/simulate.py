"""Estimates of a game's figures from games played with real random dice."""

from __future__ import annotations

import itertools
import math
from statistics import NormalDist

import numpy as np

from solvers.analysis import binomial
from solvers.analysis.binomial import Z
from solvers.analysis.trials import TOOL_SECONDS
from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.core.kinds import Count
from solvers.core.progress import Progress, unwatched
from solvers.core.rules import Rules
from solvers.core.samples import Sample
from solvers.games import game_of, solution_of

GAMES = Count(100_000, 1, 10**9, label="Games")
SEED = Count(1, 0, 2**64, label="Seed")
GAMES.name, SEED.name = "games", "seed"
Estimate = tuple[float, float, float]
_COLUMNS = ["estimate", "low", "high"]
_NOTHING = (math.nan,) * 3


def simulate(
    rules: Rules, games: int = 100_000, seed: int | None = None, *, limit: bool = True
) -> pd.DataFrame:
    """A row for each figure: its `estimate`, and the `low` and `high` ends of a 99% interval.

    The same seed gives the same games. A figure that no game gave a value for is NaN.
    """
    return Simulation(rules, games, seed, limit=limit).run()[0]


class Simulation:
    def __init__(
        self, rules: Rules, games: int, seed: int | None, watch: str = "", limit: bool = True
    ) -> None:
        """`watch` names the figure whose estimate is also wanted as the games add up."""
        self._rules, self._games, self._watch, self._limit = rules, GAMES.read(games), watch, limit
        self._seed = None if seed is None else SEED.read(seed)

    def require(self) -> None:
        cost = solution_of(self._rules).simulation_cost(self._games)
        cost.require(f"playing {self._games:,} games", seconds=TOOL_SECONDS)

    def run(self, progress: Progress = unwatched) -> tuple[pd.DataFrame, pd.DataFrame]:
        if self._limit:
            self.require()
        rows = dict.fromkeys(solution_of(self._rules).figures, _NOTHING)
        counts = np.unique(np.geomspace(min(20, self._games), self._games, 40).round().astype(int))
        course = [_NOTHING] * len(counts)
        samples = game_of(self._rules).play(
            self._rules, self._games, np.random.default_rng(self._seed)
        )
        done = itertools.count()
        for name, sample in samples:
            progress(next(done) / len(rows))
            rows[name] = estimate(sample, self._games)
            if name == self._watch:
                course = [estimate(sample, count) for count in counts]
            del sample  # or it is held while the next is made
        return (
            pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="figure"), _COLUMNS),
            pd.DataFrame(course, pd.Index(counts, name="games"), _COLUMNS),
        )


class SampleGame:
    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed

    def require(self) -> None:
        solution_of(self._rules).simulation_cost(1).require("playing a game")

    def run(self, progress: Progress = unwatched) -> pd.DataFrame:
        self.require()
        return game_of(self._rules).story(self._rules, np.random.default_rng(self._seed))


def estimate(sample: Sample, games: int) -> Estimate:
    """From the first `games` games."""
    values = sample.values[..., :games]
    if sample.counted is not None:
        values = values[sample.counted[:games]]
    count = values.shape[-1]
    if not count:
        return _NOTHING
    if sample.kind == "fixed":
        return (float(values[0]),) * 3
    if sample.kind == "chance":
        hits = int(np.count_nonzero(values))
        return hits / count, *binomial.interval(hits, count)
    if sample.kind == "quantile":
        return _quantile(values, sample.level)
    return _gap(values) if sample.kind == "gap" else _mean(values)


def _mean(values: Array) -> Estimate:
    mean, count = float(values.mean()), len(values)
    if count < 2:
        return mean, -math.inf, math.inf
    # The second term allows for rare games that a small or uniform sample has not met.
    spread = Z * float(values.std(ddof=1)) / math.sqrt(count)
    spread += Z * Z * max(1.0, float(np.ptp(values))) / count
    return mean, mean - spread, mean + spread


def _quantile(values: Array, level: float) -> Estimate:
    count = len(values)
    spread = Z * math.sqrt(count * level * (1 - level)) + 1
    ranks = np.array([count * level - 1e-9, count * level - spread, count * level + spread])
    places = np.ceil(ranks.clip(1, count)).astype(int) - 1
    middle, low, high = np.partition(values, places)[places].tolist()
    return middle, low, high


def _gap(wins: Array) -> Estimate:
    """Bounds every pair's difference at once, so the interval is a little wide."""
    if len(wins) == 1:
        return 0.0, 0.0, 0.0
    count, shares = wins.shape[1], np.count_nonzero(wins, axis=1) / wins.shape[1]
    gap, top_two = float(np.ptp(shares)), float(np.sort(shares)[-2:].sum())
    z = NormalDist().inv_cdf(1 - binomial.MISS / (len(wins) * (len(wins) - 1)))
    spread = z * math.sqrt(top_two / count) + z * z / count
    return gap, max(0.0, gap - spread), min(1.0, gap + spread)
