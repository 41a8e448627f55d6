"""What the searches for the best army and the best order of loss share."""

from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, FLOATS, Array
from solvers.core.progress import Progress
from solvers.skirmish.course import Course
from solvers.skirmish.outlook import Outlook
from solvers.skirmish.sides import Battle, Role
from solvers.skirmish.tree import Tree

FEW = 5


class Record(NamedTuple):
    """How one side does in a battle."""

    success: float  # the attacker wins; for the defender, that the attacker does not
    cost_lost: float


def record(battle: Battle, role: Role) -> Record:
    endings = Course(battle, FLOATS).endings()
    chance = endings.chance if role == "attacker" else endings.chance_against
    return Record(float(chance("attacker_wins")), float(endings.mean_cost_lost(role)))


def best_few(battle: Battle, role: Role, tree: Tree, few: int, progress: Progress) -> list[int]:
    """The tree's armies that do best in that role, best first. Of equals, the earlier is taken."""
    attacker_wins = np.zeros((battle.enemy_of(role).health + 1, len(tree)))
    if role == "attacker":
        attacker_wins[-1, 1:] = 1
    else:
        attacker_wins[:-1, 0] = 1
    outlook = Outlook(battle, role, tree, attacker_wins)
    chances = outlook.before_the_volley(outlook.before_a_round(battle.rounds, progress))
    return _highest(chances if role == "attacker" else -chances, few)


def _highest(scores: Array, few: int) -> list[int]:
    places = []
    for _ in range(min(few, len(scores))):
        best = scores.max()
        places.append(int((scores >= best - EQUAL_WITHIN * abs(best)).argmax()))
        scores[places[-1]] = -np.inf
    return places
