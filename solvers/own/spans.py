"""How far a counter's start is worth moving, going by what the turn does with it."""

from collections.abc import Iterator, Sequence

from solvers.formula.functions import COMPARISONS
from solvers.formula.tree import Chain, Formula, Number, Setting, is_fixed, parts_of
from solvers.formula.values import value_of
from solvers.own.steps import Luck, Variable

_ROUND_NUMBERS = (10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)


def usual_span(counter: str, start: int, formulas: Sequence[Formula]) -> tuple[int, int]:
    """To a round number well past its start, or to what the turn compares it with, if that is more.

    The top of a chance, as in `chance(luck%)`, goes up to a certainty.
    """
    parts = [part for formula in formulas for part in parts_of(formula)]
    roomy = next((n for n in _ROUND_NUMBERS if 2 * n >= 3 * abs(start)), _ROUND_NUMBERS[-1])
    certain = [
        int(value_of(part.below))
        for part in parts
        if isinstance(part, Luck) and _is_named(part.above, counter) and is_fixed(part.below)
    ]
    high = max(abs(start), 1, *certain or [roomy, *_compared_with(counter, parts)])
    high = min(high, _ROUND_NUMBERS[-1])
    return -high if start < 0 else 0, high


def _is_named(part: Formula, counter: str) -> bool:
    return isinstance(part, Variable | Setting) and part.name == counter


def _compared_with(counter: str, parts: Sequence[Formula]) -> Iterator[int]:
    for part in parts:
        if isinstance(part, Chain) and part.signs[0] in COMPARISONS:
            sides = [*parts_of(part)]
            if any(_is_named(each, counter) for each in sides):
                yield from (abs(each.value) for each in sides if isinstance(each, Number))
