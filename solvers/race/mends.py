"""The target, or the round limit, at which nearly every game has a winner."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from solvers.race.rules import DiceRace

FEW = 0.05  # of games with no winner


@dataclass(frozen=True)
class Mend:
    rule: str
    value: int
    no_winner: float


def _ranges(rules: DiceRace, longest: int) -> dict[str, range]:
    """The values to try, the nearest first."""
    if rules.rounds is None:
        return {}
    return {
        "target": range(rules.target - 1, max(rules.each("head_start")), -1),
        "rounds": range(rules.rounds + 1, longest + 1),
    }


def most_solves(rules: DiceRace, longest: int) -> int:
    return sum(len(values).bit_length() for values in _ranges(rules, longest).values())


def find_mends(rules: DiceRace, longest: int, no_winner: Callable[[str, int], float]) -> list[Mend]:
    """By halving, so a smaller change may do too where draws make the figure uneven."""
    found, no_winner = [], cache(no_winner)

    def is_mended(rule: str, value: int) -> bool:
        return no_winner(rule, value) <= FEW

    for rule, values in _ranges(rules, longest).items():
        place = bisect_left(values, True, key=partial(is_mended, rule))
        if place < len(values):
            found.append(Mend(rule, values[place], no_winner(rule, values[place])))
    return found
