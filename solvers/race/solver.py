"""A dice race's figures, tables and views, from whichever engine suits its rules."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from solvers.chains.head_starts import FairStart
from solvers.chains.seats import PLAYER, gap_between
from solvers.core.arithmetic import FLOATS, Array, Number
from solvers.core.columns import Columns
from solvers.core.declarations import Figure, Table, View
from solvers.dice.die import die_of
from solvers.race import mends, views
from solvers.race.duel import Duel, outlook
from solvers.race.workings import Workings

_NO_WINNER = "Nobody can win under these rules."
_ENDLESS = "The game can go on for ever, because nobody can score."
_NO_DUEL = "It takes two players, one of whom can win."


class RaceSolution(Workings):
    @Figure("{} wins", "chance", cost=Workings.chances_cost, per=PLAYER)
    def win(self, seat: int) -> Number:
        return self._tally.chance(seat)

    @Figure(
        "No winner",
        "chance",
        "Time runs out, or the highest totals are equal.",
        cost=Workings.chances_cost,
    )
    def no_winner(self) -> Number:
        return self._tally.chance(-1)

    @Figure(
        "Winner's points per round",
        "points",
        "The winner's final score ÷ rounds played, averaged over the games that are won.",
        cost=Workings.winning_cost,
        undefined=_NO_WINNER,
        unless="no_winner",
        has_fraction=False,
    )
    def points_per_round(self) -> Number | None:
        if self.arithmetic.exact and self._engine.clock.open_ended:  # the sum holds logarithms
            return self._in_floats.points_per_round()
        return self._tally.points_per_round(self.rules.capped)

    @Figure(
        "Mean length", "rounds", "Over all games.", cost=Workings.chances_cost, undefined=_ENDLESS
    )
    def expected_rounds(self) -> Number | None:
        return self._tally.expected_rounds()

    @Figure(
        "Median length",
        "rounds",
        "Half of games are over by then.",
        cost=Workings.chances_cost,
        undefined=_ENDLESS,
    )
    def median_rounds(self) -> Number | None:
        return self._over_by(5)

    @Figure(
        "90% over by",
        "rounds",
        "Nine games in ten are over by then.",
        cost=Workings.chances_cost,
        undefined=_ENDLESS,
    )
    def rounds_90(self) -> Number | None:
        return self._over_by(9)

    def _over_by(self, tenths: int) -> Number | None:
        rounds = self._tally.over_by(tenths)
        return None if rounds is None else self.arithmetic.number(rounds)

    @Figure(
        "Seat gap",
        "chance",
        "The highest win chance less the lowest.",
        cost=Workings.chances_cost,
        is_difference=True,
    )
    def seat_gap(self) -> Number:
        return gap_between([self.win(seat) for seat in range(self.rules.players)])

    @Figure(
        "Lead changes",
        "a game",
        "Rounds that end with a sole leader other than the last sole leader.",
        cost=Workings.drama_cost,
        undefined="It takes two players.",
        extra=True,
    )
    def lead_changes(self) -> Number | None:
        if self._drama is None:
            return None
        return self.arithmetic.ratio(self._drama.lead_changes, self._duel.clock.whole)

    @Figure(
        "Comeback chance",
        "chance",
        "The winner was behind at the start of some round.",
        cost=Workings.drama_cost,
        undefined=_NO_DUEL,
        unless="no_winner",
        extra=True,
    )
    def comeback(self) -> Number | None:
        if self._drama is None or not (won := self._drama.margins.sum()):
            return None
        return self.arithmetic.ratio(min(self._drama.comebacks, won), won)

    @Figure(
        "Winning margin",
        "points",
        "The winner's final score less the other's, on average.",
        cost=Workings.drama_cost,
        undefined=_NO_DUEL,
        unless="no_winner",
        extra=True,
    )
    def winning_margin(self) -> Number | None:
        if self._drama is None or not (won := self._drama.margins.sum()):
            return None
        margins = self._drama.margins
        return self.arithmetic.ratio(margins @ np.arange(len(margins)).astype(margins.dtype), won)

    @Table(
        "Each player's final score",
        cost=Workings.scores_cost,
        headings={"score": "Final score (points)"},
    )
    def scores(self) -> Columns:
        scores = self._tally.scores(self.rules.capped)
        weights = self._engine.arithmetic.zeros(self.rules.players, scores[-1] + 1)
        for seat, row in enumerate(weights):
            np.add.at(row, scores, self._tally.final_scores(seat))
        seats, score = np.nonzero(weights)
        chance = np.concatenate([self._tally.shares(row[row != 0]) for row in weights])
        return {"player": seats + 1, "score": score, "chance": chance}

    @Table("Who wins in which round", cost=Workings.by_round_cost)
    def rounds(self) -> Columns:
        columns = {
            f"win_{seat + 1}": self._tally.by_round(weights, self.win(seat))
            for seat, weights in enumerate(self._tally.wins_by_round.T)
        }
        return {"round": np.arange(1, self._tally.rows + 1), **columns}

    @Table(
        "Rounds played",
        cost=Workings.by_round_cost,
        chances=("over_by",),
        headings={"chance": "Ends in this round", "over_by": "Over by this round"},
    )
    def length(self) -> Columns:
        chance = self._tally.by_round(self._tally.ends_by_round)
        rounds = np.arange(1, len(chance) + 1)
        over = self._tally.over_by_round()
        return {"round": rounds, "chance": chance, "over_by": over}

    @Table(
        "Each player's roll, and the points that a level round gives",
        cost=Workings.dice_cost,
        headings={"kind": "Roll or points", "value": "Amount"},
    )
    def dice(self) -> Columns:
        rows = []
        for seat, notation in enumerate(self.rules.each("dice"), 1):
            die, gain = die_of(notation), self._rounds[0].gains[seat - 1]
            for kind, values, weights in (
                ("roll", die.faces, die.weights),
                ("points", range(len(gain)), gain),
            ):
                total = sum(weights)
                rows += [
                    (seat, kind, value, self.arithmetic.number(Fraction(weight, total)))
                    for value, weight in zip(values, weights, strict=True)
                    if weight
                ]
        columns = map(np.array, zip(*rows, strict=True))
        return dict(zip(("player", "kind", "value", "chance"), columns, strict=True))

    @Table(
        "The winning margin, with two players",
        cost=Workings.drama_cost,
        headings={"margin": "Winning margin (points)"},
    )
    def margins(self) -> Columns:
        margins = self._drama.margins if self._drama else self.arithmetic.zeros(0)
        seen = np.flatnonzero(margins)
        return {"margin": seen, "chance": self._tally.shares(margins[seen])}

    @View(cost=Workings.dice_cost)
    def stalls(self) -> bool:
        """Whether nobody can ever score."""
        starts = self.rules.each("head_start")
        standing = int(np.sign(starts[0] - starts[1])) if self.rules.catch_up else 0
        return self._rounds[standing].blank == self._rounds[standing].total

    @View(cost=Workings.highest_target_cost)
    def highest_target(self) -> int | None:
        """That leaves few games with no winner. The present target plays no part."""
        return mends.highest_target(
            self.rules, lambda target: float(self._with(target=target)._float_tally.chance(-1))
        )

    @View(cost=lambda solution: solution._with(rounds=None).chances_cost())
    def lowest_limit(self) -> int | None:
        """That leaves few games with no winner. The present limit plays no part."""
        return mends.lowest_limit(self._with(rounds=None)._tally)

    @View(cost=Workings.pace_cost)
    def pace(self) -> views.Pace | None:
        return views.pace(self._in_floats._tally)

    @View(cost=Workings.spread_cost)
    def spread(self) -> Array:
        return views.spread(self._float_tally)

    @View(cost=Workings.outlook_cost)
    def outlook(self, next_round: int) -> Array:
        """[seat, score 1, score 2]: win chances before a round; with no limit, before any."""
        if self.rules.players != 2:
            return np.zeros(0)
        duel = Duel(self.rules.replace(head_start=0), self._rounds, FLOATS)
        left = duel.clock.last if self.rules.rounds is None else self.rules.rounds - next_round + 1
        return outlook(duel, min(left, duel.clock.last))

    @View(cost=Workings.fair_start_cost)
    def fair_start(self) -> FairStart:
        rounds = self._rounds
        return self._fair_search().run(rounds, lambda starts: self._with(head_start=starts))
