"""The kinds of rule for a side that throws several like dice, one of which may be a leader's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Any

from solvers.core.errors import Ambiguous, Reading
from solvers.core.kinds import USUAL_FACES
from solvers.dice.notation import parse
from solvers.dice.rule import COMMON_DICE, Dice
from solvers.dice.tree import LikeDice, Sum, alone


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
        if not (split := _troops_and_leader(notation)):
            return notation
        if value.strip().startswith("(") and value.strip().endswith(")"):
            return f"({notation})"
        troops, leader = split
        with_leader = {self.name: troops, self.leader: leader}
        raise Ambiguous(
            f"that makes each die a total of {notation}; if a leader was meant, write {troops} "
            f"here and {leader} as the leader, and if not, write ({notation})",
            [
                Reading(f"{troops} with one {leader} leader", with_leader),
                Reading(f"Each die is a total of {notation}", f"({notation})"),
            ],
        )

    def as_total(self, text: str) -> str:
        """Text that is known to mean one die, written so that it is not asked about."""
        with suppress(ValueError):
            if _troops_and_leader(notation := super().convert(text)):
                return f"({notation})"
        return text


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
