"""What can happen in a chain, whatever the chances. `moves[s, t]` is true if s can lead to t."""

import numpy as np
from numpy.typing import ArrayLike

from solvers.core.arithmetic import Array

NEVER = -1


def fewest_steps(moves: Array, starts: ArrayLike) -> Array:
    """[state]: the fewest steps to it from any of the starts, or NEVER."""
    steps = np.full(len(moves), NEVER)
    unseen = np.ones(len(moves), bool)
    newest, taken = np.asarray(starts, int), 0
    while len(newest):
        steps[newest] = taken
        unseen[newest] = False
        newest = (moves[newest].any(0) & unseen).nonzero()[0]
        taken += 1
    return steps


def reached_from(moves: Array, starts: ArrayLike) -> Array:
    return fewest_steps(moves, starts) != NEVER


def leading_to(moves: Array, ends: ArrayLike) -> Array:
    return reached_from(moves.T, ends)
