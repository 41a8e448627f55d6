"""The best order of loss for one side, while the other keeps the table's order."""

import math
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from solvers.analysis.trials import TOOL_SECONDS
from solvers.core.cost import Cost
from solvers.core.progress import Progress, unwatched
from solvers.skirmish.cost import battle_cost, in_turn, outlook_cost
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.search import FEW, best_few, record
from solvers.skirmish.sides import Role, Side, battle_of
from solvers.skirmish.tree import Tree

_ADVICE = "Give this side fewer kinds of unit, or make the armies smaller."


@dataclass(frozen=True)
class Order:
    units: tuple[str, ...]  # those that the side has on the field, the first to be lost first
    success: float  # the attacker wins; for the defender, that the attacker does not
    cost_lost: float  # its own, on average


@dataclass(frozen=True)
class Orders:
    best: tuple[Order, ...]  # best first; the table's own order comes first among equals
    tried: int  # every order of the side's kinds of unit
    present: Order


class BestOrders:
    def __init__(self, rules: Skirmish, role: Role, few: int = FEW) -> None:
        self._role = role
        self._few = few
        self._battle = battle_of(rules)
        self._side = side = self._battle.side(role)
        present = [row for row, count in enumerate(side.counts) if count]
        self._on_the_field = [row for row in present if side.units[row].health]
        self._support = [row for row in present if not side.units[row].health]

    def cost(self) -> Cost:
        side, kinds = self._side, len(self._on_the_field)
        orders = math.factorial(kinds)
        # Orders that end alike share that ending's nodes, and there are under 3 endings an order.
        shared_hits = side.health if side.damage == "focus" else side.size
        nodes = orders * (min(3 / kinds, 1) * shared_hits + side.health - shared_hits)
        enemy = self._battle.enemy_of(self._role)
        searching = outlook_cost(side, enemy, self._battle.rounds, orders, nodes)
        best = battle_cost(self._battle).repeated(min(self._few, orders) + 1)
        return in_turn([searching, best], _ADVICE)

    def require(self) -> None:
        self.cost().require("trying every order of loss", seconds=TOOL_SECONDS)

    def _order(self, rows: list[int]) -> Order:
        units = [self._side.units[row] for row in rows]
        side = Side(units, [self._side.counts[row] for row in rows], self._side.damage)
        success, cost_lost = record(self._battle.with_side(self._role, side), self._role)
        return Order(tuple(unit.name for unit in units if unit.health), success, cost_lost)

    def run(self, progress: Progress = unwatched) -> Orders:
        self.require()
        rows = np.array([[*order, *self._support] for order in permutations(self._on_the_field)])
        tree = Tree(self._side, rows, np.array(self._side.counts)[rows])
        places = best_few(self._battle, self._role, tree, self._few, progress)
        best = tuple(self._order(rows[place].tolist()) for place in places)
        return Orders(best, len(rows), self._order(rows[0].tolist()))
