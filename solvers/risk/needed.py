"""The search for the fewest attackers that conquer often enough."""

import numpy as np

from solvers.core.errors import TooLarge
from solvers.core.result import Result
from solvers.risk.rules import Risk
from solvers.risk.solver import MOST_ATTACKERS, RiskSolution
from solvers.risk.views import Needed


def fewest_attackers(result: Result[Risk]) -> Needed:
    """Searches ever larger attacks until each level is reached, or the search is too large."""
    armies = result.rules.each("defenders")
    search = max(
        result.rules.attackers, 2 * sum(armies) + 2 * len(armies) + result.rules.retreat_at + 10
    )
    try:
        found = result.view(RiskSolution.needed, min(search, MOST_ATTACKERS))
    except TooLarge:
        return result.view(RiskSolution.needed, result.rules.attackers)
    while np.isnan(found.attackers).any() and found.searched < MOST_ATTACKERS:
        try:
            found = result.view(RiskSolution.needed, min(3 * found.searched, MOST_ATTACKERS))
        except TooLarge:
            break
    return found
