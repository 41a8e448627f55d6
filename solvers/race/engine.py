"""What each way of solving a race provides, and the one player's walk that two of them share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.race.clock import Clock
from solvers.race.round import Gain, Round
from solvers.race.rules import DiceRace

Fold = Callable[[Array], Array]  # a linear map along the round axis


class Engine:
    """Weights round by round; those of round r are out of `clock.wholes[r]`.

    Scores below the target take `below` columns, and the target and beyond take `past`.
    """

    stops_early = False

    def __init__(self, rules: DiceRace, rounds: tuple[Round, ...], arithmetic: Arithmetic) -> None:
        self.rules, self.rounds, self.arithmetic = rules, rounds, arithmetic
        self.clock = Clock(rules, rounds, arithmetic, self.stops_early)
        self.starts: tuple[int, ...] = rules.each("head_start")
        self.past = max(1, *(each.most for each in rounds))
        # No table needs columns for scores that nobody can reach in time.
        self.below = min(rules.target, max(self.starts) + self.clock.last * self.past + 1)

    def wins(self) -> Array:
        """[round − 1, seat]: the seat wins by reaching the target."""
        raise NotImplementedError

    def drawn(self) -> Array:
        """[round − 1]: the target is reached, but with equal highest totals."""
        return self.arithmetic.zeros(self.clock.last)

    def going(self) -> Array:
        """[round]: nobody has reached the target, from round 0."""
        raise NotImplementedError

    def winning(self) -> Array:
        """[round − 1, score − target]: somebody wins with that score."""
        raise NotImplementedError

    def leaders(self) -> Array:
        """[seat, score]: the seat is the sole leader after the last round."""
        raise NotImplementedError

    def ended(self, seat: int, fold: Fold) -> Array:
        """Folds [round − 1, score]: the game ends with the seat on that score."""
        raise NotImplementedError

    def standing(self, seat: int, fold: Fold) -> Array:
        """Folds [round, score]: the game goes on with the seat on that score."""
        raise NotImplementedError


@dataclass(frozen=True)
class Walk:
    """One player alone, adding a gain step after step."""

    short: Array  # [steps, score]: still short of the target
    over: Array  # [steps − 1, score − target]: reaches it with that step
    going: Array  # the sums of those rows
    crossing: Array


def sparse_from(arithmetic: Arithmetic) -> int:
    """A gain with so many points to each that can come up is added point by point."""
    return 2 if arithmetic.exact else 50  # floats are far faster in one convolution


def walk(engine: Engine, start: int, gain: Gain, steps: int) -> Walk:
    arithmetic, below = engine.arithmetic, engine.below
    kernel = arithmetic.weights(gain, sum(gain) or 1)
    table = arithmetic.zeros(steps + 1, below + engine.past)
    table[0, start] = 1
    least = next((n for n, weight in enumerate(gain) if weight), 0)
    kernel = kernel[least:]
    is_sparse = sparse_from(arithmetic) * (len(gain) - gain.count(0)) < len(kernel)
    convolve = _convolve_sparse if is_sparse else np.convolve
    low, high = start, start + 1
    for step in range(steps):
        if low >= high:
            break
        reached = convolve(table[step, low:high], kernel)
        low += least
        table[step + 1, low : low + len(reached)] = reached
        high = min(low + len(reached), below)
    short, over = table[:, :below], table[1:, below:]
    return Walk(short, over, short.sum(1), over.sum(1))


def _convolve_sparse(row: Array, kernel: Array) -> Array:
    reached = np.zeros(len(row) + len(kernel) - 1, row.dtype)
    for points in np.flatnonzero(kernel):
        reached[points : points + len(row)] += row * kernel[points]
    return reached


def short_of(table: Array) -> Array:
    """[…, score]: the weight of any lower score."""
    lower = np.zeros_like(table)
    lower[..., 1:] = np.cumsum(table[..., :-1], axis=-1)
    return lower
