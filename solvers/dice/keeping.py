"""The total of the k best dice, which may be of several kinds.

Go through the faces from the best down. A state is how many of each kind's dice show a better face,
which is fewer than k in all. Its total counts each place that is still empty as the present face.
At a face of weight w, with weight r below it, j more of a kind's n other dice show it in
C(n, j) · wʲ ways. If that fills the k places, the total is final, and the others fall below in
rⁿ⁻ʲ ways. If not, each empty place moves on to the next face.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array


class Thrown(NamedTuple):
    """Some dice of one kind."""

    weights: Array  # of each face that any kind has, the best first
    dice: int


def kept_totals(
    kinds: Sequence[Thrown], worths: Sequence[int], keep: int, arithmetic: Arithmetic
) -> tuple[Array, Array]:
    """Each total and its weight, lowest first. A kept die adds the worth of its face."""
    states = _states(kinds, keep)
    going, ending = _moves(kinds, states, keep, arithmetic)
    empty, rows = keep - states.sum(axis=0)[:, None], np.arange(states.shape[1])[:, None]
    step = math.gcd(*(worth - worths[0] for worth in worths)) or 1
    gaps = [(later - worth) // step for worth, later in pairwise(worths)]
    # `table` is [state, total], and its first total is at `start` in `final`.
    start = below = keep * -sum(gap for gap in gaps if gap < 0)
    final, table = arithmetic.zeros(keep * sum(map(abs, gaps)) + 1), arithmetic.zeros(len(rows), 1)
    table[0] = 1
    for face, gap in enumerate(gaps):
        width, down = table.shape[1], keep * max(0, -gap)
        final[start : start + width] += ending[face] @ table
        moved, table = going[face] @ table, arithmetic.zeros(len(rows), width + keep * abs(gap))
        table[rows, empty * gap + down + np.arange(width)] = moved
        start -= down
    final += ending[-1] @ table
    reached = final.nonzero()[0]
    return keep * worths[0] + (reached - below) * step, final[reached]


def _states(kinds: Sequence[Thrown], keep: int) -> Array:
    """[kind, state]: how many of its dice are placed. The first state has none."""
    states: list[tuple[int, ...]] = [()]
    for kind in kinds:
        states = [
            (*earlier, placed)
            for earlier in states
            for placed in range(min(kind.dice + 1, keep - sum(earlier)))
        ]
    return np.array(states).T


def _moves(
    kinds: Sequence[Thrown], states: Array, keep: int, arithmetic: Arithmetic
) -> tuple[Array, Array]:
    """The ways [face, to, from] between states, and the ways [face, from] to fill every place."""
    going, at_least = arithmetic.ones(1), None
    for kind, placed in zip(kinds, states, strict=True):
        showing, with_the_rest = _ways(kind, keep, arithmetic)
        going = going * showing[placed, placed[:, None]]
        # [from, n, face]: the ways for the kinds so far to have n dice or more at least this good.
        enough = with_the_rest[:, ::-1].cumsum(axis=1)[:, ::-1][placed, : keep + 1]
        if at_least is not None:
            # Either this kind has the n alone, or it has fewer and the earlier ones have the rest.
            enough = enough * at_least[:, :1]
            for own in range(keep):
                rest = at_least[:, 1 : keep + 1 - own]
                enough[:, own + 1 :] += with_the_rest[placed, own, None] * rest
        at_least = enough
    return np.ascontiguousarray(going.transpose(2, 0, 1)), enough[:, -1].T


def _ways(kind: Thrown, keep: int, arithmetic: Arithmetic) -> tuple[Array, Array]:
    """Two arrays [dice that are better, dice that are at least as good, face].

    The first has the ways for the dice between those two counts to show the face. The second also
    has the kind's other dice fall below it.
    """
    counts = np.arange(max(kind.dice, keep) + 1)
    better = counts[: min(keep, kind.dice + 1), None]
    more = np.maximum(counts - better, 0)
    orders = arithmetic.binomials(kind.dice - better[:, 0], counts[-1])[better, more]
    powers = kind.weights ** counts[:, None].astype(arithmetic.dtype)
    showing = powers[more] * (orders * (counts >= better))[:, :, None]
    below = np.concatenate([kind.weights[:0:-1].cumsum()[::-1], arithmetic.zeros(1)])
    others: Array = np.maximum(kind.dice - counts[:, None], 0).astype(arithmetic.dtype)
    return showing, showing * below**others
