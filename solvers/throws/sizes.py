"""Bounds on how many values the parts of a formula can take, found from their ends alone."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solvers.core.arithmetic import Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.formula.functions import Ends
from solvers.formula.tree import Number
from solvers.formula.values import ends_after
from solvers.throws.circuit import Step
from solvers.throws.measures import NO_NUMBER, Beats, Different, Highest, Order, Run, Sum, Unblocked
from solvers.throws.model import Kind, Kinds, Pool, multisets


class Span(NamedTuple):
    low: int
    high: int
    values: float


def sum_ends(measure: int, kinds: Sequence[Kind]) -> tuple[int, int]:
    low = high = 0
    for kind in kinds:
        marks = kind.marks[measure]
        if kind.is_deck:
            cards = sorted(marks.of.repeat(kind.weights.astype(int)).tolist())
            low, high = low + sum(cards[: kind.dice]), high + sum(cards[len(cards) - kind.dice :])
        else:
            low, high = low + kind.dice * marks.low, high + kind.dice * marks.high
    return low, high


def sum_values(measure: int, kinds: Sequence[Kind]) -> int:
    low, high = sum_ends(measure, kinds)
    return (high - low) // (math.gcd(*(kind.marks[measure].step for kind in kinds)) or 1) + 1


def outcomes(pool: Pool, kinds: Kinds) -> float:
    """A summary of these kinds has at most this many throws."""
    by_measure, by_frontier = (
        math.prod(float(values_of(pool, node, kinds)) for node in nodes)
        for nodes in (pool.measures(kinds), pool.frontier(kinds))
    )
    return min(math.prod(pool.kinds[n].throws for n in kinds), by_measure, by_frontier)


def values_of(pool: Pool, node: int, kinds: Kinds) -> float:
    """How many values these kinds can give a node, or their part of it."""
    if pool.is_settled(node, kinds):
        return _spans(pool)[node].values
    measure = pool.circuit[node]
    if not isinstance(measure, Order):
        return sum_values(node, [pool.kinds[n] for n in kinds if node in pool.kinds[n].marks])
    lists = 1.0
    for side in range(len(measure.sides)):
        if watched := pool.on_side(node, side, kinds):
            dice = min(measure.depth, sum(kind.dice for kind in watched))
            lists *= multisets(_marks(node, watched), dice)
    return lists


def _marks(measure: int, kinds: Sequence[Kind]) -> int:
    low = min(kind.marks[measure].low for kind in kinds)
    high = max(kind.marks[measure].high for kind in kinds)
    return min(high - low + 1, sum(kind.classes for kind in kinds))


def score_span(pool: Pool) -> Span:
    return _spans(pool)[pool.score]


@lru_cache(maxsize=1)
def _spans(pool: Pool) -> list[Span]:
    spans: list[Span] = []
    for place, node in enumerate(pool.circuit):
        watched = [pool.kinds[n] for n in pool.with_dice if place in pool.kinds[n].marks]
        if isinstance(node, Step):
            spans.append(_after_step(node.operation, [spans[each] for each in node.operands]))
        elif isinstance(node, Number):
            spans.append(Span(node.value, node.value, 1))
        elif not watched:
            spans.append(Span(0, 0, 1))
        elif isinstance(node, Sum):
            spans.append(Span(*sum_ends(place, watched), sum_values(place, watched)))
        else:
            sides = [pool.on_side(place, side, pool.with_dice) for side in range(len(node.sides))]
            spans.append(_of_order(place, node, sides))
    return spans


def _of_order(place: int, order: Order, sides: Sequence[Sequence[Kind]]) -> Span:
    dice = [min(order.depth, sum(kind.dice for kind in side)) for side in sides]
    if isinstance(order, Highest):
        low = dice[0] * min(kind.marks[place].low for kind in sides[0])
        high = dice[0] * max(kind.marks[place].high for kind in sides[0])
        return Span(low, high, min(high - low + 1, multisets(_marks(place, sides[0]), dice[0])))
    if isinstance(order, Beats | Unblocked):
        most = min(dice) if isinstance(order, Beats) else dice[0]
        return Span(0, most, most + 1)
    most = min(dice[0], _marks(place, sides[0])) if isinstance(order, Run | Different) else dice[0]
    if isinstance(order, Run):
        highs = [kind.marks[place].high for kind in sides[0]]
        if min(kind.marks[place].low for kind in sides[0]) == NO_NUMBER:
            return Span(0, 0, 1) if max(highs) == NO_NUMBER else Span(0, most, most + 1)
    return Span(1, most, most)


def _after_step(operation: str, operands: Sequence[Span]) -> Span:
    low, high = ends_after(operation, *(Ends(each.low, each.high) for each in operands))
    return Span(low, high, min(math.prod(each.values for each in operands), high - low + 1))


def listed_dice(pool: Pool, kinds: Kinds) -> int:
    """How many marks a throw of these kinds hands to order measures."""
    return sum(
        kind.dice * len(marks.sides)
        for kind in (pool.kinds[n] for n in kinds)
        for marks in kind.marks.values()
    )


def merging_cost(
    pool: Pool, kinds: Kinds, throws: float, arithmetic: Arithmetic, dice: int = 0
) -> Cost:
    """What it takes to settle and merge so many throws, sorting `dice` marks in each."""
    bits, nodes, columns = pool.bits(kinds), len(pool.circuit), len(pool.frontier(kinds))
    a_throw = 25 + 2 * nodes + 12 * columns + 2 * arithmetic.price(bits / 2, bits / 2)
    if dice:
        a_throw += 60 + 25 * dice
    memory = 48 + 24 * columns + 28 * dice + arithmetic.size(bits)
    return Cost(throws * a_throw + (30 + 2 * nodes) * CALL, throws * memory)


def open_dice(pool: Pool, kinds: Kinds) -> int:
    """How many marks a summary of these kinds holds."""
    return sum(
        min(order.depth, sum(kind.dice for kind in pool.on_side(node, side, kinds)))
        for node in pool.frontier(kinds)
        if isinstance(order := pool.circuit[node], Order) and not pool.is_settled(node, kinds)
        for side in range(len(order.sides))
    )
