"""A roll as one die with whole-number weights."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from solvers.core.arithmetic import FRACTIONS, Array
from solvers.dice.keeping import Thrown, kept_totals
from solvers.dice.notation import parse
from solvers.dice.tree import FURTHER_THROWS, Divided, Group, LikeDice, Roll, Sum, Times

Weights = dict[int, int]  # by face


@dataclass(frozen=True)
class Die:
    faces: tuple[int, ...]  # ascending
    weights: tuple[int, ...]

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    def plus(self, bonus: int) -> "Die":
        return Die(tuple(face + bonus for face in self.faces), self.weights)


@lru_cache(maxsize=64)
def die_of(notation: str) -> Die:
    weights = weights_of(parse(notation))
    return Die(tuple(weights), tuple(weights.values()))


def weights_of(roll: Roll) -> Weights:
    """Every total that can be rolled, lowest first, with weights that share no factor."""
    lowest, weights = 0, np.ones(1, object)
    for addend in _addends(roll):
        lowest, weights = lowest + min(addend), _added(weights, addend)
    common = math.gcd(*weights)
    return {lowest + n: weight // common for n, weight in enumerate(weights) if weight}


def _addends(roll: Roll) -> Iterator[Weights]:
    """Independent dice that add up to the roll. Adding them one at a time is the least work."""
    match roll:
        case LikeDice():
            yield from [_one_die(roll)] * roll.count
        case Sum():
            yield {roll.constant: 1}
            for part in roll.parts:
                yield from _addends(part)
        case Times(factor=-1):
            for addend in _addends(roll.roll):
                yield _relabelled(addend, lambda total: -total)
        case Times():
            yield _relabelled(weights_of(roll.roll), lambda total: total * roll.factor)
        case Divided():
            yield _relabelled(weights_of(roll.roll), lambda total: total // roll.divisor)
        case Group() if roll.keep == roll.count:
            for die, times in roll.dice.items():
                yield from [_relabelled(weights_of(die), roll.worth)] * times
        case Group():
            yield _kept(roll)


def _kept(group: Group) -> Weights:
    dice = [(weights_of(die), times) for die, times in group.dice.items()]
    faces = sorted({face for die, _ in dice for face in die}, reverse=group.keeps_highest)
    kinds = [Thrown(np.array([die.get(n, 0) for n in faces], object), times) for die, times in dice]
    totals, weights = kept_totals(kinds, [*map(group.worth, faces)], group.keep, FRACTIONS)
    return dict(zip(totals.tolist(), weights, strict=True))


def _one_die(dice: LikeDice) -> Weights:
    throw: Weights = Counter(dice.standing)
    if dice.reroll and dice.reroll.once:
        when = dice.reroll.when
        rerolled = sum(map(when.holds, dice.faces))
        throw = {
            face: ways * (rerolled if when.holds(face) else rerolled + len(dice.faces))
            for face, ways in throw.items()
        }
    return _exploded(throw, dice) if dice.explodes else throw


def _exploded(throw: Weights, dice: LikeDice) -> Weights:
    top, sides = dice.faces[-1], sum(throw.values())
    totals: Counter[int] = Counter()
    for tops in range(FURTHER_THROWS + 1):
        reaching = throw[top] ** tops * sides ** (FURTHER_THROWS - tops)
        for face, ways in throw.items():
            if face != top or tops == FURTHER_THROWS:
                totals[tops * dice.worth(top) + dice.worth(face)] += reaching * ways
    return totals


def _relabelled(die: Weights, label: Callable[[int], int]) -> Weights:
    relabelled: Counter[int] = Counter()
    for face, weight in die.items():
        relabelled[label(face)] += weight
    return relabelled


def _added(weights: Array, die: Weights) -> Array:
    low = min(die)
    total = np.zeros(len(weights) + max(die) - low, object)
    if len(weights) == 1:  # one NumPy call, where the loop would make one for each face
        total[[face - low for face in die]] = [weight * weights[0] for weight in die.values()]
        return total
    for face, weight in die.items():
        total[face - low : face - low + len(weights)] += (
            weights if weight == 1 else weights * weight
        )
    return total
