"""The boxes of a turn's flowchart that games pass through: what each reads, sets and does."""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction
from typing import Any

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.cost import CALL
from solvers.core.errors import Refused, TooLarge
from solvers.core.work import Work
from solvers.dice.totals import tabulating_cost, totals_of
from solvers.own.positions.expression import Expression
from solvers.own.positions.showing import MOST_DICE, Outcomes, Showing
from solvers.own.positions.slots import Batch, Slot, joined
from solvers.own.values import require_in_range
from solvers.process.graph import Crowded
from solvers.process.links import price

MOST_CELLS = 5_000_000  # numbers that are under way at once


class Passage:
    """What nodes share while some positions are being followed."""

    def __init__(self, arithmetic: Arithmetic, work: Work) -> None:
        self.arithmetic, self.work = arithmetic, work
        self.waiting = 0  # cells, at other nodes

    def merged(self, batch: Batch) -> Batch:
        if batch.may_repeat:
            a_way = 50 + price(batch.chances, 0)
            self.work.spend(40 * CALL + 8 * batch.cells + len(batch) * a_way)
        return batch.merged()

    def require_room(self, cells: float) -> None:
        if self.waiting + cells > MOST_CELLS:
            raise Crowded

    def make_room(self, ways: int, batch: Batch, more_slots: int) -> None:
        """For a batch that is about to split into so many ways."""
        cells = ways * (len(batch.values) + more_slots + 2)
        self.require_room(cells + 15 * ways * self.arithmetic.exact)
        self.work.spend(10 * CALL + 3 * cells + ways * price(batch.chances, 5))

    def crossed(self, batch: Batch, slots: Collection[Slot], outcomes: Outcomes) -> Batch:
        """Each way goes on with each of the outcomes."""
        ways, each = len(batch), len(outcomes.chances)
        self.make_room(ways * each, batch, len(slots))
        outcome = np.broadcast_to(np.arange(each), (ways, each)).ravel()
        batch = batch.split(np.arange(ways).repeat(each), outcomes.chances.take(outcome))
        for slot, values in zip(slots, outcomes.values, strict=True):
            batch.set(slot, values.take(outcome))
        return batch


class Node:
    """Games go on from it to one of `onwards`. This plain one only passes them on."""

    is_place = False  # games stop here, as a position

    def __init__(self, *onwards: Node, expressions: Collection[Expression] = ()) -> None:
        self.onwards, self.expressions = list(onwards), expressions
        self.wanted: frozenset[Slot] = frozenset()  # on arriving: what may still be read

    @property
    def reads(self) -> set[Slot]:
        return {slot for each in self.expressions for slot in each.slots}

    def wants(self, after: frozenset[Slot]) -> frozenset[Slot]:
        """What must be known on arriving, if `after` must be known on leaving."""
        return after | self.reads

    def run(self, batch: Batch, passage: Passage) -> list[Batch | None]:
        """The ways that go to each of `onwards`."""
        return [batch]


class _Setting(Node):
    """A node that sets some slots. It is passed over if nothing reads them afterwards."""

    def __init__(self, then: Node, slots: Collection[Slot], *expressions: Expression) -> None:
        super().__init__(then, expressions=expressions)
        self.slots, self.used = slots, tuple(slots)

    def wants(self, after: frozenset[Slot]) -> frozenset[Slot]:
        self.used = tuple(slot for slot in self.slots if slot in after)
        return after.difference(self.slots) | self.reads if self.used else after

    def run(self, batch: Batch, passage: Passage) -> list[Batch | None]:
        return [self._set(batch, passage) if self.used else batch]

    def _set(self, batch: Batch, passage: Passage) -> Batch:
        raise NotImplementedError


class Clearing(_Setting):
    def _set(self, batch: Batch, passage: Passage) -> Batch:
        zeros = np.zeros(len(batch), np.int64)
        for slot in self.used:
            batch.set(slot, zeros)
        return batch


class Assigning(_Setting):
    def _set(self, batch: Batch, passage: Passage) -> Batch:
        [slot], [expression] = self.slots, self.expressions
        value = expression.value(batch.values)
        require_in_range(value, slot.name, expression.where)
        batch.set(slot, value)
        return batch


class Rolling(_Setting):
    _outcomes: Outcomes | None = None

    def _set(self, batch: Batch, passage: Passage) -> Batch:
        if self._outcomes is None:
            [slot] = self.slots
            passage.work.spend(tabulating_cost(slot.detail.notation).operations)
            die = totals_of(slot.detail.notation)
            chances = passage.arithmetic.ratios(die.weights, die.weights.sum())
            self._outcomes = Outcomes(die.numbers[None], chances)
        return passage.crossed(passage.merged(batch), self.slots, self._outcomes)


class TryingLuck(_Setting):
    def _set(self, batch: Batch, passage: Passage) -> Batch:
        batch, (numerator, denominator) = passage.merged(batch), self.expressions
        below = _for_each(denominator.value(batch.values), batch)
        if below.min() <= 0:
            raise Refused(f"{denominator.where} can divide a chance by 0 or less.")
        above = _for_each(numerator.value(batch.values), batch).clip(0, below)
        passage.make_room(2 * len(batch), batch, 1)
        weights = np.array([below - above, above]).T
        ways, outcome = weights.nonzero()
        batch = batch.split(ways, _ratios(weights[ways, outcome], below[ways], passage))
        batch.set(self.used[0], outcome)
        return batch


class Throwing(_Setting):
    def __init__(self, then: Node, row: Showing, dice: Expression) -> None:
        super().__init__(then, [*row.values, *row.hand], dice)
        self._row, self._dice = row, dice
        self._outcomes: dict[int, Outcomes] = {}

    def _set(self, batch: Batch, passage: Passage) -> Batch:
        batch = passage.merged(batch)
        dice = np.maximum(self._dice.value(batch.values), 0)
        if not np.ndim(dice):
            return passage.crossed(batch, self.used, self._throws(int(dice), passage))
        parts, before = [], passage.waiting
        for count in np.unique(dice).tolist():
            some = batch.take((dice == count).nonzero()[0])
            parts.append(passage.crossed(some, self.used, self._throws(count, passage)))
            passage.waiting += parts[-1].cells
        passage.waiting = before
        return joined(parts)

    def _throws(self, dice: int, passage: Passage) -> Outcomes:
        if dice > MOST_DICE:
            raise TooLarge(f"{self._dice.where} can throw {dice:,} dice. The limit is {MOST_DICE}.")
        if dice not in self._outcomes:
            self._outcomes[dice] = self._row.throws(
                dice, self.used, passage.arithmetic, passage.work
            )
        return self._outcomes[dice]


class Drawing(_Setting):
    """One card at a time, merging after each."""

    def __init__(self, then: Node, deck: Showing, cards: Expression) -> None:
        super().__init__(then, [*deck.values, *deck.hand, *deck.drawn], cards)
        self._deck, self._cards = deck, cards

    def wants(self, after: frozenset[Slot]) -> frozenset[Slot]:
        super().wants(after)
        return after.union(self._deck.drawn, self.reads) if self.used else after

    def _set(self, batch: Batch, passage: Passage) -> Batch:
        deck, to_draw = self._deck, Slot("roll", "to draw")
        cards = deck.kind.weights.astype(np.int64)[:, None]
        adding = {slot: deck.adds(slot) for slot in (*self.used, *deck.drawn)}
        out = sum(batch.values[slot] for slot in deck.drawn)
        batch.set(to_draw, np.minimum(self._cards.value(batch.values), deck.kind.total - out))
        done, before = list[Batch](), passage.waiting
        while True:
            is_done = batch.values[to_draw] <= 0
            if is_done.all():
                passage.waiting = before
                return joined([*done, batch])
            if is_done.any():
                done.append(batch.take(is_done.nonzero()[0]))
                passage.waiting += done[-1].cells
                batch = batch.take((~is_done).nonzero()[0])
            batch = passage.merged(batch)
            left = cards - np.array([batch.values[slot] for slot in deck.drawn])
            passage.make_room(int(np.count_nonzero(left)), batch, len(adding))
            passage.work.spend(4 * len(adding) * CALL)
            ways, card = left.T.nonzero()
            batch = batch.split(ways, _ratios(left[card, ways], left.sum(axis=0)[ways], passage))
            for slot, adds in adding.items():
                batch.set(slot, batch.values[slot] + adds.take(card))
            batch.values[to_draw] -= 1


class Testing(Node):
    """Goes on to the first node where its test holds, and else to the second."""

    def run(self, batch: Batch, passage: Passage) -> list[Batch | None]:
        [test] = self.expressions
        holds = np.asarray(test.value(batch.values), bool)
        so_many = np.count_nonzero(holds)
        if so_many in (0, holds.size):
            return [batch, None] if so_many else [None, batch]
        passage.work.spend(4 * batch.cells)
        return [batch.take(holds.nonzero()[0]), batch.take((~holds).nonzero()[0])]


def _for_each(value: Any, batch: Batch) -> Array:
    return np.broadcast_to(value, len(batch))


def _ratios(above: Array, below: Array, passage: Passage) -> Array:
    if passage.arithmetic.exact:
        return np.array(list(map(Fraction, above.tolist(), below.tolist())), object)
    return above / below
