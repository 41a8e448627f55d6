"""How large a die is, by arithmetic alone: for cost estimates, which must not tabulate it."""

import math
from dataclasses import dataclass
from functools import lru_cache

from solvers.core.cost import CALL, Cost
from solvers.dice.notation import FURTHER_THROWS, parse, steps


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
    span = roll.highest - roll.lowest + 1
    faces = math.prod(math.comb(len(t.shown) + t.keep - 1, t.keep) for t in roll.terms)
    bits = sum(
        term.count * math.log2(len(term.faces)) * (FURTHER_THROWS + 1 if term.explodes else 1)
        for term in roll.terms
    )
    cost = Cost(steps(roll) * 80 + 20 * CALL, span * (150 + bits), "Use fewer or smaller dice.")
    return Size(roll.lowest, roll.highest, min(span, faces), bits, cost)
