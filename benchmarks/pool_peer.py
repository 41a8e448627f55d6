"""Single throws in icepool, each put in the fastest way found. Each gives every score's chance."""

from fractions import Fraction
from typing import Any

import icepool
from icepool import d6, d8, d10, d12, d20

Chances = dict[int, Fraction]


def _chances(die: Any) -> Chances:
    return {score: Fraction(ways, die.denominator()) for score, ways in die.items() if ways}


def successes() -> Chances:
    return _chances(100 @ d10.map(lambda number: int(number >= 7)))


def highest_five() -> Chances:
    return _chances(d20.highest(30, 5))


def highest_of_mixed() -> Chances:
    dice: Any = icepool.Pool({d6: 4, d8: 4, d10: 4, d12: 4})
    return _chances(dice.highest(3).sum())


def alike() -> Chances:
    return _chances(d10.pool(20).largest_count())


def run() -> Chances:
    return _chances(d12.pool(15).largest_straight())


def beats() -> Chances:
    return _chances(d10.pool(10).sort_pair(">", d10.pool(8), extra="drop").size())


def unblocked() -> Chances:
    return _chances(d6.pool(10).max_pair_drop("<=", d6.pool(8)).size())


def symbols() -> Chances:
    hit, crit, surge, blank = map(icepool.Vector, [(1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)])
    die: Any = icepool.Die([hit, hit, crit, surge, blank, blank])
    scores = (30 @ die).map(lambda hit, crit, surge: max(0, hit - 5) + min(crit, surge), star=True)
    return _chances(scores)


def cards() -> Chances:
    deck: Any = icepool.Deck(range(1, 14), times=4)
    return _chances(deck.deal(13).largest_count())
