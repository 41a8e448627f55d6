"""One way of playing, followed forward from the start."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.process.circles import Circles
from solvers.process.graph import Graph
from solvers.process.links import Links, price, starts_of
from solvers.process.order import Block, blocks_of


def positions_met(graph: Graph, taken: Array) -> Array:
    """Ascending: those that the `taken` options can lead to from the start."""
    from scipy.sparse.csgraph import breadth_first_order

    counts = graph.links.counts
    targets = graph.links.targets[taken.repeat(counts)]
    played = Links(starts_of(counts * taken)[graph.options], targets, np.empty(0))
    return np.sort(breadth_first_order(played.pattern(len(graph)), 0, return_predecessors=False))


def _moves_among(graph: Graph, taken: Array, met: Array) -> Links:
    """Links are picked by a mask, since a list of them would take more room than they do."""
    places = np.full(len(graph), -1, np.int32)
    places[met] = np.arange(len(met))
    taken = taken & (places >= 0).repeat(graph.option_counts)
    links, ends = graph.links, np.append(graph.options[met], len(taken))
    starts, picked_from = starts_of(links.counts * taken)[ends], np.diff(starts_of(taken)[ends])
    is_played = taken.repeat(links.counts)
    moves = Links(starts, places[links.targets[is_played]], links.chances[is_played])
    if picked_from.max() > 1:
        moves.chances[:] /= picked_from.astype(links.chances.dtype).repeat(moves.counts)
    return moves


class Course:
    """Its arrays have an entry for each of the `positions`, those that this play can meet.

    `taken` marks the options that are played. Of several in a position, one is picked at random.
    """

    def __init__(self, graph: Graph, taken: Array, work: Work) -> None:
        work.spend(300 * CALL + 25 * len(graph.links.targets) + 40 * len(graph))
        self.positions = positions_met(graph, taken)
        self._moves = _moves_among(graph, taken, self.positions)
        self._flow = _Flow(self._moves, work)
        self.visits = self._at_the_start(len(self._moves))  # on average; an ending's chance
        self._flow.run(self.visits, work)

    @property
    def is_ending(self) -> Array:
        return self._moves.counts == 0

    def _at_the_start(self, size: int) -> Array:
        weights = np.zeros(size, self._moves.chances.dtype)
        weights[0] = Fraction(1)
        return weights

    def chances_of_meeting(self, work: Work) -> Array:
        chances = self.visits.copy()
        for block in self._flow.blocks:
            if block.circles is not None:
                chances[block.members] /= self._flow.circles(block, work).visits_from_itself(work)
        return chances

    def rounds(self, begins_a_round: Array, work: Work) -> Iterator[tuple[Array, Array]]:
        """For each round: where games stand after it, and with what chance. That is an ending, for
        those that ended in it, or else the beginning of the next. It stops if none goes on."""
        moves, size = self._moves, len(self._moves)
        heads = begins_a_round.nonzero()[0]
        # A move into a new round leads to a copy of that position, where it stops.
        stops = np.arange(size)
        stops[heads] = size + np.arange(len(heads))
        starts = np.concatenate([moves.starts, moves.starts[-1].repeat(len(heads))])
        flow = _Flow(Links(starts, stops[moves.targets], moves.chances), work, is_repeated=True)
        endings = self.is_ending.nonzero()[0]
        standing = np.concatenate([endings, heads])
        weights = self._at_the_start(size + len(heads))
        while weights[heads].any():
            flow.run(weights, work)
            work.spend(15 * CALL + len(weights) * (2 if weights.dtype == float else 100))
            chances = np.concatenate([weights[endings], weights[size:]])
            reached = chances.nonzero()[0]
            yield standing[reached], chances[reached]
            weights[:] = 0
            weights[heads] = chances[len(endings) :]


class _Flow:
    """Passes weight along some moves until all of it has stopped."""

    def __init__(self, moves: Links, work: Work, is_repeated: bool = False) -> None:
        self._moves, self.blocks, self._is_repeated = moves, blocks_of(moves, work), is_repeated
        self._places = np.full(len(moves), -1, np.int32)
        self._circles: dict[int, Circles] = {}  # by the block's first member

    def circles(self, block: Block, work: Work) -> Circles:
        if block.members[0] in self._circles:
            return self._circles[block.members[0]]
        links = self._moves.take(block.members)
        self._places[block.members] = np.arange(len(links))
        circles = Circles(block, links, self._places[links.targets], work)
        self._places[block.members] = -1
        if self._is_repeated:
            self._circles[block.members[0]] = circles
        return circles

    def run(self, weights: Array, work: Work) -> None:
        """From the weight that starts at each position, to all that ever passes it."""
        for block in self.blocks:
            arriving = weights[block.members]
            met = arriving.nonzero()[0]
            work.spend(3 * CALL + 3 * len(arriving))
            if not len(met):
                continue
            if block.circles is None:
                links, passing = self._moves.take(block.members[met]), arriving[met]
            else:
                circles = self.circles(block, work)
                links, passing = circles.exits, circles.visits(arriving, work)
                weights[block.members] = passing
            links.pass_on(passing, weights)
            work.spend(20 * CALL + len(links.targets) * 2 * price(passing, 10))
