"""The whole distribution of what rolling until success costs.

Every failed roll costs at least a quarter pawn, so the costs can be settled in rising order:

    failing(c) = Σ_x P(a roll fails and costs x)    · failing(c − x + morale)
    done(c)    = Σ_x P(a roll succeeds and costs x) · failing(c − x)
"""

import math
from typing import Any

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array, Number, over_one_denominator, powers
from solvers.core.cost import Cost
from solvers.retry.roll import results
from solvers.retry.rules import QUARTERS, Action

_CHECK_EVERY = 16


class CostDistribution:
    """Costs are counted in `grain` quarters; a weight at cost c is out of unit^c."""

    def __init__(self, action: Action, arithmetic: Arithmetic) -> None:
        self._action, self._arithmetic = action, arithmetic
        morale, pawns = int(action.morale_value * QUARTERS), action.pawns * QUARTERS
        rolls = results(action)
        costs = [pawns + roll.owed - (0 if roll.succeeds else morale) for roll in rolls]
        self._grain, chances = math.gcd(*costs), [roll.chance for roll in rolls]
        counts, total = over_one_denominator(chances)
        self._unit = arithmetic.unit(total)
        steps = [cost // self._grain for cost in costs]
        weights = arithmetic.weights(counts, total).tolist()
        moves = [(n, each * self._unit ** (n - 1)) for n, each in zip(steps, weights, strict=True)]
        successes = sum(roll.succeeds for roll in rolls)  # which come first
        self._succeed, self._fail = moves[:successes], moves[successes:]
        self._longest = max(steps)
        self._mean_step = sum(step * chance for step, chance in zip(steps, chances, strict=True))

    def cost(self, left: float) -> Cost:
        success = float(self._action.success)
        rolls = math.log(left / 1e4) / math.log1p(-success) if 0 < success < 1 else 1
        length = (rolls + 2) * float(self._mean_step) + self._longest
        bits = length * math.log2(self._unit)
        each = 1800.0
        if bits:
            each += 2.5 * (
                9 * self._arithmetic.price(bits) + self._arithmetic.price(bits, bits / 3)
            )
        advice = "Raise the lowest success chance."
        return Cost(length * each, length * (70 + 4 * self._arithmetic.size(bits / 2)), advice)

    def _settle(self, stop_at: int | None, left: float) -> tuple[list[Any], list[Any], int]:
        """Weights of being done and of failing by cost, and how many costs are settled."""
        failing, done = [1] + [0] * self._longest, [0] * (self._longest + 1)
        cost = 0
        while cost != stop_at:
            if stop_at is None and cost % _CHECK_EVERY == 0:
                ahead = enumerate(failing[cost:], cost)
                if sum(weight / self._unit**n for n, weight in ahead if weight) < left:
                    break
            if weight := failing[cost]:
                for step, chance in self._succeed:
                    done[cost + step] += weight * chance
                for step, chance in self._fail:
                    failing[cost + step] += weight * chance
            failing.append(0)
            done.append(0)
            cost += 1
        return done, failing, cost

    def chance_cheaper(self) -> Number:
        sure = -(-self._action.sure_cost * QUARTERS // self._grain)
        done, failing, _ = self._settle(sure, 0)
        scale = powers(self._unit, len(done))[::-1]
        dearer = (np.array(done, object) + np.array(failing, object))[sure:] @ scale[sure:]
        return self._arithmetic.chance(np.array(done[:sure], object) @ scale[:sure], dearer)

    def table(self, left: float) -> tuple[Array, Array]:
        """Costs in pawns with their chances, until less than `left` remains."""
        done = self._settle(None, left / 1e4)[0] if self._action.success else [0]
        weights: Array = np.array(done, self._arithmetic.dtype)
        costs = np.flatnonzero(weights)
        wholes = powers(self._unit, len(done))[costs] if self._arithmetic.exact else 1
        chances = self._arithmetic.ratios(weights[costs], wholes)
        kept = np.cumsum(chances.astype(float)[::-1])[::-1] >= left * (1 - 1e-4)
        quarters: Array = (costs[kept] * self._grain).astype(self._arithmetic.dtype)
        return self._arithmetic.ratios(quarters, QUARTERS), chances[kept]
