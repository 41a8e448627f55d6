"""The success table: a line for each number of dice in one row, and a column for each need."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array, Number
from solvers.core.cost import CALL, Cost
from solvers.core.errors import RuleError
from solvers.pool.plan import Plan, in_turn
from solvers.pool.play import BestPlay
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Distribution, reaches

MOST_COUNTS = 10
MOST_NEEDS = 16  # fit across a chart
_FEWER_NEEDS = (12, 8, 4, 1)
_FEWEST_LINES = 3
_SECONDS = 0.2  # the other lines may take this much longer than the pool's own
_MOST_SECONDS = 4
_BYTES_AT_ONCE = 50e6  # needs are played side by side, as far as they take no more than this
_RARE = 0.002  # a need met or missed less often than this is of no interest
_RARE_BEFORE_REROLLS = 1e-6
_ROUND_STEPS = [step * 10**power for power in range(16) for step in (1, 2, 5)]

Between = tuple[int, int]  # the lowest and the highest need


class Grid(NamedTuple):
    counts: list[int]
    needs: list[int]
    success: Array  # [count, need], each with its own best play


class Gridding:
    """A table of up to `most` needs, for as many counts near the row's own as are quick.

    With rerolls each need has its own best play, so a slow table gives up needs to get lines.
    """

    def __init__(self, sketch: Plan, row: int, most: int = MOST_NEEDS) -> None:
        self._row, most = row, 1 if sketch.rules.is_yes_or_no else most
        fewest_lines = min(_FEWEST_LINES, sketch.rules.rows[row].dice)
        narrower = [needs for needs in _FEWER_NEEDS if needs < most and sketch.rerolls]
        for needs in (most, *narrower):
            self._most = needs
            costs = self._quick_lines(sketch)
            self._counts, self.cost = sorted(costs), in_turn([*costs.values()])
            if len(costs) >= fewest_lines and self.cost.fits():
                break

    def _quick_lines(self, sketch: Plan) -> dict[int, Cost]:
        """The cost of each line, by its count. The row's own is there however slow it is."""
        now = sketch.rules.rows[self._row].dice
        costs = {now: self._line_cost(sketch)}
        seconds = min(_SECONDS + 2 * costs[now].seconds, _MOST_SECONDS)
        first = min(now, max(1, now - MOST_COUNTS // 2))
        for count in sorted(range(first, first + MOST_COUNTS), key=lambda n: abs(n - now))[1:]:
            if count - 1 in costs or count + 1 in costs:
                with suppress(RuleError):  # more dice than a row may have, or cards than a deck has
                    cost = self._line_cost(sketch.with_count(self._row, count))
                    if in_turn([*costs.values(), cost]).fits(seconds):
                        costs[count] = cost
        return costs

    def _line_cost(self, plan: Plan) -> Cost:
        needs = min(self._most, ceil(plan.first_throw.most_scores) + 1)
        cost = plan.unaided_cost + Cost((50 + 2 * self._most) * CALL)
        if plan.rerolls:
            at_once = min(needs, _needs_at_once(plan))
            playing = plan.situations.cost + plan.play_cost(
                plan.situations.size, plan.rerolls, at_once
            )
            cost += playing.repeated(ceil(needs / at_once))
        return plan.advised(cost, plan.rerolls)

    def run(self, plan: Plan, between: Between | None = None) -> Grid:
        """A count for which what is given never holds is left out."""
        own, plans = plan.unaided, {n: plan.with_count(self._row, n) for n in self._counts}
        plans = {count: each for count, each in plans.items() if each.first_throw.given_chance}
        every = [each.unaided for each in plans.values()]
        if plan.rules.is_yes_or_no:
            needs = [1]
        elif between:
            needs = _needs_between(between, every, self._most)
        else:
            needs = _usual_needs(plan.rules, own, every, self._most)
        return Grid([*plans], needs, np.array([_successes(each, needs) for each in plans.values()]))


def _needs_between(between: Between, throws: Sequence[Distribution], most: int) -> list[int]:
    scores = np.unique(np.concatenate([between, *(each.scores for each in throws)]))
    needs = scores[(between[0] <= scores) & (scores <= between[1])].tolist()
    return needs[:: _round_step(len(needs), most)]


def _usual_needs(
    rules: DicePool, own: Distribution, every: Sequence[Distribution], most: int
) -> list[int]:
    """The scores of the pool's own dice, and then those of the other counts, around its own need.

    Scores are skipped only if less than half of its own would fit across a chart.
    """
    rare = _RARE_BEFORE_REROLLS if rules.usable_rerolls else _RARE
    needs = np.unique(np.concatenate([[rules.need], *(_telling(each, rare) for each in every)]))
    likely = own.likely(rare)
    across = max(most, MOST_NEEDS)
    if len(likely) > 2 * across:
        step = _round_step(len(likely), across)
        needs = needs[needs.searchsorted(rules.need) % step :: step]
    need, start, stop = needs.searchsorted([rules.need, likely[0], likely[-1] + 1])
    first = start if stop - start <= most else min(max(start, need - most // 2), stop - most)
    first = min(max(first, need + 1 - most), need, max(0, len(needs) - most))
    return needs[first : first + most].tolist()


def _round_step(scores: int, most: int) -> int:
    return next(step for step in _ROUND_STEPS if step * most >= scores)


def _telling(throw: Distribution, rare: float) -> Array:
    """The needs that are neither nearly always met nor nearly always missed."""
    odds = throw.in_floats().odds()
    return odds.scores[reaches(odds.at_least, rare) & ~reaches(odds.at_least, 1 - _RARE)]


def _needs_at_once(plan: Plan) -> int:
    return max(1, int(_BYTES_AT_ONCE / plan.play_cost(plan.situations.size, plan.rerolls).bytes))


def _successes(plan: Plan, needs: Sequence[int]) -> list[Number]:
    if not plan.rerolls:
        return [*map(plan.unaided.success, needs)]
    at_once = _needs_at_once(plan)
    plays = (plan.best_play(*needs[n : n + at_once]) for n in range(0, len(needs), at_once))
    return [each for play in map(BestPlay.from_the_start, plays) for each in play.success.tolist()]
