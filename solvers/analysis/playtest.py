"""How surprising playtests are under the rules, and how many would tell two designs apart."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

from solvers.analysis import binomial
from solvers.core.errors import TooLarge
from solvers.core.game import Outcome
from solvers.core.result import Result

LEVEL = 0.05
POWER = 0.8
MOST_PLAYTESTS = 100_000
_EXACT_UP_TO = 1000
_FEW_HITS = 30


@dataclass(frozen=True)
class Check:
    outcome: Outcome
    hits: int
    games: int
    chance: float
    p_value: float  # of a count no likelier than this one

    @property
    def expected(self) -> float:
        return self.games * self.chance

    @property
    def impossible(self) -> bool:
        return self.chance in (0, 1) and self.hits != self.expected


def chance_of(outcome: Outcome, result: Result[Any]) -> float:
    chance = float(result.figures[outcome.figure] or 0)
    if not outcome.opposite:
        return chance
    return min(1 - chance, math.nextafter(1, 0)) if chance else 1.0


def check(outcome: Outcome, hits: int, games: int, result: Result[Any]) -> Check:
    """The exact two-sided binomial test."""
    if games > MOST_PLAYTESTS:
        raise TooLarge(f"Too large: the limit is {MOST_PLAYTESTS:,} playtests; got {games:,}.")
    if games < 1 or not 0 <= hits <= games:
        raise ValueError(f"The count must be from 0 to the {games} games played; got {hits}.")
    chance = chance_of(outcome, result)
    return Check(outcome, hits, games, chance, float(binomial.p_values(games, chance)[hits]))


def check_log(
    counts: Sequence[Mapping[Outcome, int]], result: Result[Any]
) -> tuple[list[Check], float]:
    """Every outcome's test, and the least p-value multiplied by the number of distinct tests."""
    checks, tests = [], 0
    for group in counts:
        own = [check(outcome, hits, sum(group.values()), result) for outcome, hits in group.items()]
        possible = sum(each.chance > 0 for each in own)
        tests += possible if possible > 2 else 1  # two outcomes are one test, seen from both ends
        checks += own
    return checks, min(1.0, tests * min(each.p_value for each in checks))


def roughly_needed(chance: float, baseline: float) -> float:
    """`playtests_needed` by the normal approximation; infinite if the chances are the same."""
    if abs(chance - baseline) <= 1e-12:
        return math.inf
    normal = NormalDist()
    spread = normal.inv_cdf(1 - LEVEL / 2) * math.sqrt(baseline * (1 - baseline))
    spread += normal.inv_cdf(POWER) * math.sqrt(chance * (1 - chance))
    return (spread / (chance - baseline)) ** 2


def playtests_needed(chance: float, baseline: float) -> tuple[int, bool] | None:
    """The fewest games in which the exact test rejects the baseline four times in five, and
    whether that count is exact, not an approximation. None if the chances are the same."""
    roughly = roughly_needed(chance, baseline)
    if math.isinf(roughly):
        return None
    about = math.ceil(roughly)
    if about <= _EXACT_UP_TO:
        for games in range(max(1, about // 2 - 20), 3 * _EXACT_UP_TO):
            if binomial.power(games, baseline, chance, LEVEL) >= POWER:
                return games, True
    rarer = max(chance, baseline) if baseline < 0.5 else 1 - min(chance, baseline)
    if _EXACT_UP_TO < about < _FEW_HITS / rarer:
        # So few hits are far from normal. They depend on games × chance, so fewer games tell it.
        times = 2 * about / _EXACT_UP_TO
        rare = [each if baseline < 0.5 else 1 - each for each in (chance, baseline)]
        if found := playtests_needed(rare[0] * times, rare[1] * times):
            return math.ceil(found[0] * times), False
    return about, False
