"""Pools that differ from this one in a count of dice, the score needed, or a reroll. In floats."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL, Cost
from solvers.core.errors import Refused, RuleError
from solvers.dice.totals import sketch_of
from solvers.pool.plan import Plan
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Distribution
from solvers.throws.model import Pool
from solvers.throws.rows import Row

MOST_COUNTS = 10
MOST_NEEDS = 12
_GRID_SECONDS = 0.2  # further counts join a grid while it takes less than this
_ADDITIONS_SECONDS = 3  # shared equally
_RARE = 0.002  # a need met or missed less often than this is of no interest
_RARE_BEFORE_REROLLS = 1e-6


class Grid(NamedTuple):
    counts: list[int]
    needs: list[int]
    success: Array  # [count, need], each with its own best play


class Addition(NamedTuple):
    """The pool with one more die or reroll. Its figures are None if it cannot be solved."""

    row: int | None  # which has one more die; None for one more reroll
    success: float | None
    mean: float | None


def _in_turn(costs: Sequence[Cost]) -> Cost:
    total = sum(costs, Cost())
    return Cost(total.operations, max(cost.bytes for cost in costs), total.advice)


def _with_count(rules: DicePool, pool: Pool, row: int, count: int) -> Plan:
    changed = rules.replace(**{f"count_{row + 1}": count})
    return Plan(changed, pool.with_counts(changed.each("count")))


class Gridding:
    """Success for the counts of one row around its own, and for needs that those can meet."""

    def __init__(self, rules: DicePool, sketch: Pool, row: int) -> None:
        self._row = row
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
        plans = [
            each for each in plans if each.rules == self._rules or each.first_throw.given_chance
        ]
        counts = [plan.rules.rows[self._row].dice for plan in plans]
        throws, own = [plan.unaided for plan in plans], counts.index(self._now)
        needs = _needs(self._rules, throws[max(0, own - 1) : own + 2], throws)
        return Grid(counts, needs, np.array([_successes(plan, needs) for plan in plans]))


def _line_cost(plan: Plan) -> Cost:
    cost = plan.unaided_cost + Cost(50 * CALL)
    if plan.rerolls:
        needs = min(MOST_NEEDS, ceil(plan.first_throw.most_scores) + 1)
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
    """One more reroll if any die is the player's, and one more die or card in each row."""

    def __init__(self, rules: DicePool, sketch: Pool) -> None:
        rows = [n for n, row in enumerate(rules.rows) if not _is_drawn_whole(row)]
        self._rows: list[int | None] = [None, *rows] if rules.own_dice else [*rows]
        self._plans: dict[int | None, Plan] = {}
        seconds = _ADDITIONS_SECONDS / max(2, len(self._rows))
        for row in self._rows:
            with suppress(RuleError):  # more dice or rerolls than a pool may have
                if row is None:
                    plan = _with_a_reroll(rules)
                else:
                    plan = _with_count(rules, sketch, row, rules.rows[row].dice + 1)
                if plan.cost.fits(seconds):
                    self._plans[row] = plan
        self.cost = _in_turn([each.cost for each in (Plan(rules, sketch), *self._plans.values())])

    def run(self) -> list[Addition]:
        return [self._solved(row) for row in self._rows]

    def _solved(self, row: int | None) -> Addition:
        if row in self._plans:
            rules = self._plans[row].rules
            with suppress(Refused):  # what is given never holds
                scores = Plan(rules, rules.pool()).distribution
                return Addition(row, float(scores.success(rules.need)), float(scores.mean()))
        return Addition(row, None, None)


def _is_drawn_whole(row: Row) -> bool:
    return row.role == "deck" and row.dice == row.die.weights.sum()


def _with_a_reroll(rules: DicePool) -> Plan:
    """A first reroll is a free one, since rules that are idle must not show in what it is worth."""
    usual = {name: rules.declared[name].default for name in rules.idle()}
    more = rules.replace(**usual, rerolls=rules.rerolls + 1)
    return Plan(more, more.pool(sketch_of))
