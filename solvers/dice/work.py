"""What it takes to tabulate a roll, by arithmetic on its parts. It follows `die.py`."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from solvers.dice.tree import (
    FURTHER_THROWS,
    Divided,
    Group,
    LikeDice,
    Roll,
    Sum,
    Times,
    like_dice_in,
)

_CALL = 100  # the steps that starting on an array counts for
_OTHER_KIND = 10  # and those for each other kind of die in a keep
_SHORT_BITS = 1000  # weights up to this long take about one step to add


class _Addend(NamedTuple):
    faces: int
    spread: int  # its highest less its lowest
    times: int
    steps: int  # to find its own weights


def steps(roll: Roll) -> int:
    """About how many additions it takes to find the weight of every total."""
    return int(_additions(roll) * max(1, bits(roll) / _SHORT_BITS))


def bits(roll: Roll) -> float:
    """At least log₂ of the total weight."""
    total = 0.0
    for dice in like_dice_in(roll):
        throws = 2 if dice.reroll and dice.reroll.once else 1
        if dice.explodes:
            throws *= FURTHER_THROWS + 1
        total += dice.count * throws * math.log2(len(dice.standing))
    return total


def most_faces(roll: Roll) -> int:
    """At least the number of different totals."""
    span = roll.highest - roll.lowest + 1
    match roll:
        case LikeDice():
            most = math.comb(len(roll.results) + roll.count - 1, roll.count)
        case Group():
            shown = sum(map(most_faces, roll.dice))
            most = math.comb(shown + roll.keep - 1, roll.keep)
        case Times() | Divided():
            most = most_faces(roll.roll)
        case Sum():
            most = math.prod(map(most_faces, roll.parts))
    return min(span, most)


def _additions(roll: Roll) -> int:
    total, span = 0, 1
    for addend in _addends(roll):
        growth = addend.spread * addend.times
        total += addend.steps + addend.faces * addend.times * span
        total += addend.faces * (addend.times - 1) * (growth + 1) // 2
        span += growth
    return total


def _addends(roll: Roll) -> Iterator[_Addend]:
    spread = roll.highest - roll.lowest
    match roll:
        case LikeDice():
            faces = len(roll.results)
            exploding = faces * FURTHER_THROWS if roll.explodes else 0
            yield _Addend(faces, spread // roll.count, roll.count, exploding)
        case Sum():
            for part in roll.parts:
                yield from _addends(part)
        case Times(factor=-1):
            yield from _addends(roll.roll)
        case Times() | Divided():
            yield _Addend(most_faces(roll), spread, 1, _additions(roll.roll))
        case Group() if roll.keep == roll.count:
            for die, times in roll.dice.items():
                yield _Addend(2, 1, times, _own_steps(die))
        case Group():
            own = sum(map(_own_steps, roll.dice)) + _keeping(roll)
            yield _Addend(most_faces(roll), spread, 1, own)


def _own_steps(die: Roll) -> int:
    is_plain = isinstance(die, LikeDice) and not die.explodes
    return 0 if is_plain else _additions(die)


def _keeping(group: Group) -> int:
    # states[n]: in how many ways n dice can be picked from the kinds.
    states = [1]
    for times in group.dice.values():
        reach = range(min(group.keep, len(states) + times))
        states = [sum(states[max(0, n - times) : n + 1]) for n in reach]
    spread = max(die.highest for die in group.dice) - min(die.lowest for die in group.dice)
    width = group.keep * (1 if group.counted else spread) + 1
    moves = sum(
        most_faces(die) * ways * min(times, group.keep - placed)
        for die, times in group.dice.items()
        for placed, ways in enumerate(states)
    )
    return moves * (width + _CALL + _OTHER_KIND * (len(group.dice) - 1))
