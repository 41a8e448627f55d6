"""Roughly how long a battle lasts, for cost estimates alone.

Call a side's strength the sum, over the hits that it can still take, of the mean hits a round that
it scores until then. Both sides lose strength equally fast (Lanchester's square law), so ordering
all hits by the strength lost before them gives the battle's usual path. A state on that path lasts
1 ÷ (both sides' mean hits) rounds.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.skirmish.sides import Battle, Side

_ENOUGH_STATES = 2000
_DEVIATIONS = 7  # luck beyond this is about as rare as the cut of a table


class Pace(NamedTuple):
    mean: float  # rounds
    slowest: float  # the mean hits a round in the slowest state that luck may bring

    def outlasted_by(self, share: float) -> int:
        """The rounds after which about this share of battles still goes on."""
        return math.ceil(1.5 * self.mean - math.log(share) / self.slowest)


def _rates(side: Side, enemy: Side) -> Array:
    """[hits taken after a usual volley]: the mean hits a round, while any unit stands."""
    volley = sum(float(unit.chance) * unit.volley * count for unit, count in enemy.present)
    rates = side.left([float(unit.chance) * unit.shots for unit in side.units])[:-1]
    return rates[min(int(volley), side.health - 1) :]


def _path(attack: Array, defence: Array, stays_for: int, luck: float) -> Array:
    """The mean hits a round in each state fought in, if the attacker is `luck` stronger."""
    order = np.argsort(np.append(attack.cumsum() + luck, defence.cumsum()), kind="stable")
    on_attacker = np.append(0, (order < len(attack)).cumsum())
    on_defender = np.arange(len(on_attacker)) - on_attacker
    fighting = (on_attacker < stays_for) & (on_defender < len(defence))
    rates = attack[on_attacker[fighting]] + defence[on_defender[fighting]]
    return rates[rates > 0]


def pace_of(battle: Battle) -> Pace:
    attack = _rates(battle.attacker, battle.defender)
    defence = _rates(battle.defender, battle.attacker)
    withdrawn_states = int((battle.attacker.standing()[:-1] <= battle.retreat_at).sum())
    stays_for = max(1, len(attack) - withdrawn_states)
    # Where both sides are huge, one state in every few says as much, and sooner.
    every = min(len(attack), len(defence)) // _ENOUGH_STATES + 1
    lead = attack.sum() - defence.sum()
    spent = min(attack.sum(), defence.sum())
    swing = _DEVIATIONS * math.sqrt(spent * (attack[0] + defence[0])) + attack[0] + defence[0]
    sampled = attack[::-every][::-1], defence[::-every][::-1], math.ceil(stays_for / every)
    closest = _path(*sampled, -float(np.clip(lead, -swing, swing)) / every)
    usual = _path(*sampled, 0)
    return Pace(float((every / usual).sum()), float(np.append(usual, closest).min(initial=1e9)))
