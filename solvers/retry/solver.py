"""The retry game's figures, tables and views."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np

from solvers.core.arithmetic import FLOATS, TABLE_CUT, Number
from solvers.core.cost import CALL, Cost
from solvers.core.frames import pd
from solvers.core.result import Figure, Solution, Want
from solvers.retry import balance, moments, views
from solvers.retry.distribution import CostDistribution
from solvers.retry.plan import BestPlay, Plan
from solvers.retry.rules import ACTION, Action, RetryCost

_NEVER = "The action cannot succeed by rolling."


class RetrySolution(Solution[RetryCost]):
    FIGURES = (
        Figure("expected_rolls", "{}: mean rolls", "rolls", "Until success.", _NEVER, ACTION),
        Figure(
            "expected_cost", "{}: mean cost of rolling", "pawns", "Until success.", _NEVER, ACTION
        ),
        Figure("sure_cost", "{}: cost of being sure", "pawns", "With no roll.", per=ACTION),
        Figure("cost_variance", "{}: variance of cost", "pawns²", "Of rolling.", _NEVER, ACTION),
        Figure(
            "chance_cheaper",
            "{}: rolling is cheaper",
            "chance",
            "Rolling until success costs strictly less than being sure.",
            per=ACTION,
        ),
        Figure(
            "break_even_success",
            "{}: break-even success",
            "chance",
            "The success chance at which both cost the same on average.",
            "Rolling costs more even if it always succeeds.",
            ACTION,
        ),
        Figure("finish_best", "{}: plan done, best play", "chance", "In time.", per=ACTION),
        Figure("finish_sure", "{}: plan done, only paying", "chance", "In time.", per=ACTION),
        Figure("finish_roll", "{}: plan done, only rolling", "chance", "In time.", per=ACTION),
    )
    TABLES: ClassVar = {
        "costs": "Rolling against paying, by action and pawns",
        "distribution": "The cost of rolling until success",
    }

    def _actions(self) -> list[tuple[str, Action]]:
        return [(name, self.rules.action(index)) for index, name in enumerate(self.rules.actions)]

    def _plan(self, index: int) -> Plan:
        return Plan(self.rules.action(index), self.rules, self.arithmetic)

    def _number(self, value: Fraction | int | None) -> Number | None:
        return None if value is None else self.arithmetic.number(value)

    def cost(self, stem: str, *arguments: Any) -> Cost:
        if stem.startswith("finish") or stem == "best_play":
            return self._plan(*arguments).cost()
        if stem == "cost_bars":
            return CostDistribution(self.rules.action(*arguments), FLOATS).cost(views.LUCK_LEFT)
        if stem == "distribution":
            each = (CostDistribution(action, self.arithmetic) for _, action in self._actions())
            return sum((distribution.cost(TABLE_CUT) for distribution in each), Cost())
        return Cost(100 * CALL)

    def work_of(self, want: Want) -> object:
        return want

    def simulation_cost(self, games: int) -> Cost:
        rules, operations = self.rules, 0.0
        for _, action in self._actions():
            rolls = float(moments.expected_rolls(action) or 0)
            a_plan = rules.turns * (min(rules.tasks, rules.budget // action.pawns) * 25 + 40)
            operations += games * (rolls * 45 + 3 * a_plan + 100) + rolls * 200 * CALL
        return Cost(
            operations, games * 100, "Play fewer games, or raise the lowest success chance."
        )

    def figure_expected_rolls(self, index: int) -> Number | None:
        return self._number(moments.expected_rolls(self.rules.action(index)))

    def figure_expected_cost(self, index: int) -> Number | None:
        return self._number(moments.expected_cost(self.rules.action(index)))

    def figure_sure_cost(self, index: int) -> Number | None:
        return self._number(self.rules.action(index).sure_cost)

    def figure_cost_variance(self, index: int) -> Number | None:
        return self._number(moments.cost_variance(self.rules.action(index)))

    def figure_break_even_success(self, index: int) -> Number | None:
        return self._number(moments.break_even_success(self.rules.action(index)))

    def figure_chance_cheaper(self, index: int) -> Number:
        return CostDistribution(self.rules.action(index), self.arithmetic).chance_cheaper()

    def figure_finish_best(self, index: int) -> Number:
        return self._plan(index).finish("best")

    def figure_finish_sure(self, index: int) -> Number:
        return self._plan(index).finish("sure")

    def figure_finish_roll(self, index: int) -> Number:
        return self._plan(index).finish("roll")

    def table_costs(self) -> pd.DataFrame:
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
        columns = ["action", "pawns", "expected_rolls", "expected_cost", "sure_cost"]
        return pd.DataFrame(rows, columns=columns)

    def table_distribution(self) -> pd.DataFrame:
        tables = [
            CostDistribution(each, self.arithmetic).table(TABLE_CUT) for _, each in self._actions()
        ]
        costs, chances = map(np.concatenate, zip(*tables, strict=True))
        names = np.repeat(np.array(self.rules.actions, object), [len(each) for each, _ in tables])
        return pd.DataFrame({"action": names, "cost": costs, "chance": chances})

    def view_standings(self) -> list[views.Standing]:
        return [views.standing(action) for _, action in self._actions()]

    def view_cost_bars(self, index: int) -> views.Bars | None:
        return views.cost_bars(self.rules.action(index))

    def view_roll_bars(self, index: int) -> views.Bars | None:
        return views.roll_bars(self.rules.action(index))

    def view_changes(self, index: int, faces: int) -> list[balance.Change]:
        return balance.changes(self.rules.action(index), faces)

    def view_best_play(self, index: int) -> BestPlay:
        return Plan(self.rules.action(index), self.rules, FLOATS).best_play()
