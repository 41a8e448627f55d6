"""One turn of a scenario as a process: commit the free pawns, then make the rolls one by one.

A position is the tasks left, the rolls still to make, and an amount. Before the choice it has no
rolls yet, and the amount is the free pawns. After it, the amount is the quarters owed. Tasks and
rolls are a count for each action, written as the digits of one number.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.cost import CALL, Cost
from solvers.process.graph import Crowded, Following
from solvers.retry.roll import results
from solvers.retry.rules import Action, RetryCost, Style

_UNCHOSEN = -1
_MOST_PAIRS = 2_000_000  # of a position and a commitment, looked at together
_ADVICE = "Lower the scenario's tasks, the actions that have any, the pawns a turn or the turns."


def _shares(action: Action, tasks: int, style: Style) -> Iterator[tuple[int, int, int]]:
    """What a turn can do about one action: tasks paid for, tasks rolled for, and pawns spent."""
    for pay in range(1 if style == "roll" else tasks + 1):
        for roll in range(1 if style == "sure" else tasks - pay + 1):
            yield pay, roll, pay * action.sure_cost + roll * action.pawns


def _most_free(rules: RetryCost) -> int:
    """More pawns than pay for every task are of no use."""
    return min(rules.budget, sum(tasks * action.sure_cost for action, tasks in rules.scenario()))


class Turn:
    """A *commitment* is the tasks of each action that are paid for and rolled for."""

    WIDTH = 3

    def __init__(self, rules: RetryCost, style: Style, arithmetic: Arithmetic) -> None:
        self._arithmetic, self.most_free = arithmetic, _most_free(rules)
        actions, needed = zip(*rules.scenario(), strict=True)
        self.strides = np.cumprod([1, *(tasks + 1 for tasks in needed)])[:-1]
        numbers = np.arange(math.prod(tasks + 1 for tasks in needed))
        self.tasks = numbers[:, None] // self.strides % (np.array(needed) + 1)  # [number, action]
        self._list_commitments(rules, style)
        # [tasks left, commitment]: it is open from `_spent` free pawns to below `_too_many`.
        self._too_many = np.full((len(numbers), len(self.pay)), self.most_free + 1, np.int8)
        for action, left, tried in zip(
            actions, self.tasks.T, (self.pay + self.roll).T, strict=True
        ):
            self._too_many[left[:, None] < tried] = 0
            if style != "best":  # which makes every attempt that it can
                price = action.pawns if style == "roll" else action.sure_cost
                one_more, has_more = (self._spent + price).astype(np.int8), left[:, None] > tried
                np.minimum(self._too_many, one_more, out=self._too_many, where=has_more)
        self._list_results(actions)

    def _list_commitments(self, rules: RetryCost, style: Style) -> None:
        """In the order that equal choices go: fewer rolls, more paid for, then earlier actions."""
        pay, roll, spent = np.zeros((1, 0), int), np.zeros((1, 0), int), np.zeros(1, int)
        for action, tasks in rules.scenario():
            paid, rolled, price = np.array([*_shares(action, tasks, style)][::-1]).T
            old, new = (spent[:, None] + price <= self.most_free).nonzero()
            pay, roll = np.c_[pay[old], paid[new]], np.c_[roll[old], rolled[new]]
            spent = spent[old] + price[new]
        order = np.lexsort((-pay.sum(1), roll.sum(1)))
        self.pay, self.roll, self._spent = pay[order], roll[order], spent[order]
        self._paid, self._rolled = self.pay @ self.strides, self.roll @ self.strides

    def _list_results(self, actions: tuple[Action, ...]) -> None:
        """Of one roll of any action: whose it is, and what it does with what chance."""
        rows = [(n, *each) for n, action in enumerate(actions) for each in results(action)]
        whose, succeeds, owed, chances = zip(*rows, strict=True)
        self._whose, self._owed = np.array(whose), np.array(owed)
        self._done = self.strides[self._whose] * np.array(succeeds)
        self._chances = self._arithmetic.numbers(chances)

    def beginnings(self) -> Array:
        """By tasks left, then by pawns free."""
        left, free = np.indices((len(self.tasks), self.most_free + 1)).reshape(2, -1)
        return np.array([left, np.full_like(left, _UNCHOSEN), free])

    @staticmethod
    def left_and_owed(endings: Array) -> tuple[Array, Array]:
        return endings[0], endings[2]

    def follow(self, positions: Array) -> Following:
        """The beginnings are all found first, so none comes together with a later position."""
        return self._choose(positions) if positions[1, 0] == _UNCHOSEN else self._roll(positions)

    def _choose(self, positions: Array) -> Following:
        left, _, free = positions
        if len(left) > 1 and len(left) * len(self.pay) > _MOST_PAIRS:
            raise Crowded
        is_open = (self._spent <= free[:, None]) & (free[:, None] < self._too_many[left])
        origins, chosen = is_open.nonzero()
        after = [left[origins] - self._paid[chosen], self._rolled[chosen], np.zeros_like(chosen)]
        surely = self._arithmetic.ones(len(chosen))
        return Following(is_open.sum(1), chosen, np.arange(len(chosen)), np.array(after), surely)

    def _roll(self, positions: Array) -> Following:
        has_rolls = positions[1] > 0
        left, rolls, owed = positions[:, has_rolls]
        action = (self.tasks[rolls] > 0).argmax(1)
        origins, result = (action[:, None] == self._whose).nonzero()
        after = [
            left[origins] - self._done[result],
            (rolls - self.strides[action])[origins],
            owed[origins] + self._owed[result],
        ]
        options = has_rolls.astype(int)
        return Following(options, action, origins, np.array(after), self._chances[result])


def cost(rules: RetryCost, style: Style, arithmetic: Arithmetic, turns: int) -> Cost:
    """Of finding a turn's positions and solving them for so many turns."""
    if not rules.has_scenario:
        return Cost(10 * CALL)
    most_free, scenario = _most_free(rules), [each for each in rules.scenario() if each[1]]

    def by_spending(style: Style, ways: Callable[[int], int]) -> Array:
        """Commitments by their pawns. Each action's share counts `ways(tasks not tried)` times."""
        counts = np.ones(1)
        for action, tasks in scenario:
            own = np.zeros(tasks * action.sure_cost + 1)
            for pay, roll, spent in _shares(action, tasks, style):
                own[spent] += ways(tasks - pay - roll)
            counts = np.convolve(counts, own)[: most_free + 1]
        return np.pad(counts, (0, most_free + 1 - len(counts)))

    def lefts(untried: int) -> int:
        return untried + 1

    left = math.prod(tasks + 1 for _, tasks in scenario)
    pairs = left * by_spending(style, lambda untried: 1).sum()
    options = by_spending(style, lefts).cumsum().sum()
    prices, spent = [action.pawns for action, _ in scenario], np.arange(most_free + 1)
    rolls_made = np.minimum(
        (most_free - spent) // min(prices), sum(rules.each("needed")) - spent // max(prices)
    ).clip(min=0) * (style != "sure")
    outcomes = [results(action) for action, _ in scenario]
    amounts = {each.owed for own in outcomes for each in own}
    steps = max(amounts) // (math.gcd(*amounts) or 1)
    debts = np.minimum(rolls_made * steps + 1, (rolls_made + 1) ** 2)
    positions = left if style == "sure" else by_spending("roll", lefts) @ debts
    links = options + positions * max(map(len, outcomes))
    depth, beginnings = rolls_made[0] + 2, left * (most_free + 1)
    a_link, held = 40.0, 0.0
    if arithmetic.exact:
        unit = math.lcm(*(each.chance.denominator for own in outcomes for each in own))
        bits = turns * min(rolls_made[0], sum(rules.each("needed"))) * math.log2(unit)
        a_link = 5000 + 8 * bits + 2 * (bits / 30) ** 2
        held = (links + 2 * positions + 2 * turns * beginnings) * (100 + bits / 4)
    finding = (
        (400 + depth * 250) * CALL + pairs * (3 * len(rules.actions) + 2 * most_free) + links * 300
    )
    a_turn = depth * 50 * CALL + links * a_link + options * 30
    held += 3 * pairs + 100 * positions + 80 * links + 50 * turns * beginnings
    return Cost(float(finding + turns * a_turn), float(held), rules.wording(_ADVICE))
