"""Where the attacker should leave: optimal stopping, on the cost that each side loses.

The attacker's gain is the cost that the defender loses less the attacker's own loss. Before any
round the attacker may leave with the gain so far, or fight the round and choose again. That choice
takes the place of `retreat_at`; the round limit still holds.
"""

from dataclasses import dataclass

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Array
from solvers.skirmish.outlook import Outlook
from solvers.skirmish.rules import QUARTERS
from solvers.skirmish.sides import Battle, Side
from solvers.skirmish.tree import Tree


@dataclass(frozen=True)
class RetreatMap:
    """Grids are [hits the attacker has taken, hits the defender has taken], with both standing.

    Under a round limit they are for all of its rounds still to go.
    """

    attackers: Array  # [hits taken, row of the table]: the units on the field
    defenders: Array
    gain: Array  # the mean further gain of fighting a round, and choosing best after it
    leave: Array  # true where that is nothing or less
    best_gain: float  # over the whole battle, volley included, when leaving just there
    ruled_gain: float  # the same when leaving as the rules say


def _armies(side: Side) -> Array:
    return np.array([side.standing_of(row)[:-1] for row in range(len(side.units))]).T


def retreat_map(battle: Battle, ruled_gain: float) -> RetreatMap:
    own_loss = battle.attacker.quarters_lost()[::-1] / QUARTERS
    enemy_loss = battle.defender.quarters_lost() / QUARTERS
    so_far = enemy_loss[:, None] - own_loss
    outlook = Outlook(battle, "attacker", Tree.of_one(battle.attacker), so_far, may_leave=True)
    later = outlook.before_a_round(None if battle.rounds is None else battle.rounds - 1)
    fighting = outlook.fighting_on(later)
    gain = (fighting - so_far)[:-1, :0:-1].T
    [best_gain] = outlook.before_the_volley(np.maximum(fighting, so_far))
    means = np.array([best_gain, ruled_gain])
    for gains in gain, means:  # an even trade is common, and rounding must not decide it
        gains[abs(gains) <= EQUAL_WITHIN * abs(so_far).max()] = 0
    attackers, defenders = _armies(battle.attacker), _armies(battle.defender)
    return RetreatMap(attackers, defenders, gain, gain <= 0, *means.tolist())
