"""Every sign and function of the language. Each is one entry, and is known nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import Array

ANY_NUMBER = 1000  # of operands


class Ends(NamedTuple):
    """The lowest and the highest value that something can have."""

    low: int
    high: int

    @property
    def size(self) -> int:
        return max(-self.low, self.high)


class Phrase(NamedTuple):
    """An operand in words. In an f-string it gets brackets if it needs them."""

    text: str
    is_number: bool = False
    is_compound: bool = False

    def __format__(self, _: str) -> str:
        return f"({self.text})" if self.is_compound else self.text


class Divisor(NamedTuple):
    """What a function demands of its second operand."""

    holds: Callable[[Any], Any]
    words: str


@dataclass(frozen=True)
class Function:
    work: Callable[..., Any]  # on whole numbers, or on arrays of them
    ends: Callable[..., tuple[int, int]]  # from the `Ends` of each operand
    words: Callable[..., str] | None = None  # from a `Phrase` for each; None if signs are plainer
    use: str = ""  # how it is written, if it is called by name
    means: str = ""  # what that gives, for the help
    operands: tuple[int, int] = (2, 2)  # the least and the most
    divisor: Divisor | None = None
    is_test: bool = False  # it gives 1 for true and 0 for false
    in_pairs: bool = False  # f(a, b, c) is f(f(a, b), c)


def _test(work: Callable[..., Any]) -> Function:
    return Function(work, lambda *operands: (0, 1), is_test=True)


def _product_ends(first: Ends, second: Ends) -> tuple[int, int]:
    products = [a * b for a in first for b in second]
    return min(products), max(products)


def _quotient_ends(above: Ends, below: Ends) -> tuple[int, int]:
    quotients = [a // max(1, b) for a in above for b in below]
    return min(quotients), max(quotients)


def _chosen_ends(chooser: Ends, *choices: Ends) -> tuple[int, int]:
    return min(each.low for each in choices), max(each.high for each in choices)


def _pick(place: Array, *choices: Array) -> Array:
    picked = choices[0]
    for number, choice in enumerate(choices[1:], 2):
        picked = np.where(place >= number, choice, picked)
    return picked


def _listed(phrases: tuple[Phrase, ...], last: str) -> str:
    *others, final = (f"{each}" for each in phrases)
    return f"{', '.join(others)} {last} {final}"


def _extreme(work: np.ufunc, end: Callable[..., int], word: str, bound: str) -> Function:
    def words(*operands: Phrase) -> str:
        if sorted(each.is_number for each in operands) == [False, True]:
            free, fixed = sorted(operands, key=lambda each: each.is_number)
            return f"{free.text}, but {bound} {fixed}"
        return f"the {word} of {_listed(operands, 'and')}"

    return Function(
        lambda *operands: reduce(work, operands),
        lambda *ends: (end(each.low for each in ends), end(each.high for each in ends)),
        words,
        use=f"{end.__name__}(a, b)",
        means=f"the {word} of them",
        operands=(2, ANY_NUMBER),
        in_pairs=True,
    )


COMPARISONS = {
    "=": _test(np.equal),
    "!=": _test(np.not_equal),
    "<": _test(np.less),
    "<=": _test(np.less_equal),
    ">": _test(np.greater),
    ">=": _test(np.greater_equal),
}
FUNCTIONS = COMPARISONS | {
    "and": _test(np.logical_and),
    "or": _test(np.logical_or),
    "not": _test(np.logical_not),
    "+": Function(
        np.add, lambda a, b: (a.low + b.low, a.high + b.high), lambda a, b: f"{a} plus {b}"
    ),
    "-": Function(
        np.subtract, lambda a, b: (a.low - b.high, a.high - b.low), lambda a, b: f"{a} less {b}"
    ),
    "*": Function(np.multiply, _product_ends, lambda a, b: f"{a} times {b}"),
    "/": Function(
        np.floor_divide,
        _quotient_ends,
        lambda a, b: f"{a} divided by {b} (rounded down)",
        divisor=Divisor(lambda number: number > 0, "a whole number above 0"),
    ),
    "negative": Function(np.negative, lambda a: (-a.high, -a.low), lambda a: f"minus {a}"),
    "min": _extreme(np.minimum, min, "lowest", "never above"),
    "max": _extreme(np.maximum, max, "highest", "never below"),
    "if": Function(
        np.where,
        _chosen_ends,
        use="if(test, a, b)",
        means="a if the test holds, else b",
        operands=(3, 3),
    ),
    "abs": Function(
        np.abs,
        lambda a: (max(0, a.low, -a.high), a.size),
        lambda a: f"{a} without its sign",
        use="abs(x)",
        means="x without its sign",
        operands=(1, 1),
    ),
    "mod": Function(
        np.mod,
        lambda a, n: (min(0, n.low + 1), max(0, n.high - 1)),
        lambda a, n: f"what is left over when {a} is divided by {n}",
        use="mod(x, n)",
        means="what is left over when x is divided by n",
        divisor=Divisor(lambda number: number != 0, "a whole number other than 0"),
    ),
    "pick": Function(
        _pick,
        _chosen_ends,
        lambda n, *choices: f"{_listed(choices, 'or')}, counting along by {n}",
        use="pick(n, a, b, c)",
        means="the n-th of those that follow; the first or the last if there is no such",
        operands=(3, ANY_NUMBER),
    ),
}
NAMED = {name: function for name, function in FUNCTIONS.items() if function.use}


def apply(name: str, *operands: Array | int) -> Array:
    """One function of whole numbers, or of arrays of them. True is 1."""
    return np.asarray(FUNCTIONS[name].work(*operands), np.int64)
