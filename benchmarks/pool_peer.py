"""Single throws in icepool, each put in the fastest way found. Each gives every score's chance."""

from fractions import Fraction
from typing import Any

import icepool
from icepool import d6, d8, d10, d12, d20

Chances = dict[int, Fraction]


def chances_of(die: Any) -> Chances:
    return {score: Fraction(ways, die.denominator()) for score, ways in die.items() if ways}


def successes() -> Chances:
    return chances_of(d10.map(lambda number: int(number >= 7)).pool(100).sum())


def highest_five() -> Chances:
    return chances_of(d20.highest(30, 5))


def highest_of_mixed() -> Chances:
    dice: Any = icepool.Pool({d6: 4, d8: 4, d10: 4, d12: 4})
    return chances_of(dice.highest(3).sum())


def alike() -> Chances:
    return chances_of(d10.pool(20).largest_count())


def run() -> Chances:
    return chances_of(d12.pool(15).largest_straight())


def beats() -> Chances:
    return chances_of(d10.pool(10).highest(8).sort_pair(">", d10.pool(8)).size())


def unblocked() -> Chances:
    return chances_of(d6.pool(10).max_pair_drop("<=", d6.pool(8)).size())


class _Symbols(icepool.MultisetEvaluator[str, int]):  # type: ignore[misc]
    """max(0, hit − 5) + min(crit, surge). Adding the dice as vectors takes far longer."""

    def initial_state(self, order: Any, *others: Any, **named: Any) -> Any:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return 0, 0

    def next_state(self, state: Any, order: Any, symbol: Any, /, *counts: Any) -> Any:
        (score, crits), [count] = state, counts
        if symbol == "crit":
            return score, count
        if symbol == "hit":
            return score + max(0, count - 5), crits
        return (score + min(crits, count), 0) if symbol == "surge" else state

    def final_outcome(self, state: Any, *others: Any, **named: Any) -> int:
        return state[0]


def symbols() -> Chances:
    die: Any = icepool.Die(["hit", "hit", "crit", "surge", "blank", "blank"])
    return chances_of(_Symbols().evaluate(die.pool(30)))


def cards() -> Chances:
    deck: Any = icepool.Deck(range(1, 14), times=4)
    return chances_of(deck.deal(13).largest_count())
