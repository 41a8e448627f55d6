"""An engine's weights added up over the rounds, with the time-up rule applied."""

from functools import cached_property
from typing import Any

import numpy as np

from solvers.chains.lengths import over_by
from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO, TABLE_CUT, Array, Number
from solvers.race.engine import Engine
from solvers.race.long_shots import TOO_RARE, winning_shares
from solvers.race.luck import lucky_outcomes


class Tally:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.clock, self.arithmetic = engine, engine.clock, engine.arithmetic

    @cached_property
    def going(self) -> Array:
        return self.engine.going()

    @cached_property
    def leaders(self) -> Array:
        """[seat, score]: wins by leading at the limit."""
        if self.engine.rules.leader_wins:
            return self.engine.leaders()
        return self.arithmetic.zeros(self.engine.rules.players, self.engine.below)

    @cached_property
    def wins_by_round(self) -> Array:
        wins = self.engine.wins().copy()
        wins[-1] += self.leaders.sum(1)
        return wins

    @cached_property
    def outcomes(self) -> list[Any]:
        """The weight of each seat's win, then of no winner."""
        unfinished = 0 if self.clock.open_ended else self.going[-1]
        if self.engine.rules.leader_wins:
            level = unfinished - self.leaders.sum()
            rounding = 0 if self.arithmetic.exact else unfinished * 1e-14
            unfinished = level if level > rounding else 0
        drawn = self.clock.total(self.engine.drawn())
        return [*self.clock.total(self.wins_by_round), drawn + unfinished]

    @property
    def won(self) -> Any:
        return sum(self.outcomes[:-1])

    @cached_property
    def _never_zero(self) -> list[Any]:
        """The outcomes, with the least float for one that can happen but has underflowed."""
        if self.arithmetic.exact or all(self.outcomes):
            return self.outcomes
        lucky = lucky_outcomes(self.engine.rules, self.engine.rounds[0])
        pairs = zip(self.outcomes, lucky, strict=True)
        return [ALMOST_ZERO if can and not each else each for each, can in pairs]

    def chance(self, outcome: int) -> Number:
        others = self._never_zero.copy()
        return self.arithmetic.chance(others.pop(outcome), sum(others))

    @property
    def endless(self) -> bool:
        return self.engine.rules.rounds is None and self.clock.can_stall and self.going[-1] > 0

    @cached_property
    def ends_by_round(self) -> Array:
        ends = self.engine.wins().sum(1) + self.engine.drawn()
        if self.engine.rules.rounds is not None:
            ends[-1] += self.going[-1]
        return ends

    def expected_rounds(self) -> Number | None:
        if self.endless:
            return None
        begun = slice(None if self.clock.open_ended else -1)  # no round follows the limit
        played = self.clock.factors[begun] @ self.going[begun]
        return self.arithmetic.ratio(played, self.clock.whole)

    def over_by(self, tenths: int) -> int | None:
        """The first round by which that many tenths of games are over."""
        rounds = over_by(tenths, self.going, self.clock.wholes, self.arithmetic)
        return rounds or self.engine.rules.rounds

    @cached_property
    def rows(self) -> int:
        """How many rounds a table lists."""
        if not self.clock.open_ended:
            return self.engine.rules.rounds or self.clock.last
        return int(np.argmax(self.going * round(1 / TABLE_CUT) < self.clock.wholes))

    def by_round(self, weights: Array, chance: Number = 1) -> Array:
        """A column for a table of `rows` rounds. The weights of all rounds make up `chance`."""
        if self.arithmetic.exact:
            return self._padded(self.arithmetic.ratios(weights[: self.rows], self._wholes), 0)
        return self._padded(self.shares(weights) * chance, 0)

    def shares(self, weights: Array) -> Array:
        """Of their sum. As floats, they are 1 only where there is no other."""
        shares = self.arithmetic.ratios(weights, weights.sum() or 1)
        if self.arithmetic.exact or np.count_nonzero(weights) < 2:
            return shares
        return shares.clip(max=ALMOST_ONE)

    def over_by_round(self) -> Array:
        left = self.going[1:].copy()
        if self.engine.rules.rounds is not None:
            left[-1] = 0
        if self.arithmetic.exact:
            ended = self._wholes - left[: self.rows]
            return self._padded(self.arithmetic.ratios(ended, self._wholes), 1)
        ended = np.cumsum(self.ends_by_round)
        over = self.arithmetic.ratios(ended, ended + left)
        return self._padded(np.where(left > 0, over.clip(max=ALMOST_ONE), over), 1)

    @property
    def _wholes(self) -> Array:
        return self.clock.wholes[1:][: self.rows]

    def _padded(self, column: Array, after_the_last: int) -> Array:
        padding = self.arithmetic.numbers([after_the_last] * (self.rows - len(column)))
        return np.concatenate([column[: self.rows], padding])

    @cached_property
    def winning(self) -> tuple[Array, Any]:
        """`Engine.winning`, and the weight of all wins on the same scale."""
        rules = self.engine.rules
        is_a_long_shot = not self.arithmetic.exact and self.won < TOO_RARE
        # Wins can also be rare because nearly all games are drawn, and then the players do meet.
        if is_a_long_shot and self.going[-1] > 0.5 and not (rules.catch_up or rules.leader_wins):
            shares = winning_shares(self.engine)
            return shares, shares.sum()
        return self.engine.winning(), self.won

    def scores(self, capped: bool) -> Array:
        """The score that each column of the engine's tables stands for."""
        target, past = self.engine.rules.target, self.engine.past
        beyond = np.full(past, target) if capped else np.arange(target, target + past)
        return np.concatenate([np.arange(self.engine.below), beyond])

    def points_per_round(self, capped: bool) -> Number | None:
        winning, won = self.winning
        if not won:
            return None
        scores: Array = self.scores(capped).astype(self.arithmetic.dtype)
        below = self.engine.below
        points = winning @ scores[below:]
        points[-1] += self.leaders.sum(0) @ scores[:below]
        rounds: Array = np.arange(1, self.clock.last + 1).astype(self.arithmetic.dtype)
        common = np.lcm.reduce(rounds) if self.arithmetic.exact else 1
        shares = common // rounds if self.arithmetic.exact else 1 / rounds
        return self.arithmetic.ratio(self.clock.total(points * shares), won * common)

    def final_scores(self, seat: int) -> Array:
        weights = self.engine.ended(seat, self.clock.total)
        if not self.clock.open_ended:
            weights[: self.engine.below] += self.engine.standing(seat, lambda table: table[-1])
        return weights
