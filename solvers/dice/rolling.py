"""Real random rolls for the simulators, die by die, with no use of the solvers' weights."""

import math

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice.notation import parse
from solvers.dice.tree import FURTHER_THROWS, Divided, Group, LikeDice, Roll, Sum, Times, inside


def roll(notation: str, times: int, random: np.random.Generator) -> Array:
    return _totals(parse(notation), times, random)


def _totals(roll: Roll, times: int, random: np.random.Generator) -> Array:
    match roll:
        case LikeDice():
            return _added(_dice(roll, times, random))
        case Group():
            dice = np.concatenate([_dice(member, times, random) for member in roll.members])
            if roll.keep < roll.count:
                dice.sort(axis=0)
                dice = dice[-roll.keep :] if roll.keeps_highest else dice[: roll.keep]
            return _added(roll.counted.holds(dice).astype(np.int32) if roll.counted else dice)
        case Times():
            return _totals(roll.roll, times, random) * roll.factor
        case Divided():
            return _totals(roll.roll, times, random) // roll.divisor
        case Sum():
            total = np.full(times, roll.constant, np.int32)
            for part in roll.parts:
                total += _totals(part, times, random)
            return total


def _added(dice: Array) -> Array:
    return dice[0] if len(dice) == 1 else dice.sum(axis=0, dtype=np.int32)


def _dice(roll: Roll, times: int, random: np.random.Generator) -> Array:
    """[die, time]. Anything but like dice is one die."""
    if not isinstance(roll, LikeDice):
        return _totals(roll, times, random)[None]
    dice = _throws(roll, roll.count * times, random)
    if roll.explodes:
        going = np.flatnonzero(dice == roll.faces[-1])
        dice = _worth(roll, dice)
        for _ in range(FURTHER_THROWS):
            if not len(going):
                break
            again = _throws(roll, len(going), random)
            dice[going] += _worth(roll, again)
            going = going[again == roll.faces[-1]]
    return dice.reshape(roll.count, times)


def _worth(dice: LikeDice, throws: Array) -> Array:
    return dice.counted.holds(throws).astype(np.int32) if dice.counted else throws


def _throws(dice: LikeDice, times: int, random: np.random.Generator) -> Array:
    # Rerolling until a face stands could take a thousand throws, so only those faces are thrown.
    shown = _shown(dice.standing, times, random)
    if dice.reroll and dice.reroll.once:
        again = np.flatnonzero(dice.reroll.when.holds(shown))
        shown[again] = _shown(dice.faces, len(again), random)
    return shown


def _shown(faces: tuple[int, ...], times: int, random: np.random.Generator) -> Array:
    sides = random.integers(len(faces), size=times, dtype=np.int32)
    if faces != tuple(range(faces[0], faces[0] + len(faces))):
        return np.array(faces, np.int32)[sides]
    sides += faces[0]
    return sides


def effort(notation: str) -> int:
    """What one roll takes, in plain dice; those that must be sorted count three times."""
    return math.ceil(_effort(parse(notation)))


def _effort(roll: Roll) -> float:
    if isinstance(roll, LikeDice):
        each = 3.0 if roll.reroll and roll.reroll.once else 1.0
        if roll.explodes:
            top = roll.standing.count(roll.faces[-1]) / len(roll.standing)
            each *= 2 * sum(top**throws for throws in range(FURTHER_THROWS + 1))
        return roll.count * each
    sorting = 2 * roll.count if isinstance(roll, Group) and roll.keep < roll.count else 0
    return sorting + sum(map(_effort, inside(roll)))
