"""The mean of a roll, where it is quick to find."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from solvers.dice.die import weights_of
from solvers.dice.notation import parse, steps
from solvers.dice.tree import LikeDice, Roll, Sum, Times

_QUICK_STEPS = 200_000


@lru_cache(maxsize=256)
def quick_mean(notation: str) -> Fraction | None:
    """None only where a large keep or division would have to be tabulated."""
    return _mean(parse(notation), _QUICK_STEPS)


def _mean(roll: Roll, most_steps: int) -> Fraction | None:
    match roll:
        case LikeDice() if roll.count > 1:
            return roll.count * _tabulated(replace(roll, count=1))
        case Times():
            mean = _mean(roll.roll, most_steps)
            return None if mean is None else mean * roll.factor
        case Sum():
            total = Fraction(roll.constant)
            for part in roll.parts:
                if (mean := _mean(part, most_steps // len(roll.parts))) is None:
                    return None
                total += mean
            return total
    return _tabulated(roll) if isinstance(roll, LikeDice) or steps(roll) <= most_steps else None


def _tabulated(roll: Roll) -> Fraction:
    weights = weights_of(roll)
    return Fraction(sum(face * weight for face, weight in weights.items()), sum(weights.values()))
