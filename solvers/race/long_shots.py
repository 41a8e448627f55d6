"""When and how a race is won, if a win is too rare for a float to hold its chance.

Two players so unlikely to finish never get in each other's way, so each is followed alone. The
player is given loaded dice, under which a win is common: the chance of g points is multiplied by
exp(tilt · g) ÷ M, where M makes the chances add up to 1. Every run of r rounds that gains s points
is loaded alike, so logarithms take the load off again:

    log chance(r, s) = log loaded chance(r, s) + r · log M − tilt · s
"""

import math

import numpy as np

from solvers.core.arithmetic import Array
from solvers.race.engine import Engine, walk
from solvers.race.round import Gain

TOO_RARE = 1e-250  # floats end near 1e-308, and lose digits on the way there


def winning_shares(engine: Engine) -> Array:
    """`Engine.winning`, in proportion. All are 0 if nobody can finish in time."""
    last = engine.clock.last
    players = list(zip(engine.starts, engine.rounds[0].gains, strict=True))
    logs = np.full((last, engine.past), -np.inf)
    for start, gain in dict.fromkeys(players):
        if start + (len(gain) - 1) * last >= engine.rules.target:
            seats = players.count((start, gain))
            logs = np.logaddexp(logs, _log_winning(engine, start, gain) + math.log(seats))
    return np.exp(logs - logs.max()) if np.isfinite(logs).any() else np.zeros_like(logs)


def _log_winning(engine: Engine, start: int, gain: Gain) -> Array:
    """[round − 1, score − target], for one player alone."""
    last, room, total = engine.clock.last, engine.rules.target - start, sum(gain)
    logs = np.array([math.log(each) - math.log(total) if each else -np.inf for each in gain])
    # Half a point short, since no tilt brings the mean up to the very best roll.
    tilt = _tilt_for(logs, (room - 0.5) / last)
    loaded, log_m = _loaded(logs, tilt)
    with np.errstate(divide="ignore"):
        crossings = np.log(walk(engine, start, tuple(loaded.tolist()), last).over)
    rounds, gained = np.arange(1, last + 1)[:, None], room + np.arange(engine.past)
    return crossings + rounds * log_m - tilt * gained


def _loaded(logs: Array, tilt: float) -> tuple[Array, float]:
    """The loaded chances, and log M."""
    tilted = logs + tilt * np.arange(len(logs))
    log_m = np.logaddexp.reduce(tilted)
    return np.exp(tilted - log_m), log_m


def _tilt_for(logs: Array, mean: float) -> float:
    """By halving. At the highest tilt, anything but the best roll is one in millions."""
    low, high = 0.0, 30 - logs[-1]
    for _ in range(40):
        middle = (low + high) / 2
        is_short = _loaded(logs, middle)[0] @ np.arange(len(logs)) < mean
        low, high = (middle, high) if is_short else (low, middle)
    return high
