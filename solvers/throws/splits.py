"""How many of a kind's remaining dice show the next class, going face by face.

With n dice left, a class of weight w, and weight r in the classes still to come,

    chance(k show it) = C(n, k) · wᵏ · rⁿ⁻ᵏ ÷ (w + r)ⁿ        for dice
                      = C(w, k) · C(r, n − k) ÷ C(w + r, n)    for cards
"""

import numpy as np

from solvers.core.arithmetic import ALMOST_ZERO, Arithmetic, Array
from solvers.throws.model import Kind


class Splits:
    """Those chances for one kind, whose classes come in the order of `turns`.

    Once `depth` dice are placed the others cannot matter, so higher counts are merged with it.
    """

    def __init__(self, kind: Kind, turns: Array, depth: int, arithmetic: Arithmetic) -> None:
        self._exact = arithmetic.exact
        ways = _ways(kind, turns, depth, arithmetic)
        self._wholes = ways.sum(axis=2)
        if depth < kind.dice:
            beyond = np.arange(kind.dice + 1) - np.arange(depth, -1, -1)[:, None]
            enough = (ways * (beyond >= 0)).sum(axis=2, keepdims=True)
            beyond = beyond[:, : depth + 1]
            ways = np.where(beyond == 0, enough, ways[:, :, : depth + 1] * (beyond < 0))
            ways[:, depth, 0] = self._wholes[:, depth] = 1
        is_possible = ways != 0
        self._fewest = is_possible.argmax(axis=2)
        self._choices = depth + 1 - is_possible[:, :, ::-1].argmax(axis=2) - self._fewest
        self._choices[~is_possible.any(axis=2)] = 0
        if not self._exact:
            ways /= np.where(self._wholes == 0, 1, self._wholes)[:, :, None]
        self._ways = ways

    def split(self, turn: int, placed: Array, weights: Array) -> tuple[Array, Array, Array]:
        """How many new states each state becomes, and each new state's dice and weight."""
        if self._exact:
            weights = weights // self._wholes[turn][placed]
        copies, ways = self._choices[turn][placed], self._ways[turn]
        stops = copies.cumsum()
        dice = np.arange(stops[-1]) + (self._fewest[turn][placed] + copies - stops).repeat(copies)
        places = (placed * ways.shape[1]).repeat(copies) + dice
        return copies, dice, weights.repeat(copies) * ways.take(places)


def _ways(kind: Kind, turns: Array, depth: int, arithmetic: Arithmetic) -> Array:
    """The numerator of the chance, as [turn, dice placed, dice that show the class]."""
    weights = kind.weights[turns]
    to_come = kind.total - weights.cumsum()
    counts = np.arange(kind.dice + 1)
    left = kind.dice - counts[: depth + 1]
    others = left[:, None] - counts
    if kind.is_deck:
        showing = arithmetic.binomials(weights, kind.dice)
        elsewhere = arithmetic.binomials(to_come, kind.dice)
        orders = others >= 0
    else:
        powers: Array = counts.astype(arithmetic.dtype)
        showing = arithmetic.weights(weights, kind.total)[:, None] ** powers
        elsewhere = arithmetic.weights(to_come, kind.total)[:, None] ** powers
        orders = arithmetic.binomials(left, kind.dice)
    ways = orders * showing[:, None, :] * elsewhere.take(np.maximum(others, 0), axis=1)
    if kind.is_deck or arithmetic.exact:
        return ways
    # A high power of a rare face can round to 0, which would pass for impossible.
    is_possible = (others == 0) | (others > 0) & (to_come > 0)[:, None, None]
    return np.maximum(ways, ALMOST_ZERO * is_possible)
