"""The whole-number head starts that come nearest to giving every seat the same chance."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.race.rules import DiceRace

Starts = tuple[int, ...]


@dataclass(frozen=True)
class FairStart:
    head_start: Starts
    wins: tuple[float, ...]

    @property
    def gap(self) -> float:
        return max(self.wins) - min(self.wins)


def most_tries(rules: DiceRace) -> int:
    return 2 * rules.target.bit_length() + 6 if rules.players == 2 else 45 * rules.players


def fairest_start(rules: DiceRace, wins_of: Callable[[DiceRace], list[float]]) -> FairStart:
    """Helps the weakest seat in ever smaller steps, then tries every small change around the best.

    Somebody always starts on 0, since a head start for all would only shorten the race.
    """
    tried: dict[Starts, FairStart] = {}

    def attempt(starts: Starts) -> FairStart | None:
        starts = tuple(min(start - min(starts), rules.target - 1) for start in starts)
        if starts not in tried and len(tried) < most_tries(rules):
            tried[starts] = FairStart(starts, tuple(wins_of(rules.replace(head_start=starts))))
        return tried.get(starts)

    def best() -> FairStart:
        least = min(each.gap for each in tried.values())
        equal = [each for each in tried.values() if each.gap <= least + EQUAL_WITHIN]
        return min(equal, key=lambda each: sum(each.head_start))

    attempt((0,) * rules.players)
    if best().gap <= EQUAL_WITHIN:
        return best()
    for power in reversed(range(max(1, rules.target.bit_length() - 1))):
        now: FairStart | None = best()
        visited = set()
        while now and now.head_start not in visited:
            visited.add(now.head_start)
            now = attempt(_raised(now.head_start, (now.wins.index(min(now.wins)),), 2**power))
    centre = None
    while centre != best():
        centre = best()
        # Raising the k weakest seats together is the likeliest change to help.
        weakest = tuple(sorted(range(rules.players), key=centre.wins.__getitem__))
        sizes = range(1, rules.players) if rules.players <= 5 else (1, rules.players - 1)
        groups = [weakest[:size] for size in range(1, rules.players)]
        groups += [group for size in sizes for group in itertools.combinations(weakest, size)]
        for group in groups:
            attempt(_raised(centre.head_start, group, 1))
    return best()


def _raised(starts: Starts, seats: tuple[int, ...], points: int) -> Starts:
    return tuple(start + points * (seat in seats) for seat, start in enumerate(starts))
