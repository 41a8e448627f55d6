"""Which opening hands are kept, and what each is worth."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solvers.cards.allowance import Allowance
from solvers.cards.play import Play, require_games
from solvers.cards.readings import Hand, OfCards, readings_in
from solvers.cards.rules import Cards
from solvers.core.arithmetic import WHOLE_NUMBERS, Array
from solvers.core.grouping import added_up, grouped
from solvers.formula.tree import is_fixed

_MOST_READINGS = 4
_MOST_HANDS = 16


class Opening(NamedTuple):
    """The opening hands that read alike."""

    values: tuple[int, ...]  # of the readings
    chance: float
    kept: float  # the share of them
    success: float | None  # if they are kept; None if no such game counts


class Openings(NamedTuple):
    readings: list[OfCards]
    hands: list[Opening]  # the commonest, in the order of their values
    unlisted: int
    thrown_in: float  # the chance, of all hands
    success_again: float | None  # after a mulligan


def openings(rules: Cards, taken: int, work: Allowance) -> Openings:
    """For the hand that is dealt after so many mulligans, if another may be taken."""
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
    groups, examples = grouped(values[::-1])
    work.spend(len(weights) * 10 * play.deal.a_weight)

    def weight_of(states: Array | bool) -> Array:
        return added_up(weights * states, groups, len(examples))

    every, keeps, counted, wins = map(weight_of, (True, kept, play.holds, play.holds & play.wins))
    possible = every.nonzero()[0].tolist()
    ratio, whole = WHOLE_NUMBERS.ratio, weights.sum()
    hands = [
        Opening(
            tuple(values[:, examples[n]].tolist()),
            float(ratio(every[n], whole)),
            float(ratio(keeps[n], every[n])),
            float(ratio(wins[n], counted[n])) if counted[n] else None,
        )
        for n in sorted(sorted(possible, key=lambda n: -every[n])[:_MOST_HANDS])
    ]
    again = play.success_of(outcomes[0 if rules.mulligans is None else taken + 1])
    thrown_in = float(ratio(whole - keeps.sum(), whole))
    return Openings(readings, hands, len(possible) - len(hands), thrown_in, again and float(again))
