"""What the page says about the board itself, in floats."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cmp_to_key

import numpy as np

from solvers.board.moves import jumps_on_board, misses_on_board
from solvers.board.player import Player
from solvers.board.rules import BoardRace
from solvers.board.squares import Jump, read_jumps, read_misses
from solvers.chains import walking
from solvers.chains.chances import shares
from solvers.core.arithmetic import EQUAL_WITHIN, FLOATS, Array
from solvers.dice.notation import parse


@dataclass(frozen=True)
class Layout:
    """The jumps and missed turns that are in play, and those that have no effect."""

    jumps: tuple[Jump, ...]
    misses: tuple[int, ...]
    jumps_off_board: tuple[Jump, ...]
    misses_off_board: tuple[int, ...]
    misses_never_stopped_on: tuple[int, ...]  # a jump leads away, or it is the start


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

    def matters_like(self, other: "JumpEffect") -> bool:
        """Whether only rounding tells the sizes of the two effects apart."""
        rounding = EQUAL_WITHIN * self.turns_with if math.isfinite(self.turns_with) else 0
        own, others = abs(self.turns_added), abs(other.turns_added)
        return math.isclose(own, others, rel_tol=EQUAL_WITHIN, abs_tol=rounding)

    @property
    def backfires(self) -> bool:
        """A ladder that makes the game longer, or a slide that makes it shorter."""
        return self.turns_added > 0 if self.is_ladder else self.turns_added < 0


def ranked(effects: list[JumpEffect]) -> list[JumpEffect]:
    """The largest effect first; of equal ones, the most taken, and then the lowest square."""

    def order(one: JumpEffect, other: JumpEffect) -> int:
        if not one.matters_like(other):
            return -1 if abs(one.turns_added) > abs(other.turns_added) else 1
        if not math.isclose(one.taken, other.taken, rel_tol=EQUAL_WITHIN):
            return -1 if one.taken > other.taken else 1
        return one.start - other.start

    return sorted(effects, key=cmp_to_key(order))


def layout(rules: BoardRace) -> Layout:
    jumps, misses = dict(jumps_on_board(rules)), misses_on_board(rules)
    highest_roll = max(parse(dice).highest for dice in rules.each("dice"))
    bounces_to_0 = rules.finish == "bounce" and highest_roll > rules.squares
    # Jumps do not chain, so a move can end on a jump's first square if another jump leads there.
    passed = {*jumps, *([] if bounces_to_0 else [0])} - {*jumps.values()}
    return Layout(
        tuple(jumps.items()),
        tuple(square for square in misses if square not in passed),
        tuple(sorted({*read_jumps(rules.jumps)} - {*jumps.items()})),
        tuple(sorted({*read_misses(rules.miss)} - {*misses})),
        tuple(square for square in misses if square in passed),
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
