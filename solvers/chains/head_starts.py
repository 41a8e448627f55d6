"""Which set of head starts is the fairest, among those that a search has tried.

A set counts only if it leaves a game worth playing. Against the game with no head starts, somebody
must win at least half as often, and won games must last at least a third as long. Of those within
half a point of the least gap between seats, the one with the least total is chosen.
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
LEAST_WINNERS = 1 / 2
LEAST_LENGTH = 1 / 3
HARDLY_WON = 0.01  # a game won less often than this is no yardstick
UNSEEN = 1e-9  # a search leaves out rounds that fewer games than this reach
SEARCH_OPERATIONS = 2e9  # the most for trying every set


@dataclass(frozen=True)
class FairStart:
    """The fairest head starts that were found, and what they do to the game."""

    head_start: Starts
    wins: tuple[float, ...]
    proven: bool  # no set that counts has a gap below `best_gap`
    best_gap: float  # at most half a point below `gap`
    gap_before: float
    rounds_before: float | None  # mean lengths; None if the game may never end
    rounds_after: float | None

    @property
    def gap(self) -> float:
        return float(gap_between(self.wins))


@dataclass(frozen=True)
class Outcomes:
    """Of every combination of some options; each seat's options are an axis."""

    wins: Array  # [seat, …]
    rounds: Array  # the sum over won games of chance × length

    @property
    def won(self) -> Array:
        return self.wins.sum(0)


class Race(Protocol):
    """A solved race."""

    def win(self, seat: int) -> Number: ...
    def expected_rounds(self) -> Number | None: ...


def only(starts: Sequence[int]) -> Options:
    return [np.array([start]) for start in starts]


class Shortlist:
    def __init__(self, given: Starts, outcomes_of: Callable[[Options], Outcomes]) -> None:
        self._given, self._outcomes_of = given, outcomes_of
        self._by_total: dict[int, tuple[float, Starts]] = {}  # the least gap for each total
        self._least_gap = np.inf
        tried = {starts: outcomes_of(only(starts)) for starts in ((0,) * len(given), given)}
        yardstick = next(iter(tried.values()))
        if yardstick.won.item() < HARDLY_WON:
            yardstick = max(tried.values(), key=lambda each: each.won.item())
        won = yardstick.won.item()
        self._least_won = won * LEAST_WINNERS
        self._least_rounds = yardstick.rounds.item() / won * LEAST_LENGTH if won else 0.0
        for starts, outcomes in tried.items():
            self._add(only(starts), outcomes)

    def counts(self, outcomes: Outcomes) -> Array:
        won = outcomes.won * (1 + 100 * UNSEEN)
        long_enough = outcomes.rounds * (1 + 200 * UNSEEN) >= self._least_rounds * won
        return (won >= self._least_won) & long_enough

    def attempt(self, options: Options) -> Outcomes:
        outcomes = self._outcomes_of(options)
        self._add(options, outcomes)
        return outcomes

    def _add(self, options: Options, outcomes: Outcomes) -> None:
        gaps = np.where(self.counts(outcomes), np.ptp(outcomes.wins, axis=0), np.inf)
        self._least_gap = min(self._least_gap, gaps.min())
        near = (gaps <= min(self._least_gap + NEAR_ENOUGH, 1)).nonzero()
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
        worst = self._least_gap + NEAR_ENOUGH
        return next(starts for _, (gap, starts) in sorted(self._by_total.items()) if gap <= worst)

    @property
    def needs_none(self) -> bool:
        """Whether the seats are even with no head starts, which nothing can better."""
        return 0 in self._by_total and self._by_total[0][0] <= EQUAL_WITHIN

    def result(self, solved: Callable[[Starts], Race], tried_all: bool) -> FairStart:
        """With figures from the game's own solver, which leaves no rounds out."""
        races = {starts: solved(starts) for starts in {self._given, self.best, self.chosen}}
        seats = range(len(self._given))
        wins = {starts: tuple(float(race.win(n)) for n in seats) for starts, race in races.items()}
        best_gap = float(min(gap_between(wins[self.best]), gap_between(wins[self.chosen])))
        before, after = (races[each].expected_rounds() for each in (self._given, self.chosen))
        return FairStart(
            head_start=self.chosen,
            wins=wins[self.chosen],
            proven=tried_all or gap_between(wins[self.chosen]) == 0,
            best_gap=best_gap,
            gap_before=float(gap_between(wins[self._given])),
            rounds_before=None if before is None else float(before),
            rounds_after=None if after is None else float(after),
        )
