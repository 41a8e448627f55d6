"""The kinds of rule for a side that throws several like dice, one of which may be a leader's."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from solvers.core.errors import Reading, RuleError
from solvers.core.kinds import USUAL_FACES
from solvers.dice.notation import parse
from solvers.dice.rule import COMMON_DICE, Dice
from solvers.dice.tree import LikeDice, Sum, alone

_BRACKETED = re.compile(r"\s*[(（].*[)）]\s*", re.DOTALL)


class LeaderDie(Dice):
    """A die, or None for no leader."""

    accepts = "dice such as d8, d6+1 or d{0,0,1,2}, or none"

    def convert(self, value: Any) -> Any:
        if value is None or (isinstance(value, str) and value.strip().lower() in ("", "-", "none")):
            return None
        return super().convert(value)

    def text(self, value: str | None) -> str:
        return value or "none"

    def allowed(self, faces: int = USUAL_FACES) -> Sequence[Any]:
        return (None, *COMMON_DICE)


@dataclass(eq=False)
class TroopDie(Dice):
    """Each of a side's ordinary dice.

    `2d6+d8` is often meant as the whole throw, so as one die it must be written in brackets.
    """

    _: KW_ONLY
    leader: str  # the name of that side's `LeaderDie`

    def convert(self, value: Any) -> str:
        notation = super().convert(value)
        return f"({notation})" if _troops_and_leader(notation) else notation

    def read(self, value: Any, whose: str = "") -> Any:
        total = super().read(value, whose)
        if not (split := _troops_and_leader(total)) or _BRACKETED.fullmatch(value):
            return total
        (troops, leader), summed = split, total[1:-1]
        raise RuleError(
            self.mention,
            f"{whose and ' in '}{whose} is {summed}, which makes each die that total. Was a leader "
            f"meant? Then write {troops}, and {leader} as the leader. If not, write {total}.",
            readings=[
                Reading(
                    f"{troops} with one {leader} leader", {self.name: troops, self.leader: leader}
                ),
                Reading(f"Each die is a total of {summed}", total),
            ],
        )


def _troops_and_leader(notation: str) -> tuple[str, str] | None:
    """For a sum of some like dice and one other. Of two single dice, the larger leads."""
    roll = alone(parse(notation))
    if not isinstance(roll, Sum) or roll.constant or len(roll.parts) < 2:
        return None
    counts: dict[str, int] = {}
    for part in sorted(roll.parts, key=lambda part: part.highest / getattr(part, "count", 1)):
        if not isinstance(part, LikeDice):
            return None
        die = str(part).lstrip("0123456789")
        counts[die] = counts.get(die, 0) + part.count
    dice = sorted(counts, key=lambda die: -counts[die])
    return (dice[0], dice[1]) if len(dice) == 2 and counts[dice[1]] == 1 else None
