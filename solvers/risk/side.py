"""The dice that one side throws, and all that they can show."""

from collections import Counter
from typing import NamedTuple

from solvers.dice.die import die_of
from solvers.dice.throws import Throw, sorted_throws


class Side(NamedTuple):
    """The attacker's dice, or the defender's in one territory."""

    die: str
    leader: str | None  # one die of every throw is this one
    spare: int  # so many more are thrown, and as many of the lowest dropped
    bonuses: tuple[int, ...]  # highest die first, with any fort
    clamp: bool

    @property
    def dice(self) -> tuple[str, ...]:
        return (self.die, self.leader) if self.leader else (self.die,)

    @property
    def span(self) -> tuple[int, int]:
        """The lowest and the highest face of all its dice."""
        faces = [die_of(die).faces for die in self.dice]
        return min(each[0] for each in faces), max(each[-1] for each in faces)

    def ordinary(self, count: int) -> int:
        """How many ordinary dice are thrown when `count` dice are to fight."""
        return count + self.spare - bool(self.leader)

    def total(self, count: int) -> int:
        """What the weights of a throw of `count` dice are out of."""
        ordinary = die_of(self.die).total ** self.ordinary(count)
        return ordinary * die_of(self.leader).total if self.leader else ordinary

    def throws(self, count: int) -> Counter[Throw]:
        """The dice that fight, highest first, after bonuses."""
        kept: Counter[Throw] = Counter()
        for throw, weight in sorted_throws(die_of(self.die), self.ordinary(count)):
            kept[throw[:count]] += weight
        if self.leader:
            kept = _with_leader(kept, self.leader, count)
        return self._with_bonuses(kept) if any(self.bonuses[:count]) else kept

    def _with_bonuses(self, throws: Counter[Throw]) -> Counter[Throw]:
        lowest, highest = self.span
        changed: Counter[Throw] = Counter()
        for throw, weight in throws.items():
            faces = [face + bonus for face, bonus in zip(throw, self.bonuses, strict=False)]
            if self.clamp:
                faces = [min(max(face, lowest), highest) for face in faces]
            changed[tuple(sorted(faces, reverse=True))] += weight
        return changed


def _with_leader(throws: Counter[Throw], leader: str, count: int) -> Counter[Throw]:
    die, led = die_of(leader), Counter[Throw]()
    for throw, weight in throws.items():
        for face, ways in zip(die.faces, die.weights, strict=True):
            led[tuple(sorted((face, *throw), reverse=True)[:count])] += weight * ways
    return led
