"""What dice notation is read into. Each kind of roll knows its range and its written form.

    5d10          LikeDice(5, (1, …, 10))
    4d6kh3        Group((LikeDice(4, …),), keep=3)
    5d10>=7       Group((LikeDice(5, …),), keep=5, counted=Comparison(">=", 7))
    5d10>=7!      LikeDice(5, …, explodes=True, counted=Comparison(">=", 7))
    d6*10-d4+1    Sum((Times(d6, 10), Times(d4, -1)), 1)

`lowest` and `highest` are totals that can be rolled, not just bounds.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, product
from typing import Any

FURTHER_THROWS = 9  # of an exploding die
FUDGE = (-1, 0, 1)
# d66 and d666 are six-sided dice, read as the digits of one number.
DIGIT_DICE = {
    int("6" * dice): tuple(int("".join(digits)) for digits in product("123456", repeat=dice))
    for dice in (2, 3)
}

_HOLDS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Comparison:
    sign: str  # =, <, <=, > or >=
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def holds(self, shown: Any) -> Any:
        """For one number, or for each in an array."""
        return _HOLDS[self.sign](shown, self.number)


@dataclass(frozen=True)
class Reroll:
    when: Comparison
    once: bool  # or until the die shows something else

    def __str__(self) -> str:
        return ("ro" if self.once else "rr") + str(self.when).removeprefix("=")


@dataclass(frozen=True)
class LikeDice:
    """Dice of one kind, added up. The reroll applies to every throw of an exploding die.

    If exploding dice are `counted`, each throw adds 1 or 0 in place of its face.
    """

    count: int
    faces: tuple[int, ...]  # ascending, a face as often as the die has it
    reroll: Reroll | None = None
    explodes: bool = False
    counted: Comparison | None = None
    abridged: bool = field(default=False, compare=False)  # written with ranges and repeats

    def __str__(self) -> str:
        if self.is_numbered:
            sides = str(len(self.faces))
            sides = f"{{1..{sides}}}" if len(self.faces) in DIGIT_DICE else sides
        elif self.is_digits:
            sides = str(self.faces[-1])
        elif self.faces == FUDGE:
            sides = "F"
        else:
            listed = _abridged(self.faces) if self.abridged else map(str, self.faces)
            sides = "{" + ",".join(listed) + "}"
        count = self.count if self.count > 1 else ""
        return (
            f"{count}d{sides}{self.reroll or ''}{self.counted or ''}{'!' if self.explodes else ''}"
        )

    @property
    def is_numbered(self) -> bool:
        """Whether the faces are 1, 2, 3 and so on."""
        return self.faces == tuple(range(1, len(self.faces) + 1))

    @property
    def is_digits(self) -> bool:
        return self.faces == DIGIT_DICE.get(self.faces[-1])

    def worth(self, face: int) -> int:
        """What a throw adds to its die."""
        return face if self.counted is None else int(self.counted.holds(face))

    @cached_property
    def standing(self) -> tuple[int, ...]:
        """The faces that a throw can end on."""
        if self.reroll is None or self.reroll.once:
            return self.faces
        return tuple(face for face in self.faces if not self.reroll.when.holds(face))

    @cached_property
    def results(self) -> set[int]:
        """All that one of the dice can come to."""
        if not self.explodes:
            return set(self.standing)
        top = self.worth(self.faces[-1])
        stops = {self.worth(face) for face in self.standing if face != self.faces[-1]}
        stopped = {tops * top + face for tops in range(FURTHER_THROWS + 1) for face in stops}
        return stopped | {(FURTHER_THROWS + 1) * top}

    @cached_property
    def lowest(self) -> int:
        return self.count * min(self.results)

    @cached_property
    def highest(self) -> int:
        return self.count * max(self.results)


@dataclass(frozen=True)
class Group:
    """Dice thrown together. The `keep` highest or lowest are added up or, if `counted`, counted.

    A member that is `LikeDice` is that many dice. Any other member is one die: its total.
    """

    members: tuple[Roll, ...]
    keep: int
    keeps_highest: bool = True
    counted: Comparison | None = None

    def __str__(self) -> str:
        picked = str(self.counted or "")
        if self.keep < self.count:
            picked = f"k{'h' if self.keeps_highest else 'l'}{self.keep}{picked}"
        in_doubt = self.explosions_in_doubt
        members = [f"{member}!" if member in in_doubt else str(member) for member in self.members]
        if members[1:] or (members[0].endswith("!") and picked.startswith("=")):
            return "{" + ",".join(members) + "}" + picked
        if isinstance(self.members[0], LikeDice):
            return members[0] + picked
        return f"({alone(self.members[0])}){picked}"

    @property
    def explosions_in_doubt(self) -> list[LikeDice]:
        """The exploding dice, if one throw of each can both pass and fail the count.

        People then expect an explosion to be a further success, so adding it must be written `!!`.
        """
        dice = [each for each in self.members if isinstance(each, LikeDice)]
        exploding = [each for each in dice if each.explodes and not each.counted]
        if self.counted is None or 1 == self.keep < self.count:
            return []
        outcomes = [set(map(self.counted.holds, each.faces)) for each in exploding]
        return exploding if all(len(each) == 2 for each in outcomes) else []

    @cached_property
    def dice(self) -> Counter[Roll]:
        """Each kind of single die, and how many of it are thrown."""
        dice: Counter[Roll] = Counter()
        for member in self.members:
            if isinstance(member, LikeDice):
                dice[replace(member, count=1)] += member.count
            else:
                dice[member] += 1
        return dice

    @property
    def count(self) -> int:
        return self.dice.total()

    def worth(self, shown: int) -> int:
        """What a kept die adds to the total."""
        return shown if self.counted is None else int(self.counted.holds(shown))

    @property
    def lowest(self) -> int:
        return self._ends[0]

    @property
    def highest(self) -> int:
        return self._ends[1]

    @cached_property
    def _ends(self) -> list[int]:
        dice = list(self.dice.elements())
        if self.counted is not None and self.counted.sign == "=":
            # Such a count is read only over dice that are all kept, and none of them a total.
            results = [die.results for die in dice if isinstance(die, LikeDice)]
            must = sum(each == {self.counted.number} for each in results)
            return [must, sum(self.counted.number in each for each in results)]
        throws = [die.lowest for die in dice], [die.highest for die in dice]
        kept = (sorted(throw, reverse=self.keeps_highest)[: self.keep] for throw in throws)
        return sorted(sum(map(self.worth, throw)) for throw in kept)


@dataclass(frozen=True)
class Times:
    """One roll, multiplied. A roll that is taken away is multiplied by −1."""

    roll: Roll
    factor: int

    def __str__(self) -> str:
        sign = "-" if self.factor < 0 else ""
        return sign + _operand(self.roll) + ("" if self.factor == -1 else f"*{abs(self.factor)}")

    @cached_property
    def lowest(self) -> int:
        return self.factor * (self.roll.highest if self.factor < 0 else self.roll.lowest)

    @cached_property
    def highest(self) -> int:
        return self.factor * (self.roll.lowest if self.factor < 0 else self.roll.highest)


@dataclass(frozen=True)
class Divided:
    """One roll, divided and rounded down."""

    roll: Roll
    divisor: int

    def __str__(self) -> str:
        return f"{_operand(self.roll)}/{self.divisor}"

    @cached_property
    def lowest(self) -> int:
        return self.roll.lowest // self.divisor

    @cached_property
    def highest(self) -> int:
        return self.roll.highest // self.divisor


@dataclass(frozen=True)
class Sum:
    """Rolls and a number, added up. In a group, it can be a number alone, or `(2d6)` as one die."""

    parts: tuple[Roll, ...]
    constant: int = 0

    def __str__(self) -> str:
        if not self.parts:
            return str(self.constant)
        if len(self.parts) == 1 and not self.constant:
            return f"({self.parts[0]})"
        parts = (f"({part})" if is_count(part) else str(part) for part in self.parts)
        text = "".join(part if part.startswith("-") else f"+{part}" for part in parts)
        return text.removeprefix("+") + (f"{self.constant:+}" if self.constant else "")

    @cached_property
    def lowest(self) -> int:
        return self.constant + sum(part.lowest for part in self.parts)

    @cached_property
    def highest(self) -> int:
        return self.constant + sum(part.highest for part in self.parts)


Roll = LikeDice | Group | Times | Divided | Sum


def faces_of(sides: int) -> tuple[int, ...]:
    """The faces of `d20` or of `d66`, by that number."""
    return DIGIT_DICE.get(sides) or tuple(range(1, sides + 1))


def alone(roll: Roll) -> Roll:
    """The roll, out of any brackets that hold nothing else."""
    if isinstance(roll, Sum) and len(roll.parts) == 1 and not roll.constant:
        return roll.parts[0]
    return roll


def is_count(roll: Roll) -> bool:
    return isinstance(roll, Group) and roll.counted is not None


def inside(roll: Roll) -> tuple[Roll, ...]:
    """The rolls that this one is made of."""
    match roll:
        case Sum():
            return roll.parts
        case Group():
            return roll.members
        case Times() | Divided():
            return (roll.roll,)
    return ()


def like_dice_in(roll: Roll) -> Iterator[LikeDice]:
    if isinstance(roll, LikeDice):
        yield roll
    for part in inside(roll):
        yield from like_dice_in(part)


def dice_in(roll: Roll) -> int:
    return sum(dice.count for dice in like_dice_in(roll))


def _operand(roll: Roll) -> str:
    stands_alone = isinstance(roll, LikeDice | Group) and not is_count(roll)
    return str(roll) if stands_alone else f"({roll})"


def _abridged(faces: tuple[int, ...]) -> Iterator[str]:
    def run_of(entry: tuple[int, tuple[int, int]]) -> tuple[int, int]:
        place, (face, times) = entry
        return face - place, times

    for (_, times), run in groupby(enumerate(Counter(faces).items()), run_of):
        numbers = [face for _, (face, _) in run]
        listed = str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}..{numbers[-1]}"
        yield listed if times == 1 else f"{listed}:{times}"
