"""The cost at which each unit breaks even against a chosen one, at the budget.

A cost matters only through how many units the budget buys. More of a single kind is never worse in
a fight to the end: after any number of hits the larger army has at least as many standing. So a
unit's share of the two battles rises with its count, and the count nearest to half is found by
bisection.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from solvers.core.arithmetic import EQUAL_WITHIN, FLOATS
from solvers.core.cost import Cost
from solvers.core.errors import Refused
from solvers.skirmish.cost import battle_cost, in_turn
from solvers.skirmish.matchups import bought, is_clear, share_of, wins
from solvers.skirmish.rules import QUARTERS, Skirmish
from solvers.skirmish.sides import Battle, battle_of

_WHAT = "finding the costs that break even"
_ADVICE = "Lower the budget."


@dataclass(frozen=True)
class Price:
    count: int  # the number that comes nearest to half of the two battles against the chosen unit
    share: float  # what that many get
    is_even: bool  # neither then beats the other. If false, one unit more or less swings too far
    cost: Fraction  # the highest at which the budget buys that many
    lowest_cost: Fraction  # the lowest
    rules: Skirmish  # the present rules, with this cost


@dataclass(frozen=True)
class BreakEven:
    unit: str
    price: Price | None  # None if no cost evens it
    why_not: str = ""  # "too strong" even alone, "too weak" at any cost, or "harmless"


def _first_enough(counts: list[int], guess: int, is_enough: Callable[[int], bool]) -> int:
    """Its place, or the list's length. Large armies are slow, so this widens from the guess."""
    low = high = guess
    step = 1
    while low > 0 and is_enough(counts[low]):
        high = low
        low = max(low - step, 0)
        step *= 2
    while high < len(counts) - 1 and not is_enough(counts[high]):
        low = high
        high = min(high + step, len(counts) - 1)
        step *= 2
    return bisect_left(counts, True, low, high + 1, key=is_enough)


class BreakEvens:
    """Against the unit in one row, from 0: for every other with health, or for `only` one row."""

    def __init__(self, rules: Skirmish, against: int, only: int | None = None) -> None:
        self._rules = rules
        self._battle = battle_of(rules)
        self._against = against
        self._rivals = bought(self._battle.attacker, rules.budget).get(against, 0)
        units = self._battle.attacker.units
        others = [row for row, unit in enumerate(units) if unit.health and row != against]
        self._rows = others if only is None else [only]
        self._quarters = rules.budget * QUARTERS
        self._counts = sorted({self._quarters // price for price in range(1, self._quarters + 1)})
        self._spent = Cost()

    def _duels(self, row: int, count: int) -> tuple[Battle, Battle]:
        """The unit attacks, and then defends."""
        attacker, defender = self._battle.attacker, self._battle.defender
        return (
            Battle(attacker.only(row, count), defender.only(self._against, self._rivals)),
            Battle(attacker.only(self._against, self._rivals), defender.only(row, count)),
        )

    def _duels_cost(self, row: int, count: int) -> Cost:
        return in_turn([*map(battle_cost, self._duels(row, count))], _ADVICE)

    def _strength(self, row: int) -> float:
        """By Lanchester's square law, counts that match each other go as 1 ÷ its root."""
        unit, defending = self._battle.attacker.units[row], self._battle.defender.units[row]
        return float(unit.chance + defending.chance) * (unit.shots + unit.volley / 4) * unit.health

    def _guess(self, row: int) -> int:
        """The place in `_counts` at which the search starts."""
        own = self._strength(row)
        count = self._rivals * math.sqrt(self._strength(self._against) / own) if own else 1
        return min(bisect_left(self._counts, count), len(self._counts) - 1)

    def cost(self) -> Cost:
        counts = {row: self._counts[self._guess(row)] for row in self._rows}
        costs = [self._duels_cost(row, count).repeated(6) for row, count in counts.items()]
        return in_turn(costs, _ADVICE)

    def run(self) -> list[BreakEven]:
        if not self._rivals:
            name = self._rules.units[self._against]
            raise Refused(f"{name} needs health and a cost within the budget, to price others by.")
        return [self._break_even(row) for row in self._rows]

    def _share(self, row: int, count: int) -> float:
        # The guess that `cost` rests on can fall short, so each step is checked too.
        self._spent = in_turn([self._spent, self._duels_cost(row, count)], _ADVICE)
        self._spent.require(_WHAT)
        return share_of(*(wins(duel, FLOATS) for duel in self._duels(row, count)))

    def _present_if_as_even(self, row: int, best: int, share: Callable[[int], float]) -> int:
        """Several counts can be equally near to half, and then the cost need not change."""
        now = bought(self._battle.attacker, self._rules.budget).get(row)
        if not now or now == best:
            return best
        # The next count is tried first, since the present one may be a far larger army.
        towards = self._counts[self._counts.index(best) + (1 if now > best else -1)]
        gap = abs(share(best) - 0.5) + EQUAL_WITHIN
        return now if all(abs(share(each) - 0.5) <= gap for each in (towards, now)) else best

    def _break_even(self, row: int) -> BreakEven:
        name, counts = self._rules.units[row], self._counts
        if not self._strength(row):
            return BreakEven(name, None, "harmless")
        share = cache(partial(self._share, row))
        place = _first_enough(counts, self._guess(row), lambda n: share(n) >= 0.5 - EQUAL_WITHIN)
        either_side = counts[max(place - 1, 0) : place + 1]
        count = either_side[-1]
        if abs(share(either_side[0]) - 0.5) < abs(share(count) - 0.5) - EQUAL_WITHIN:
            count = either_side[0]
        is_even = not is_clear(share(count)) and not is_clear(1 - share(count))
        if len(either_side) == 1 and not is_even:
            return BreakEven(name, None, "too weak" if place else "too strong")
        count = self._present_if_as_even(row, count, share)
        cost = Fraction(self._quarters // count, QUARTERS)
        lowest = Fraction(self._quarters // (count + 1) + 1, QUARTERS)
        rules = self._rules.replace(**{f"cost_{row + 1}": cost})
        return BreakEven(name, Price(count, share(count), is_even, cost, lowest, rules))
