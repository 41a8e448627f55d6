"""The largest dice that are read."""

from itertools import accumulate

from solvers.dice.tree import Group, LikeDice, Roll, dice_in, inside
from solvers.dice.work import steps

MOST_CHARACTERS = 1000
MOST_NESTING = 10
MOST_TERMS = 20
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_ROLL = 10_000
MOST_STEPS = 3_000_000  # of tabulating a sum or a keep: 100d20, 20d100 and 20d20kh10 fit

_DEEPER = {"(": 1, "{": 1, ")": -1, "}": -1}


def require_short(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS} characters")


def require_shallow(text: str) -> None:
    if max(accumulate(_DEEPER.get(letter, 0) for letter in text), default=0) > MOST_NESTING:
        raise ValueError(f"the limit is brackets nested {MOST_NESTING} deep")


def require_sides(sides: int) -> None:
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"the limit is 1 to {MOST_SIDES} sides")


def require_count(count: int) -> None:
    if not 1 <= count <= MOST_DICE:
        raise ValueError(f"the limit is 1 to {MOST_DICE} dice")


def require_small(*numbers: int) -> None:
    if max(map(abs, numbers)) > LARGEST_ROLL:
        raise ValueError(f"the limit is a roll of ±{LARGEST_ROLL:,}")


def within_limits(roll: Roll) -> Roll:
    if _terms(roll) > MOST_TERMS:
        raise ValueError(f"the limit is {MOST_TERMS} terms")
    if dice_in(roll) > MOST_DICE:
        raise ValueError(f"the limit is {MOST_DICE} dice")
    _require_small_totals(roll)
    # The tidy form is what links and files hold, so it must be read again.
    require_short(written := str(roll))
    require_shallow(written)
    if steps(roll) > MOST_STEPS:
        raise ValueError(
            f"the limit is {MOST_STEPS:,} steps to tabulate; use fewer or smaller dice"
        )
    return roll


def _terms(roll: Roll) -> int:
    return sum(map(_terms, inside(roll))) or 1


def _require_small_totals(roll: Roll) -> None:
    require_small(roll.lowest, roll.highest)
    if isinstance(roll, LikeDice):
        require_small(roll.faces[0], roll.faces[-1])
    for part in roll.dice if isinstance(roll, Group) else inside(roll):
        _require_small_totals(part)
