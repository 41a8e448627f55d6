"""Races in which at most one player scores in a round.

Given who scored in which rounds, the totals are independent. So each player is tabulated alone,
after k scores, and the tables are mixed binomially over the rounds:

    win(i, r) = Σ_k  C(r−1, k) · p_i^(k+1) · crossing_i(k+1) · (1 − p_i)^(r−1−k) · others_i(r−1−k)

where others_i(m) is the chance that m rounds in which i did not score have ended nothing.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvers.core.arithmetic import Arithmetic, Array
from solvers.race.engine import Engine, Fold, Walk, short_of, walk
from solvers.race.round import Gain

Player = tuple[int, Gain]  # a head start, and the gain when scoring; like players share tables
_LEAST_FLOAT = 1e-150  # the product of two stays clear of subnormal floats, which are slow


class OneScorer(Engine):
    @cached_property
    def _players(self) -> list[Player]:
        gains = self.rounds[0].gains
        return [(start, (0, *gain[1:])) for start, gain in zip(self.starts, gains, strict=True)]

    @cached_property
    def _seats(self) -> dict[Player, int]:
        """A seat for each unlike player."""
        return {player: seat for seat, player in enumerate(self._players)}

    @cached_property
    def _walks(self) -> dict[Player, Walk]:
        last = self.clock.last
        return {each: walk(self, *each, min(last, self.below - each[0])) for each in self._seats}

    def _weight(self, players: Sequence[Player]) -> int:
        """Of a round that is blank or goes to one of these players."""
        return self.rounds[0].blank + sum(sum(gain) for _, gain in players)

    def _shares(self, player: Player, others: Sequence[Player]) -> tuple[Any, Any]:
        """How rounds divide. Whole-number tables already hold these factors."""
        own, rest = sum(player[1]), self._weight(others)
        if self.arithmetic.exact:
            return 1, 1
        return (own / (own + rest), rest / (own + rest)) if own else (0.0, 1.0)

    def _binomials(self, player: Player, others: Sequence[Player]) -> Array:
        """[r, k]: the player has k of r rounds."""
        return self._last_binomials(*self._shares(player, others), len(self._walks[player].going))

    @cached_property
    def _last_binomials(self) -> Callable[[Any, Any, int], Array]:
        """The same table is mostly wanted several times running, and is too large to keep many."""
        return lru_cache(maxsize=1)(partial(_binomials, self.arithmetic, self.clock.last))

    @cached_property
    def _groups(self) -> dict[tuple[Player, ...], tuple[Array, Array]]:
        blanks = [
            self.arithmetic.unit(self.rounds[0].blank) ** n for n in range(self.clock.last + 1)
        ]
        return {(): (np.array(blanks, self.arithmetic.dtype), self.arithmetic.zeros(len(blanks)))}

    def _group(self, players: tuple[Player, ...]) -> tuple[Array, Array]:
        """[m]: m of the group's rounds have ended nothing; and the next one then ends the game."""
        if players not in self._groups:
            *others, player = players
            going, ending = self._group(tuple(others))
            own, rest = self._shares(player, others)
            binomials, alone = self._binomials(player, others), self._walks[player]
            mixed = _mixed(binomials, going)
            ends = mixed[:, :-1] @ alone.crossing * own
            if others:
                ends += _mixed(binomials, ending) @ alone.going * rest
            self._groups[players] = mixed @ alone.going, ends
        return self._groups[players]

    def _others(self, seat: int) -> tuple[Player, ...]:
        seat = self._seats[self._players[seat]]
        return (*self._players[:seat], *self._players[seat + 1 :])

    def _context(self, seat: int, ending: bool = False) -> Array:
        """[r, k]: the seat had k of r rounds, and the others end nothing (or, the next round)."""
        player, others = self._players[seat], self._others(seat)
        return _mixed(self._binomials(player, others), self._group(others)[ending])

    @cached_property
    def _finishes(self) -> dict[Player, tuple[Array, Array]]:
        """Each unlike player's wins by round, and the rounds after which the game goes on."""
        finishes = {}
        for player, seat in self._seats.items():
            context, alone = self._context(seat), self._walks[player]
            own = self._shares(player, self._others(seat))[0]
            finishes[player] = context[:-1, :-1] @ alone.crossing * own, context @ alone.going
        return finishes

    def _over(self, seat: int, fold: Fold) -> Array:
        own = self._shares(self._players[seat], self._others(seat))[0]
        return fold(self._context(seat)[:-1, :-1]) @ self._walks[self._players[seat]].over * own

    def wins(self) -> Array:
        return np.stack([self._finishes[player][0] for player in self._players], axis=1)

    def going(self) -> Array:
        return self._finishes[self._players[0]][1]

    def winning(self) -> Array:
        overs = (
            self._over(seat, lambda table: table) * self._players.count(player)
            for player, seat in self._seats.items()
        )
        return sum(overs, self.arithmetic.zeros(self.clock.last, self.past))

    def ended(self, seat: int, fold: Fold) -> Array:
        player = self._players[seat]
        rest = self._shares(player, self._others(seat))[1]
        short = fold(self._context(seat, ending=True)[:-1]) @ self._walks[player].short * rest
        return np.concatenate([short, self._over(seat, fold)], axis=-1)

    def standing(self, seat: int, fold: Fold) -> Array:
        return fold(self._context(seat)) @ self._walks[self._players[seat]].short

    def leaders(self) -> Array:
        """Multiplies, for each score, the players' series in scores-made ÷ (scores-made)!."""
        last, seats, total = self.clock.last, self.rules.players, self.rounds[0].total
        on, under = {}, {}
        for player, alone in self._walks.items():
            factors = self._over_factorials(sum(player[1]))[: len(alone.going), None]
            on[player], under[player] = (
                (alone.short * factors).T,
                (short_of(alone.short) * factors).T,
            )
        blanks = _trimmed(self._group(())[0] * self._over_factorials(self.rounds[0].blank))
        leaders = self.arithmetic.zeros(seats, self.below)
        for score in range(self.below):
            lower = [_trimmed(under[player][score]) for player in self._players]
            before, after = [blanks], [self.arithmetic.ones(1)]
            for seat in range(seats - 1):
                before.append(_trimmed(np.convolve(before[-1], lower[seat])[: last + 1]))
                after.append(_trimmed(np.convolve(after[-1], lower[-1 - seat])[: last + 1]))
            for seat, player in enumerate(self._players):
                rest = np.convolve(_trimmed(on[player][score]), after[-1 - seat])[: last + 1]
                matched = before[seat][last + 1 - len(rest) :]
                leaders[seat, score] = matched @ rest[::-1][: len(matched)]
        if self.arithmetic.exact:
            return leaders // math.factorial(last) ** seats
        return leaders / self._over_factorials(total)[last]

    def _over_factorials(self, weight: int) -> Array:
        """1 ÷ k!, kept in range: times last! in whole numbers, as Poisson chances in floats."""
        last = self.clock.last
        if self.arithmetic.exact:
            return np.cumprod(np.array([1, *range(last, 0, -1)], object))[::-1]
        mean, counts = weight / self.rounds[0].total * last, np.arange(1, last + 1)
        mode = int(mean)
        downwards = np.cumprod(counts[:mode][::-1] / mean)[::-1]
        chances = np.concatenate([downwards, [1], np.cumprod(mean / counts[mode:])])
        beyond = np.cumprod(mean / np.arange(last + 1, 2 * last + 40)).sum() * chances[-1]
        return chances / (chances.sum() + beyond)


def _binomials(arithmetic: Arithmetic, rounds: int, own: Any, rest: Any, width: int) -> Array:
    table = arithmetic.zeros(rounds + 1, width)
    table[0, 0] = 1
    shares = np.array([own, rest], table.dtype)
    for row in range(rounds):
        reach = min(row + 2, width)
        table[row + 1, :reach] = np.correlate(table[row, :reach], shares, "full")[:reach]
    return table


def _mixed(binomials: Array, others: Array) -> Array:
    """[r, k] = binomials[r, k] · others[r − k]."""
    width = binomials.shape[1]
    padded = np.concatenate([np.zeros(width - 1, others.dtype), others])
    return binomials * sliding_window_view(padded, width)[:, ::-1]


def _trimmed(series: Array) -> Array:
    if series.dtype != object:
        series = np.where(series < _LEAST_FLOAT, 0, series)
    used = np.flatnonzero(series)
    return series[: used[-1] + 1 if len(used) else 1]
