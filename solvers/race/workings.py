"""Which engine solves a dice race, and what each of its answers will cost."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any, Self

from solvers.chains.head_starts import UNSEEN
from solvers.core.arithmetic import FLOATS, WHOLE_NUMBERS, Arithmetic
from solvers.core.cost import A_TABLE, CALL, Cost
from solvers.core.declarations import Request
from solvers.core.solution import Solution
from solvers.race import costs, mends
from solvers.race.costs import Sizes
from solvers.race.duel import Drama, Duel
from solvers.race.engine import Engine
from solvers.race.fairness import FairSearch
from solvers.race.long_shots import TOO_RARE
from solvers.race.luck import finishing_floors
from solvers.race.one_scorer import OneScorer
from solvers.race.own_rolls import OwnRolls
from solvers.race.round import Round, rounds_of
from solvers.race.rules import ONE_SCORER, DiceRace
from solvers.race.tally import Tally

_QUICK_SECONDS = 0.003


class Workings(Solution[DiceRace]):
    def __init__(self, rules: DiceRace, exact: bool = False) -> None:
        super().__init__(rules, exact)
        self._guessed: set[Request] = set()
        self._known_sizes: dict[bool, Sizes] = {}
        self._known_costs: dict[tuple[str, bool], Cost] = {}

    @cached_property
    def _rounds(self) -> tuple[Round, ...]:
        return rounds_of(self.rules)

    @cached_property
    def _duel_arithmetic(self) -> Arithmetic:
        """Whole numbers where a win may be too rare for floats, as figures are given a win."""
        rules = self.rules
        if self.arithmetic.exact or rules.rounds is None or rules.time_up == "leader":
            return self.arithmetic
        arithmetic = FLOATS  # if nobody can finish at all
        for floor in finishing_floors(rules, self._rounds[0], rules.rounds):
            if floor >= math.log(TOO_RARE):
                return FLOATS
            arithmetic = WHOLE_NUMBERS
        return arithmetic

    @cached_property
    def _duel(self) -> Duel:
        return Duel(self.rules, self._rounds, self._duel_arithmetic)

    @cached_property
    def _engine(self) -> Engine:
        if self.rules.catch_up:
            return self._duel
        kind = OneScorer if self.rules.scoring in ONE_SCORER else OwnRolls
        return kind(self.rules, self._rounds, self.arithmetic)

    @cached_property
    def _tally(self) -> Tally:
        return Tally(self._engine)

    @property
    def _float_tally(self) -> Tally:
        """For answers that no rare win can move, which need not wait for whole numbers."""
        if self._engine.arithmetic is FLOATS:
            return self._tally
        return Tally(type(self._engine)(self.rules, self._rounds, FLOATS))

    @cached_property
    def _drama(self) -> Drama | None:
        return self._duel.drama if self.rules.players == 2 else None

    @property
    def _in_floats(self) -> Self:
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
            engine = self._duel if of_duel else self._engine
            self._known_sizes[of_duel] = Sizes(rules, engine.arithmetic, engine.clock.last)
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

    def dice_cost(self) -> Cost:
        return self._round_cost + A_TABLE

    def chances_cost(self, seat: int = 0) -> Cost:
        return self._cost("chances", self.rules.players + 2)

    def by_round_cost(self) -> Cost:
        # The fractions grow round by round, so on average each takes a third of the last.
        return self._cost("chances", self._sizes().last * self.rules.players / 3) + A_TABLE

    def length_cost(self) -> Cost:
        return self._cost("length", self._sizes().last * 2 / 3) + A_TABLE

    def winning_cost(self) -> Cost:
        return (self._in_floats if self.rules.rounds is None else self)._cost("winning")

    def pace_cost(self) -> Cost:
        floats = self._in_floats
        return floats._cost("winning") + floats._sizes().paces()

    def scores_cost(self) -> Cost:
        sizes = self._sizes()
        return self._cost("scores", self.rules.players * (sizes.below + sizes.past)) + A_TABLE

    def spread_cost(self) -> Cost:
        return self._in_floats._cost("spread")

    def drama_cost(self, fractions: float = 3) -> Cost:
        if self.rules.players != 2:
            return self._round_cost
        sizes = self._sizes(of_duel=True)
        cost = self._round_cost + sizes.duel(layers=4)
        if self.arithmetic.exact:
            cost += sizes.fractions(fractions)
        return costs.with_advice(cost, self.rules)

    def margins_cost(self) -> Cost:
        return self.drama_cost(self.rules.target + costs.most_points(self.rules))

    def outlook_cost(self, next_round: int) -> Cost:
        if self.rules.players != 2:
            return Cost(CALL)
        sizes = self._with(head_start=0)._sizes(of_duel=True)
        return costs.with_advice(self._round_cost + sizes.outlook(), self.rules)

    def _with(self, **changes: Any) -> Self:
        """In floats, under rules that leave a round as it is."""
        other = type(self)(self.rules.replace(**changes))
        if not self._guessing:
            other._rounds = self._rounds
        return other

    def _fair_search(self) -> FairSearch:
        rules = self.rules
        unlike = self._with(head_start=[seat % rules.target for seat in range(rules.players)])
        one_solve = unlike._sizes().engine("chances") + Cost(300 * CALL)
        return FairSearch(rules, self._with(head_start=0)._over_by_round(UNSEEN), one_solve)

    def fair_start_cost(self) -> Cost:
        return costs.with_advice(self._round_cost + self._fair_search().cost(), self.rules)

    def highest_target_cost(self) -> Cost:
        targets = mends.targets(self.rules)
        # Halving starts in the middle. It mostly goes down, but up where the leader wins anyway.
        usual = targets[-1 if self.rules.leader_wins else len(targets) * 3 // 5]
        share = 0.9 if self.rules.leader_wins else 0.6
        each = self._with(target=usual)._sizes().engine("chances") + Cost(200 * CALL)
        return self._round_cost + each.repeated(len(targets).bit_length() * share)

    def simulation_cost(self, games: int) -> Cost:
        # Games are played in batches, and each batch goes on until its longest game is over.
        usual = max(self._over_by_round(0.3), self._over_by_round(1e-4) // 2)
        longest = self._over_by_round(0.01 / games)
        return costs.of_simulation(self.rules, games, usual, longest)
