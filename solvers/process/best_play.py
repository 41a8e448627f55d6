"""The best play, worked back from the endings.

    worth(position) = its chooser's best, over the options, of  Σ chance · worth(outcome)

A block outside any circle takes one pass. In circles, a way of playing is solved and improved until
no choice can be bettered. Equal choices go to the first.
"""

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.process.aim import Aim
from solvers.process.circles import Circles
from solvers.process.graph import Graph
from solvers.process.links import Links, bits, counts_of, price, stretches
from solvers.process.order import Block

_IMPROVED_TOGETHER = 8  # times. That is quick, but only taking turns is sure to come to an end


class BestPlay:
    """Every way of playing must end. `sides` has -1 where an opponent chooses, and else 1."""

    def __init__(
        self, graph: Graph, blocks: list[Block], aim: Aim, sides: Array, work: Work
    ) -> None:
        self._graph, self._aim, self._sides = graph, aim, sides
        self._parts = np.zeros((len(aim.parts), len(graph)), aim.parts.dtype)
        self._parts[:, aim.endings] = aim.parts
        self._places = np.full(len(graph), -1, np.int32)  # among the members of the present block
        self.choices = np.full(len(graph), -1, np.int32)  # each position's option; -1 at an ending
        held = graph.bytes
        for block in reversed(blocks):
            options, starts = stretches(graph.options, block.members)
            links = graph.links.take(options)
            if block.circles is None:
                chosen = self._in_one_pass(block.members, links, starts, work)
            else:
                chosen = self._in_circles(block, links, starts, work)
            self.choices[block.members] = options[chosen]
            if self._parts.dtype == object:
                solved = self._parts[:, block.members]
                held += solved.size * (100 + bits(solved) / 3)
                work.hold(held)

    def parts(self, positions: Array) -> Array:
        """[part, position], as the aim has them for the endings."""
        return self._parts[:, positions]

    def worth(self, positions: Array) -> Array:
        return self._aim.worth(self.parts(positions))

    def shortfalls(self, positions: Array) -> Array:
        """For each option of these positions, how much worse it is than the best, if all that
        follows is played as well as can be."""
        options, starts = stretches(self._graph.options, positions)
        parts = self._graph.links.take(options).expected(self._parts)
        return self._aim.shortfalls(parts, starts, self._sides[positions])

    def _expected(self, links: Links, work: Work) -> Array:
        parts = links.expected(self._parts)
        work.spend(45 * CALL + len(links.targets) * (20 + len(parts) * 2 * price(parts, 3)))
        return parts

    def _passing(self, members: Array) -> Array | int:
        counted = self._aim.counted
        return 0 if counted is None else counted[members].astype(int)

    def _in_one_pass(self, members: Array, links: Links, starts: Array, work: Work) -> Array:
        parts, chosen = self._expected(links, work), starts[:-1]
        if len(links) > len(members):
            is_best = self._aim.shortfalls(parts, starts, self._sides[members]) == 0
            chosen = _first(is_best, starts)
        self._parts[:, members] = parts.take(chosen, axis=1) + self._passing(members)
        return chosen

    def _in_circles(self, block: Block, links: Links, starts: Array, work: Work) -> Array:
        members, sides = block.members, self._sides[block.members]
        self._places[members] = np.arange(len(members))
        # Starting with the likeliest ways out keeps the first worths moderate.
        leaving = np.where(self._places[links.targets] < 0, links.chances, 0)
        leaving = np.add.reduceat(leaving, links.starts[:-1])
        most = np.maximum.reduceat(leaving, starts[:-1]).repeat(counts_of(starts))
        chosen, improvements = _first(leaving == most, starts), 0
        while True:
            self._solve(block, links.take(chosen), work)
            is_best = self._aim.shortfalls(self._expected(links, work), starts, sides) == 0
            best, can_improve = _first(is_best, starts), ~is_best[chosen]
            if not can_improve.any():
                self._places[members] = -1
                return best
            improvements += 1
            if improvements > _IMPROVED_TOGETHER and (can_improve & (sides > 0)).any():
                can_improve &= sides > 0
            chosen = np.where(can_improve, best, chosen)

    def _solve(self, block: Block, chosen: Links, work: Work) -> None:
        circles = Circles(block, chosen, self._places[chosen.targets], work)
        gains = self._expected(circles.exits, work) + self._passing(block.members)
        self._parts[:, block.members] = circles.worth(gains, self._parts[:, block.members], work)


def _first(is_best: Array, starts: Array) -> Array:
    """Of each position's options, the first that is marked."""
    marked = is_best.nonzero()[0]
    return marked if len(marked) == len(starts) - 1 else marked[marked.searchsorted(starts[:-1])]
