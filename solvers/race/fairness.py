"""The search for fair head starts in a dice race.

Players who add their own rolls are independent, so each is tabulated from every start. Otherwise
the chances from all scores at once are worked backwards from the last round. Where neither fits,
sets are solved one by one, climbing towards even seats.
"""

import itertools
from bisect import bisect_left
from collections.abc import Callable
from functools import cache

import numpy as np

from solvers.chains.every_start import (
    PARTIAL_OPERATIONS,
    Search,
    Seat,
    operations_for,
    seat_in_turns,
    without_dust,
)
from solvers.chains.head_starts import (
    SEARCH_OPERATIONS,
    Allowed,
    FairStart,
    Options,
    Race,
    Shortlist,
    Start,
    Starts,
    only,
    start_of,
)
from solvers.core.arithmetic import FLOATS, Array
from solvers.core.cost import CALL, Cost
from solvers.race.costs import Sizes, advice
from solvers.race.duel import Duel, outlook
from solvers.race.engine import short_of
from solvers.race.round import Gain, Round
from solvers.race.rules import ONE_SCORER, DiceRace

_MOST_CELLS = 6e6
_MATRIX = 0.08  # what a multiply-and-add counts for inside a product of matrices


class FairSearch:
    def __init__(self, rules: DiceRace, last: int, one_solve: Cost) -> None:
        """After round `last`, hardly a game goes on from any start."""
        self._rules, self._last, self._one_solve = rules, last, one_solve
        can_tie = rules.scoring == "together" or rules.leader_wins
        self._allowed = Allowed(rules.each("head_start"), can_tie=can_tie)
        self._independent = rules.scoring not in ONE_SCORER and not rules.catch_up
        self._are_alike = rules.scoring != "turns" and len(set(rules.each("dice"))) == 1
        tries = 4 * rules.target.bit_length() + 6 if rules.players == 2 else 45 * rules.players
        affordable = max(20, int(SEARCH_OPERATIONS / one_solve.operations))
        self._tries = 0 if self._are_alike else min(tries, affordable)

    def cost(self) -> Cost:
        rules, has_starts = self._rules, any(self._allowed.given)
        always_won = rules.scoring in ONE_SCORER and rules.rounds is None
        if self._are_alike and (always_won or not has_starts):  # all start on 0
            return self._one_solve.repeated(2)
        lifts = rules.target.bit_length() if has_starts else 0
        search = self._tables_cost() or self._one_solve.repeated((self._tries + lifts) * 0.6)
        return search + self._one_solve.repeated(4)

    def _tables_cost(self) -> Cost | None:
        """None if tables for every start do not fit."""
        rules, last, search, cells = self._rules, self._last, 0.0, 0.0
        seats, target, sizes = rules.players, rules.target, Sizes(rules, FLOATS, last)
        sets = float(target) ** seats
        if self._independent:
            width = sizes.past if rules.scoring == "together" else 1
            ends = last * width + (target if rules.leader_wins else 0)
            unlike = len(set(rules.each("dice")))
            cells = target * (unlike * ends + target + sizes.past)
            tables = unlike * last * (target**2 * (0.6 + width * _MATRIX) + 12 * CALL) + 30 * cells
            search = operations_for(sets, seats, ends)
            search = search if search <= SEARCH_OPERATIONS else 2 * PARTIAL_OPERATIONS
        elif rules.catch_up:
            cells = 4 * (target + sizes.past) ** 2
            tables = sizes.duel(layers=3, every_score=True).operations
        else:
            cells = seats * sets
            tables = last * seats * (cells * (target * _MATRIX + 3) + 12 * CALL) + 30 * cells
        if cells > _MOST_CELLS or tables > SEARCH_OPERATIONS:
            return None
        return Cost(tables + search, cells * 40 + min(search, 1e8), advice(rules))

    def run(self, rounds: tuple[Round, ...], race_with: Callable[[Starts], Race]) -> FairStart:
        rules = self._rules

        @cache  # the figures alone: every race's tables together could fill the memory
        def solved(starts: Starts) -> Start:
            return start_of(starts, race_with(starts))

        def one_by_one(options: Options) -> Array:
            wins = solved(tuple(each.item() for each in options)).wins
            return np.reshape(wins, (-1, *map(len, options)))

        shortlist = Shortlist(self._allowed, one_by_one)
        if shortlist.needs_none:
            return shortlist.result(solved, tried_all=False)
        if not self._tables_cost():
            _climb(shortlist, rules, self._tries)
            return shortlist.result(solved, tried_all=False)
        if self._independent:
            seats = {gain: _seat(rules, gain, self._last) for gain in set(rounds[0].gains)}
            search = Search([seats[gain] for gain in rounds[0].gains], self._allowed)
            tried_all = search.run()
            return search.shortlist.result(solved, tried_all)
        if rules.catch_up:
            wins = outlook(Duel(rules.replace(head_start=0), rounds, FLOATS), self._last)
        else:
            wins = _from_every_start(rules, rounds[0], self._last)
        shortlist = Shortlist(
            self._allowed, lambda options: wins[np.ix_(np.arange(rules.players), *options)]
        )
        shortlist.attempt([np.arange(rules.target)] * rules.players)
        return shortlist.result(solved, tried_all=True)


def _step(gain: Gain, target: int) -> tuple[Array, Array]:
    """A round of one player's, as [from, to] below the target and [from, to − target] past it."""
    step = np.zeros((target, target + len(gain)))
    chances = FLOATS.weights(gain, sum(gain))
    for score, row in enumerate(step):
        row[score : score + len(gain)] = chances
    return without_dust(step[:, :target]), step[:, target:-1]


def _seat(rules: DiceRace, gain: Gain, last: int) -> Seat:
    """Its ends are rounds, under `together` with each winning score; then each leading score."""
    step, exits = _step(gain, rules.target)
    in_turns = rules.scoring == "turns"
    width = 1 if in_turns else Sizes(rules, FLOATS, last).past
    crossing = np.zeros((last, rules.target, width))
    if in_turns:
        crossing[0, :, 0] = exits.sum(1)
    else:
        crossing[0, :, : exits.shape[1]] = exits
    scores = np.zeros((last + 1, rules.target))  # [round, score], from a start on 0
    scores[0, 0] = 1
    for played in range(last):
        reached = np.convolve(scores[played], step[0, : len(gain)])
        scores[played + 1] = without_dust(reached[: rules.target])
        if played:
            crossing[played] = without_dust(step @ crossing[played - 1])
    going, over = scores.cumsum(1).T[::-1], crossing.transpose(1, 0, 2)  # by start
    if in_turns:
        seat = seat_in_turns(going, over[..., 0])
    else:
        lower = (going[:, 1:, None] + short_of(over)).reshape(rules.target, -1)
        seat = Seat(over.reshape(rules.target, -1), lower, lower)
    if not rules.leader_wins:
        return seat
    final = np.array([np.pad(scores[-1], (n, 0))[: rules.target] for n in range(rules.target)])
    lower = short_of(final)
    return Seat(*map(np.hstack, ([seat.wins, final], [seat.earlier, lower], [seat.later, lower])))


def _from_every_start(rules: DiceRace, each_round: Round, last: int) -> Array:
    """[seat, score 1, score 2, …]: the seat's chance, where one player scores in a round."""
    seats, target = rules.players, rules.target
    wins = np.zeros((seats, *[target] * seats))
    if rules.leader_wins:
        scores = np.indices(wins.shape[1:], np.int16)
        leading = scores == scores.max(0)
        wins += leading & (leading.sum(0) == 1)
    steps = [_step(gain, target) for gain in each_round.gains]
    for step, _ in steps:
        np.fill_diagonal(step, each_round.blank / each_round.total / seats)
    for _ in range(last):
        earlier = np.zeros_like(wins)
        for seat, (step, exits) in enumerate(steps):
            shape = (seats, target**seat, target, -1)  # with the seat's own score third
            if seat < seats - 1:
                earlier += (step @ wins.reshape(shape)).reshape(wins.shape)
            else:  # one large product is far faster than many with a single column
                earlier += (wins.reshape(-1, target) @ step.T).reshape(wins.shape)
            earlier.reshape(shape)[seat] += exits.sum(1, keepdims=True)
        wins = earlier
    return wins


def _climb(shortlist: Shortlist, rules: DiceRace, tries: int) -> None:
    """Helps the weakest seat in ever smaller steps, then tries small changes around the best.

    If the best leaves fewer games with a winner, everybody is moved up until it does not.
    """
    tried: dict[Starts, Array] = {}

    def wins(starts: Starts) -> Array:
        if starts not in tried:
            tried[starts] = shortlist.attempt(only(starts)).ravel()
        return tried[starts]

    def evenest() -> Starts:
        return min(tried, key=lambda starts: np.ptp(tried[starts]))

    def weakest_first(starts: Starts) -> tuple[int, ...]:
        return tuple(wins(starts).argsort(kind="stable").tolist())

    def raised(starts: Starts, seats: tuple[int, ...], points: int) -> Starts:
        moved = [start + points if seat in seats else start for seat, start in enumerate(starts)]
        return tuple(min(start - min(moved), rules.target - 1) for start in moved)

    wins((0,) * rules.players)
    wins(raised(rules.each("head_start"), (), 0))
    for power in reversed(range(max(1, rules.target.bit_length() - 1))):
        starts, visited = evenest(), set()
        while starts not in visited and len(tried) < tries:
            visited.add(starts)
            starts = raised(starts, weakest_first(starts)[:1], 2**power)
    centre: Starts = ()
    while centre != evenest():
        centre = evenest()
        # Raising the k weakest seats together is the likeliest change to help.
        weakest = weakest_first(centre)
        sizes = range(1, rules.players) if rules.players <= 5 else (1, rules.players - 1)
        groups = [weakest[:size] for size in range(1, rules.players)]
        groups += [group for size in sizes for group in itertools.combinations(weakest, size)]
        for group in groups:
            if len(tried) < tries:
                wins(raised(centre, group, 1))
    if not shortlist.keeps_winners(wins(centre)):
        lifted = [tuple(n + lift for n in centre) for lift in range(rules.target - max(centre))]
        bisect_left(lifted, True, key=lambda starts: bool(shortlist.keeps_winners(wins(starts))))
