"""Which engine solves a dice race, and a bound on what each of its answers will cost."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any, Self

from solvers.chains.head_starts import UNSEEN
from solvers.core.arithmetic import FLOATS, WHOLE_NUMBERS, Arithmetic
from solvers.core.cost import CALL, LIGHT_SECONDS, Cost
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

_REFUSAL_SECONDS = 0.5  # a simulation tabulates dice that take less


class Workings(Solution[DiceRace]):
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
        """Whether bounds go without a round's table, which is dear. So no guess passes as light."""
        return self._round_cost.seconds > LIGHT_SECONDS and "_rounds" not in vars(self)

    def answer(self, request: Request) -> Any:
        """What was let in on a guess is priced again, once the round is known."""
        if self.limit and self._guessing and self.cost_of(request).seconds > LIGHT_SECONDS:
            self._rounds = rounds_of(self.rules)
            self.require(request)
        return super().answer(request)

    def _with(self, **changes: Any) -> Self:
        """In floats, under rules that leave a round as it is."""
        other = type(self)(self.rules.replace(**changes))
        if not self._guessing:
            other._rounds = self._rounds
        return other

    def _sizes(self, of_duel: bool = False) -> Sizes:
        if self._guessing:
            return Sizes(self.rules, self.arithmetic, costs.guessed_rounds(self.rules))
        engine = self._duel if of_duel else self._engine
        return Sizes(self.rules, engine.arithmetic, engine.clock.last)

    def _over_by_round(self, chance: float) -> int:
        """A round after which less than that share of games go on."""
        if self._guessing:
            return costs.guessed_rounds(self.rules)
        clock = self._engine.clock
        return clock.last if clock.can_stall else min(clock.last, clock.all_over_by(chance))

    def _fair_search(self) -> FairSearch:
        rules = self.rules
        unlike = self._with(head_start=[seat % rules.target for seat in range(rules.players)])
        one_solve = unlike._sizes().engine() + Cost(300 * CALL)
        return FairSearch(rules, self._with(head_start=0)._over_by_round(UNSEEN), one_solve)

    def dice_cost(self) -> Cost:
        """Large dice are kept once tabulated, so a search must not count them at every value."""
        is_spent = self._round_cost.seconds > LIGHT_SECONDS and not self._guessing
        return Cost() if is_spent else self._round_cost

    def chances_cost(self, seat: int = 0) -> Cost:
        sizes = self._sizes()
        return self.dice_cost() + sizes.engine() + sizes.fractions(self.rules.players + 2)

    def by_round_cost(self) -> Cost:
        # The fractions grow round by round, so on average each takes a third of the last.
        sizes = self._sizes()
        return self.chances_cost() + sizes.fractions(sizes.last * self.rules.players / 3)

    def winning_cost(self) -> Cost:
        sizes = (self if self.rules.rounds else self._in_floats)._sizes()
        return self.dice_cost() + sizes.engine(scores=sizes.past) + sizes.fractions(1)

    def pace_cost(self) -> Cost:
        sizes = self._in_floats._sizes()
        paces = sizes.last * sizes.past
        return self._in_floats.winning_cost() + Cost(200 * paces, 70 * paces)

    def scores_cost(self) -> Cost:
        # With one scorer the rounds are added up first, and only then meet the scores.
        sizes = self._sizes()
        scores = sizes.below + sizes.past
        each_round = 40 if self.rules.scoring in ONE_SCORER else scores
        fractions = sizes.fractions(self.rules.players * scores)
        return self.dice_cost() + sizes.engine(each_round) + fractions

    def spread_cost(self) -> Cost:
        sizes = Sizes(self.rules, FLOATS, self._in_floats._sizes().last)
        return self.dice_cost() + sizes.engine(scores=sizes.below + sizes.past)

    def drama_cost(self) -> Cost:
        if self.rules.players != 2:
            return Cost(CALL)
        sizes = self._sizes(of_duel=True)
        return self.dice_cost() + sizes.duel(layers=4) + sizes.fractions(sizes.below + sizes.past)

    def outlook_cost(self, next_round: int) -> Cost:
        if self.rules.players != 2:
            return Cost(CALL)
        last = self._with(head_start=0)._sizes(of_duel=True).last
        return self.dice_cost() + Sizes(self.rules, FLOATS, last).duel(layers=3, every_score=True)

    def fair_start_cost(self) -> Cost:
        return self.dice_cost() + self._fair_search().cost()

    def highest_target_cost(self) -> Cost:
        targets = mends.targets(self.rules)  # halving tries the highest of them only rarely
        each = self._with(target=targets[-1])._sizes().engine() + Cost(200 * CALL)
        return self.dice_cost() + each.repeated(len(targets).bit_length() / 2)

    def simulation_cost(self, games: int) -> Cost:
        if self._round_cost.seconds < _REFUSAL_SECONDS:  # nothing would check a guess later
            self._rounds = rounds_of(self.rules)
        # Games are played in batches, and each batch goes on until its longest game is over.
        usual = max(self._over_by_round(0.3), self._over_by_round(1e-4) // 2)
        longest = self._over_by_round(0.01 / games)
        return costs.of_simulation(self.rules, games, usual, longest)
