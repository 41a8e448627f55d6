"""The retry game's figures, tables and views."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from solvers.core.arithmetic import FLOATS, TABLE_CUT, Number
from solvers.core.cost import CALL, Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.frames import Columns, columns_of
from solvers.core.solution import Solution
from solvers.retry import balance, moments, views
from solvers.retry.distribution import CostDistribution
from solvers.retry.plan import BestPlay, Plan
from solvers.retry.rules import ACTION, Action, RetryCost
from solvers.retry.simulator import BATCH

_NEVER = "The action cannot succeed by rolling."
_OfAction = partial(Figure, per=ACTION, solved_apart=True)


class RetrySolution(Solution[RetryCost]):
    def _actions(self) -> list[tuple[str, Action]]:
        return [(name, self.rules.action(index)) for index, name in enumerate(self.rules.actions)]

    def _plan(self, index: int) -> Plan:
        return Plan(self.rules.action(index), self.rules, self.arithmetic)

    def _number(self, value: Fraction | int | None) -> Number | None:
        return None if value is None else self.arithmetic.number(value)

    def _formula_cost(self, *arguments: int) -> Cost:
        return Cost(100 * CALL)

    def _plan_cost(self, index: int) -> Cost:
        return self._plan(index).cost()

    def _best_play_cost(self, index: int) -> Cost:
        return Plan(self.rules.action(index), self.rules, FLOATS).cost()

    def _changes_cost(self, index: int, faces: int) -> Cost:
        return Cost((3 * faces + 20) * 60 * CALL)

    def _bars_cost(self, index: int) -> Cost:
        return CostDistribution(self.rules.action(index), FLOATS).cost(views.LUCK_LEFT)

    def _distribution_cost(self) -> Cost:
        each = (CostDistribution(action, self.arithmetic) for _, action in self._actions())
        return sum((distribution.cost(TABLE_CUT) for distribution in each), Cost())

    def simulation_cost(self, games: int) -> Cost:
        rules, operations, batches = self.rules, 0.0, math.ceil(games / BATCH)
        for index, (_, action) in enumerate(self._actions()):
            rolls = float(moments.expected_rolls(action) or 0)
            a_plan = rules.turns * (min(rules.tasks, rules.budget // action.pawns) * 25 + 40)
            a_batch = rolls * 200 * CALL + self._best_play_cost(index).operations
            operations += games * (rolls * 45 + 3 * a_plan + 100) + batches * a_batch
        held = games * 32 + min(games, BATCH) * 180
        return Cost(operations, held, "Play fewer games, or raise the lowest success chance.")

    @_OfAction("{}: mean rolls", "rolls", "Until success.", cost=_formula_cost, undefined=_NEVER)
    def expected_rolls(self, index: int) -> Number | None:
        return self._number(moments.expected_rolls(self.rules.action(index)))

    @_OfAction(
        "{}: mean cost of rolling", "pawns", "Until success.", cost=_formula_cost, undefined=_NEVER
    )
    def expected_cost(self, index: int) -> Number | None:
        return self._number(moments.expected_cost(self.rules.action(index)))

    @_OfAction("{}: cost of being sure", "pawns", "With no roll.", cost=_formula_cost)
    def sure_cost(self, index: int) -> Number | None:
        return self._number(self.rules.action(index).sure_cost)

    @_OfAction(
        "{}: variance of cost", "pawns²", "Of rolling.", cost=_formula_cost, undefined=_NEVER
    )
    def cost_variance(self, index: int) -> Number | None:
        return self._number(moments.cost_variance(self.rules.action(index)))

    @_OfAction(
        "{}: rolling is cheaper",
        "chance",
        "Rolling until success costs strictly less than being sure.",
        cost=_formula_cost,
    )
    def chance_cheaper(self, index: int) -> Number:
        return CostDistribution(self.rules.action(index), self.arithmetic).chance_cheaper()

    @_OfAction(
        "{}: break-even success",
        "chance",
        "The success chance at which both cost the same on average.",
        cost=_formula_cost,
        undefined="Rolling costs more even if it always succeeds.",
        cut_off=True,
    )
    def break_even_success(self, index: int) -> Number | None:
        return self._number(moments.break_even_success(self.rules.action(index)))

    @_OfAction("{}: plan done, best play", "chance", "In time.", cost=_plan_cost)
    def finish_best(self, index: int) -> Number:
        return self._plan(index).finish("best")

    @_OfAction("{}: plan done, only paying", "chance", "In time.", cost=_plan_cost)
    def finish_sure(self, index: int) -> Number:
        return self._plan(index).finish("sure")

    @_OfAction("{}: plan done, only rolling", "chance", "In time.", cost=_plan_cost)
    def finish_roll(self, index: int) -> Number:
        return self._plan(index).finish("roll")

    @Table(
        "Rolling against paying, by action and pawns",
        cost=_formula_cost,
        headings={
            "pawns": "Pawns a roll",
            "expected_rolls": "Mean rolls",
            "expected_cost": "Mean cost of rolling (pawns)",
            "sure_cost": "Cost of being sure (pawns)",
        },
    )
    def costs(self) -> Columns:
        rows = []
        for name, action in self._actions():
            for pawns in range(1, max(4, *self.rules.each("pawns")) + 1):
                tried = replace(action, pawns=pawns)
                values = (
                    moments.expected_rolls(tried),
                    moments.expected_cost(tried),
                    tried.sure_cost,
                )
                rows.append((name, pawns, *map(self._number, values)))
        return columns_of(["action", "pawns", "expected_rolls", "expected_cost", "sure_cost"], rows)

    @Table(
        "The cost of rolling until success",
        cost=_distribution_cost,
        headings={"cost": "Cost (pawns)"},
        note="It stops where all dearer costs together are rarer than one in a trillion.",
    )
    def distribution(self) -> Columns:
        tables = [
            CostDistribution(each, self.arithmetic).table(TABLE_CUT) for _, each in self._actions()
        ]
        costs, chances = map(np.concatenate, zip(*tables, strict=True))
        names = np.repeat(np.array(self.rules.actions, object), [len(each) for each, _ in tables])
        return {"action": names, "cost": costs, "chance": chances}

    @View(cost=_formula_cost)
    def roll_or_pay(self) -> list[views.RollOrPay]:
        return [views.roll_or_pay(action) for _, action in self._actions()]

    @View(cost=_bars_cost)
    def cost_bars(self, index: int) -> views.Bars | None:
        return views.cost_bars(self.rules.action(index))

    @View(cost=_formula_cost)
    def roll_bars(self, index: int) -> views.Bars | None:
        return views.roll_bars(self.rules.action(index))

    @View(cost=_changes_cost)
    def changes(self, index: int, faces: int) -> list[balance.Change]:
        return balance.changes(self.rules.action(index), faces)

    @View(cost=_best_play_cost)
    def best_play(self, index: int) -> BestPlay:
        return Plan(self.rules.action(index), self.rules, FLOATS).best_play()
