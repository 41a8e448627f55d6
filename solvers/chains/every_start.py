"""The search for fair head starts, where players never affect each other.

With each player's first-passage tables from every start, a win is a sum over the ways to end:

    win(i) = Σ_end  wins_i(end) · Π_{j<i} earlier_j(end) · Π_{j>i} later_j(end)

The seats are split in two halves, so that one matrix product sums this for every combination.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from solvers.chains.head_starts import SEARCH_OPERATIONS, Allowed, Options, Shortlist, Starts, only
from solvers.core.arithmetic import Array
from solvers.core.cost import CALL

PARTIAL_OPERATIONS = 6e8  # about the most for a search that cannot try every set
_SETS_AT_ONCE = 150_000
_CELLS_AT_ONCE = 1_500_000
_SWEEPS = 4


@dataclass(frozen=True)
class Seat:
    """Arrays are [start, end], where an end is a round, or a round and a winning score."""

    wins: Array  # ends the game in that way, unless another is in the way
    earlier: Array  # is not in the way of a later seat that ends it so
    later: Array  # nor of an earlier seat


def without_dust(table: Array) -> Array:
    """Products of what is left stay clear of subnormal floats, which are slow."""
    return np.where(table < 1e-30, 0, table)


def seat_in_turns(going: Array, crossing: Array) -> Seat:
    """From [start, round] and [start, round − 1]."""
    going = without_dust(going)
    return Seat(without_dust(crossing), going[:, 1:], going[:, :-1])


def operations_for(sets: float, players: int, ends: float) -> float:
    sides = sets ** ((players - players // 2) / players)
    boxes = max(1, sets / _SETS_AT_ONCE, sides * ends / _CELLS_AT_ONCE)
    halves = (sets / boxes) ** ((players - players // 2) / players) * ends * (players + 6) * 2
    return sets * (0.05 * (players + 2) * ends + 4 * players + 8) + boxes * (halves + 150 * CALL)


class Search:
    def __init__(self, seats: Sequence[Seat], allowed: Allowed) -> None:
        self._seats, self._barred = seats, allowed.barred
        self._starts, self._ends = seats[0].wins.shape
        self._spent = 0.0
        self.shortlist = Shortlist(allowed, self._wins)

    def run(self) -> bool:
        """Fills the shortlist, and says whether every set was tried."""
        if self.shortlist.needs_none:
            return False
        players = len(self._seats)
        if self._price(self._starts**players) <= SEARCH_OPERATIONS:
            self._try([np.arange(self._starts)] * players)
            return True
        self._search_in_part()
        return False

    def _price(self, sets: float) -> float:
        return operations_for(sets, len(self._seats), self._ends)

    def _search_in_part(self) -> None:
        """Balances the seats under rising ceilings, and tries what is close to each balance."""
        players, starts = len(self._seats), (0,) * len(self._seats)
        ceilings = sorted(
            {min(2**n, self._starts) for n in range(2, self._starts.bit_length() + 1)}
        )
        width = 2
        while self._price((width + 1) ** players) < PARTIAL_OPERATIONS / (6 * len(ceilings)):
            width += 1
        for ceiling in ceilings:
            starts = self._balanced(starts, ceiling)
            self._try(self._close_to(starts, [ceiling] * players, width))
        for level in np.linspace(0, self._starts * 0.8, 2 * len(ceilings) + 1)[1:].astype(int):
            if self._spent > PARTIAL_OPERATIONS:
                break
            starts = self._balanced((level,) * players, self._starts)
            self._try(self._close_to(starts, [self._starts] * players, width))
        for _ in range(_SWEEPS):
            starts = self.shortlist.of_all.chosen
            self._try(self._close_to(starts, [min(n + 2, self._starts) for n in starts], width))
            if self.shortlist.of_all.chosen == starts:
                break

    def _unevenness(self, starts: Starts, seat: int, ceiling: int) -> Array:
        """[start], as that seat alone moves. Unlike the gap, it notices every seat."""
        options = [*only(starts)]
        options[seat] = np.arange(ceiling)
        unevenness = self.shortlist.attempt(options).var(0).ravel()
        if self._barred:
            unevenness[self._barred[seat][:ceiling]] = np.inf
        return unevenness

    def _balanced(self, starts: Starts, ceiling: int) -> Starts:
        for _ in range(_SWEEPS):
            before = starts
            for seat in reversed(range(len(starts))):
                best = int(self._unevenness(starts, seat, ceiling).argmin())
                starts = (*starts[:seat], best, *starts[seat + 1 :])
            if starts == before or self._spent > PARTIAL_OPERATIONS:
                break
        return starts

    def _close_to(self, starts: Starts, ceilings: Sequence[int], width: int) -> Options:
        return [
            np.sort(self._unevenness(starts, seat, ceiling).argsort(kind="stable")[:width])
            for seat, ceiling in enumerate(ceilings)
        ]

    def _try(self, options: Options) -> None:
        for box in self._boxes(options):
            self.shortlist.attempt(box)

    def _boxes(self, options: Options) -> Iterator[Options]:
        """The same combinations, in parts that are small enough to hold."""
        sizes, middle = [*map(len, options)], len(options) // 2
        side = max(math.prod(sizes[:middle]), math.prod(sizes[middle:]))
        fits = math.prod(sizes) <= _SETS_AT_ONCE and side * self._ends <= _CELLS_AT_ONCE
        if fits or side == 1:
            yield options
            return
        longest = max(reversed(range(len(sizes))), key=sizes.__getitem__)
        for half in np.array_split(options[longest], 2):
            yield from self._boxes([*options[:longest], half, *options[longest + 1 :]])

    def _wins(self, options: Options) -> Array:
        sizes, middle = [*map(len, options)], len(options) // 2
        first, first_earlier, _ = self._half(options, range(middle))
        second, _, second_later = self._half(options, range(middle, len(options)))
        wins = np.empty((len(options), len(first_earlier), len(second_later)))
        for seat, own in enumerate(first):
            np.matmul(own, second_later.T, out=wins[seat])
        for seat, own in enumerate(second, middle):
            np.matmul(first_earlier, own.T, out=wins[seat])
        sides = len(first_earlier) + len(second_later)
        self._spent += self._price(wins[0].size) + sides * self._ends * (len(options) + 6)
        return wins.reshape(-1, *sizes)

    def _half(self, options: Options, seats: range) -> tuple[list[Array], Array, Array]:
        """As [combination, end]: each seat's wins, and all of them as earlier and later seats."""
        wins: list[Array] = []
        earlier = later = np.ones((1, self._ends))
        for number in seats:
            seat, starts = self._seats[number], options[number]
            own_later = seat.later[starts]
            wins = [_paired(each, own_later) for each in wins]
            wins.append(_paired(earlier, seat.wins[starts]))
            earlier = _paired(earlier, seat.earlier[starts])
            later = _paired(later, own_later)
        return wins, earlier, later


def _paired(left: Array, right: Array) -> Array:
    return (left[:, None] * right).reshape(-1, right.shape[1])
