"""A dice race's figures, tables and views, from whichever engine suits its rules."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import FLOATS, WIDE_FLOATS, Arithmetic, Array, Number
from solvers.core.cost import CALL, Cost
from solvers.core.frames import pd
from solvers.core.result import Solution
from solvers.dice.die import die_of
from solvers.dice.rolling import effort
from solvers.race import figures, views
from solvers.race.duel import Drama, Duel, outlook
from solvers.race.engine import Engine
from solvers.race.fairness import FairStart, fairest_start, most_tries
from solvers.race.luck import finishing_floors
from solvers.race.one_scorer import OneScorer
from solvers.race.own_rolls import OwnRolls
from solvers.race.round import Round, round_cost, rounds_of
from solvers.race.rules import ONE_SCORER, DiceRace
from solvers.race.tally import Tally

_LOG_TOO_RARE = -600  # plain floats end near −708
_DRAMA = ("lead_changes", "comeback", "winning_margin", "margins")
_PARTS = {"points_per_round": "winning", "pace": "winning", "scores": "scores", "spread": "spread"}


class RaceSolution(Solution[DiceRace]):
    FIGURES = figures.FIGURES
    TABLES = figures.TABLES

    @cached_property
    def _rounds(self) -> tuple[Round, ...]:
        return rounds_of(self.rules)

    @cached_property
    def _working(self) -> Arithmetic:
        """Wide floats where a win may be too rare for plain ones, as figures are given a win."""
        rules = self.rules
        if self.arithmetic.exact or rules.rounds is None or rules.time_up == "leader":
            return self.arithmetic
        arithmetic = FLOATS  # if nobody can finish at all
        for floor in finishing_floors(rules, self._rounds[0], rules.rounds):
            if floor >= _LOG_TOO_RARE:
                return FLOATS
            arithmetic = WIDE_FLOATS
        return arithmetic

    @cached_property
    def _duel(self) -> Duel:
        return Duel(self.rules, self._rounds, self._working)

    @cached_property
    def _engine(self) -> Engine:
        if self.rules.catch_up:
            return self._duel
        kind = OneScorer if self.rules.scoring in ONE_SCORER else OwnRolls
        return kind(self.rules, self._rounds, self._working)

    @cached_property
    def _tally(self) -> Tally:
        return Tally(self._engine)

    @cached_property
    def _drama(self) -> Drama | None:
        return self._duel.drama if self.rules.players == 2 else None

    @cached_property
    def _round_cost(self) -> Cost:
        return round_cost(self.rules)

    def cost(self, stem: str, *arguments: Any) -> Cost:
        cost = self._round_cost
        if stem == "dice" or not cost.fits():
            return cost
        if stem in _DRAMA:
            cost += self._duel.cost("drama") if self.rules.players == 2 else Cost()
        elif stem == "outlook":
            growth = (
                (self.rules.target + self._duel.past) / (self._duel.below + self._duel.past)
            ) ** 2
            whole = self._duel.cost("outlook")
            cost += replace(whole.repeated(growth), bytes=whole.bytes * growth)
        elif stem == "fair_start":
            unlike = self.rules.replace(
                head_start=[seat % self.rules.target for seat in range(self.rules.players)]
            )
            cost = RaceSolution(unlike).cost("win").repeated(most_tries(self.rules) * 0.6)
        else:
            cost += self._engine.cost(_PARTS.get(stem, "chances"))
        if self.rules.rounds is None:
            return replace(cost, advice=f"{cost.advice} A round limit would help too.")
        return cost

    def simulation_cost(self, games: int) -> Cost:
        if not self._round_cost.fits():
            return self._round_cost
        clock = self._engine.clock
        rounds = clock.last if clock.can_stall else min(clock.last, clock.all_over_by(0.3))
        dice = sum(map(effort, self.rules.each("dice")))
        operations = games * (rounds * (9 * dice + 6) + 120) + clock.last * (dice + 4) * 10 * CALL
        return Cost(operations, games * 70, "Play fewer games, or shorter ones.")

    def figure_win(self, seat: int) -> Number:
        return self._tally.chance(seat)

    def figure_no_winner(self) -> Number:
        return self._tally.chance(-1)

    def figure_seat_gap(self) -> Number:
        wins = [self.figure_win(seat) for seat in range(self.rules.players)]
        gap = max(wins) - min(wins)
        # Like seats can differ in the last digits of a float.
        return gap if self.arithmetic.exact or gap > 1e-13 * max(wins) else 0.0

    def figure_points_per_round(self) -> Number | None:
        if self.arithmetic.exact and self._engine.clock.open_ended:  # the sum holds logarithms
            return RaceSolution(self.rules).figure_points_per_round()
        return self._tally.points_per_round(self.rules.capped)

    def figure_expected_rounds(self) -> Number | None:
        return self._tally.expected_rounds()

    def figure_median_rounds(self) -> Number | None:
        return self._over_by(5)

    def figure_rounds_90(self) -> Number | None:
        return self._over_by(9)

    def _over_by(self, tenths: int) -> Number | None:
        rounds = self._tally.over_by(tenths)
        return None if rounds is None else self.arithmetic.number(rounds)

    def figure_lead_changes(self) -> Number | None:
        if self._drama is None:
            return None
        return self.arithmetic.ratio(self._drama.lead_changes, self._duel.clock.whole)

    def figure_comeback(self) -> Number | None:
        if self._drama is None or not (won := self._drama.margins.sum()):
            return None
        return self.arithmetic.ratio(min(self._drama.comebacks, won), won)

    def figure_winning_margin(self) -> Number | None:
        if self._drama is None or not (won := self._drama.margins.sum()):
            return None
        margins = self._drama.margins
        return self.arithmetic.ratio(margins @ np.arange(len(margins)).astype(margins.dtype), won)

    def table_scores(self) -> pd.DataFrame:
        scores = self._tally.scores(self.rules.capped)
        weights = self._working.zeros(self.rules.players, scores[-1] + 1)
        for seat, row in enumerate(weights):
            np.add.at(row, scores, self._tally.final_scores(seat))
        seats, score = np.nonzero(weights)
        chance = self.arithmetic.ratios(weights[seats, score], self._engine.clock.whole)
        return pd.DataFrame({"player": seats + 1, "score": score, "chance": chance})

    def table_rounds(self) -> pd.DataFrame:
        wins = enumerate(self._tally.wins_by_round.T, 1)
        columns = {f"win_{seat}": self._tally.by_round(weights) for seat, weights in wins}
        return pd.DataFrame({"round": np.arange(1, self._tally.rows() + 1), **columns})

    def table_length(self) -> pd.DataFrame:
        chance = self._tally.by_round(self._tally.ends_by_round)
        rounds = np.arange(1, len(chance) + 1)
        return pd.DataFrame({"round": rounds, "chance": chance, "over_by": np.cumsum(chance)})

    def table_dice(self) -> pd.DataFrame:
        rows = []
        for seat, notation in enumerate(self.rules.each("dice")):
            die, gain = die_of(notation), self._rounds[0].gains[seat]
            for kind, values, weights in (
                ("roll", die.faces, die.weights),
                ("points", range(len(gain)), gain),
            ):
                total = sum(weights)
                rows += [
                    (seat + 1, kind, value, self.arithmetic.number(Fraction(weight, total)))
                    for value, weight in zip(values, weights, strict=True)
                    if weight
                ]
        return pd.DataFrame(rows, columns=["player", "kind", "value", "chance"])

    def table_margins(self) -> pd.DataFrame:
        margins = self._drama.margins if self._drama else self._working.zeros(0)
        seen = np.flatnonzero(margins)
        chance = self.arithmetic.ratios(margins[seen], margins.sum() or 1)
        return pd.DataFrame({"margin": seen, "chance": chance})

    def view_stalls(self) -> bool:
        """Whether nobody can ever score."""
        starts = self.rules.each("head_start")
        standing = int(np.sign(starts[0] - starts[1])) if self.rules.catch_up else 0
        return self._rounds[standing].blank == self._rounds[standing].total

    def view_pace(self) -> views.Pace | None:
        return views.pace(self._tally)

    def view_spread(self) -> Array:
        if self._working is FLOATS:
            return views.spread(self._tally)
        # Wide floats are slow, and no rare win can move a quantile.
        return views.spread(Tally(type(self._engine)(self.rules, self._rounds, FLOATS)))

    def view_outlook(self, next_round: int) -> Array:
        """[seat, score 1, score 2]: win chances before a round; with no limit, before any."""
        duel = Duel(self.rules.replace(head_start=0), self._rounds, FLOATS)
        left = duel.clock.last if self.rules.rounds is None else self.rules.rounds - next_round + 1
        return outlook(duel, min(left, duel.clock.last))

    def view_fair_start(self) -> FairStart:
        def wins_of(rules: DiceRace) -> list[float]:
            solution = RaceSolution(rules)
            return [float(solution.figure_win(seat)) for seat in range(rules.players)]

        return fairest_start(self.rules, wins_of)
