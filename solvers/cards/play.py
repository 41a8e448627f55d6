"""The mulligans. With m of them left, and a hand h that is dealt with chance P(h),

    scores(m) = Σ over kept h of P(h) · scores(h)  +  P(h is thrown in) · scores(m − 1)

The best play keeps h unless success(m − 1) > success(h). Mulligans are always worked in whole
numbers, so that rounding never decides a tie.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solvers.cards.allowance import Allowance
from solvers.cards.deal import Deal
from solvers.cards.piles import Piles
from solvers.cards.rules import Cards, Sizes
from solvers.core.arithmetic import WHOLE_NUMBERS, Arithmetic, Array, Number
from solvers.core.cost import CALL
from solvers.core.errors import Refused
from solvers.core.grouping import added_up, grouped
from solvers.formula import tree
from solvers.formula.tree import Chain, Formula
from solvers.throws.distribution import Distribution

_ALWAYS = tree.Number(1)


class Outcome(NamedTuple):
    """The weights of the ways in which the game ends, from one deal on."""

    by_score: Array
    uncounted: Any  # what is given does not hold
    thrown_in: Any  # of those that count: that deal is not kept
    kept: Array  # whether it is, for each state of the deal

    @property
    def whole(self) -> Any:
        return self.by_score.sum() + self.uncounted


def succeeds(rules: Cards) -> Formula:
    """Asking only this, a deal need not tell apart the scores that succeed."""
    return Chain((rules.formula, tree.Number(rules.need)), (">=",))


class Play:
    """The game that ends after any of these `turns`. `also` are further formulas to be read."""

    def __init__(
        self,
        rules: Cards,
        turns: Sequence[int],
        arithmetic: Arithmetic,
        work: Allowance,
        only_success: bool = False,
        also: Sequence[Formula] = (),
    ) -> None:
        self.rules, self._work = rules, work
        self.arithmetic = (
            WHOLE_NUMBERS if rules.mulligans != 0 and not arithmetic.exact else arithmetic
        )
        score, self.need = (succeeds(rules), 1) if only_success else (rules.formula, rules.need)
        tests = [each or _ALWAYS for each in (rules.condition, rules.keep_test)]
        self.piles = Piles(rules.deck, [score, *tests, *also])
        deals = range((rules.mulligans or 0) + 1)
        sizes = [self.sizes(turn, taken) for turn in turns for taken in deals]
        # With no card to come after it, an opening hand has already succeeded or failed.
        self.tells_openings = rules.plays_best and any(each.later or each.rival for each in sizes)
        self.deal = Deal(self.piles, sizes, self.arithmetic, work, self.tells_openings)
        scores, holds, keeps, *self.also = self.deal.values
        self.holds, self._keeps, self.wins = holds != 0, keeps != 0, scores >= self.need
        self._score_places, examples = grouped(scores[None])
        self.scores = scores[examples]

    def sizes(self, turns: int, mulligans_taken: int) -> Sizes:
        """Without mulligans, the opening hand need not be told from the later draws."""
        sizes = self.rules.sizes(turns, mulligans_taken)
        return sizes if self.rules.mulligans != 0 else Sizes(0, sizes.seen, sizes.rival)

    @cached_property
    def openings(self) -> Array:
        """A column for each state: all of its opening hand that the best play goes by."""
        return self.deal.openings if self.tells_openings else self.wins[None].astype(np.int64)

    @cached_property
    def _opening_places(self) -> Array:
        return grouped(self.openings)[0]

    def outcomes(self, turns: int) -> list[Outcome]:
        """From the first deal on, from the second on, and so to the last."""
        outcomes: list[Outcome] = []
        for taken in reversed(range((self.rules.mulligans or 0) + 1)):
            weights = self.deal.weights(self.sizes(turns, taken))
            self._work.spend(len(weights) * (20 + 2 * self.deal.a_weight) + 20 * CALL)
            if outcomes:
                outcomes.insert(0, self._or_else(weights, outcomes[0]))
            elif self.rules.mulligans is None:
                outcomes.append(self._as_often_as_needed(weights))
            else:
                outcomes.append(Outcome(*self._endings(weights), 0, np.ones(len(weights), bool)))
        return outcomes

    def _endings(self, weights: Array) -> tuple[Array, Any]:
        """Of hands that are kept: by score, and uncounted."""
        by_score = added_up(weights * self.holds, self._score_places, len(self.scores))
        return by_score, weights[~self.holds].sum()

    def _or_else(self, weights: Array, again: Outcome) -> Outcome:
        kept = self._best_keeps(weights, again) if self.rules.plays_best else self._keeps
        (by_score, uncounted), thrown_in = self._endings(weights * kept), weights[~kept].sum()
        return Outcome(
            by_score * again.whole + thrown_in * again.by_score,
            uncounted * again.whole + thrown_in * again.uncounted,
            thrown_in * again.by_score.sum(),
            kept,
        )

    def _best_keeps(self, weights: Array, again: Outcome) -> Array:
        places = self._opening_places
        self._work.spend(len(weights) * 4 * self.deal.a_weight + 30 * CALL)
        wins, every = (
            added_up(each, places, places.max() + 1) for each in (weights * self.wins, weights)
        )
        wins_again = again.by_score[self.scores >= self.need].sum()
        return (wins * again.whole >= every * wins_again).astype(bool)[places]

    def _as_often_as_needed(self, weights: Array) -> Outcome:
        """The hand that is kept at last does not depend on how many came before it."""
        by_score, uncounted = self._endings(weights * self._keeps)
        return self._or_else(weights, Outcome(by_score, uncounted, 0, self._keeps))

    def success(self, turns: int) -> Number | None:
        return self.success_of(self.outcomes(turns)[0])

    def success_of(self, outcome: Outcome) -> Number | None:
        """None if no game counts."""
        is_enough = self.scores >= self.need
        wins, losses = outcome.by_score[is_enough].sum(), outcome.by_score[~is_enough].sum()
        return self.arithmetic.chance(wins, losses) if wins or losses else None

    def distribution(self, outcome: Outcome) -> Distribution:
        require_games(outcome)
        return Distribution.of(self.scores, outcome.by_score, self.arithmetic)


def require_games(outcome: Outcome) -> None:
    if not outcome.whole:
        raise Refused("No opening hand is ever kept, so the mulligans never end. Keep more hands.")
    if not outcome.by_score.any():
        raise Refused("What is given never holds, so there is no game to count.")
