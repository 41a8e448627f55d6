"""A block of circles, with one way of playing fixed: what it is worth, and how it is passed."""

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.grouping import added_up
from solvers.core.work import Work
from solvers.process.equations import Matrix, solver_for
from solvers.process.links import Links
from solvers.process.order import Block

# Mean moves within a circle. Rounding adds up over a long stay, and is then corrected; over a still
# longer one the correction would itself be all rounding.
_LONG_STAY, _LONGEST_CORRECTED = 300, 1e10


class Circles:
    """`links` has a row for each member, and `places` each target's place among them, or -1."""

    def __init__(self, block: Block, links: Links, places: Array, work: Work) -> None:
        assert block.circles is not None
        work.spend(40 * CALL + 40 * len(places))
        self._circles, size = block.circles, len(links)
        self._exact = links.chances.dtype == object
        rows = np.arange(size).repeat(links.counts)
        self.exits = Links(links.starts, links.targets, np.where(places < 0, links.chances, 0))
        self._leaving = np.add.reduceat(self.exits.chances, links.starts[:-1])
        within = ((places >= 0) & (places != rows)).nonzero()[0]
        rows, chances = rows[within], links.chances[within]
        diagonal = self._leaving + added_up(chances, rows, size)
        self._sizes = np.bincount(self._circles)
        self._matrix = Matrix(diagonal, rows, places[within], chances)
        self._solve = solver_for(self._matrix, self._sizes.max(), work)

    def worth(self, gains: Array, guess: Array, work: Work) -> Array:
        """[part, member]: the sum of the `gains` of every member that is met from there on."""
        if self._exact:
            return self._solve(gains, False, guess, work)
        sides, guess = np.vstack([gains, self._leaving]), np.vstack([guess, np.ones(len(guess.T))])
        solved = self._solve(sides, False, guess, work)
        return solved[:-1] / solved[-1]  # every game leaves, so the last is 1 but for rounding

    def visits(self, arriving: Array, work: Work) -> Array:
        """How often each member is met on average, from the weight that arrives from outside."""
        visits = self._solve(arriving[None], True, arriving[None], work)[0]
        if self._exact:
            return visits
        visits = self._balanced(visits, arriving)
        if _LONG_STAY < visits.sum() / arriving.sum() < _LONGEST_CORRECTED:
            _, rows, columns, chances = self._matrix
            flows, size = visits[rows] * chances, len(visits)
            unmet = np.bincount(columns, flows, size) - np.bincount(rows, flows, size)
            unmet += arriving - visits * self._leaving
            sides = np.array([unmet, -unmet]).clip(0)
            more, fewer = self._solve(sides, True, sides, work)
            visits = self._balanced(visits + more - fewer, arriving)
        return visits

    def _balanced(self, visits: Array, arriving: Array) -> Array:
        """Scaled so that as much leaves each circle as comes to it."""
        coming = np.bincount(self._circles, arriving)
        going = np.bincount(self._circles, visits * self._leaving)
        scales = np.divide(coming, going, out=np.ones(len(going)), where=going > 0)
        return visits * scales[self._circles]

    def visits_from_itself(self, work: Work) -> Array:
        """How often each member is met on average, in a game that meets it at all."""
        each = np.arange(len(self._circles))
        ranks = each - self._circles.searchsorted(self._circles)
        found = np.empty(len(each), self._leaving.dtype)
        # Circles do not reach each other, so one solve serves a member of each.
        for rank in range(self._sizes.max()):
            starts = (ranks == rank).astype(int).astype(found.dtype)
            found[ranks == rank] = self.visits(starts, work)[ranks == rank]
            work.spend(25 * CALL + 20 * len(each))
        return found
