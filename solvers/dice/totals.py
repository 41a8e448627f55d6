"""All that one die can end up showing, whether it is written as notation or as a list of faces.

An exploding or summed die is one die, with its totals as faces.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import Cost
from solvers.dice.die import die_of
from solvers.dice.faces import Face, FaceList, listed_faces
from solvers.dice.notation import parse
from solvers.dice.sizes import size_of
from solvers.dice.tree import FURTHER_THROWS, LikeDice

MOST_ADDITIONS = 5000  # of tabulating a list's explosions
_QUICK = Cost(400_000)  # an estimate may tabulate a die that takes no more than this


@dataclass(frozen=True, eq=False)
class Totals:
    """Arrays with an entry for each different face."""

    numbers: Array
    weights: Array  # whole numbers; for a deck, the cards
    listed: tuple[Face, ...] = ()  # empty for notation, whose numbers ascend
    spellings: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.numbers)

    def face(self, index: int) -> Face:
        return self.listed[index] if self.listed else Face(int(self.numbers[index]), (), True)

    def written(self, index: int) -> str:
        return self.face(index).written(self.spellings, blank="blank")

    @cached_property
    def has_number(self) -> Array:
        """Whether each face has a number printed on it."""
        return np.array([face.has_number for face in self.listed] or [True] * len(self))

    def amounts(self, symbol: str) -> Array:
        """How many of a symbol each face shows."""
        return self._amounts.get(symbol, np.zeros_like(self.numbers))

    @cached_property
    def _amounts(self) -> dict[str, Array]:
        amounts = {symbol: np.zeros(len(self), np.int64) for symbol in self.spellings}
        for index, face in enumerate(self.listed):
            for symbol, amount in face.symbols:
                amounts[symbol][index] = amount
        return amounts


@lru_cache(maxsize=64)
def totals_of(text: str) -> Totals:
    listed = listed_faces(text)
    if listed is None:
        die = die_of(text)
        return Totals(np.array(die.faces, np.int64), np.array(die.weights, object))
    weights = _thrown(listed)
    numbers = np.array([face.number for face in weights], np.int64)
    return Totals(numbers, np.array([*weights.values()], object), tuple(weights), listed.spellings)


@lru_cache(maxsize=16)
def cards_of(text: str) -> Totals:
    """As a deck, in which `d{1,1,2,2}` is four cards. Raises ValueError if it cannot be one."""
    listed = listed_faces(text)
    if listed is not None and not listed.explodes:
        return totals_of(text)
    roll = None if listed else parse(text)
    if not isinstance(roll, LikeDice) or roll.count > 1 or roll.reroll or roll.explodes:
        raise ValueError("cards cannot explode, be rerolled or be added up")
    numbers, cards = np.unique(roll.faces, return_counts=True)
    return Totals(numbers.astype(np.int64), cards.astype(object))


def tabulating_cost(text: str) -> Cost:
    """What `totals_of` takes that `sketch_of` does not."""
    if listed_faces(text) is not None or size_of(text).cost.operations <= _QUICK.operations:
        return Cost()
    return size_of(text).cost


def sketch_of(text: str) -> Totals:
    """For cost estimates: the die itself if that is quick, else a made-up die of its size."""
    if not tabulating_cost(text).operations:
        return totals_of(text)
    size = size_of(text)
    numbers = np.linspace(size.lowest, size.highest, size.faces).round().astype(np.int64)
    weights = np.ones(size.faces, object)
    weights[0] += max(0, 2 ** int(size.bits) - size.faces)
    return Totals(numbers, weights)


def _thrown(die: FaceList) -> dict[Face, int]:
    """The weight of each total, throwing again after a `!`."""
    further = FURTHER_THROWS if die.explodes else 0
    ended: Counter[Face] = Counter()
    going = Counter({Face(): 1})
    additions = 0
    for throws_left in range(further, -1, -1):
        additions += len(going) * len(die.sides)
        if additions > MOST_ADDITIONS:
            raise ValueError("its explosions have too many totals; let fewer faces explode")
        unthrown = die.size**throws_left
        again: Counter[Face] = Counter()
        for total, weight in going.items():
            for side in die.sides:
                if side.explodes and throws_left:
                    again[total.plus(side.face)] += weight * side.copies
                else:
                    ended[total.plus(side.face)] += weight * side.copies * unthrown
        going = again
    return ended
