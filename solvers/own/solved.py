"""A game with every position found and its best play known, and any way of playing it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array, Number
from solvers.core.cost import CALL
from solvers.core.grouping import added_up
from solvers.core.work import Overrun, Work
from solvers.formula.tree import is_fixed, parts_of
from solvers.formula.values import value_of
from solvers.own import refusals
from solvers.own.positions.expression import Expression
from solvers.own.positions.flowchart import Flowchart
from solvers.own.positions.following import Follower, fill
from solvers.own.positions.places import Choosing, Finish, Head
from solvers.own.positions.slots import Slot
from solvers.own.rules import OwnGame
from solvers.own.steps import Ending
from solvers.process.aim import Aim
from solvers.process.best_play import BestPlay
from solvers.process.course import Course
from solvers.process.endless import endless_round
from solvers.process.graph import explore
from solvers.process.order import blocks_of
from solvers.process.positions import Positions
from solvers.throws.distribution import Distribution


class Solved:
    """Raises Refused for a game that cannot be solved, and `Unfinished` if the work runs out."""

    def __init__(self, rules: OwnGame, arithmetic: Arithmetic, work: Work) -> None:
        self.rules, self.arithmetic = rules, arithmetic
        work.spend(CALL * (100 + 40 * rules.players * len(rules.read.formulas)))
        self.flowchart = chart = Flowchart(rules)
        positions, start = Positions(chart.width), np.zeros((chart.width, 1), np.int32)
        fill(start, 0, chart.start, {slot: chart.at_the_start(slot) for slot in chart.start.slots})
        positions.add(start)
        self.columns = positions.columns
        try:
            self.graph = explore(
                positions, Follower(chart, arithmetic, work), work, _deepest(chart)
            )
            self.columns = positions.columns
            self.best_play = self._best_play(work)
            self.best = Play(self, self.best_options, work)
        except Overrun as cause:
            raise refusals.Unfinished(chart, positions.columns, cause) from None

    def _best_play(self, work: Work) -> BestPlay | None:
        graph = self.graph
        blocks = blocks_of(graph.moves, work) if graph.option_counts.max() > 1 else None
        may_go_round = blocks is None or any(block.circles is not None for block in blocks)
        if may_go_round and (endless := endless_round(graph, work)):
            raise refusals.endless(self.flowchart, self.columns[:, endless])
        if blocks is None:
            return None
        is_opposed = self.by_place(lambda place: isinstance(place, Choosing) and place.chooser == 1)
        return BestPlay(
            graph, blocks, self._aim(), np.where(is_opposed, -1, 1).astype(np.int8), work
        )

    def _aim(self) -> Aim:
        endings = (self.graph.option_counts == 0).nonzero()[0]
        if self.rules.pursued == "speed":
            return Aim.fewest(endings, self.begins_a_round, self.arithmetic)
        return Aim.highest(endings, self.worths(endings), self.arithmetic)

    def worths(self, endings: Array) -> Array:
        """To player 1, where the aim is to win or to score."""
        if self.rules.pursued == "score":
            return self.value(self.flowchart.score, endings)
        by_winner = {0: 1, 1: -1, None: 0}
        return self.by_place(lambda n: by_winner[n.ending.winner] if isinstance(n, Finish) else 0)[
            endings
        ]

    @cached_property
    def best_options(self) -> Array:
        """Marks each option that the best play takes."""
        taken = np.full(len(self.graph.links), self.best_play is None)
        if self.best_play:
            taken[self.best_play.choices[self.best_play.choices >= 0]] = True
        return taken

    @cached_property
    def begins_a_round(self) -> Array:
        return self.by_place(lambda place: isinstance(place, Head) and place.begins_a_round)

    def by_place(self, of_a_place: Any) -> Array:
        """Something of each position's place."""
        return np.array(list(map(of_a_place, self.flowchart.places)))[self.columns[0]]

    def slot(self, slot: Slot, positions: Array) -> Array:
        """Its value in these positions, whose places must all have it."""
        places = self.flowchart.places
        rows = np.array([1 + n.slots.index(slot) if slot in n.slots else 0 for n in places])
        return self.columns[rows[self.columns[0, positions]], positions].astype(np.int64)

    def value(self, expression: Expression, positions: Array) -> Array:
        values = {slot: self.slot(slot, positions) for slot in expression.slots}
        return np.broadcast_to(expression.value(values), len(positions))


def _deepest(flowchart: Flowchart) -> int:
    """More moves than a game with these numbers should need to reach any of its positions."""
    rules = flowchart.rules
    numbers = [*rules.setup.starts.values()]
    for formula in rules.read.formulas:
        numbers += [value_of(part) for part in parts_of(formula) if is_fixed(part)]
    stops = sum(not isinstance(place, Finish) for place in flowchart.places)
    return 2000 + 2 * stops * int(max(map(abs, numbers))) + 100 * (rules.rounds or 0)


class Play:
    """What comes of taking some options: those marked, at random where a position has several."""

    def __init__(self, solved: Solved, taken: Array, work: Work) -> None:
        self._solved, self._arithmetic = solved, solved.arithmetic
        self.course = course = Course(solved.graph, taken, work)
        self._endings = course.positions[course.is_ending]
        self._chances = course.visits[course.is_ending]
        self._is_head = solved.begins_a_round[course.positions]

    @cached_property
    def _by_ending(self) -> dict[Ending, Any]:
        places = self._solved.flowchart.places
        numbers = self._solved.columns[0, self._endings]
        weights = added_up(self._chances, numbers, len(places))
        found = zip(places, weights, strict=True)
        return {place.ending: weight for place, weight in found if isinstance(place, Finish)}

    def _chance(self, holds: Any) -> Number:
        weights = self._by_ending.items()
        weight = sum(weight for ending, weight in weights if holds(ending))
        against = sum(weight for ending, weight in weights if not holds(ending))
        return self._arithmetic.chance(weight, against)

    def endings(self) -> dict[Ending, Number]:
        """All that the text has, even those that never come about."""
        return {ending: self._chance(ending.__eq__) for ending in self._by_ending}

    def wins(self, seat: int | None) -> Number:
        return self._chance(lambda ending: ending.winner == seat)

    def expected_rounds(self) -> Number:
        return self._arithmetic.ratio(self.course.visits[self._is_head].sum(), self._chances.sum())

    def at_the_end(self, expression: Expression) -> Distribution:
        values = self._solved.value(expression, self._endings)
        return Distribution.of(values, self._chances, self._arithmetic)

    def worth(self) -> Number:
        """What the choices aim at, for player 1: higher is better."""
        if self._solved.rules.pursued == "speed":
            return -self.expected_rounds()
        worths = self._solved.worths(self._endings)
        return Distribution.of(worths, self._chances, self._arithmetic).mean()

    def rounds(self, work: Work) -> Iterator[tuple[Array, Array, Array]]:
        """After each round: the positions of games that ended in it or go on, their chances, and
        which of them go on."""
        for places, chances in self.course.rounds(self._is_head, work):
            yield self.course.positions[places], chances, self._is_head[places]
