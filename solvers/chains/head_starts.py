"""Which set of head starts is the fairest, among those that a search has tried.

Seats that all lose are even too, so only some sets are `Allowed`. Of those within half a point of
the least gap between seats, the one with the least total is chosen. Head starts for everybody
shorten a game, so the same choice is made again among the sets that leave somebody on 0.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from solvers.chains.seats import gap_between
from solvers.core.arithmetic import Array, Number

Starts = tuple[int, ...]
Options = Sequence[Array]  # the head starts to try for each seat, in every combination

NEAR_ENOUGH = 0.005
LOST_TO_TIES = 0.1  # the most, as a share of the games that had a winner
UNSEEN = 1e-9  # a search leaves out rounds that fewer games than this reach
TIED = 10 * UNSEEN  # so it cannot tell chances this close apart
SEARCH_OPERATIONS = 2e9  # the most for trying every set


@dataclass(frozen=True)
class Start:
    """A set of head starts, and the game that it gives."""

    head_start: Starts
    wins: tuple[float, ...]
    no_winner: float
    expected_rounds: float | None  # None if the game may never end

    @property
    def gap(self) -> float:
        return float(gap_between(self.wins))


@dataclass(frozen=True)
class FairStart(Start):
    """The fairest head starts that were found."""

    proven: bool  # no allowed set has a gap below `best_gap`
    best_gap: float  # at most half a point below `gap`
    bars_squares: bool  # some starts were not allowed, whatever they would give
    before: Start  # as the rules had them
    from_zero: Start | None  # the choice that leaves somebody on 0, if any such set is allowed


@dataclass(frozen=True)
class Allowed:
    """The `given` set, and any that makes a winner no less likely and has no barred start."""

    given: Starts
    barred: Sequence[Array] = ()  # [seat, start]
    can_tie: bool = False  # even seats tie more often, so a few winners may then be lost

    def least_won(self, won: float) -> float:
        """From the share of games that have a winner with the given set."""
        return won * (1 - LOST_TO_TIES * self.can_tie) - min(TIED, won / 1000)


class Race(Protocol):
    """A solved race."""

    def win(self, seat: int) -> Number: ...
    def no_winner(self) -> Number: ...
    def expected_rounds(self) -> Number | None: ...


def start_of(starts: Starts, race: Race) -> Start:
    wins = tuple(float(race.win(seat)) for seat in range(len(starts)))
    rounds = race.expected_rounds()
    return Start(starts, wins, float(race.no_winner()), None if rounds is None else float(rounds))


def only(starts: Sequence[int]) -> Options:
    return [np.array([start]) for start in starts]


class Ranking:
    """For each total of head starts, the set with the least gap; of equals, the first in order."""

    def __init__(self) -> None:
        self._by_total: dict[int, tuple[float, Starts]] = {}
        self.least_gap = np.inf

    def __bool__(self) -> bool:
        return bool(self._by_total)

    @property
    def _widest(self) -> float:
        return min(self.least_gap + NEAR_ENOUGH, 1) + TIED

    def add(self, options: Options, gaps: Array) -> None:
        """A set that is not allowed has an infinite gap."""
        self.least_gap = min(self.least_gap, gaps.min())
        near = (gaps <= self._widest).nonzero()
        sets = np.array([each[places] for each, places in zip(options, near, strict=True)])
        totals, gaps = sets.sum(0), gaps[near]
        least = np.full(totals.max(initial=0) + 1, np.inf)
        np.minimum.at(least, totals, gaps)
        best = (gaps <= least[totals] + TIED).nonzero()[0]
        for place in best[np.unique(totals[best], return_index=True)[1]]:
            total, gap, starts = int(totals[place]), gaps[place], tuple(sets[:, place].tolist())
            known_gap, known = self._by_total.get(total, (np.inf, ()))
            if gap < known_gap - TIED or (gap <= known_gap + TIED and starts < known):
                self._by_total[total] = gap, starts

    @property
    def best(self) -> Starts:
        return min(self._by_total.values())[1]

    @property
    def chosen(self) -> Starts:
        by_total = sorted(self._by_total.items())
        return next(starts for _, (gap, starts) in by_total if gap <= self._widest)


class Shortlist:
    """The best of the sets that have been attempted."""

    def __init__(self, allowed: Allowed, wins_of: Callable[[Options], Array]) -> None:
        """`wins_of` gives [seat, …], with an axis for each seat's options."""
        self._allowed, self._wins_of, given = allowed, wins_of, allowed.given
        self.of_all, self.from_zero = Ranking(), Ranking()
        wins = wins_of(only(given))
        self._least_won = allowed.least_won(wins.sum())
        self._enter(only(given), np.ptp(wins, axis=0))
        zeros = (0,) * len(given)
        self.attempt(only(zeros))
        self.needs_none = self.of_all.least_gap <= TIED and self.of_all.chosen == zeros

    def keeps_winners(self, wins: Array) -> Array:
        return wins.sum(0) >= self._least_won

    def attempt(self, options: Options) -> Array:
        wins = self._wins_of(options)
        gaps = np.where(self.keeps_winners(wins), np.ptp(wins, axis=0), np.inf)
        for seat, barred in enumerate(self._allowed.barred):
            gaps.swapaxes(0, seat)[barred[options[seat]]] = np.inf
        self._enter(options, gaps)
        return wins

    def _enter(self, options: Options, gaps: Array) -> None:
        self.of_all.add(options, gaps)
        gaps[np.ix_(*(each > 0 for each in options))] = np.inf
        self.from_zero.add(options, gaps)

    def result(self, solved: Callable[[Starts], Start], tried_all: bool) -> FairStart:
        """With figures from the game's own solver, which leaves no rounds out."""
        solved = cache(solved)
        chosen = solved(self.of_all.chosen)
        from_zero = chosen if 0 in chosen.head_start else None
        if not from_zero and self.from_zero:
            from_zero = solved(self.from_zero.chosen)
        best_gap = min(solved(self.of_all.best).gap, chosen.gap)
        return FairStart(
            **vars(chosen),
            proven=tried_all or best_gap <= TIED,
            best_gap=best_gap,
            bars_squares=any(each.any() for each in self._allowed.barred),
            before=solved(self._allowed.given),
            from_zero=from_zero,
        )
