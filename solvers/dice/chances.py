"""A chance written as a roll to make: `5+`, `7+ on d10`, `8+ on 2d6`."""

import re
from fractions import Fraction

from solvers.core.numbers import plain_signs, read_number
from solvers.dice.die import die_of
from solvers.dice.notation import parse, steps

_MOST_STEPS = 100_000  # a table can hold dozens of chances, and all are read at once
_TARGET = re.compile(r"([0-9]{1,5})\s*\+(?:\s*on\s*(?:an?\s)?(.+))?", re.IGNORECASE | re.DOTALL)


def read_chance(value: object) -> Fraction | None:
    """The exact number or chance meant, or None. It may be outside 0 to 1."""
    target = _TARGET.fullmatch(plain_signs(value).strip()) if isinstance(value, str) else None
    if target is None:
        return read_number(value)
    need, dice = int(target[1]), (target[2] or "d6").strip()
    if need > 6 and not target[2]:
        raise ValueError(f"a d6 cannot show {need}; name the dice, as in 7+ on d10")
    if steps(parse(dice)) > _MOST_STEPS:
        raise ValueError(f"the limit for a chance is dice of {_MOST_STEPS:,} steps to tabulate")
    die = die_of(dice)
    making = sum(
        weight for face, weight in zip(die.faces, die.weights, strict=True) if face >= need
    )
    return read_number(Fraction(making, die.total))  # it is stored as a number, within their limit
