"""Which opening hands are kept, and what each is worth."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solvers.cards.allowance import Allowance
from solvers.cards.play import Play, require_games
from solvers.cards.readings import Hand, OfCards, readings_in
from solvers.cards.rules import Cards
from solvers.core.arithmetic import WHOLE_NUMBERS, Array
from solvers.core.cost import CALL
from solvers.core.errors import Refused
from solvers.core.grouping import added_up, grouped
from solvers.formula.tree import is_fixed

_MOST_READINGS = 4
_MOST_HANDS = 16


class Opening(NamedTuple):
    """The opening hands that read alike."""

    values: tuple[int, ...]  # of the readings; at a reading's cap, that or more
    chance: float
    kept: float  # the share of them
    success: float | None  # if they are kept; None if no such game counts


class Openings(NamedTuple):
    readings: list[OfCards]
    caps: list[int | None]  # for each: the value above which nothing changes, if hands go above it
    hands: list[Opening]  # the commonest, in the order of their values
    unlisted: int
    thrown_in: float  # the chance, of all hands
    success_again: float | None  # after a mulligan


class _Kinds(NamedTuple):
    """Kinds of opening hand, one a column."""

    values: Array  # a line for each reading
    weights: list[Array]  # of all their games, and of those that are kept, count and succeed

    def merged(self) -> "_Kinds":
        """Each once, in the order of their values, and only those that can come up."""
        groups, examples = grouped(self.values[::-1])
        weights = [added_up(each, groups, len(examples)) for each in self.weights]
        possible = weights[0].nonzero()[0]
        return _Kinds(self.values[:, examples[possible]], [each[possible] for each in weights])

    def cap(self, line: int) -> int | None:
        """The least value of a reading from which on the others alone decide a hand's fate."""
        every, keeps, counted, wins = self.weights
        ratio, cap = WHOLE_NUMBERS.ratio, int(self.values[line].min())
        fates: dict[tuple[int, ...], tuple[object, ...]] = {}
        for n in np.argsort(-self.values[line]).tolist():
            others = tuple(np.delete(self.values[:, n], line).tolist())
            fate = ratio(keeps[n], every[n]), ratio(wins[n], counted[n]) if counted[n] else None
            if fates.setdefault(others, fate) != fate:
                cap = int(self.values[line, n]) + 1
                break
        return cap if cap < self.values[line].max() else None


def openings(rules: Cards, taken: int, work: Allowance) -> Openings:
    """For the hand that is dealt after so many mulligans, if another may be taken."""
    if rules.mulligans is not None and taken >= rules.mulligans:
        raise Refused("No mulligan is left, so every hand is kept.")
    named = readings_in(rules.keep_test, rules.formula, rules.condition)
    plain = (
        replace(each, hand=Hand.OPENING) for each in named if all(map(is_fixed, each.arguments))
    )
    readings = list(dict.fromkeys(plain))[:_MOST_READINGS]
    play = Play(rules, [rules.turns], WHOLE_NUMBERS, work, only_success=True, also=readings)
    outcomes = play.outcomes(rules.turns)
    require_games(outcomes[0])
    weights, kept = play.deal.weights(play.sizes(rules.turns, taken)), outcomes[taken].kept
    values = np.array(play.also, np.int64).reshape(len(readings), len(weights))
    work.spend(len(weights) * (10 + 4 * len(readings)) * play.deal.a_weight + 400 * CALL)
    parts = [weights * each for each in (True, kept, play.holds, play.holds & play.wins)]
    kinds = _Kinds(values, parts).merged()
    work.spend(kinds.values.size * (15 * CALL + 20 * play.deal.a_weight))
    caps = [kinds.cap(line) for line in range(len(readings))]
    for line, cap in enumerate(caps):
        if cap is not None:
            kinds.values[line] = np.minimum(kinds.values[line], cap)
    values, (every, keeps, counted, wins) = kinds.merged()
    ratio, whole, possible = WHOLE_NUMBERS.ratio, weights.sum(), range(len(every))
    hands = [
        Opening(
            tuple(values[:, n].tolist()),
            float(ratio(every[n], whole)),
            float(ratio(keeps[n], every[n])),
            float(ratio(wins[n], counted[n])) if counted[n] else None,
        )
        for n in sorted(sorted(possible, key=lambda n: -every[n])[:_MOST_HANDS])
    ]
    again = play.success_of(outcomes[0 if rules.mulligans is None else taken + 1])
    thrown_in = float(ratio(whole - keeps.sum(), whole))
    unlisted = len(possible) - len(hands)
    success_again = None if again is None else float(again)
    return Openings(readings, caps, hands, unlisted, thrown_in, success_again)
