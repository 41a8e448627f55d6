"""The figures and tables of a designer's own game."""

from __future__ import annotations

from collections import Counter

from solvers.core.arithmetic import Number
from solvers.core.columns import Columns
from solvers.core.cost import LIGHT_SECONDS, Cost
from solvers.core.declarations import Figure, Request, Table, View
from solvers.own import over_time, simulator
from solvers.own.advice.views import Advice
from solvers.own.decisions import choices_table
from solvers.own.rules import COUNTER, PLAYER
from solvers.own.steps import Ending


class OwnSolution(Advice):
    def simulation_cost(self, games: int) -> Cost:
        solving = self.cost_of(Request("expected_rounds"))
        is_known = solving.seconds <= LIGHT_SECONDS
        return solving + simulator.cost(self.rules, self.solved if is_known else None, games)

    @Figure("{} wins", "chance", "With the best play.", per=PLAYER)
    def win(self, seat: int) -> Number:
        return self.solved.best.wins(seat)

    @Figure("No winner", "chance", "Time runs out, a lone player loses, or a step says end.")
    def no_winner(self) -> Number:
        return self.solved.best.wins(None)

    @Figure("Mean length", "rounds", "The round in which a game ends counts whole.")
    def expected_rounds(self) -> Number:
        return self.solved.best.expected_rounds()

    @Figure("Median length", "rounds", "Half of games are over by then.")
    def median_rounds(self) -> Number:
        return self.arithmetic.number(over_time.over_by(self.solved, 5, self.work))

    @Figure("90% over by", "rounds", "Nine games in ten are over by then.")
    def rounds_90(self) -> Number:
        return self.arithmetic.number(over_time.over_by(self.solved, 9, self.work))

    @Figure("Mean score", "points", "At the end, for player 1.")
    def mean_score(self) -> Number:
        return self.solved.best.at_the_end(self.solved.flowchart.score).mean()

    @Figure("{} at the end", "on average", "For player 1.", per=COUNTER)
    def final(self, counter: int) -> Number:
        solved = self.solved
        return solved.best.at_the_end(
            solved.flowchart.counters[self.rules.counters[counter]]
        ).mean()

    @Table("How the game ends")
    def endings(self) -> Columns:
        chances = self._endings()
        names = ending_names(list(chances), self.rules.players)
        return {"ending": [*names.values()], "chance": [*chances.values()]}

    @View()
    def winners(self) -> list[int | None]:
        """The seat that wins by each of the `endings`."""
        return [ending.winner for ending in self._endings()]

    def _endings(self) -> dict[Ending, Number]:
        chances = self.solved.best.endings()
        in_order = sorted(chances, key=lambda each: (each.winner is None, each.winner, each.name))
        return {ending: chances[ending] for ending in in_order}

    @Table("The chance of each score", chances=("at_least",))
    def scores(self) -> Columns:
        odds = self.solved.best.at_the_end(self.solved.flowchart.score).odds()
        return {"score": odds.scores, "chance": odds.exactly, "at_least": odds.at_least}

    @Table(
        "Rounds played",
        chances=("over_by",),
        headings={"chance": "Ends in this round", "over_by": "Over by this round"},
    )
    def length(self) -> Columns:
        return over_time.length(self.solved, self.work)

    @Table(
        "Each counter after each round",
        headings={"low": "10% point", "high": "90% point"},
        note="For player 1. A game that is over keeps its counters as they ended.",
    )
    def course(self) -> Columns:
        return over_time.course(self.solved, self.work)

    @Table(
        "The best option in each position",
        headings={"chance": "Chance of meeting it", "best": "Best option"},
        note="The lead is over the next best option, in what the choices aim at: a chance, points "
        "or rounds. For two players it is in the chance to win less the other's.",
    )
    def choices(self) -> Columns:
        return choices_table(self.solved, self.work)


def ending_names(endings: list[Ending], players: int) -> dict[Ending, str]:
    """An ending's own name, with who wins where the name alone would not tell."""
    uses, names = Counter(each.name for each in endings), {}
    for ending in endings:
        outcome = "No winner"
        if ending.winner is not None:
            outcome = "Win" if players == 1 else f"Player {ending.winner + 1} wins"
        is_plain = uses[ending.name] == 1 and (players == 1 or ending.winner is None)
        names[ending] = ending.name if is_plain else f"{ending.name} ({outcome})"
        names[ending] = names[ending] if ending.name else outcome
    return names
