"""Two players followed jointly: for catch-up, and for lead changes, comebacks and margins."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import ALMOST_ONE, Array
from solvers.race.engine import Engine, Fold
from solvers.race.grid import Grid, turns_of


@dataclass(frozen=True)
class Course:
    """The game round by round."""

    ended: Array  # [seat, round − 1, score]
    standing: Array  # [seat, round, score]
    winning: Array  # [seat, round − 1, score − target]
    drawn: Array
    leaders: Array


@dataclass(frozen=True)
class Drama:
    """Weights out of the clock's whole."""

    lead_changes: Any
    comebacks: Any
    margins: Array  # [margin] of the games that somebody wins


class Duel(Engine):
    stops_early = True

    @cached_property
    def _grid(self) -> Grid:
        return Grid(turns_of(self.rules, self.rounds), self.below, self.past, self.arithmetic)

    def _opening(self) -> Array:
        grid = self._grid.zeros()
        grid[self.starts] = 1
        return grid

    def _take_ended(self, grid: Array) -> Array:
        """Moves the games that have ended out of `grid`."""
        ended = grid.copy()
        ended[: self.below, : self.below] = 0
        grid[self.below :] = grid[:, self.below :] = 0
        return ended

    @cached_property
    def _course(self) -> Course:
        last, below, lead = self.clock.last, self.below, self._grid.lead
        ended = self.arithmetic.zeros(2, last, self._grid.size)
        standing = self.arithmetic.zeros(2, last + 1, below)
        winning, drawn = self.arithmetic.zeros(2, last, self.past), self.arithmetic.zeros(last)
        standing[0, 0, self.starts[0]] = standing[1, 0, self.starts[1]] = 1
        grid = self._opening()
        for played in range(last):
            grid = self._grid.forwards(grid)
            over = self._take_ended(grid)
            drawn[played] = over.trace()
            for seat, (done, going) in enumerate([(over, grid), (over.T, grid.T)]):
                ended[seat, played] = done.sum(1)
                standing[seat, played + 1] = going[:below].sum(1)
                winning[seat, played] = (done[below:] * (lead[below:] > 0)).sum(1)
        leaders = np.stack([(each * (lead > 0)).sum(1)[:below] for each in (grid, grid.T)])
        return Course(ended, standing, winning, drawn, leaders)

    def wins(self) -> Array:
        return self._course.winning.sum(2).T

    def drawn(self) -> Array:
        return self._course.drawn

    def going(self) -> Array:
        return self._course.standing[0].sum(1)

    def winning(self) -> Array:
        return self._course.winning.sum(0)

    def leaders(self) -> Array:
        return self._course.leaders

    def ended(self, seat: int, fold: Fold) -> Array:
        return fold(self._course.ended[seat])

    def standing(self, seat: int, fold: Fold) -> Array:
        return fold(self._course.standing[seat])

    @cached_property
    def drama(self) -> Drama:
        """Follows five histories: nobody has led; only one player has; both have, and who last."""
        step, lead, below = self._grid.forwards, self._grid.lead, self.below
        ahead = (lead > 0, lead < 0)
        level, opening = lead == 0, self._opening()
        unled = opening * level
        alone, swapped = [opening * each for each in ahead], [opening * 0, opening * 0]
        changes, plain_ends, turned_ends = 0, opening * 0, opening * 0
        for factor in self.clock.factors[1:]:
            unled, alone, swapped = step(unled), list(map(step, alone)), list(map(step, swapped))
            overtaken = [(alone[seat] + swapped[seat]) * ahead[1 - seat] for seat in (0, 1)]
            for seat in (0, 1):
                changes += overtaken[seat].sum() * factor
                alone[seat] *= ~ahead[1 - seat]
                alone[seat] += unled * ahead[seat]
                swapped[seat] *= ~ahead[1 - seat]
                swapped[seat] += overtaken[1 - seat]
                for layer, ends in ((alone[seat], plain_ends), (swapped[seat], turned_ends)):
                    for edge in (np.s_[below:], np.s_[:below, below:]):
                        ends[edge] += layer[edge] * factor
                        layer[edge] = 0
            unled *= level
            unled[below:] = 0
        if self.rules.leader_wins:
            plain_ends += alone[0] + alone[1]
            turned_ends += swapped[0] + swapped[1]
        scores = np.arange(self._grid.size).clip(
            max=below if self.rules.capped else self._grid.size
        )
        margins = self.arithmetic.zeros(self._grid.size)
        np.add.at(
            margins, abs(scores[:, None] - scores)[~level], (plain_ends + turned_ends)[~level]
        )
        return Drama(changes, turned_ends[~level].sum(), margins)


def outlook(duel: Duel, rounds_left: int) -> Array:
    """[seat, score 1, score 2]: the seat's chance of winning from there, in floats."""
    rules = duel.rules
    grid = Grid(turns_of(rules, duel.rounds), rules.target, duel.past, duel.arithmetic)
    ends = np.array([grid.lead > 0, grid.lead < 0, grid.lead == 0], float)  # the third is no winner
    at_the_limit = ends.copy() if rules.leader_wins else np.zeros_like(ends)
    if not (rules.leader_wins or duel.clock.open_ended):
        at_the_limit[-1] = 1
    weights = []
    for worth, ended in zip(at_the_limit, ends, strict=True):
        for _ in range(rounds_left):
            worth = grid.backwards(worth, ended)
        weights.append(worth[: grid.below, : grid.below])
    # As shares of all three, so that a chance is 1 if nothing else can happen, and only then.
    is_sure = np.count_nonzero(weights, axis=0) == 1
    return (weights[:2] / np.sum(weights, axis=0)).clip(max=np.where(is_sure, 1, ALMOST_ONE))
