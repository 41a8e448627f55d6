"""What can happen in a chain, whatever the chances. `moves[s, t]` is true if s can lead to t."""

import numpy as np
from numpy.typing import ArrayLike

from solvers.core.arithmetic import Array


def fewest_steps(moves: Array, starts: ArrayLike) -> Array:
    """[state]: the fewest steps to it from any of the starts; infinite if there is no way."""
    from scipy.sparse import csgraph, csr_array  # slow to load, and most commands need none

    # Built from its parts, which takes a quarter of the time of `csr_array(moves)`.
    sources, targets = np.divmod(np.flatnonzero(moves).astype(np.int32), len(moves))
    rows = sources.searchsorted(np.arange(len(moves) + 1)).astype(np.int32)
    graph = csr_array((np.ones(len(targets)), targets, rows), moves.shape)
    return csgraph.dijkstra(graph, indices=np.asarray(starts, int), min_only=True)


def reached_from(moves: Array, starts: ArrayLike) -> Array:
    return np.isfinite(fewest_steps(moves, starts))


def leading_to(moves: Array, ends: ArrayLike) -> Array:
    return reached_from(moves.T, ends)
