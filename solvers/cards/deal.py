"""Dealing a deck one pile at a time, to the opening hand, the later draws and the rival.

A state is how many cards each of those has so far, and what the readings remember. A pile of n
cards splits it by how many each gets, and

    ways(a, b, r of the pile) = C(n, a) · C(n − a, b) · C(n − a − b, r)

States that have become equal are then merged. A part of a formula is worked out as soon as its last
card has been dealt, and what it was made from is forgotten. The spare cards come last, and fill the
hands to any size that is asked for, so one deal serves every turn and every mulligan.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from solvers.cards.allowance import Allowance
from solvers.cards.piles import Piles
from solvers.cards.rules import Sizes
from solvers.cards.trackers import State
from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.cost import CALL
from solvers.core.grouping import added_up, grouped
from solvers.formula.functions import apply
from solvers.formula.tree import Number
from solvers.throws.circuit import Step

_BEFORE = -1  # the step that settles what no card changes
_DRAWN = "drawn"


@lru_cache(maxsize=32)
def binomials(cards: int, most: int, arithmetic: Arithmetic) -> Array:
    """[n, k]: C(n, k), for n up to `cards` and k up to `most`."""
    return arithmetic.binomials(np.arange(cards + 1), min(cards, most))


class Deal:
    """Every deal of any of these `sizes`, with each formula's value in `values`.

    With `tells_openings`, deals whose opening hands come from different piles are kept apart.
    """

    def __init__(
        self,
        piles: Piles,
        sizes: Sequence[Sizes],
        arithmetic: Arithmetic,
        work: Allowance,
        tells_openings: bool = False,
    ) -> None:
        self._piles, self._arithmetic, self._work = piles, arithmetic, work
        self._fewest, self._most = np.min(sizes, 0).tolist(), np.max(sizes, 0).tolist()
        self._parts = [part for part in Sizes._fields if Sizes(*self._most)._asdict()[part]]
        bits = min(
            len(self._parts) * piles.deck.size, sum(self._most) * piles.deck.size.bit_length()
        )
        self.a_weight = arithmetic.price(bits, bits / 4)
        self._a_weights_bytes = arithmetic.size(bits)
        self._state: State = {part: np.zeros(1, np.int64) for part in self._parts}
        self._weights = arithmetic.ones(1)
        self._fixed: dict[int, Any] = {}
        self._go_through_the_piles(tells_openings)
        self.values = [self._of_each_state(place) for place in piles.circuit.results]

    def __len__(self) -> int:
        return len(self._weights)

    def _of_each_state(self, key: Any) -> Array:
        return (
            self._state[key] if key in self._state else np.full(len(self), self._fixed.get(key, 0))
        )

    @property
    def openings(self) -> Array:
        """[pile, state]: the cards of the opening hand, with `tells_openings`."""
        held = [self._state["opening", step] for step in range(len(self._piles.piles))]
        return np.array(held, np.int64).reshape(len(held), len(self))

    def _go_through_the_piles(self, tells_openings: bool) -> None:
        piles = self._piles.piles
        trackers = self._piles.trackers(max(self._most[0] + self._most[1], self._most[2]))
        settles = self._settling({each.place: max(each.marks) for each in trackers})
        self._work.spend((200 + len(self._piles.deck.cards) * (2 + len(trackers))) * CALL)
        self._settle(*settles.get(_BEFORE, ([], [])))
        to_come, spent = self._piles.deck.size, []
        for step, pile in enumerate(piles):
            to_come -= pile.size
            opening, later, rival = self._split(pile.size, to_come)
            drawn = opening + later, opening, rival
            for tracker in trackers:
                if step in tracker.marks:
                    tracker.show(self._state, step, drawn)
            if tells_openings:
                self._state["opening", step] = opening
            self._settle(*settles.get(step, ([], [])))
            self._merge()
            spent.append(self._work.done)
            self._work.look_ahead(spent, len(piles))

    def _settling(self, ends: dict[int, int]) -> dict[int, tuple[list[int], list[int]]]:
        """By step: the nodes that are worked out after it, and those that are then forgotten."""
        settled: dict[int, int] = {}
        last_use: dict[int, int] = {}
        for place, node in self._piles.used.items():
            operands = node.operands if isinstance(node, Step) else ()
            settled[place] = max(
                (settled[each] for each in operands), default=ends.get(place, _BEFORE)
            )
            last_use |= {
                each: max(settled[place], last_use.get(each, _BEFORE)) for each in operands
            }
        steps: dict[int, tuple[list[int], list[int]]] = {}
        for place, step in settled.items():
            if place not in ends:
                steps.setdefault(step, ([], []))[0].append(place)
            if step != _BEFORE and place not in self._piles.circuit.results:
                steps.setdefault(last_use[place], ([], []))[1].append(place)
        return steps

    def _settle(self, found: list[int], forgotten: list[int]) -> None:
        self._work.spend(len(found) * (4 * CALL + 3 * len(self)))
        self._work.hold(8 * len(self) * (len(found) + len(self._state)))
        for place in found:
            node = self._piles.used[place]
            if isinstance(node, Step):
                known = [
                    (self._state if n in self._state else self._fixed)[n] for n in node.operands
                ]
                value = apply(node.operation, *known)
            else:  # a number, or a measure that sees no card
                value = np.array(node.value if isinstance(node, Number) else 0)
            (self._state if value.ndim else self._fixed)[place] = value
        for place in forgotten:
            del self._state[place]

    def _split(self, cards: int, to_come: int) -> list[Array]:
        """Makes a state of each way to deal a pile, and gives the cards that each part gets."""
        ways = binomials(cards, max(self._most), self._arithmetic)
        left: Any = cards
        for part, fewest, most in zip(Sizes._fields, self._fewest, self._most, strict=True):
            if not most:
                continue
            held = self._state[part]
            low = np.maximum(fewest - to_come - held, 0)
            copies = np.maximum(np.minimum(most - held, left) - low + 1, 0)
            stops = copies.cumsum()
            self._pay_for(int(stops[-1]))
            source = np.arange(len(held)).repeat(copies)
            drawn = np.arange(stops[-1]) + (low + copies - stops)[source]
            left = left[source] if np.ndim(left) else left
            self._state = {key: each.take(source, -1) for key, each in self._state.items()}
            self._state[part] += drawn
            self._state[_DRAWN, part] = drawn
            self._weights = self._weights[source] * ways[left, drawn]
            left = left - drawn
        none = np.zeros(len(self), np.int64)
        return [self._state.pop((_DRAWN, part), none) for part in Sizes._fields]

    def _pay_for(self, states: int) -> None:
        """For so many to be made, updated and merged."""
        lines = sum(each.size for each in self._state.values()) // len(self) + 1
        self._work.hold(states * (70 + 26 * lines + 2 * self._a_weights_bytes))
        self._work.spend(states * (35 + 12 * lines + 2 * self.a_weight) + (60 + 3 * lines) * CALL)

    def _merge(self) -> None:
        lines = [each.reshape(-1, len(self)) for each in self._state.values()]
        if lines:
            groups, examples = grouped(np.concatenate(lines))
            self._state = {key: each.take(examples, -1) for key, each in self._state.items()}
            self._weights = added_up(self._weights, groups, len(examples))

    def weights(self, sizes: Sizes) -> Array:
        """The ways to deal exactly so many cards that end in each state."""
        self._work.spend(len(self) * len(self._parts) * (20 + 2 * self.a_weight) + 30 * CALL)
        ways = binomials(self._piles.spare, max(self._most), self._arithmetic)
        weights, left = self._weights, self._piles.spare
        for part in self._parts:
            short = getattr(sizes, part) - self._state[part]
            fits = (short >= 0) & (short <= left)
            weights = weights * np.where(fits, ways[left, short * fits], 0)
            left = left - short * fits
        return weights
