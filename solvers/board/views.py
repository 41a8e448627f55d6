"""What the page says about the board itself, in floats."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from solvers.board.moves import jumps_on_board, misses_on_board
from solvers.board.player import Player
from solvers.board.rules import BoardRace
from solvers.board.squares import Jump, read_jumps, read_misses
from solvers.chains import walking
from solvers.chains.chances import shares
from solvers.core.arithmetic import EQUAL_WITHIN, FLOATS, Array


@dataclass(frozen=True)
class Layout:
    """The jumps and missed turns that are in play, and those that do not fit on the board."""

    jumps: tuple[Jump, ...]
    misses: tuple[int, ...]
    jumps_off_board: tuple[Jump, ...]
    misses_off_board: tuple[int, ...]


@dataclass(frozen=True)
class Reach:
    unreachable: tuple[int, ...]  # squares from 1 on that nobody can land or stand on
    traps: tuple[int, ...]  # squares that some player can get to, and then never finish
    trapped_seats: tuple[int, ...]  # those players, from 0


@dataclass(frozen=True)
class Position:
    """Where a player stands: from `low` to `high` at least four times in five."""

    chances: Array  # [square], the finish included
    low: int
    high: int


@dataclass(frozen=True)
class JumpEffect:
    """For player 1 alone. Turns are infinite where they may never finish."""

    start: int
    end: int
    taken: float  # mean times; infinite if a trapped player keeps taking it
    turns_with: float
    turns_without: float

    @property
    def is_ladder(self) -> bool:
        return self.end > self.start

    @property
    def turns_added(self) -> float:
        """Below 0 if it shortens the game, and infinite if it makes or opens the only trap."""
        if math.isclose(self.turns_with, self.turns_without, rel_tol=EQUAL_WITHIN):
            return 0.0
        return self.turns_with - self.turns_without

    @property
    def backfires(self) -> bool:
        """A ladder that makes the game longer, or a slide that makes it shorter."""
        return self.turns_added > 0 if self.is_ladder else self.turns_added < 0


def layout(rules: BoardRace) -> Layout:
    jumps, misses = jumps_on_board(rules), misses_on_board(rules)
    return Layout(
        tuple(jumps),
        tuple(misses),
        tuple(sorted({*read_jumps(rules.jumps)} - {*jumps})),
        tuple(sorted({*read_misses(rules.miss)} - {*misses})),
    )


def reach(rules: BoardRace, players: Mapping[str, Player]) -> Reach:
    met, traps = np.zeros((2, rules.squares + 1), bool)
    met[0] = True
    for player in players.values():
        met |= player.reached
        met[player.moves.landing[player.moves.landed & player.reached[:-1, None]]] = True
        traps |= player.traps
    seats = enumerate(zip(rules.each("dice"), rules.each("head_start"), strict=True))
    return Reach(
        tuple(np.flatnonzero(~met).tolist()),
        tuple(np.flatnonzero(traps).tolist()),
        tuple(seat for seat, (dice, start) in seats if players[dice].may_never_finish(start)),
    )


def position(player: Player, start: int, rounds: int) -> Position:
    states = walking.after(player.step, player.state_of(start), rounds)
    chances = shares(np.bincount(player.squares, states), FLOATS)
    low, high = chances.cumsum().searchsorted([0.1 + EQUAL_WITHIN, 0.9 - EQUAL_WITHIN]).tolist()
    return Position(chances, low, high)
