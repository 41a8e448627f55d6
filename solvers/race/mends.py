"""The target, or the round limit, at which nearly every game has a winner."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.race.costs import most_points
from solvers.race.rules import DiceRace
from solvers.race.tally import Tally

FEW = 0.05 + EQUAL_WITHIN  # of games with no winner; exactly one in twenty is few
_HIGHEST = 1000  # target and limit


def targets(rules: DiceRace) -> range:
    """All that can be reached in time."""
    lead = max(rules.each("head_start"))
    return range(lead + 1, min(lead + (rules.rounds or 1) * most_points(rules), _HIGHEST) + 1)


def highest_target(rules: DiceRace, no_winner: Callable[[int], float]) -> int | None:
    """By halving, so where draws make the figure uneven, a higher one may do too."""
    values = targets(rules)
    place = bisect_left(values, True, key=lambda target: no_winner(target) > FEW)
    return values[place - 1] if place else None


def lowest_limit(tally: Tally) -> int | None:
    """From a race with no limit, in floats."""
    enough = np.flatnonzero(tally.wins_by_round.sum(1).cumsum()[:_HIGHEST] >= 1 - FEW)
    return int(enough[0]) + 1 if len(enough) else None
