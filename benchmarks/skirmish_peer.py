"""12 v 12 of three kinds of unit in icepool, put in the two fastest ways found."""

from fractions import Fraction
from functools import cache
from typing import Any

import icepool

EACH = 4
ATTACK, DEFENCE = (1, 2, 3), (2, 2, 3)  # in sixths, in the order of loss
ARMY = EACH * len(ATTACK)


@cache
def _hits(sixths: tuple[int, ...], standing: int) -> Any:
    if not standing:
        return icepool.Die([0])
    faces = sixths[(ARMY - standing) // EACH]
    return _hits(sixths, standing - 1) + icepool.Die({1: faces, 0: 6 - faces}).simplify()


@cache
def _left(sixths: tuple[int, ...], firing: int, targets: int) -> Any:
    return _hits(sixths, firing).map(lambda hits: max(0, targets - hits)).simplify()


def _round(attackers: int, defenders: int) -> Any:
    if not attackers or not defenders:
        return attackers, defenders
    left = _left(DEFENCE, defenders, attackers), _left(ATTACK, attackers, defenders)
    return icepool.tupleize(*left)


def by_chain() -> Fraction:
    """The attacker's chance, from icepool's own solver of chains, which gives every ending."""
    start: Any = icepool.Die([(ARMY, ARMY)])
    ends = start.map(_round, repeat="inf", star=True)
    return Fraction(sum(n for (left, _), n in ends.items() if left), ends.denominator())


@cache
def _wins(attackers: int, defenders: int) -> Any:
    if not attackers or not defenders:
        return icepool.Die([attackers > 0])

    def onwards(state: tuple[int, int]) -> Any:
        return icepool.Reroll if state == (attackers, defenders) else _wins(*state)

    return _round(attackers, defenders).map(onwards, star=False).simplify()


def by_recursion() -> Fraction:
    """The attacker's chance and nothing else, by a recursion of our own on icepool's dice."""
    return _wins(ARMY, ARMY).probability(True)
