"""Which set of head starts is the fairest, among those that a search has tried.

Of the sets within half a point of the least gap between seats, the one with the least total is
chosen. Head starts for everybody shorten a game, so the fairest set that leaves somebody on 0 is
kept as well.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from solvers.chains.seats import gap_between
from solvers.core.arithmetic import EQUAL_WITHIN, Array, Number

Starts = tuple[int, ...]
Options = Sequence[Array]  # the head starts to try for each seat, in every combination

NEAR_ENOUGH = 0.005
UNSEEN = 1e-9  # a search leaves out rounds that fewer games than this reach
SEARCH_OPERATIONS = 2e9  # the most for trying every set


@dataclass(frozen=True)
class Start:
    """A set of head starts, and the game that it gives."""

    head_start: Starts
    wins: tuple[float, ...]
    expected_rounds: float | None  # None if the game may never end

    @property
    def gap(self) -> float:
        return float(gap_between(self.wins))


@dataclass(frozen=True)
class FairStart(Start):
    """The fairest head starts that were found."""

    proven: bool  # no set has a gap below `best_gap`
    best_gap: float  # at most half a point below `gap`
    before: Start  # as the rules had them
    from_zero: Start  # the fairest that leave somebody on 0


class Race(Protocol):
    """A solved race."""

    def win(self, seat: int) -> Number: ...
    def expected_rounds(self) -> Number | None: ...


def start_of(starts: Starts, race: Race) -> Start:
    wins = tuple(float(race.win(seat)) for seat in range(len(starts)))
    rounds = race.expected_rounds()
    return Start(starts, wins, None if rounds is None else float(rounds))


def only(starts: Sequence[int]) -> Options:
    return [np.array([start]) for start in starts]


class Ranking:
    """For each total of head starts, the set with the least gap."""

    def __init__(self) -> None:
        self._by_total: dict[int, tuple[float, Starts]] = {}
        self.least_gap = np.inf

    def add(self, options: Options, gaps: Array) -> None:
        self.least_gap = min(self.least_gap, gaps.min())
        near = (gaps <= min(self.least_gap + NEAR_ENOUGH, 1)).nonzero()
        sets = np.array([each[places] for each, places in zip(options, near, strict=True)])
        totals, gaps = sets.sum(0), gaps[near]
        least = np.full(totals.max(initial=0) + 1, np.inf)
        np.minimum.at(least, totals, gaps)
        best = (gaps == least[totals]).nonzero()[0]
        for place in best[np.unique(totals[best], return_index=True)[1]]:
            total, found = int(totals[place]), (gaps[place], tuple(sets[:, place].tolist()))
            self._by_total[total] = min(self._by_total.get(total, found), found)

    @property
    def best(self) -> Starts:
        return min(self._by_total.values())[1]

    @property
    def chosen(self) -> Starts:
        worst = self.least_gap + NEAR_ENOUGH
        return next(starts for _, (gap, starts) in sorted(self._by_total.items()) if gap <= worst)


class Shortlist:
    def __init__(self, given: Starts, wins_of: Callable[[Options], Array]) -> None:
        """`wins_of` gives [seat, …], with an axis for each seat's options."""
        self._given, self._wins_of = given, wins_of
        self.of_all, self.from_zero = Ranking(), Ranking()
        self.attempt(only([0] * len(given)))
        self.needs_none = self.of_all.least_gap <= EQUAL_WITHIN
        self.attempt(only(given))

    def attempt(self, options: Options) -> Array:
        wins = self._wins_of(options)
        gaps = np.ptp(wins, axis=0)
        self.of_all.add(options, gaps)
        gaps[np.ix_(*(each > 0 for each in options))] = np.inf
        self.from_zero.add(options, gaps)
        return wins

    def result(self, solved: Callable[[Starts], Start], tried_all: bool) -> FairStart:
        """With figures from the game's own solver, which leaves no rounds out."""
        wanted = self.of_all.chosen, self.of_all.best, self._given, self.from_zero.chosen
        known = {starts: solved(starts) for starts in set(wanted)}
        chosen, best, before, from_zero = (known[starts] for starts in wanted)
        return FairStart(
            **vars(chosen),
            proven=tried_all or chosen.gap == 0,
            best_gap=min(best.gap, chosen.gap),
            before=before,
            from_zero=from_zero,
        )
