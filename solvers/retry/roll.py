"""What one roll of an action's three dice can bring."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solvers.retry.rules import QUARTERS, Action


class Result(NamedTuple):
    succeeds: bool
    owed: int  # quarters, for its wound and adventure
    chance: Fraction


def mishaps(action: Action, succeeds: bool) -> dict[int, Fraction]:
    """The chance of each amount, in quarters, that the mishaps of such a roll cost."""
    nothing = Fraction(0)
    dice = [((cost, p), (nothing, 1 - p)) for p, cost in action.mishap_dice(succeeds)]
    amounts: dict[int, Fraction] = {}
    for (wound, first), (adventure, second) in product(*dice):
        if first and second:
            amount = int((wound + adventure) * QUARTERS)
            amounts[amount] = amounts.get(amount, 0) + first * second
    return amounts


@lru_cache(maxsize=64)
def results(action: Action) -> tuple[Result, ...]:
    """Those that can happen."""
    return tuple(
        Result(succeeds, owed, end * chance)
        for succeeds, end in ((True, action.success), (False, 1 - action.success))
        for owed, chance in mishaps(action, succeeds).items()
        if end
    )
