"""The values of a sweep as they are typed: `5, 10, 20`, `10..50:5` or `d6, 2d4`."""

import re
from typing import Any

from solvers.core.errors import RuleError, TooLarge, shown
from solvers.core.kinds import USUAL_FACES, Numeric, Rule
from solvers.core.numbers import read_number
from solvers.dice.lists import split_dice


def read_values(rule: Rule[Any], written: str, most: int, faces: int = USUAL_FACES) -> list[Any]:
    """A range may have `most` values. One of chances goes by a face of this die."""
    values = []
    for part in map(str.strip, split_dice(written)):
        if not (span := re.fullmatch(r"(.+?)\.\.(.+?)(?::(.+))?", part)):
            values.append(rule.read(part))
            continue
        if not isinstance(rule, Numeric):
            raise RuleError(
                rule.mention, f" takes a list with commas, not a range; got {shown(part)}."
            )
        low, high = rule.read(span[1]), rule.read(span[2])
        step = read_number(span[3]) if span[3] else rule.step(faces)
        if low is None or high is None or low > high or step is None or step <= 0:
            raise RuleError(
                "A range of ", rule.mention, f" must rise, as 5..30 or 10..50:5; got {shown(part)}."
            )
        if (steps := (high - low) // step + 1) > most:
            raise TooLarge(f"Too large: the limit is {most:,} values in a range.")
        values += [rule.read(low + n * step) for n in range(steps)]
    return values
