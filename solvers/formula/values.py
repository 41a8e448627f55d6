"""Working a formula out: its value, and the ends between which that must lie."""

from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import Any, TypeVar

from solvers.formula.functions import COMPARISONS, FUNCTIONS, Ends, apply
from solvers.formula.tree import Call, Chain, Formula, Number, Reading

T = TypeVar("T")


def folded(formula: Formula, leaf: Callable[[Number | Reading], T], work: Callable[..., T]) -> T:
    """From the inside out. `work` is given a function's name, and what its operands came to."""
    if not isinstance(formula, Chain | Call):
        return leaf(formula)
    operands = [folded(operand, leaf, work) for operand in formula.operands]
    if isinstance(formula, Call):
        return work(formula.name, *operands)
    if formula.signs[0] in COMPARISONS:
        pairs = zip(formula.signs, pairwise(operands), strict=True)
        tests = [work(sign, left, right) for sign, (left, right) in pairs]
        return reduce(lambda both, test: work("and", both, test), tests)
    left = operands[0]
    for sign, right in zip(formula.signs, operands[1:], strict=True):
        left = work(sign, left, right)
    return left


def _no_reading(reading: Reading) -> Any:
    raise AssertionError(f"{reading} has no value before play")


def value_of(
    formula: Formula, read: Callable[[Any], Any] = _no_reading, work: Callable[..., Any] = apply
) -> Any:
    """`read` gives the value of each reading, as a whole number or an array of them."""
    return folded(
        formula, lambda part: part.value if isinstance(part, Number) else read(part), work
    )


def ends_after(name: str, *operands: Ends) -> Ends:
    return Ends(*FUNCTIONS[name].ends(*operands))


def is_yes_or_no(formula: Formula) -> bool:
    """Whether the last thing that it does is a test."""
    if isinstance(formula, Chain):
        return FUNCTIONS[formula.signs[0]].is_test
    return isinstance(formula, Call) and FUNCTIONS[formula.name].is_test
