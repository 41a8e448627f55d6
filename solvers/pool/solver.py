"""A dice pool's figures, tables and views."""

from __future__ import annotations

from functools import cached_property

from solvers.core.arithmetic import Number
from solvers.core.cost import CALL, Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.frames import pd
from solvers.core.solution import Solution
from solvers.dice.totals import sketch_of, tabulating_cost, totals_of
from solvers.pool import simulator
from solvers.pool.distribution import Odds
from solvers.pool.model import Pool
from solvers.pool.plan import Plan
from solvers.pool.rules import DicePool

_TABLE = Cost(200 * CALL)


class PoolSolution(Solution[DicePool]):
    @cached_property
    def _tabulating(self) -> Cost:
        return sum(map(tabulating_cost, set(self.rules.each("faces"))), Cost())

    @cached_property
    def _plan(self) -> Plan:
        return Plan(Pool.of(self.rules, totals_of), self.arithmetic.exact)

    @cached_property
    def _sketch(self) -> Plan:
        """For estimates, which must not wait for a large die to be tabulated."""
        if not self._tabulating.operations:
            return self._plan
        return Plan(Pool.of(self.rules, sketch_of), self.arithmetic.exact)

    def _play_cost(self) -> Cost:
        return self._sketch.cost + self._tabulating

    def _unaided_cost(self) -> Cost:
        return self._sketch.unaided_cost + self._tabulating

    def _odds_cost(self) -> Cost:
        plan = self._sketch
        a_score = 6000 + 12 * self.arithmetic.price(plan.bits, plan.bits)
        operations = plan.scores * (a_score if self.arithmetic.exact else 100)
        listing = Cost(operations, plan.scores * 8 * self.arithmetic.size(plan.bits))
        return self._play_cost() + plan.advised(listing, rerolls=0) + _TABLE

    def simulation_cost(self, games: int) -> Cost:
        return simulator.cost(self._sketch, games) + self._tabulating

    @Figure("Success", "chance", "A score of at least what is needed.", cost=_play_cost)
    def success(self) -> Number:
        return self._plan.distribution.success(self.rules.need)

    @Figure("Mean score", "points", "With the best rerolls.", cost=_play_cost)
    def mean(self) -> Number:
        return self._plan.distribution.mean()

    @Figure("Variance of the score", "points²", "The square of its spread.", cost=_play_cost)
    def variance(self) -> Number:
        return self._plan.distribution.variance()

    @Figure(
        "Median score",
        "points",
        "The lowest score with half the chance at or below it.",
        cost=_play_cost,
    )
    def median(self) -> Number:
        return self._plan.distribution.median()

    @Figure("Success with no rerolls", "chance", "On the first throw.", cost=_unaided_cost)
    def success_unaided(self) -> Number:
        return self._plan.unaided.success(self.rules.need)

    @Table("The chance of each score", cost=_odds_cost, chances=("at_least",))
    def scores(self) -> pd.DataFrame:
        odds = self.odds()
        return pd.DataFrame(
            {"score": odds.scores, "chance": odds.exactly, "at_least": odds.at_least}
        )

    @View(cost=_odds_cost)
    def odds(self) -> Odds:
        return self._plan.distribution.odds()

    def _unaided_odds_cost(self) -> Cost:
        return self._unaided_cost() + Cost(self._sketch.scores * 100)

    @View(cost=_unaided_odds_cost)
    def unaided_odds(self) -> Odds:
        return self._plan.unaided.odds()
