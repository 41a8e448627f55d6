"""Formulas as one list of nodes, each of which uses only earlier ones.

The fewer sums there are to keep, the less work there is. So `hit - block` becomes one sum, in which
a hit is +1 and a block −1, and so does `A.total > B.total`. Whatever is named twice is one node.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from solvers.formula.functions import COMPARISONS, FUNCTIONS, apply
from solvers.formula.tree import Call, Chain, Formula, Number
from solvers.throws.measures import Order, Share, Sum


@dataclass(frozen=True)
class Step:
    operation: str
    operands: tuple[int, ...]  # places in the list


Node = Number | Sum | Order | Step
_USUAL_DICE = 10


class Circuit(NamedTuple):
    nodes: list[Node]
    results: list[int]  # the place of each formula's value

    def used(self) -> list[int]:
        """The places of the nodes that count, which those in `highest - highest` do not."""
        used = set(self.results)
        for place, node in reversed(list(enumerate(self.nodes))):
            if place in used and isinstance(node, Step):
                used.update(node.operands)
        return sorted(used)


class Measurable(Protocol):
    """What the formulas are read off: some rows of dice, or a deck."""

    def measure(self, reading: Any, argument: int | None = None) -> Share | Order:
        """`argument` is what the reading's brackets came to."""

    def numbers(self, counted: Any) -> Iterable[int]:
        """All that a reading such as `count(> x)` may meet."""


class _Linear(NamedTuple):
    """A constant, plus shares and nodes that each have a factor."""

    constant: int
    terms: dict[Share | int, int]

    def times(self, factor: int) -> "_Linear":
        terms = {term: each * factor for term, each in self.terms.items()} if factor else {}
        return _Linear(self.constant * factor, terms)

    def plus(self, other: "_Linear") -> "_Linear":
        terms = Counter(self.terms)
        terms.update(other.terms)
        left = {term: factor for term, factor in terms.items() if factor}
        return _Linear(self.constant + other.constant, left)


def circuit_of(formulas: Sequence[Formula], dice: Measurable) -> Circuit:
    """Shares are merged into sums, unless those would take more values than the shares do."""
    merged = _Builder(dice, merging=True).circuit(formulas)
    sums = [node for node in merged.nodes if isinstance(node, Sum)]
    shares = {share for each in sums for share, _ in each.terms}
    values = math.prod(_USUAL_DICE * sum(abs(n) for _, n in each.terms) for each in sums)
    if values <= _USUAL_DICE ** len(shares):
        return merged
    return _Builder(dice, merging=False).circuit(formulas)


class _Builder:
    def __init__(self, dice: Measurable, merging: bool) -> None:
        self._dice, self._merging = dice, merging
        self._places: dict[Node, int] = {}

    def circuit(self, formulas: Sequence[Formula]) -> Circuit:
        results = [self._node(self._linear(formula)) for formula in formulas]
        return Circuit(list(self._places)[: max(results, default=-1) + 1], results)

    def _place(self, node: Node) -> int:
        return self._places.setdefault(node, len(self._places))

    def _linear(self, formula: Formula) -> _Linear:
        match formula:
            case Number():
                return _Linear(formula.value, {})
            case Chain():
                return self._chain(formula)
            case Call(name="negative"):
                return self._linear(formula.operands[0]).times(-1)
            case Call() if FUNCTIONS[formula.name].in_pairs:
                signs = (formula.name,) * (len(formula.operands) - 1)
                return self._chain(Chain(formula.operands, signs))
            case Call():
                return self._step(formula.name, *map(self._linear, formula.operands))
        arguments = list(map(self._linear, formula.arguments))
        if arguments and arguments[0].terms:  # only a count may have dice in its brackets
            return self._counted_against(formula, arguments[0])
        return self._measured(self._dice.measure(formula, *(n.constant for n in arguments)))

    def _counted_against(self, counted: Any, other: _Linear) -> _Linear:
        """The dice that show each number count together, if that number compares so."""
        total = _Linear(0, {})
        for number in sorted(self._dice.numbers(counted)):
            showing = self._measured(self._dice.measure(replace(counted, sign="="), number))
            counts = self._compared(counted.sign, _Linear(number, {}), other)
            total = total.plus(self._step("*", showing, counts))
        return total

    def _measured(self, measure: Share | Order) -> _Linear:
        if isinstance(measure, Order):
            return _Linear(0, {self._place(measure): 1} if measure.depth else {})
        return _Linear(0, {measure if self._merging else self._place(Sum(((measure, 1),))): 1})

    def _chain(self, chain: Chain) -> _Linear:
        operands, signs = [*map(self._linear, chain.operands)], chain.signs
        if signs[0] in COMPARISONS:
            pairs = zip(signs, pairwise(operands), strict=True)
            operands = [self._compared(sign, *pair) for sign, pair in pairs]
            signs = ("and",) * (len(operands) - 1)
        left = operands[0]
        for sign, right in zip(signs, operands[1:], strict=True):
            if sign in ("+", "-"):
                left = left.plus(right if sign == "+" else right.times(-1))
            elif sign == "*" and not (left.terms and right.terms):
                left = left.times(right.constant) if left.terms else right.times(left.constant)
            else:
                left = self._step(sign, left, right)
        return left

    def _compared(self, sign: str, left: _Linear, right: _Linear) -> _Linear:
        lead = left.plus(right.times(-1))
        return self._step(sign, _Linear(0, lead.terms), _Linear(-lead.constant, {}))

    def _step(self, operation: str, *operands: _Linear) -> _Linear:
        if not any(each.terms for each in operands):
            return _Linear(int(apply(operation, *(each.constant for each in operands))), {})
        return _Linear(0, {self._place(Step(operation, tuple(map(self._node, operands)))): 1})

    def _node(self, linear: _Linear) -> int:
        parts = [(term, n) for term, n in linear.terms.items() if isinstance(term, int)]
        shares = sorted((term, n) for term, n in linear.terms.items() if isinstance(term, Share))
        if shares:
            common = math.gcd(*(n for _, n in shares)) * (1 if shares[0][1] > 0 else -1)
            terms = tuple((share, n // common) for share, n in shares)
            parts.append((self._place(Sum(terms)), common))
        if linear.constant or not parts:
            parts.append((self._place(Number(linear.constant)), 1))
        places = [
            place if factor == 1 else self._place(Step("*", (place, self._place(Number(factor)))))
            for place, factor in parts
        ]
        total = places[0]
        for place in places[1:]:
            total = self._place(Step("+", (total, place)))
        return total
