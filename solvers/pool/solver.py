"""A dice pool's figures, tables and views."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial

from solvers.core.arithmetic import Number
from solvers.core.columns import Columns, columns_of
from solvers.core.cost import OPERATIONS_A_SECOND, Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.nouns import forms_of
from solvers.core.solution import Solution
from solvers.dice.totals import sketch_of, tabulating_cost
from solvers.pool import simulator
from solvers.pool.additions import Addition, Additions
from solvers.pool.advice import Marked, Option, Throw, advice, advice_cost
from solvers.pool.bands import BAND
from solvers.pool.first_throws import FirstThrows, Line
from solvers.pool.goal import MOST_BARS, MOST_ROWS, Goal, Throws, goal_cost
from solvers.pool.grid import MOST_NEEDS, Between, Grid, Gridding
from solvers.pool.plan import Plan, in_turn
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Odds
from solvers.throws.sizes import score_span

CRIB_LINES = 12
_MOST_EXPORTED_NEEDS = 1000


def _throws_figure(label: str, help: str, cost: Callable[..., Cost]) -> Figure:
    undefined = "There is no goal, or no throw scores above 0."
    return Figure(label, "throws", help, cost=cost, undefined=undefined)


class PoolSolution(Solution[DicePool]):
    @cached_property
    def _tabulating(self) -> Cost:
        return sum(map(tabulating_cost, set(self.rules.each("faces"))), Cost())

    @cached_property
    def _plan(self) -> Plan:
        return Plan(self.rules, self.rules.pool(), self.arithmetic.exact)

    @cached_property
    def _sketch(self) -> Plan:
        """The plan that costs are read from, which must not wait for a large die's totals."""
        if not self._tabulating.operations:
            return self._plan
        return Plan(self.rules, self.rules.pool(sketch_of), self.arithmetic.exact)

    @cached_property
    def _gridding(self) -> Callable[[int], Gridding]:
        return cache(partial(Gridding, self._sketch))

    @cached_property
    def _whole_grids(self) -> list[Gridding]:
        """Each need has its own best play, so with rerolls these are no wider than the chart's."""
        most = MOST_NEEDS if self._sketch.rerolls else _MOST_EXPORTED_NEEDS
        return [Gridding(self._sketch, row, most) for row in range(len(self.rules.rows))]

    @cached_property
    def _additions(self) -> Additions:
        return Additions(self.rules, self._sketch.pool)

    @cached_property
    def _goal(self) -> Goal | None:
        """None if there is none, or it can never be reached."""
        if self.rules.goal is None or self._plan.distribution.scores[-1] <= 0:
            return None
        return Goal(self._plan.distribution, self.rules.goal, self.limit)

    def _play_cost(self, band: int = 0) -> Cost:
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
        return plan.advised(listing, rerolls=0)

    def _odds_cost(self) -> Cost:
        return self._play_cost() + self._listing_cost()

    def _unaided_odds_cost(self) -> Cost:
        return self._unaided_cost() + self._listing_cost()

    def _goal_cost(self, rows: int = 0) -> Cost:
        if self.rules.goal is None:
            return Cost()
        plan = self._sketch
        highest = score_span(plan.pool).high
        adding = goal_cost(self.rules.goal, highest, plan.bits, self.arithmetic, rows)
        return self._play_cost() + adding

    def _throws_cost(self) -> Cost:
        """In fractions it may be long, which only the scores can tell."""
        is_unknown = self.arithmetic.exact and self.rules.goal
        return self._goal_cost(MOST_ROWS) + Cost(OPERATIONS_A_SECOND if is_unknown else 0)

    def _outline_cost(self) -> Cost:
        return self._goal_cost(MOST_BARS)

    def _keeps_cost(self) -> Cost:
        if self.rules.given:
            return Cost()
        return FirstThrows(self._sketch).cost(None) + self._tabulating

    def _crib_cost(self) -> Cost:
        return FirstThrows(self._sketch).cost(CRIB_LINES) + self._tabulating

    def _grid_cost(self, row: int, between: Between | None = None) -> Cost:
        return self._gridding(row).cost + self._tabulating

    def _success_table_cost(self) -> Cost:
        return in_turn([each.cost for each in self._whole_grids]) + self._tabulating

    def _advice_cost(self, throw: Throw, left: int, held: Marked = ()) -> Cost:
        return advice_cost(self._sketch, left) + self._tabulating

    def _additions_cost(self) -> Cost:
        return self._additions.cost + self._tabulating

    def simulation_cost(self, games: int) -> Cost:
        return simulator.cost(self._sketch, games) + self._tabulating

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Those of the score are in the designer's unit. The mean of a yes or no is a chance."""
        figures = super().figures
        one, many = forms_of(self.rules.unit)
        for name in "mean", "median", "spread":
            figures[name] = replace(figures[name], unit=many, one=one)
        figures["variance"] = replace(figures["variance"], unit=f"{many}²", one=f"{one}²")
        if self.rules.is_yes_or_no:
            help = "The chance that the formula holds."
            figures["mean"] = replace(figures["mean"], label="Yes", unit="chance", help=help)
        return figures

    @Figure("Success", "chance", "A score of at least what is needed.", cost=_play_cost)
    def success(self) -> Number:
        return self._plan.distribution.success(self.rules.need)

    @Figure("Mean score", "points", "With the best rerolls.", cost=_play_cost)
    def mean(self) -> Number:
        scores = self._plan.distribution
        return scores.success(1) if self.rules.is_yes_or_no else scores.mean()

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

    @Figure(
        "Spread",
        "points",
        "The standard deviation: how far scores tend to lie from their mean.",
        cost=_play_cost,
        has_fraction=False,
    )
    def spread(self) -> Number:
        return math.sqrt(self.variance())

    @Figure("{}", "chance", "A score in this named result.", cost=_play_cost, per=BAND)
    def band(self, place: int) -> Number:
        _, low, high = self.rules.named_results[place]
        return self._plan.distribution.between(low, high)

    @Figure(
        "What is given holds",
        "chance",
        "The other figures are of these throws alone.",
        cost=_unaided_cost,
        undefined="Nothing is given.",
    )
    def given_chance(self) -> Number | None:
        return self._plan.first_throw.given_chance if self.rules.given else None

    @_throws_figure("Mean throws to the goal", "Each is played the same way.", _goal_cost)
    def expected_throws(self) -> Number | None:
        return self._goal.mean() if self._goal else None

    @_throws_figure("Median throws to the goal", "Half of tries are done by then.", _goal_cost)
    def median_throws(self) -> Number | None:
        return self._goal.enough_for(5) if self._goal else None

    @_throws_figure("90% reach the goal in", "Nine tries in ten are done by then.", _goal_cost)
    def throws_90(self) -> Number | None:
        return self._goal.enough_for(9) if self._goal else None

    @Table("The chance of each score", cost=_odds_cost, chances=("at_least",))
    def scores(self) -> Columns:
        odds = self.odds()
        return {"score": odds.scores, "chance": odds.exactly, "at_least": odds.at_least}

    @Table(
        "Success by dice and score needed",
        cost=_success_table_cost,
        headings={"dice": "Kind of die", "count": "How many", "need": "Score needed"},
        note="One kind's number of dice is varied at a time. Each row has its own best rerolls.",
    )
    def success_table(self) -> Columns:
        grids = zip(
            self.rules.dice, (each.run(self._plan) for each in self._whole_grids), strict=True
        )
        rows = (
            (name, count, need, success)
            for name, grid in grids
            for count, line in zip(grid.counts, grid.success.tolist(), strict=True)
            for need, success in zip(grid.needs, line, strict=True)
        )
        return columns_of(("dice", "count", "need", "success"), rows)

    @Table(
        "What to keep of each first throw",
        cost=_keeps_cost,
        headings={"throw": "First throw"},
        note="Throws that the score cannot tell apart share a row. "
        "The success and the mean are from that throw on, with the best rerolls. "
        "It has no rows if something is given, which rules out rerolls.",
    )
    def keeps(self) -> Columns:
        lines = [] if self.rules.given else FirstThrows(self._plan).lines(None)
        return columns_of(Line._fields, lines)

    @Table(
        "Throws to the goal",
        cost=_throws_cost,
        chances=("done_by",),
        headings={"chance": "Reached with this throw", "done_by": "Reached by this throw"},
        note=f"It has no rows without a goal that can be reached, and at most {MOST_ROWS:,}.",
    )
    def throws(self) -> Columns:
        return self._goal.table()._asdict() if self._goal else columns_of(Throws._fields, [])

    @View(cost=_outline_cost)
    def throws_outline(self) -> Throws | None:
        return self._goal.outline() if self._goal else None

    @View(cost=_odds_cost)
    def odds(self) -> Odds:
        return self._plan.distribution.odds()

    @View(cost=_unaided_odds_cost)
    def unaided_odds(self) -> Odds:
        return self._plan.unaided.odds()

    @View(cost=_grid_cost)
    def grid(self, row: int, between: Between | None = None) -> Grid:
        return self._gridding(row).run(self._plan, between)

    @View(cost=_advice_cost)
    def advice(self, throw: Throw, left: int, held: Marked = ()) -> list[Option]:
        return advice(self._plan, throw, left, held)

    @View(cost=_crib_cost)
    def crib(self) -> list[Line]:
        return FirstThrows(self._plan).lines(CRIB_LINES)

    @View(cost=_additions_cost)
    def additions(self) -> list[Addition]:
        return self._additions.run()
