"""The retry game's figures, tables and views."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from solvers.core.arithmetic import FLOATS, TABLE_CUT, Arithmetic, Number
from solvers.core.columns import Columns, columns_of
from solvers.core.cost import CALL, Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.solution import Solution
from solvers.retry import balance, moments, turn, views
from solvers.retry.distribution import CostDistribution
from solvers.retry.plan import BestPlay, Plan
from solvers.retry.rules import ACTION, Action, RetryCost, Style
from solvers.retry.scenario import Scenario, ScenarioPlay
from solvers.retry.simulator import BATCH, SCENARIO_FIGURES

_NEVER = "The action cannot succeed by rolling."
_OfAction = partial(Figure, per=ACTION, solved_apart=True)
_OfScenario = partial(
    Figure,
    unit="chance",
    help="All its tasks, in time.",
    undefined="The scenario has no tasks.",
    extra=True,
    solved_apart=True,
)


class RetrySolution(Solution[RetryCost]):
    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Costs are in the designer's word for pawns."""
        say, figures = self.rules.wording, super().figures
        for name, figure in figures.items():
            if figure.unit.startswith("pawns"):
                one = figure.unit.replace("pawns", "pawn")
                figures[name] = replace(figure, unit=say(figure.unit), one=say(one))
        return figures

    def declared_table(self, name: str) -> Table:
        table, say = self.TABLES[name], self.rules.wording
        return replace(table, headings={key: say(text) for key, text in table.headings.items()})

    def _actions(self) -> list[tuple[str, Action]]:
        return [(name, self.rules.action(index)) for index, name in enumerate(self.rules.actions)]

    def _plan(self, index: int) -> Plan:
        return Plan(self.rules.action(index), self.rules, self.arithmetic)

    @cached_property
    def _scenarios(self) -> dict[tuple[Style, Arithmetic], Scenario]:
        return {}

    def _scenario(self, style: Style, arithmetic: Arithmetic) -> Scenario:
        if (key := (style, arithmetic)) not in self._scenarios:
            self._scenarios[key] = Scenario(self.rules, style, arithmetic, self.rules.turns)
        return self._scenarios[key]

    def _finish_all(self, style: Style) -> Number | None:
        if not self.rules.has_scenario:
            return None
        return self._scenario(style, self.arithmetic).finish(self.rules.turns)

    def _number(self, value: Fraction | int | None) -> Number | None:
        return None if value is None else self.arithmetic.number(value)

    def _formula_cost(self, *arguments: int) -> Cost:
        return Cost(100 * CALL)

    def _plan_cost(self, index: int) -> Cost:
        return self._plan(index).cost()

    def _best_play_cost(self, index: int) -> Cost:
        return Plan(self.rules.action(index), self.rules, FLOATS).cost()

    def _scenario_cost(self, style: Style = "best") -> Cost:
        return turn.cost(self.rules, style, self.arithmetic, self.rules.turns)

    def _scenario_play_cost(self) -> Cost:
        return turn.cost(self.rules, "best", FLOATS, self.rules.turns)

    def _by_turns_cost(self, turns: int, budget: int) -> Cost:
        return turn.cost(self.rules.replace(budget=budget), "best", FLOATS, turns)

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
        cost = Cost(operations, held, "Play fewer games, or raise the lowest success chance.")
        if tasks := sum(rules.each("needed")):
            a_game = rules.turns * (min(tasks, rules.budget) * 40 + len(rules.actions) * 30 + 60)
            cost += Cost(3 * games * a_game, BATCH * 200, "Play fewer games.")
            for style in SCENARIO_FIGURES:
                cost += turn.cost(rules, style, FLOATS, rules.turns)
        return cost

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

    @_OfScenario("Scenario done, best play", cost=_scenario_cost)
    def finish_scenario(self) -> Number | None:
        return self._finish_all("best")

    @_OfScenario("Scenario done, only paying", cost=partial(_scenario_cost, style="sure"))
    def finish_scenario_sure(self) -> Number | None:
        return self._finish_all("sure")

    @_OfScenario("Scenario done, only rolling", cost=partial(_scenario_cost, style="roll"))
    def finish_scenario_roll(self) -> Number | None:
        return self._finish_all("roll")

    @Table(
        "Rolling against paying, by action and price of a roll",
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

    @View(cost=_scenario_play_cost)
    def scenario_play(self) -> ScenarioPlay | None:
        return self._scenario("best", FLOATS).play() if self.rules.has_scenario else None

    @View(cost=_by_turns_cost)
    def scenario_by_turns(self, turns: int, budget: int) -> list[float]:
        """With this budget, the chance of finishing in 1 turn, in 2, and so on up to `turns`."""
        if not self.rules.has_scenario:
            return [1.0] * turns
        scenario = Scenario(self.rules.replace(budget=budget), "best", FLOATS, turns)
        return [float(scenario.finish(each)) for each in range(1, turns + 1)]
