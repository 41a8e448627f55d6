"""A wish for a figure: a number to come near, or one not to fall short of or pass."""

import re
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import Any

from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.core.errors import Reading, one_of, shown
from solvers.core.numbers import TooManyDigits, plain_signs, read_number, thousands_or_decimals

AT_LEAST, AT_MOST, OVER, UNDER = "at least", "at most", "over", "under"
# How each bound is said before the number, and after it.
_BOUNDS = {
    AT_LEAST: (r"at least|>=|=>|≥|not? less than|min(?:imum)?", r"or (?:more|higher|above)|\+"),
    AT_MOST: (
        r"at most|<=|=<|≤|not? more than|max(?:imum)?|up to",
        r"or (?:less|fewer|lower|below)",
    ),
    OVER: (r">|over|above|more than", ""),
    UNDER: (r"<|under|below|(?:less|fewer) than", ""),
}


@dataclass(frozen=True)
class Wish:
    value: float
    bound: str = ""

    def allows(self, figure: Any) -> Any:
        """Whether a figure, or each in an array, is within the bound; rounding aside."""
        slack = 0 if self.value == 1 else EQUAL_WITHIN * abs(self.value)
        if self.bound == AT_LEAST:
            return figure >= self.value - slack
        if self.bound == UNDER:
            return figure < self.value - slack
        if self.bound == OVER:
            return figure > self.value + slack
        return figure <= self.value + slack if self.bound == AT_MOST else True

    def is_within(self, low: float, high: float) -> bool:
        """Whether figures that run from `low` to `high` reach it."""
        if self.bound:
            return self.allows(low) or self.allows(high)
        nearest = min(max(self.value, low), high)
        return abs(nearest - self.value) <= EQUAL_WITHIN * max(1, abs(nearest))


def read_wish(wish: Any, bound: str = "") -> Wish:
    """From `0.8`, `"4/5"` or `"at least 80%"`. `bound` holds unless the wish has its own."""
    if isinstance(wish, Wish):
        return wish
    own, number = bound_of(wish)
    if both := thousands_or_decimals(number):
        readings = [Reading(label, f"{own} {meant}".strip()) for label, meant in both]
        raise one_of(f"The wish of {shown(wish)} could be meant in two ways", readings)
    try:
        value = _as_float(number)
    except (ArithmeticError, ValueError):
        value = None
    if value is None or not isfinite(value):
        raise ValueError(
            f"The wish must be a number, such as 0.05, 1/20 or at least 5%; got {shown(wish)}."
        )
    return Wish(value, own or bound)


def bound_of(wish: Any) -> tuple[str, Any]:
    """The bound that a wish begins or ends with, if any, and the rest."""
    if isinstance(wish, str):
        text = " ".join(plain_signs(wish).lower().split())
        for name, (before, after) in _BOUNDS.items():
            rest = re.sub(rf"^(?:{before})|(?:{after})$", "", text, count=1)
            if rest != text:
                return name, rest
    return "", wish


def _as_float(number: Any) -> float | None:
    """Of any length, as an exact figure can have thousands of digits."""
    if isinstance(number, Real) and not isinstance(number, bool):
        return float(number)
    try:
        exact = read_number(number)
    except TooManyDigits:
        text = str(number).strip().replace(",", ".")
        above, _, below = re.sub("%$", "/100", text).partition("/")
        return float(Decimal(above) / Decimal(below or 1))
    return None if exact is None else float(exact)
