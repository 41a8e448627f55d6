"""What is wrong with a formula's numbers, as far as that is known before play."""

from collections.abc import Iterator

from solvers.formula.functions import FUNCTIONS, Divisor, Ends
from solvers.formula.tree import (
    Call,
    Chain,
    Formula,
    Number,
    Reading,
    is_fixed,
    parts_of,
    settings_in,
)
from solvers.formula.values import ends_after, folded, value_of

LARGEST = 10**15  # a float holds every whole number up to here


class Unsound(ValueError):
    """Its message goes on from the name of the rule. `settings` have a part in the fault."""

    def __init__(self, reason: str, number: Formula) -> None:
        super().__init__(f"must {reason}; got {value_of(number)}")
        self.settings = sorted(settings_in(number))


def largest_step(formula: Formula, reading: int) -> int:
    """No step of the formula is further from 0 than this, if no reading passes `reading`."""
    sizes = [1]

    def noted(ends: Ends) -> Ends:
        sizes.append(ends.size)
        return Ends(*(max(-LARGEST, min(end, LARGEST)) for end in ends))

    def leaf(part: Number | Reading) -> Ends:
        if isinstance(part, Number):
            return noted(Ends(part.value, part.value))
        sizes.extend(largest_step(argument, reading) for argument in part.arguments)
        return noted(Ends(-reading, reading))

    folded(formula, leaf, lambda name, *operands: noted(ends_after(name, *operands)))
    return max(sizes)


def divisors_in(part: Formula) -> Iterator[tuple[Divisor, Formula]]:
    """Of this part itself, and not of those within it."""
    if isinstance(part, Chain | Call):
        names = part.signs if isinstance(part, Chain) else (part.name,)
        for name, operand in zip(names, part.operands[1:], strict=False):
            if divisor := FUNCTIONS[name].divisor:
                yield divisor, operand


def require_divisible(formula: Formula) -> None:
    # From the inside out, so that nothing is divided by a number that is still unchecked.
    for part in reversed(list(parts_of(formula))):
        for divisor, number in divisors_in(part):
            if is_fixed(number) and not divisor.holds(value_of(number)):
                raise Unsound(f"divide by {divisor.words}", number)
