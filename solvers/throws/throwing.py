"""One throw of some kinds, with no rerolls, by whichever method is the least work.

Kinds that an order measure looks at together are solved together: face by face, by a table for the
highest few, or by listing their throws if those are few. Kinds that only add to sums are convolved.
The parts are independent, so they are then crossed, and after each only the frontier is kept.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from typing import Protocol

import numpy as np

from solvers.core.arithmetic import FLOAT_BITS, Arithmetic, Array
from solvers.core.cost import CALL, Cost
from solvers.throws.convolution import Convolution
from solvers.throws.face_by_face import FaceByFace
from solvers.throws.model import Kind, Kinds, Pool, multisets
from solvers.throws.multisets import throws_of
from solvers.throws.sizes import listed_dice, merging_cost, outcomes
from solvers.throws.summary import Summary, crossed, of_throws
from solvers.throws.topmost import Topmost, is_topmost

_GOOD_ENOUGH = 300 * CALL  # costing another method would take longer than it could save


class Method(Protocol):
    kinds: Kinds

    @property
    def size(self) -> float:
        """About how many throws the summary has."""

    @property
    def cost(self) -> Cost: ...

    def run(self) -> Summary: ...


class Listing:
    """Every throw, as a multiset of classes for each kind."""

    def __init__(self, pool: Pool, kinds: Kinds, arithmetic: Arithmetic) -> None:
        self.pool, self.kinds, self.arithmetic = pool, kinds, arithmetic
        self.count = math.prod(pool.kinds[n].throws for n in kinds)

    @cached_property
    def throws(self) -> list[tuple[Array, Array]]:
        """For each kind: the [throw, die] classes, and each throw's weight."""
        return [throws_of(self.pool.kinds[n], self.arithmetic) for n in self.kinds]

    @cached_property
    def weights(self) -> Array:
        """The weight of each throw of all the kinds together. The last kind changes fastest."""
        each = [weights for _, weights in self.throws]
        return reduce(np.multiply.outer, each, self.arithmetic.ones(1)).ravel()

    @cached_property
    def merged(self) -> tuple[Summary, Array]:
        """The summary, and the place in it of each throw that `weights` has."""
        if not self.kinds:
            return of_throws(self.pool, {}, self.arithmetic.ones(1)).merged()
        each = [
            of_throws(self.pool, {kind: classes}, weights)
            for kind, (classes, weights) in zip(self.kinds, self.throws, strict=True)
        ]
        return crossed(self.pool, each).merged()

    def run(self) -> Summary:
        return self.merged[0]

    @cached_property
    def size(self) -> float:
        return outcomes(self.pool, self.kinds)

    @cached_property
    def cost(self) -> Cost:
        dice = listed_dice(self.pool, self.kinds)
        cost = merging_cost(self.pool, self.kinds, self.count, self.arithmetic, dice)
        for kind in (self.pool.kinds[n] for n in self.kinds):
            a_weight = 30 + 3 * self.arithmetic.price(kind.bits)
            operations = multisets(kind.classes + 1, kind.dice) * a_weight
            operations += kind.throws * kind.dice * (20 + 6 * len(kind.marks))
            memory = kind.throws * (10 * kind.dice + 2 * self.arithmetic.size(kind.bits))
            cost += Cost(operations + (30 + 16 * kind.dice) * CALL, memory)
        return cost


class Crossing:
    def __init__(self, pool: Pool, parts: Sequence[Method], arithmetic: Arithmetic) -> None:
        self.pool, self._parts = pool, parts
        self.kinds, self.size, self.cost = parts[0].kinds, parts[0].size, parts[0].cost
        for part in parts[1:]:
            self.kinds += part.kinds
            pairs = self.size * part.size
            step = part.cost + merging_cost(pool, self.kinds, pairs, arithmetic)
            self.cost = Cost(
                self.cost.operations + step.operations, max(self.cost.bytes, step.bytes)
            )
            self.size = min(pairs, outcomes(pool, self.kinds))

    def run(self) -> Summary:
        summary = self._parts[0].run()
        for part in self._parts[1:]:
            summary = crossed(self.pool, [summary, part.run()]).merged()[0]
        return summary


def throwing(pool: Pool, kinds: Kinds, arithmetic: Arithmetic) -> Method:
    """The cheapest way to summarise these kinds, without any that no formula looks at."""
    watched = [n for n in kinds if pool.kinds[n].marks]
    if not watched:
        return Listing(pool, (), arithmetic)
    adding = [n for n in watched if not pool.kinds[n].is_deck and not _orders(pool.kinds[n])]
    others = [n for n in watched if n not in adding]
    parts = [_alone(pool, linked, arithmetic) for linked in _linked(pool, others, _orders)]
    for linked in _linked(pool, adding, lambda kind: set(kind.marks)):
        together: Method = Convolution(pool, linked, arithmetic)
        if together.cost.operations > _GOOD_ENOUGH * len(linked):
            apart = [_alone(pool, (n,), arithmetic) for n in linked]
            together = _cheapest(together, Crossing(pool, apart, arithmetic))
        parts.append(together)
    if len(parts) == 1:
        return parts[0]
    # In the formula's own order, its parts are settled soonest.
    parts.sort(key=lambda part: pool.measures(part.kinds))
    return Crossing(pool, parts, arithmetic)


def _alone(pool: Pool, kinds: Kinds, arithmetic: Arithmetic) -> Method:
    methods: list[Method] = [Listing(pool, kinds, arithmetic)]
    # `Topmost` knows a sum to be possible only by its weight, which a float may lose.
    keeps_all = arithmetic.exact or pool.bits(kinds) < FLOAT_BITS
    if methods[0].cost.operations > _GOOD_ENOUGH and keeps_all and is_topmost(pool, kinds):
        methods.append(Topmost(pool, kinds, arithmetic))
    if methods[-1].cost.operations > _GOOD_ENOUGH:
        methods.append(FaceByFace(pool, kinds, arithmetic))
        first = pool.kinds[kinds[0]]
        if not first.is_deck and not _orders(first):
            methods.append(Convolution(pool, kinds, arithmetic))
    return _cheapest(*methods)


def _cheapest(*methods: Method) -> Method:
    return min(methods, key=lambda method: (not method.cost.fits(), method.cost.operations))


def _orders(kind: Kind) -> set[int]:
    return {measure for measure, marks in kind.marks.items() if marks.sides}


def _linked(pool: Pool, kinds: Sequence[int], links: Callable[[Kind], set[int]]) -> list[Kinds]:
    """The kinds, in groups that share no link with each other."""
    groups: list[tuple[Kinds, set[int]]] = []
    for place in kinds:
        members: Kinds = (place,)
        reached = links(pool.kinds[place])
        for group in [group for group in groups if group[1] & reached]:
            groups.remove(group)
            members, reached = group[0] + members, group[1] | reached
        groups.append((members, reached))
    return [members for members, _ in groups]
