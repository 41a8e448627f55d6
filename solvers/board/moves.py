"""Where each roll of one die leads from each square, and the whole turns that rolls make."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from solvers.board.rules import MOST_ROLLS_A_TURN, BoardRace
from solvers.board.squares import Jump, read_jumps, read_misses
from solvers.chains.chances import LEAST
from solvers.chains.reach import leading_to
from solvers.core.arithmetic import Arithmetic, Array
from solvers.dice.die import die_of

NOWHERE = -1  # where a roll of 0 or a lost roll lands


def jumps_on_board(rules: BoardRace) -> list[Jump]:
    jumps = read_jumps(rules.jumps)
    return [(start, end) for start, end in jumps if start < rules.squares and end <= rules.squares]


def misses_on_board(rules: BoardRace) -> list[int]:
    return [square for square in read_misses(rules.miss) if square < rules.squares]


def longest_move(rules: BoardRace) -> int:
    """Any higher roll does the same as this one, from every square."""
    return 2 * rules.squares if rules.finish == "bounce" else rules.squares + 1


@dataclass(frozen=True)
class Moves:
    """Arrays are [square, face] for the squares before the finish, unless they say otherwise."""

    landing: Array  # before any jump
    leads_to: Array  # [square], the finish included: where landing on it leaves you
    misses: Array  # [square], the finish included
    counts: tuple[int, ...]  # [face]
    rolls_again: bool  # the last face does
    arithmetic: Arithmetic

    @property
    def finish(self) -> int:
        return len(self.landing)

    @property
    def unit(self) -> int:
        return self.arithmetic.unit(sum(self.counts))

    @cached_property
    def weights(self) -> Array:
        return self._never_zero(self.arithmetic.weights(self.counts, sum(self.counts)))

    def _never_zero(self, weights: Any) -> Array:
        return weights if self.arithmetic.exact else np.maximum(weights, LEAST)

    @cached_property
    def landed(self) -> Array:
        return self.landing != NOWHERE

    @cached_property
    def stop(self) -> Array:
        """The square on which the move ends."""
        return np.where(self.landed, self.leads_to[self.landing], np.arange(self.finish)[:, None])

    @cached_property
    def missed(self) -> Array:
        return self.landed & self.misses[self.stop]

    @cached_property
    def goes_on(self) -> Array:
        """The roll earns another, if the turn has rolls left."""
        again = np.zeros(self.landing.shape, bool)
        if self.rolls_again:
            again[:, -1] = (self.stop[:, -1] != self.finish) & ~self.missed[:, -1]
        return again

    @cached_property
    def links(self) -> Array:
        """[square, square], the finish included: one roll can lead from one to the other."""
        links = np.zeros((self.finish + 1, self.finish + 1), bool)
        links[np.arange(self.finish)[:, None], self.stop] = True
        return links

    @cached_property
    def can_finish(self) -> Array:
        """[square], the finish included."""
        return leading_to(self.links, [self.finish])

    def without_jump(self, start: int) -> Moves:
        leads_to = self.leads_to.copy()
        leads_to[start] = start
        return replace(self, leads_to=leads_to)

    def add_rolls(self, table: Array, columns: Array) -> None:
        """Adds each roll's weight to the table's first rows, in the columns given for them."""
        cells = np.arange(len(columns))[:, None] * table.shape[1] + columns
        np.add.at(table.reshape(-1), cells.ravel(), np.tile(self.weights, len(columns)))

    @cached_property
    def turn_squares(self) -> Array:
        """[state]: its square. The squares come first, then missed turns, and then the finish."""
        return np.concatenate([np.arange(self.finish), self.misses.nonzero()[0], [self.finish]])

    def turns(self) -> Array:
        """[state, state]: the weight of one turn leading from one to the other."""
        states, finish = len(self.turn_squares), self.finish
        waiting = np.arange(finish, states - 1)
        state_after = np.where(self.missed, finish + self.misses.cumsum()[self.stop] - 1, self.stop)
        state_after[self.stop == finish] = states - 1
        most = MOST_ROLLS_A_TURN if self.rolls_again else 1
        table = self.arithmetic.zeros(states, states)
        table[waiting, self.turn_squares[waiting]] = table[-1, -1] = self.unit**most
        start = square = np.arange(finish)
        for rolls in range(1, most + 1):
            earlier = self.weights[-1] ** (rolls - 1) * self.unit ** (most - rolls)
            weights = self._never_zero(self.weights * earlier)
            goes_on = self.goes_on[square] & (rolls < most)
            rows, faces = (~goes_on).nonzero()
            cells = start[rows] * states + state_after[square[rows], faces]
            np.add.at(table.reshape(-1), cells, weights[faces])
            start, square = start[goes_on[:, -1]], self.stop[square[goes_on[:, -1]], -1]
        return table


def moves_of(rules: BoardRace, dice: str, arithmetic: Arithmetic) -> Moves:
    die, finish, longest = die_of(dice), rules.squares, longest_move(rules)
    counts: Counter[tuple[bool, int]] = Counter()
    for face, weight in zip(die.faces, die.weights, strict=True):
        counts[face == rules.again_on, min(face, longest)] += weight
    kinds = sorted(counts)
    faces = np.array([face for _, face in kinds])
    ahead = np.arange(finish)[:, None] + faces
    past = {"pass": finish, "exact": NOWHERE, "bounce": (2 * finish - ahead).clip(min=0)}
    landing = np.where(ahead > finish, past[rules.finish], ahead)
    landing[:, faces == 0] = NOWHERE
    leads_to, misses = np.arange(finish + 1), np.zeros(finish + 1, bool)
    for start, end in jumps_on_board(rules):
        leads_to[start] = end
    misses[misses_on_board(rules)] = True
    weights = tuple(counts[kind] for kind in kinds)
    return Moves(landing, leads_to, misses, weights, rules.again_on in die.faces, arithmetic)
