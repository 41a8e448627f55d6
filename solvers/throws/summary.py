"""Throws of some of a pool's kinds, cut down to what the score still needs of them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from solvers.core.arithmetic import ALMOST_ZERO, Array
from solvers.core.grouping import added_up, grouped
from solvers.formula.functions import apply
from solvers.formula.tree import Number
from solvers.throws.circuit import Step
from solvers.throws.measures import Order
from solvers.throws.model import Kinds, Pool

Values = dict[int, Array]  # by node: its value, or for a sum these kinds' part of it
Dice = dict[tuple[int, int], Array]  # by order measure and side: these kinds' marks, on a last axis


@dataclass(frozen=True)
class Summary:
    """The pool's `frontier` for these kinds, in each of some throws."""

    kinds: Kinds
    values: Values
    dice: Dice
    weights: Array

    def __len__(self) -> int:
        return len(self.weights)

    def matrix(self) -> Array:
        """All its values and marks, with a column for each throw."""
        rows = [self.values[node][None] for node in sorted(self.values)]
        rows += [self.dice[side].T for side in sorted(self.dice)]
        return np.concatenate(rows) if rows else np.zeros((0, len(self)), np.int64)

    def merged(self) -> tuple[Summary, Array]:
        """The summary with equal throws made one, and the place in it of each throw of this one."""
        groups, examples = grouped(self.matrix())
        values = {node: each[examples] for node, each in self.values.items()}
        dice = {side: each[examples] for side, each in self.dice.items()}
        return Summary(
            self.kinds, values, dice, added_up(self.weights, groups, len(examples))
        ), groups


def of_throws(pool: Pool, throws: Mapping[int, Array], weights: Array) -> Summary:
    """`throws` has, for each kind, the class of each die in each throw."""
    parts = []
    for place, classes in throws.items():
        values: Values = {}
        dice: Dice = {}
        for measure, marks in pool.kinds[place].marks.items():
            shown = marks.of[classes]
            if marks.sides:
                dice |= {(measure, side): shown for side in marks.sides}
            else:
                values[measure] = shown.sum(axis=-1)
        parts.append((values, dice))
    return settled(pool, tuple(throws), parts, weights)


def of_values(pool: Pool, kinds: Kinds, values: Values, weights: Array) -> Summary:
    """A summary from the values of the measures, in which no two of the throws agree."""
    summary = settled(pool, kinds, [(values, {})], weights)
    return summary if summary.values.keys() == values.keys() else summary.merged()[0]


def crossed(pool: Pool, summaries: Sequence[Summary], weights: Array | None = None) -> Summary:
    """Each throw of each summary with each of the others', the last one changing fastest."""
    if len(summaries) == 1:
        return summaries[0]
    parts = []
    for axis, summary in enumerate(summaries):
        spread = tuple(slice(None) if n == axis else None for n in range(len(summaries)))
        values = {node: each[spread] for node, each in summary.values.items()}
        parts.append((values, {side: each[spread] for side, each in summary.dice.items()}))
    if weights is None:
        weights = reduce(np.multiply.outer, [summary.weights for summary in summaries])
    return settled(pool, sum((summary.kinds for summary in summaries), ()), parts, weights)


def results_of(pool: Pool, summary: Summary) -> list[Array]:
    """Each formula's value, for a summary of every kind that the formulas look at."""
    return [
        summary.values[result]
        if result in summary.values
        else np.full(len(summary), _worked_out(pool, [result], {}, {})[result])
        for result in pool.results
    ]


def scores_of(pool: Pool, summary: Summary) -> Array:
    return results_of(pool, summary)[0]


def settled(
    pool: Pool, kinds: Kinds, parts: Sequence[tuple[Values, Dice]], weights: Array
) -> Summary:
    """A summary of several sets of dice together. Each part's arrays broadcast to `weights`."""
    if weights.dtype == float:  # every throw here can come up, however its chance has rounded
        weights = np.maximum(weights, ALMOST_ZERO)
    shape = weights.shape
    known: Values = {}
    pieces: dict[tuple[int, int], list[Array]] = {}
    for values, dice in parts:
        known |= {
            node: known[node] + each if node in known else each for node, each in values.items()
        }
        for side, marks in dice.items():
            pieces.setdefault(side, []).append(marks)
    frontier = pool.frontier(kinds)
    orders = {node: pool.circuit[node] for node in frontier if not pool.is_settled(node, kinds)}
    dice = {
        (node, side): _flat(order.telling(_side_by_side(marks, shape)), shape, 1)
        for (node, side), marks in pieces.items()
        if isinstance(order := orders.get(node), Order)
    }
    wanted = [node for node in frontier if not isinstance(orders.get(node), Order)]
    found = _worked_out(pool, wanted, known, pieces)
    return Summary(kinds, {n: _flat(found[n], shape, 0) for n in wanted}, dice, weights.ravel())


def _flat(array: Array, shape: tuple[int, ...], more_axes: int) -> Array:
    if array.shape[: len(shape)] != shape:
        array = np.broadcast_to(array, shape + array.shape[array.ndim - more_axes :])
    return array.reshape(math.prod(shape), *array.shape[len(shape) :])


def _side_by_side(marks: Sequence[Array], shape: tuple[int, ...]) -> Array:
    if len(marks) == 1 and marks[0].shape[:-1] == shape:
        return marks[0]
    columns = [np.broadcast_to(each, (*shape, each.shape[-1])) for each in marks]
    return np.concatenate([np.zeros((*shape, 0), np.int64), *columns], axis=-1)


def _worked_out(
    pool: Pool, wanted: Sequence[int], known: Values, pieces: Mapping[tuple[int, int], list[Array]]
) -> Values:
    """Adds the wanted nodes to `known`. A measure with no dice is 0."""
    last_use = dict.fromkeys(wanted, len(pool.circuit))
    for place in range(max(wanted, default=-1), -1, -1):
        node = pool.circuit[place]
        if place in last_use and place not in known and isinstance(node, Step):
            for operand in node.operands:
                last_use.setdefault(operand, place)
    for place in sorted(last_use.keys() - known.keys()):
        node = pool.circuit[place]
        if isinstance(node, Step):
            known[place] = apply(node.operation, *(known[each] for each in node.operands))
            for spent in {each for each in node.operands if last_use[each] == place}:
                del known[spent]
        elif isinstance(node, Order):
            sides = [pieces.get((place, side), []) for side in range(len(node.sides))]
            shape = np.broadcast_shapes(*(each.shape[:-1] for side in sides for each in side))
            known[place] = np.asarray(node.of(*(_side_by_side(side, shape) for side in sides)))
        else:
            known[place] = np.array(node.value if isinstance(node, Number) else 0)
    return known
