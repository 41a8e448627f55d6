"""How large a die is, by arithmetic alone: for cost estimates, which must not tabulate it."""

from dataclasses import dataclass
from functools import lru_cache

from solvers.core.cost import CALL, Cost
from solvers.dice import work
from solvers.dice.notation import parse
from solvers.dice.tree import like_dice_in


@dataclass(frozen=True)
class Size:
    lowest: int
    highest: int
    faces: int  # at most this many different totals
    bits: float  # log₂ of the die's total weight is at most this
    cost: Cost  # of `die_of`


@lru_cache(maxsize=256)
def size_of(notation: str) -> Size:
    roll = parse(notation)
    span, faces, bits = roll.highest - roll.lowest + 1, work.most_faces(roll), work.bits(roll)
    listed = faces + sum(len(dice.results) for dice in like_dice_in(roll))
    operations = work.steps(roll) * 80 + (listed + 20) * CALL
    cost = Cost(operations, span * (150 + bits), "Use fewer or smaller dice.")
    return Size(roll.lowest, roll.highest, faces, bits, cost)
