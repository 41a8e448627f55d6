"""One round of a two-player race on the grid of both scores, forwards and backwards.

A round is a few phases, and a phase is one shifted add for each way in which the scores can move.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvers.core.arithmetic import Arithmetic, Array
from solvers.dice.die import die_of
from solvers.race.round import Round
from solvers.race.rules import ONE_SCORER, DiceRace

Shift = tuple[int, int]


@dataclass(frozen=True)
class Phase:
    moves: dict[Shift, tuple[int, ...]]  # weights when level, when 1 leads and when 2 leads
    total: int


def turns_of(rules: DiceRace, rounds: tuple[Round, ...]) -> list[list[Phase]]:
    """The round as turns, after each of which reaching the target ends the game."""
    if rules.scoring in ONE_SCORER:
        standings = rounds if rules.catch_up else rounds * 3
        moves = {(0, 0): tuple(each.blank for each in standings)}
        for seat in (0, 1):
            gains = [each.gains[seat] for each in standings]
            for points in range(1, max(map(len, gains))):
                weights = tuple(gain[points] if points < len(gain) else 0 for gain in gains)
                if any(weights):
                    moves[_shift(seat, points)] = weights
        return [[Phase(moves, rounds[0].total)]]
    first, second = (_roll(seat, dice) for seat, dice in enumerate(rules.each("dice")))
    if rules.scoring == "together":
        return [[*_bonus(rules, 0, 1), first, second]]
    return [[*_bonus(rules, 0), first], [*_bonus(rules, 1), second]]


def _shift(seat: int, points: int) -> Shift:
    return (0, points) if seat else (points, 0)


def _roll(seat: int, notation: str) -> Phase:
    die = die_of(notation)
    faces = zip(die.faces, die.weights, strict=True)
    return Phase({_shift(seat, face): (weight,) * 3 for face, weight in faces}, die.total)


def _bonus(rules: DiceRace, *seats: int) -> list[Phase]:
    if not rules.catch_up:
        return []
    moves = {_shift(seat, rules.catch_up): (0, seat, 1 - seat) for seat in seats}
    return [Phase({(0, 0): (1, int(1 not in seats), int(0 not in seats)), **moves}, 1)]


class Grid:
    """Arrays [score of player 1, score of player 2]; scores from `below` up end the game."""

    def __init__(self, turns: list[list[Phase]], below: int, past: int, arithmetic: Arithmetic):
        self.below, self.size, self._arithmetic = below, below + past, arithmetic
        self._turns = [[self._weighted(phase) for phase in turn] for turn in turns]
        self._last_unit = arithmetic.unit(turns[-1][-1].total)
        first, second = np.indices((self.size, self.size), sparse=True)
        self.lead = first - second

    def _weighted(self, phase: Phase) -> list[tuple[Shift, Any]]:
        moves = []
        for shift, counts in phase.moves.items():
            level, first, second = weights = self._arithmetic.weights(counts, phase.total)
            if level == first == second:
                moves.append((shift, level))
            else:  # a weight for every cell, as a view on one row of 2·size − 1
                row = np.repeat(weights[[1, 0, 2]], [self.size - 1, 1, self.size - 1])
                moves.append((shift, sliding_window_view(row, self.size)[::-1]))
        return moves

    def zeros(self) -> Array:
        return self._arithmetic.zeros(self.size, self.size)

    def forwards(self, grid: Array) -> Array:
        """Where games that are still going stand after one more round, ended ones included."""
        ended = None
        for number, turn in enumerate(self._turns):
            if number:
                ended = grid[self.below :] * self._last_unit
                grid[self.below :] = 0
            for moves in turn:
                grid = self._pushed(grid, moves)
        if ended is not None:
            grid[self.below :] += ended
        return grid

    def _pushed(self, grid: Array, moves: list[tuple[Shift, Any]]) -> Array:
        after, occupied = self.zeros(), grid != 0
        rows = np.flatnonzero(occupied.any(1))
        if not len(rows):
            return after
        # Whole rows, taken as one flat run, add far faster than a box does.
        top, bottom = rows[0], rows[-1] + 1
        source, flat = grid[top:bottom], after.ravel()
        for (down, across), weight in moves:
            moved = (source * (weight[top:bottom] if np.ndim(weight) else weight)).ravel()
            reached = flat[(top + down) * self.size + across :][: len(moved)]
            reached += moved[: len(reached)]
        return after

    def backwards(self, worth: Array, ended: Array) -> Array:
        """What each standing is worth a round earlier, given what `ended` games are worth."""
        for turn in reversed(self._turns):
            later = ended.copy()
            later[: self.below, : self.below] = worth[: self.below, : self.below]
            worth = later
            for moves in reversed(turn):
                worth = self._pulled(worth, moves)
        return worth

    def _pulled(self, worth: Array, moves: list[tuple[Shift, Any]]) -> Array:
        before = self.zeros()
        for (down, across), weight in moves:
            box = np.s_[: self.size - down, : self.size - across]
            before[box] += worth[down:, across:] * (weight[box] if np.ndim(weight) else weight)
        return before
