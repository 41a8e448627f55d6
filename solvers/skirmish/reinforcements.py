"""The win chances as either side gains or loses a few of one unit."""

from collections.abc import Iterator
from dataclasses import dataclass

from solvers.core.arithmetic import FLOATS
from solvers.skirmish.matchups import wins
from solvers.skirmish.rules import MOST_OF_A_UNIT
from solvers.skirmish.sides import ROLES, Battle, Role

A_FEW = 3


@dataclass(frozen=True)
class Reinforced:
    side: Role
    change: int
    count: int  # of that unit, after the change
    attacker_wins: float
    defender_wins: float


def changed_battles(battle: Battle, row: int) -> Iterator[tuple[Role, int, Battle]]:
    """Each change of up to A_FEW that the rules allow, no change included."""
    for role in ROLES:
        side = battle.side(role)
        for change in range(-A_FEW, A_FEW + 1):
            counts = list(side.counts)
            counts[row] += change
            changed = side.with_counts(counts)
            too_few = battle.retreat_at if role == "attacker" else 0
            if 0 <= counts[row] <= MOST_OF_A_UNIT and changed.size > too_few:
                yield role, change, battle.with_side(role, changed)


def reinforcements(battle: Battle, row: int) -> list[Reinforced]:
    unchanged, found = wins(battle, FLOATS), []
    for role, change, changed in changed_battles(battle, row):
        chances = wins(changed, FLOATS) if change else unchanged
        found.append(Reinforced(role, change, changed.side(role).counts[row], *map(float, chances)))
    return found
