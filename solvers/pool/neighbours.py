"""Pools that differ from this one in a count of dice, the score needed, or a reroll. In floats."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array, difference
from solvers.core.cost import CALL, Cost
from solvers.core.errors import RuleError
from solvers.dice.totals import sketch_of
from solvers.pool.plan import Plan
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Distribution
from solvers.throws.model import Pool

MOST_COUNTS = 10
MOST_NEEDS = 12
_GRID_SECONDS = 0.2  # further counts join a grid while it takes less than this
_ADDITION_SECONDS = 1.5
_RARE = 0.002  # a need met or missed less often than this is of no interest
_RARE_BEFORE_REROLLS = 1e-6


class Grid(NamedTuple):
    counts: list[int]
    needs: list[int]
    success: Array  # [count, need], each with its own best play


class Addition(NamedTuple):
    row: int | None  # which has one more die; None for one more reroll
    success: float
    mean: float
    success_gained: float
    mean_gained: float


def _in_turn(costs: Sequence[Cost]) -> Cost:
    total = sum(costs, Cost())
    return Cost(total.operations, max(cost.bytes for cost in costs), total.advice)


def _with_count(rules: DicePool, pool: Pool, row: int, count: int) -> Plan:
    changed = rules.replace(**{f"count_{row + 1}": count})
    return Plan(changed, pool.with_counts(changed.each("count")))


class Gridding:
    """Success for the counts of one row around its own, and for needs that those can meet."""

    def __init__(self, rules: DicePool, sketch: Pool, row: int) -> None:
        self._now = now = rules.rows[row].dice
        self._plans = {now: Plan(rules, sketch)}
        costs = [_line_cost(self._plans[now])]
        first = min(now, max(1, now - MOST_COUNTS // 2))
        for count in sorted(range(first, first + MOST_COUNTS), key=lambda n: abs(n - now))[1:]:
            if count - 1 not in self._plans and count + 1 not in self._plans:
                continue
            with suppress(RuleError):  # more dice than a row may have, or cards than a deck has
                plan = _with_count(rules, sketch, row, count)
                if _in_turn([*costs, cost := _line_cost(plan)]).fits(_GRID_SECONDS):
                    self._plans[count] = plan
                    costs.append(cost)
        self.cost, self._rules, self._sketch = _in_turn(costs), rules, sketch

    def run(self, pool: Pool) -> Grid:
        counts = sorted(self._plans)
        plans = [self._plans[count] for count in counts]
        if pool is not self._sketch:
            plans = [Plan(plan.rules, pool.with_counts(plan.rules.each("count"))) for plan in plans]
        throws, own = [plan.unaided for plan in plans], counts.index(self._now)
        needs = _needs(self._rules, throws[max(0, own - 1) : own + 2], throws)
        return Grid(counts, needs, np.array([_successes(plan, needs) for plan in plans]))


def _line_cost(plan: Plan) -> Cost:
    cost = plan.unaided_cost + Cost(50 * CALL)
    if plan.rerolls:
        needs = min(MOST_NEEDS, ceil(plan.scores) + 1)
        cost += plan.situations.cost + plan.play_cost(plan.situations.size, plan.rerolls, needs)
    return plan.advised(cost, plan.rerolls)


def _needs(
    rules: DicePool, near: Sequence[Distribution], every: Sequence[Distribution]
) -> list[int]:
    """Around the pool's own need, and spaced so as to span the counts near its own."""
    step = ceil(len(_telling_needs(rules, near)) / MOST_NEEDS)
    needs = _telling_needs(rules, every)
    needs = needs[needs.index(rules.need) % step :: step]
    first = min(needs.index(rules.need) - MOST_NEEDS // 2, len(needs) - MOST_NEEDS)
    return needs[max(0, first) :][:MOST_NEEDS]


def _telling_needs(rules: DicePool, throws: Sequence[Distribution]) -> list[int]:
    rare = _RARE_BEFORE_REROLLS if rules.usable_rerolls else _RARE
    found = [np.array([rules.need])]
    for odds in (throw.odds() for throw in throws):
        found.append(odds.scores[(rare < odds.at_least) & (odds.at_least < 1 - _RARE)])
    return np.unique(np.concatenate(found)).tolist()


def _successes(plan: Plan, needs: Sequence[int]) -> Sequence[float]:
    if plan.rerolls:
        return plan.best_play(*needs).from_the_start().success.tolist()
    return [float(plan.unaided.success(need)) for need in needs]


class Additions:
    """One more reroll, and one more die in each row, as far as each is allowed and is quick."""

    def __init__(self, rules: DicePool, sketch: Pool) -> None:
        self._rules, self._sketch = rules, sketch

    @cached_property
    def _plans(self) -> dict[int | None, Plan]:
        rules, plans = self._rules, dict[int | None, Plan]()
        if rules.own_dice:
            # A first reroll is a free one: rules that are idle must not show in what it is worth.
            usual = {name: rules.declared[name].default for name in rules.idle()}
            with suppress(RuleError):
                more = rules.replace(**usual, rerolls=rules.rerolls + 1)
                plans[None] = Plan(more, more.pool(sketch_of))
        for row, each in enumerate(rules.rows):
            with suppress(RuleError):
                plans[row] = _with_count(rules, self._sketch, row, each.dice + 1)
        seconds = _ADDITION_SECONDS * 2 / max(2, len(plans))
        return {row: plan for row, plan in plans.items() if plan.cost.fits(seconds)}

    @property
    def cost(self) -> Cost:
        return _in_turn(
            [Plan(self._rules, self._sketch).cost, *(plan.cost for plan in self._plans.values())]
        )

    def run(self) -> list[Addition]:
        def figures(rules: DicePool) -> tuple[float, float]:
            scores = Plan(rules, rules.pool()).distribution
            return float(scores.success(rules.need)), float(scores.mean())

        now = figures(self._rules)
        then = {row: figures(plan.rules) for row, plan in self._plans.items()}
        return [Addition(row, *each, *map(difference, now, each)) for row, each in then.items()]
