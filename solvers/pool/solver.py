"""A dice pool's figures, tables and views."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, partial

from solvers.core.arithmetic import Number
from solvers.core.cost import A_TABLE, Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.frames import pd
from solvers.core.solution import Solution
from solvers.dice.totals import sketch_of, tabulating_cost
from solvers.pool import simulator
from solvers.pool.advice import Marked, Option, Throw, advice, advice_cost
from solvers.pool.first_throws import FirstThrows, Line
from solvers.pool.neighbours import Addition, Additions, Grid, Gridding
from solvers.pool.plan import Plan
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Odds

CRIB_LINES = 12


class PoolSolution(Solution[DicePool]):
    @cached_property
    def _tabulating(self) -> Cost:
        return sum(map(tabulating_cost, set(self.rules.each("faces"))), Cost())

    @cached_property
    def _plan(self) -> Plan:
        return Plan(self.rules, self.rules.pool(), self.arithmetic.exact)

    @cached_property
    def _sketch(self) -> Plan:
        """For estimates, which must not wait for a large die to be tabulated."""
        if not self._tabulating.operations:
            return self._plan
        return Plan(self.rules, self.rules.pool(sketch_of), self.arithmetic.exact)

    @cached_property
    def _gridding(self) -> Callable[[int], Gridding]:
        return cache(partial(Gridding, self.rules, self._sketch.pool))

    @cached_property
    def _additions(self) -> Additions:
        return Additions(self.rules, self._sketch.pool)

    def _play_cost(self) -> Cost:
        return self._sketch.cost + self._tabulating

    def _unaided_cost(self) -> Cost:
        return self._sketch.unaided_cost + self._tabulating

    def _listing_cost(self) -> Cost:
        plan = self._sketch
        a_score = 6000 + 12 * self.arithmetic.price(plan.bits, plan.bits)
        operations = plan.first_throw.most_scores * (a_score if self.arithmetic.exact else 100)
        listing = Cost(
            operations, plan.first_throw.most_scores * 8 * self.arithmetic.size(plan.bits)
        )
        return plan.advised(listing, rerolls=0) + A_TABLE

    def _odds_cost(self) -> Cost:
        return self._play_cost() + self._listing_cost()

    def _unaided_odds_cost(self) -> Cost:
        return self._unaided_cost() + self._listing_cost()

    def _keeps_cost(self) -> Cost:
        return FirstThrows(self._sketch).cost(None) + self._tabulating + A_TABLE

    def _crib_cost(self) -> Cost:
        return FirstThrows(self._sketch).cost(CRIB_LINES) + self._tabulating

    def _grid_cost(self, row: int) -> Cost:
        return self._gridding(row).cost + self._tabulating

    def _advice_cost(self, throw: Throw, left: int, held: Marked = ()) -> Cost:
        return advice_cost(self._sketch, left) + self._tabulating

    def _additions_cost(self) -> Cost:
        return self._additions.cost + self._tabulating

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

    @Table(
        "What to keep of each first throw",
        cost=_keeps_cost,
        headings={"throw": "First throw"},
        note="Throws that the score cannot tell apart share a row. "
        "The success and the mean are from that throw on, with the best rerolls.",
    )
    def keeps(self) -> pd.DataFrame:
        return pd.DataFrame(FirstThrows(self._plan).lines(None), columns=Line._fields)

    @View(cost=_odds_cost)
    def odds(self) -> Odds:
        return self._plan.distribution.odds()

    @View(cost=_unaided_odds_cost)
    def unaided_odds(self) -> Odds:
        return self._plan.unaided.odds()

    @View(cost=_grid_cost)
    def grid(self, row: int) -> Grid:
        return self._gridding(row).run(self._plan.pool)

    @View(cost=_advice_cost)
    def advice(self, throw: Throw, left: int, held: Marked = ()) -> list[Option]:
        return advice(self._plan, throw, left, held)

    @View(cost=_crib_cost)
    def crib(self) -> list[Line]:
        return FirstThrows(self._plan).lines(CRIB_LINES)

    @View(cost=_additions_cost)
    def additions(self) -> list[Addition]:
        return self._additions.run()
