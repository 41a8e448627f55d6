"""The figures, tables and views of a deck."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from solvers.cards import simulator
from solvers.cards.allowance import Allowance, Job
from solvers.cards.by_turn import Turn, by_turn, outlook
from solvers.cards.copies import Needed, Trial, copies_needed, copies_table
from solvers.cards.hands import Holding, holdings
from solvers.cards.openings import Openings, openings
from solvers.cards.play import Play
from solvers.cards.refusals import what_to_lower
from solvers.cards.rules import Cards
from solvers.core.arithmetic import Arithmetic, Number
from solvers.core.columns import Columns, columns_of
from solvers.core.cost import CALL, Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.solution import Solution
from solvers.throws.distribution import Distribution, Odds


class Solved(NamedTuple):
    scores: Distribution
    mulligan_chance: Number
    given_chance: Number


def solved(rules: Cards, arithmetic: Arithmetic, work: Allowance) -> Solved:
    play = Play(rules, [rules.turns], arithmetic, work)
    outcome = play.outcomes(rules.turns)[0]
    work.spend(len(play.scores) * (100 + 40 * play.deal.a_weight) + 100 * CALL)
    scores, chance = play.distribution(outcome), play.arithmetic.chance
    counted = outcome.by_score.sum()
    return Solved(
        scores,
        chance(outcome.thrown_in, counted - outcome.thrown_in),
        chance(counted, outcome.uncounted),
    )


def _every_turn(rules: Cards, arithmetic: Arithmetic, work: Allowance) -> list[Turn]:
    return by_turn(rules, range(rules.turns + 1), arithmetic, work)


def _cost_of(work_out: Callable[..., Any]) -> Callable[..., Cost]:
    """Of a view, whose arguments are handed on to this."""
    return lambda solution, *arguments: solution.job(work_out, *arguments).cost()


class CardsSolution(Solution[Cards]):
    @cached_property
    def _jobs(self) -> dict[tuple[Any, ...], Job[Any]]:
        return {}

    def job(self, work_out: Callable[..., Any], *arguments: Any) -> Job[Any]:
        """`work_out` is given the rules, these arguments and an allowance."""
        new = Job(partial(work_out, self.rules, *arguments), partial(what_to_lower, self.rules))
        return self._jobs.setdefault((work_out, *arguments), new)

    def _result(self, work_out: Callable[..., Any], *arguments: Any) -> Any:
        return self.job(work_out, *arguments).result(self.limit, self.progress)

    @property
    def _solved(self) -> Solved:
        return self._result(solved, self.arithmetic)

    def _solving_cost(self) -> Cost:
        return self.job(solved, self.arithmetic).cost()

    def _by_turn_cost(self) -> Cost:
        return self.job(_every_turn, self.arithmetic).cost()

    def simulation_cost(self, games: int) -> Cost:
        playing = simulator.cost(self.rules, games)
        return playing + self._solving_cost() if self.rules.plays_best else playing

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The score is in cards, unless it is made of their values or of anything else."""
        figures = super().figures
        if self.rules.counts_cards:
            for name, unit in ("mean", "cards"), ("median", "cards"), ("variance", "cards²"):
                figures[name] = replace(figures[name], unit=unit)
        return figures

    @Figure("Success", "chance", "A score of at least what is needed.", cost=_solving_cost)
    def success(self) -> Number:
        return self._solved.scores.success(self.rules.need)

    @Figure("Mean score", "points", "Of the hand after the last turn.", cost=_solving_cost)
    def mean(self) -> Number:
        return self._solved.scores.mean()

    @Figure(
        "Median score",
        "points",
        "The lowest score with half the chance at or below it.",
        cost=_solving_cost,
    )
    def median(self) -> Number:
        return self._solved.scores.median()

    @Figure("Variance of the score", "points²", "The square of its spread.", cost=_solving_cost)
    def variance(self) -> Number:
        return self._solved.scores.variance()

    @Figure("Mulligan", "chance", "The first hand is thrown in.", cost=_solving_cost)
    def mulligan_chance(self) -> Number:
        return self._solved.mulligan_chance

    @Figure(
        "What is given holds",
        "chance",
        "The other figures are of these games alone.",
        cost=_solving_cost,
        undefined="Nothing is given.",
    )
    def given_chance(self) -> Number | None:
        return self._solved.given_chance if self.rules.given else None

    @Table("The chance of each score", cost=_solving_cost, chances=("at_least",))
    def scores(self) -> Columns:
        odds = self.odds()
        return {"score": odds.scores, "chance": odds.exactly, "at_least": odds.at_least}

    @Table(
        "Success by turn",
        cost=_by_turn_cost,
        note="Each row is the game with that many turns. The cards seen are with no mulligan.",
    )
    def by_turn(self) -> Columns:
        return columns_of(Turn._fields, self._result(_every_turn, self.arithmetic))

    @View(cost=_solving_cost)
    def odds(self) -> Odds:
        return self._solved.scores.odds()

    @View(cost=_cost_of(outlook))
    def outlook(self) -> list[Turn]:
        return self._result(outlook)

    @View(cost=_cost_of(copies_table))
    def copies_table(self, row: int) -> list[Trial]:
        return self._result(copies_table, row)

    @View(cost=_cost_of(copies_needed))
    def copies_needed(self, row: int) -> Needed:
        return self._result(copies_needed, row)

    @View(cost=_cost_of(holdings))
    def holdings(self, family: str) -> list[Holding]:
        return self._result(holdings, family)

    @View(cost=_cost_of(openings))
    def openings(self, taken: int) -> Openings:
        return self._result(openings, taken)
