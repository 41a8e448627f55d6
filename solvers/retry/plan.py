"""Finishing a number of tasks before a deadline, by dynamic programming.

With t turns and n tasks left, and d owed, paying for s tasks and rolling for r:

    V(t, n, d) = max over s, r of  E[ V(t − 1, n − s − successes(r), mishaps(r)) ]

where s and r must fit the whole pawns of budget − d. If d exceeds the budget, the rest is carried.

A scenario of one action gives the same. This is several times quicker, which sweeps need.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Arithmetic, Array, Number
from solvers.core.cost import CALL, Cost
from solvers.retry.roll import mishaps
from solvers.retry.rules import QUARTERS, Action, RetryCost, Style


@dataclass(frozen=True)
class BestPlay:
    """Arrays [turns left − 1, tasks left, whole pawns free this turn]."""

    pay: Array
    roll: Array
    chance: Array
    cautious: Array  # the best chance with no roll this turn


class Plan:
    def __init__(self, action: Action, rules: RetryCost, arithmetic: Arithmetic) -> None:
        self._action, self._rules, self._arithmetic = action, rules, arithmetic
        self._most_rolls = min(rules.tasks, rules.budget // action.pawns)
        amounts = [mishaps(action, succeeds) for succeeds in (False, True)]
        self._is_independent = amounts[0] == amounts[1]  # mishaps take no heed of success
        unit = math.lcm(*(chance.denominator for each in amounts for chance in each.values()))
        self._mishaps = [{owed: int(p * unit) for owed, p in each.items()} for each in amounts]
        self._roll_unit = arithmetic.unit(unit * action.success.denominator)
        self._dearest = max(*amounts[0], *amounts[1])
        self._debts = self._most_rolls * self._dearest + 1

    def cost(self) -> Cost:
        rules, rolls = self._rules, self._most_rolls + 1
        bits = rolls * math.log2(self._roll_unit)
        price = self._arithmetic.price(bits * rules.turns / 2, bits)
        cells = 4 * rules.tasks * rules.budget * rolls**2 + 2 * rules.tasks * self._debts
        columns = 1 if self._is_independent else rolls
        summing = (columns - 1) * rules.tasks * rolls * min(rolls**2, self._debts) / 4
        operations = rules.turns * ((cells + summing) * price + (rolls + 2) * 60 * CALL)
        operations += rolls * columns * (4 * self._debts * self._arithmetic.price(bits) + 20 * CALL)
        size = (cells + 3 * columns * self._debts) * self._arithmetic.size(bits * rules.turns)
        return Cost(operations, size, rules.wording("Lower the tasks, turns or pawns a turn."))

    def _after_a_roll(self, debts: Array, succeeds: bool) -> Array:
        """[successes, debt]: the weights of the debts, with one more such roll."""
        amounts, size = self._mishaps[succeeds], debts.shape[1]
        weights = self._arithmetic.weights([*amounts.values()], sum(amounts.values()))
        after = self._arithmetic.zeros(len(debts), size + self._dearest)
        for owed, weight in zip(amounts, weights, strict=True):
            after[:, owed : owed + size] += debts * weight
        return after

    @cached_property
    def _rolls(self) -> list[tuple[Array, Array, Array]]:
        """For each number of rolls: the debts it can leave, their weights given the successes,
        and the successes' weights. Where successes tell nothing of debts, one column serves all."""
        arithmetic, success = self._arithmetic, self._action.success
        counts = [success.denominator - success.numerator, success.numerator]
        one_success = arithmetic.weights(counts, success.denominator)
        debts, successes, rolls = arithmetic.ones(1, 1), arithmetic.ones(1), []
        for count in range(self._most_rolls + 1):
            if count:
                failed = self._after_a_roll(debts, False)
                more = [] if self._is_independent else [self._after_a_roll(debts[-1:], True)]
                debts, successes = np.vstack([failed, *more]), np.convolve(successes, one_success)
            owed = np.flatnonzero((debts != 0).any(0))
            scale = self._roll_unit ** (self._most_rolls - count)
            rolls.append((owed, debts[:, owed].T * scale, successes))
        return rolls

    @cached_property
    def _options(self) -> tuple[Array, Array]:
        """(pay, roll) in the order that equal choices go: fewer rolls, then more paid for."""
        pays = range(self._rules.budget // self._action.sure_cost, -1, -1)
        pay, roll = np.array([(s, r) for r in range(self._most_rolls + 1) for s in pays]).T
        return pay, roll

    def _allowed(self, style: Style) -> Array:
        """[option, tasks left, free pawns]"""
        pay, roll = (each[:, None, None] for each in self._options)
        tasks, free = np.indices((self._rules.tasks + 1, self._rules.budget + 1), sparse=True)
        if style == "sure":
            return (roll == 0) & (pay == np.minimum(tasks, free // self._action.sure_cost))
        if style == "roll":
            return (pay == 0) & (roll == np.minimum(tasks, free // self._action.pawns))
        spent = pay * self._action.sure_cost + roll * self._action.pawns
        return (pay + roll <= tasks) & (spent <= free)

    def _turns(self, style: Style, finished: int, unfinished: int) -> list[Array]:
        """For each number of turns left, [option, tasks left]: what the option is worth."""
        rules, (pay, roll) = self._rules, self._options
        tasks, owed = np.arange(rules.tasks + 1), np.arange(self._debts)
        budget, allowed = rules.budget * QUARTERS, self._allowed(style)
        free = (budget - owed[: budget + 1]) // QUARTERS
        after_paying = (tasks - pay[:, None]).clip(min=0)
        worth = self._arithmetic.ones(rules.tasks + 1, self._debts) * unfinished
        worth[0] = finished
        successes = np.arange(self._most_rolls + 1)
        left = (tasks[:, None] - successes).clip(min=0)
        columns = 0 * successes if self._is_independent else successes
        turns = []
        for _ in range(rules.turns):
            by_rolls = [
                (worth[:, debts] @ weights)[left[:, : len(wins)], columns[: len(wins)]] @ wins
                for debts, weights, wins in self._rolls
            ]
            turns.append(np.array(by_rolls)[roll[:, None], after_paying])
            best = _best(turns[-1], allowed)
            carried = worth[:, 1 : max(1, self._debts - budget)] * self._roll_unit**self._most_rolls
            worth = np.concatenate([best[:, free], carried], axis=1)
        return turns

    def finish(self, style: Style) -> Number:
        def worth(finished: int, unfinished: int) -> Number:
            return _best(self._turns(style, finished, unfinished)[-1], self._allowed(style))[-1, -1]

        won = worth(1, 0)
        if self._arithmetic.exact:
            whole = self._roll_unit ** (self._most_rolls * self._rules.turns)
            return self._arithmetic.ratio(won, whole)
        # Near 1, only the chance of failing tells a sure thing from a very likely one.
        return self._arithmetic.chance(won, -worth(0, -1)) if won > 1 - 1e-9 else float(won)

    def best_play(self) -> BestPlay:
        (pay, roll), allowed = self._options, self._allowed("best")
        turns = []
        for wins, losses in zip(self._turns("best", 1, 0), self._turns("best", 0, -1), strict=True):
            won, lost = _best(wins, allowed), -_best(losses, allowed)
            worth = np.where(won < 0.5, wins[:, :, None], losses[:, :, None])
            top = np.where(won < 0.5, won, -lost)
            option = (allowed & (worth >= top - EQUAL_WITHIN * abs(top))).argmax(0)
            chance = np.where(lost == 0, 1, np.minimum(won, np.nextafter(1, 0)))
            cautious = _best(wins, allowed & (roll == 0)[:, None, None])
            turns.append((pay[option], roll[option], chance, np.minimum(cautious, chance)))
        return BestPlay(*map(np.array, zip(*turns, strict=True)))


def _best(worth: Array, allowed: Array) -> Array:
    """[tasks left, free pawns]: the worth of the best allowed option."""
    return np.where(allowed, worth[:, :, None], -np.inf).max(0)
