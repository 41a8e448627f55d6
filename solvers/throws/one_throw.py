"""The scores of one throw of a whole pool, with no rerolls."""

from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array, Number
from solvers.core.cost import CALL, Cost
from solvers.core.errors import Refused
from solvers.throws.distribution import Distribution
from solvers.throws.model import Pool
from solvers.throws.sizes import score_span
from solvers.throws.summary import results_of
from solvers.throws.throwing import throwing

_FEW_SCORES = 1000  # too few to be worth a closer estimate


class OneThrow:
    """If the pool has a second formula, that is *given*: only throws in which it holds count."""

    def __init__(self, pool: Pool, arithmetic: Arithmetic) -> None:
        self.pool, self.arithmetic = pool, arithmetic
        self._method = throwing(pool, pool.with_dice, arithmetic)

    @cached_property
    def most_scores(self) -> float:
        values = score_span(self.pool).values
        return values if values < _FEW_SCORES else min(values, self._method.size)

    @cached_property
    def cost(self) -> Cost:
        a_score = 100 + 6 * self.arithmetic.price(self.pool.bits(self.pool.with_dice))
        return self._method.cost + Cost(self.most_scores * a_score + 150 * CALL)

    @cached_property
    def _throws(self) -> tuple[Array, Array, Array]:
        """The score and the weight of each throw, and whether it counts."""
        summary = self._method.run()
        scores, *given = results_of(self.pool, summary)
        return scores, summary.weights, given[0] != 0 if given else np.ones(len(scores), bool)

    @property
    def given_chance(self) -> Number:
        _, weights, counts = self._throws
        return self.arithmetic.chance(weights[counts].sum(), weights[~counts].sum())

    @cached_property
    def distribution(self) -> Distribution:
        scores, weights, counts = self._throws
        if not counts.any():
            raise Refused("What is given never holds, so there are no odds. Change it or empty it.")
        return Distribution.of(scores[counts], weights[counts], self.arithmetic)
