"""The armies within the budget that best attack the defenders, or best hold against the attackers.

Every army is tried, not only those that spend all that they can: a cheaper one may do as well, and
the larger ones come down to it in battle, so it has to be solved anyway.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from solvers.analysis.trials import TOOL_SECONDS
from solvers.core.arithmetic import Array
from solvers.core.cost import Cost
from solvers.core.progress import Progress, unwatched
from solvers.skirmish.cost import battle_cost, in_turn, outlook_cost
from solvers.skirmish.rules import MOST_OF_A_UNIT, QUARTERS, Skirmish
from solvers.skirmish.search import FEW, best_few, record
from solvers.skirmish.sides import COUNTS, Role, Unit, battle_of
from solvers.skirmish.tree import Tree

_ADVICE = "Lower the budget, or have fewer kinds of unit."


@dataclass(frozen=True)
class Army:
    counts: tuple[int, ...]  # by row of the table
    cost: Fraction
    success: float  # the attacker wins; for a defending army, that the attacker does not
    cost_lost: float  # its own, on average
    rules: Skirmish  # the present rules, with this army


@dataclass(frozen=True)
class Armies:
    best: tuple[Army, ...]  # best first, and the cheapest of equals; empty if none is affordable
    tried: int  # every army that the budget and the rules allow
    present: Army  # which may cost more than the budget


def _is_for_sale(unit: Unit) -> bool:
    """Support with no volley does nothing, so it would only repeat the other armies."""
    return unit.cost > 0 and bool(unit.health or unit.shots_in("volley"))


class BestArmies:
    """Units that cost nothing are not bought: the side keeps those that it has."""

    def __init__(self, rules: Skirmish, role: Role, few: int = FEW) -> None:
        self._rules = rules
        self._role = role
        self._few = few
        self._battle = battle_of(rules)
        self._side = self._battle.side(role)
        self._budget = rules.budget * QUARTERS
        rows = list(zip(self._side.units, self._side.counts, strict=True))
        self._kept = [0 if unit.cost else count for unit, count in rows]
        self._for_sale = {row: unit for row, (unit, _) in enumerate(rows) if _is_for_sale(unit)}

    def _number_of_armies(self) -> float:
        ways = np.zeros(self._budget + 1)  # [quarters spent]
        ways[0] = 1
        for unit in self._for_sale.values():
            price, too_many = unit.quarters, (MOST_OF_A_UNIT + 1) * unit.quarters
            by_price = np.pad(ways, (0, -len(ways) % price)).reshape(-1, price)
            ways = by_price.cumsum(0).ravel()[: len(ways)]
            ways[too_many:] = ways[too_many:] - ways[:-too_many]
        return float(ways.sum())

    def cost(self) -> Cost:
        """An army that shares the budget evenly among the kinds for sale stands for them all."""
        counts, armies = list(self._kept), self._number_of_armies()
        affordable = {
            row: each for row, each in self._for_sale.items() if each.quarters <= self._budget
        }
        for row, unit in affordable.items():
            counts[row] = min(
                math.ceil(self._budget / unit.quarters / len(affordable)), MOST_OF_A_UNIT
            )
        army, free = self._side.with_counts(counts), self._side.with_counts(self._kept)
        # An army has a node of its own for each hit until it is one that the budget buys too.
        own_hits = army.health - army.size
        if army.damage == "focus":
            own_hits = max((unit.health for unit, _ in army.present), default=0)
        enemy, nodes = self._battle.enemy_of(self._role), armies * (1 + own_hits + free.health)
        searching = outlook_cost(army, enemy, self._battle.rounds, armies, nodes)
        best = battle_cost(self._battle.with_side(self._role, army)).repeated(
            min(self._few, armies)
        )
        return in_turn([searching, best, battle_cost(self._battle)], _ADVICE)

    def require(self) -> None:
        self.cost().require("trying every army within the budget", seconds=TOOL_SECONDS)

    def _every_army(self) -> Array:
        """[army, row], cheapest first."""
        counts, spent = np.array([self._kept]), np.array([0])
        for row, unit in self._for_sale.items():
            choices = np.minimum((self._budget - spent) // unit.quarters, MOST_OF_A_UNIT) + 1
            counts = counts.repeat(choices, axis=0)
            counts[:, row] = np.arange(len(counts)) - (choices.cumsum() - choices).repeat(choices)
            spent = spent.repeat(choices) + counts[:, row] * unit.quarters
        counts = counts[spent.argsort(kind="stable")]
        on_the_field = counts @ [min(unit.health, 1) for unit in self._side.units]
        return counts[on_the_field > (self._rules.retreat_at if self._role == "attacker" else 0)]

    def _army(self, counts: tuple[int, ...]) -> Army:
        side = self._side.with_counts(counts)
        cost = sum((unit.cost * count for unit, count in side.present), Fraction(0))
        success, cost_lost = record(self._battle.with_side(self._role, side), self._role)
        rules = self._rules.replace(**{COUNTS[self._role]: counts})
        return Army(counts, cost, success, cost_lost, rules)

    def run(self, progress: Progress = unwatched) -> Armies:
        self.require()
        counts, places = self._every_army(), []
        if len(counts):
            rows = np.broadcast_to(np.arange(counts.shape[1]), counts.shape)
            tree = Tree(self._side, rows, counts)
            places = best_few(self._battle, self._role, tree, self._few, progress)
        best = tuple(self._army(tuple(counts[place].tolist())) for place in places)
        return Armies(best, len(counts), self._army(tuple(self._side.counts)))
