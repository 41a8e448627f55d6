"""A dice race's figures, tables and views, from whichever engine suits its rules."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from solvers.chains.head_starts import UNSEEN, FairStart
from solvers.chains.seats import PLAYER, gap_between
from solvers.core.arithmetic import FLOATS, WIDE_FLOATS, Arithmetic, Array, Number
from solvers.core.cost import CALL, Cost
from solvers.core.declarations import Figure, Request, Table, View
from solvers.core.frames import pd
from solvers.core.solution import Solution
from solvers.dice.die import die_of
from solvers.race import costs, mends, views
from solvers.race.costs import Sizes
from solvers.race.duel import Drama, Duel, outlook
from solvers.race.engine import Engine
from solvers.race.fairness import FairSearch
from solvers.race.luck import finishing_floors
from solvers.race.one_scorer import OneScorer
from solvers.race.own_rolls import OwnRolls
from solvers.race.round import Round, rounds_of
from solvers.race.rules import ONE_SCORER, DiceRace
from solvers.race.tally import Tally

_LOG_TOO_RARE = -600  # plain floats end near −708
_QUICK_SECONDS = 0.003
_NO_WINNER = "Nobody can win under these rules."
_ENDLESS = "The game can go on for ever, because nobody can score."
_NO_DUEL = "It takes two players, one of whom can win."


class RaceSolution(Solution[DiceRace]):
    def __init__(self, rules: DiceRace, exact: bool = False) -> None:
        super().__init__(rules, exact)
        self._guessed: set[Request] = set()
        self._known_sizes: dict[bool, Sizes] = {}
        self._known_costs: dict[tuple[str, bool], Cost] = {}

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

    @property
    def _in_floats(self) -> RaceSolution:
        return self._with() if self.arithmetic.exact else self

    @cached_property
    def _round_cost(self) -> Cost:
        return costs.of_round(self.rules)

    @property
    def _guessing(self) -> bool:
        """Whether estimates go without a round's table, as making it would take too long."""
        return self._round_cost.seconds > _QUICK_SECONDS and "_rounds" not in vars(self)

    def _sizes(self, of_duel: bool = False) -> Sizes:
        rules = self.rules
        if self._guessing:
            last = costs.guessed_last(rules, self.arithmetic.exact, of_duel or rules.catch_up > 0)
            return Sizes(rules, self.arithmetic, last)
        if of_duel not in self._known_sizes:
            last = (self._duel if of_duel else self._engine).clock.last
            self._known_sizes[of_duel] = Sizes(rules, self._working, last)
        return self._known_sizes[of_duel]

    def _over_by_round(self, chance: float) -> int:
        """A round after which less than that share of games go on."""
        if self._guessing:
            return min(costs.guessed_over_by(self.rules, chance), self.rules.rounds or 10**12)
        clock = self._engine.clock
        return clock.last if clock.can_stall else min(clock.last, clock.all_over_by(chance))

    def require(self, request: Request) -> None:
        super().require(request)
        if self._guessing:
            self._guessed.add(request)

    def answer(self, request: Request) -> Any:
        """What was let in on a guess is priced again, once the round is known."""
        if request in self._guessed and self._rounds:
            super().require(request)
        return super().answer(request)

    def _cost(self, part: str, fractions: float = 1) -> Cost:
        if (part, self._guessing) not in self._known_costs:
            self._known_costs[part, self._guessing] = self._round_cost + self._sizes().engine(part)
        cost = self._known_costs[part, self._guessing]
        if self.arithmetic.exact:
            cost += self._sizes().fractions(fractions)
        return costs.with_advice(cost, self.rules)

    def _dice_cost(self) -> Cost:
        return self._round_cost

    def _chances_cost(self, seat: int = 0) -> Cost:
        return self._cost("chances", self.rules.players + 2)

    def _by_round_cost(self) -> Cost:
        # The fractions grow round by round, so on average each takes a third of the last.
        return self._cost("chances", self._sizes().last * self.rules.players / 3)

    def _length_cost(self) -> Cost:
        return self._cost("chances", self._sizes().last * 2 / 3)

    def _winning_cost(self) -> Cost:
        return (self._in_floats if self.rules.rounds is None else self)._cost("winning")

    def _scores_cost(self) -> Cost:
        sizes = self._sizes()
        return self._cost("scores", self.rules.players * (sizes.below + sizes.past))

    def _spread_cost(self) -> Cost:
        return self._in_floats._cost("spread")

    def _drama_cost(self, fractions: float = 3) -> Cost:
        if self.rules.players != 2:
            return self._round_cost
        sizes = self._sizes(of_duel=True)
        cost = self._round_cost + sizes.duel(layers=4)
        if self.arithmetic.exact:
            cost += sizes.fractions(fractions)
        return costs.with_advice(cost, self.rules)

    def _margins_cost(self) -> Cost:
        return self._drama_cost(self.rules.target + costs.most_points(self.rules))

    def _outlook_cost(self, next_round: int) -> Cost:
        if self.rules.players != 2:
            return Cost(CALL)
        sizes = self._with(head_start=0)._sizes(of_duel=True)
        return costs.with_advice(self._round_cost + sizes.outlook(), self.rules)

    def _with(self, **changes: Any) -> RaceSolution:
        """In floats, under rules that leave a round as it is."""
        other = RaceSolution(self.rules.replace(**changes))
        if not self._guessing:
            other._rounds, other._round_cost = self._rounds, self._round_cost
        return other

    def _fair_search(self) -> FairSearch:
        rules = self.rules
        unlike = self._with(head_start=[seat % rules.target for seat in range(rules.players)])
        one_solve = unlike._sizes().engine("chances") + Cost(300 * CALL)
        return FairSearch(rules, self._with(head_start=0)._over_by_round(UNSEEN), one_solve)

    def _fair_start_cost(self) -> Cost:
        return costs.with_advice(self._round_cost + self._fair_search().cost(), self.rules)

    def _highest_target_cost(self) -> Cost:
        targets = mends.targets(self.rules)
        each = self._with(target=targets[-1])._sizes().engine("chances") + Cost(200 * CALL)
        return self._round_cost + each.repeated(len(targets).bit_length() * 0.6)

    def simulation_cost(self, games: int) -> Cost:
        usual, longest = self._over_by_round(0.3), self._over_by_round(0.01 / games)
        return costs.of_simulation(self.rules, games, usual, longest)

    @Figure("{} wins", "chance", cost=_chances_cost, per=PLAYER)
    def win(self, seat: int) -> Number:
        return self._tally.chance(seat)

    @Figure(
        "No winner", "chance", "Time runs out, or the highest totals are equal.", cost=_chances_cost
    )
    def no_winner(self) -> Number:
        return self._tally.chance(-1)

    @Figure(
        "Winner's points per round",
        "points",
        "The winner's final score ÷ rounds played, averaged over the games that are won.",
        cost=_winning_cost,
        undefined=_NO_WINNER,
        unless="no_winner",
        has_fraction=False,
    )
    def points_per_round(self) -> Number | None:
        if self.arithmetic.exact and self._engine.clock.open_ended:  # the sum holds logarithms
            return self._in_floats.points_per_round()
        return self._tally.points_per_round(self.rules.capped)

    @Figure("Mean length", "rounds", "Over all games.", cost=_chances_cost, undefined=_ENDLESS)
    def expected_rounds(self) -> Number | None:
        return self._tally.expected_rounds()

    @Figure(
        "Median length",
        "rounds",
        "Half of games are over by then.",
        cost=_chances_cost,
        undefined=_ENDLESS,
    )
    def median_rounds(self) -> Number | None:
        return self._over_by(5)

    @Figure(
        "90% over by",
        "rounds",
        "Nine games in ten are over by then.",
        cost=_chances_cost,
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
        cost=_chances_cost,
        is_difference=True,
    )
    def seat_gap(self) -> Number:
        return gap_between([self.win(seat) for seat in range(self.rules.players)])

    @Figure(
        "Lead changes",
        "a game",
        "Rounds that end with a sole leader other than the last sole leader.",
        cost=_drama_cost,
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
        cost=_drama_cost,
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
        cost=_drama_cost,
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
        "Each player's final score", cost=_scores_cost, headings={"score": "Final score (points)"}
    )
    def scores(self) -> pd.DataFrame:
        scores = self._tally.scores(self.rules.capped)
        weights = self._working.zeros(self.rules.players, scores[-1] + 1)
        for seat, row in enumerate(weights):
            np.add.at(row, scores, self._tally.final_scores(seat))
        seats, score = np.nonzero(weights)
        chance = np.concatenate([self._tally.shares(row[row != 0]) for row in weights])
        return pd.DataFrame({"player": seats + 1, "score": score, "chance": chance})

    @Table("Who wins in which round", cost=_by_round_cost)
    def rounds(self) -> pd.DataFrame:
        columns = {
            f"win_{seat + 1}": self._tally.by_round(weights, self.win(seat))
            for seat, weights in enumerate(self._tally.wins_by_round.T)
        }
        return pd.DataFrame({"round": np.arange(1, self._tally.rows + 1), **columns})

    @Table(
        "Rounds played",
        cost=_length_cost,
        chances=("over_by",),
        headings={"chance": "Ends in this round", "over_by": "Over by this round"},
    )
    def length(self) -> pd.DataFrame:
        chance = self._tally.by_round(self._tally.ends_by_round)
        rounds = np.arange(1, len(chance) + 1)
        over = self._tally.over_by_round()
        return pd.DataFrame({"round": rounds, "chance": chance, "over_by": over})

    @Table(
        "Each player's roll, and the points that a level round gives",
        cost=_dice_cost,
        headings={"kind": "Roll or points", "value": "Amount"},
    )
    def dice(self) -> pd.DataFrame:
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

    @Table(
        "The winning margin, with two players",
        cost=_margins_cost,
        headings={"margin": "Winning margin (points)"},
    )
    def margins(self) -> pd.DataFrame:
        margins = self._drama.margins if self._drama else self._working.zeros(0)
        seen = np.flatnonzero(margins)
        return pd.DataFrame({"margin": seen, "chance": self._tally.shares(margins[seen])})

    @View(cost=_dice_cost)
    def stalls(self) -> bool:
        """Whether nobody can ever score."""
        starts = self.rules.each("head_start")
        standing = int(np.sign(starts[0] - starts[1])) if self.rules.catch_up else 0
        return self._rounds[standing].blank == self._rounds[standing].total

    @View(cost=_highest_target_cost)
    def highest_target(self) -> int | None:
        """That leaves few games with no winner. The present target plays no part."""
        rules = self.rules
        return mends.highest_target(rules, lambda n: float(self._with(target=n).no_winner()))

    @View(cost=lambda solution: solution._with(rounds=None)._chances_cost())
    def lowest_limit(self) -> int | None:
        """That leaves few games with no winner. The present limit plays no part."""
        return mends.lowest_limit(self._with(rounds=None)._tally)

    @View(cost=lambda solution: solution._in_floats._cost("winning"))
    def pace(self) -> views.Pace | None:
        return views.pace(self._in_floats._tally)

    @View(cost=_spread_cost)
    def spread(self) -> Array:
        if self._working is FLOATS:
            return views.spread(self._tally)
        # Wide floats are slow, and no rare win can move a quantile.
        return views.spread(Tally(type(self._engine)(self.rules, self._rounds, FLOATS)))

    @View(cost=_outlook_cost)
    def outlook(self, next_round: int) -> Array:
        """[seat, score 1, score 2]: win chances before a round; with no limit, before any."""
        if self.rules.players != 2:
            return np.zeros(0)
        duel = Duel(self.rules.replace(head_start=0), self._rounds, FLOATS)
        left = duel.clock.last if self.rules.rounds is None else self.rules.rounds - next_round + 1
        return outlook(duel, min(left, duel.clock.last))

    @View(cost=_fair_start_cost)
    def fair_start(self) -> FairStart:
        rounds = self._rounds
        return self._fair_search().run(rounds, lambda starts: self._with(head_start=starts))
