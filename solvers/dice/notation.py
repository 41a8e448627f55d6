"""Dice notation: `2d6`, `d8-d4`, `4d6kh3`, `dF`, `d%`, `d{0,0,1,2}`, read into terms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from solvers.core.numbers import plain_signs, read_whole

MOST_CHARACTERS = 1000
MOST_TERMS = 20
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_ROLL = 10_000
MOST_STEPS = 3_000_000  # of tabulating a sum or a keep: 100d20, 20d100 and 20d20kh10 fit
FURTHER_THROWS = 9  # of an exploding die

_FUDGE = (-1, 0, 1)
_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:"
    r"(?P<count>[0-9]*)[dw](?P<faces>[0-9]+|f|%|\{[^{}]*\})(?P<explodes>!{0,2})"
    r"(?:k(?P<end>[hl])(?P<keep>[0-9]*))?"
    r"|(?P<constant>[0-9]+))"
)


@dataclass(frozen=True)
class Term:
    """`count` like dice, of which the `keep` highest or lowest are added or taken away."""

    sign: int
    count: int
    faces: tuple[int, ...]
    keep: int
    highest: bool = True
    explodes: bool = False

    def __str__(self) -> str:
        if self.faces == tuple(range(1, len(self.faces) + 1)):
            sides = str(len(self.faces))
        else:
            sides = "F" if self.faces == _FUDGE else "{" + ",".join(map(str, self.faces)) + "}"
        sides += "!" if self.explodes else ""
        keep = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return (
            f"{'+' if self.sign > 0 else '-'}{self.count if self.count > 1 else ''}d{sides}{keep}"
        )

    @property
    def ends(self) -> list[int]:
        return sorted(self.sign * self.keep * end for end in (min(self.shown), max(self.shown)))

    @property
    def shown(self) -> set[int]:
        """What one die can come to."""
        if not self.explodes:
            return set(self.faces)
        top = self.faces[-1]
        stops = set(self.faces) - {top}
        early = {tops * top + face for tops in range(FURTHER_THROWS + 1) for face in stops}
        return early | {(FURTHER_THROWS + 1) * top}


@dataclass(frozen=True)
class Roll:
    """A whole expression: its terms, and a constant added to them."""

    terms: tuple[Term, ...]
    constant: int = 0

    def __str__(self) -> str:
        text = "".join(map(str, self.terms)) + (f"{self.constant:+}" if self.constant else "")
        return text.removeprefix("+")

    @property
    def lowest(self) -> int:
        return self.constant + sum(term.ends[0] for term in self.terms)

    @property
    def highest(self) -> int:
        return self.constant + sum(term.ends[1] for term in self.terms)


def from_faces(faces: Sequence[Any]) -> Roll:
    return _within_limits(Roll((Term(1, 1, _listed_faces(faces), 1),)))


@lru_cache(maxsize=256)
def parse(text: str) -> Roll:
    """Read notation. Raises ValueError with a hint on what is wrong."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS} characters")
    if re.search(r"[0-9]\s+[0-9]", text):
        raise ValueError("two numbers have only a space between them")
    text = "".join(plain_signs(text).lower().split())
    terms, constant, position = [], 0, 0
    while position < len(text):
        match = _TERM.match(text, position)
        if not match or (position and not match["sign"]):
            raise ValueError(f"cannot read it from {text[position:][:12]!r} on")
        sign = -1 if match["sign"] == "-" else 1
        if match["constant"]:
            constant += sign * int(match["constant"])
        else:
            terms.append(_term(sign, match))
        position = match.end()
    if not terms:
        raise ValueError(f"for a die, write d{constant if 0 < constant <= MOST_SIDES else 6}")
    return _within_limits(Roll(tuple(terms), constant))


def _term(sign: int, match: re.Match[str]) -> Term:
    count = int(match["count"] or 1)
    if not 1 <= count <= MOST_DICE:
        raise ValueError(f"the limit is 1 to {MOST_DICE} dice")
    keep = int(match["keep"] or 1) if match["end"] else count
    if not 1 <= keep <= count:
        raise ValueError(f"keep 1 to {count} of {count} dice")
    highest = match["end"] != "l" or keep == count
    return Term(sign, count, _faces(match["faces"]), keep, highest, bool(match["explodes"]))


def _faces(text: str) -> tuple[int, ...]:
    if text == "f":
        return _FUDGE
    if text.startswith("{"):
        return _listed_faces(text[1:-1].split(","))
    sides = 100 if text == "%" else int(text)
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"the limit is 1 to {MOST_SIDES} sides")
    return tuple(range(1, sides + 1))


def _listed_faces(listed: Sequence[Any]) -> tuple[int, ...]:
    if not 1 <= len(listed) <= MOST_SIDES:
        raise ValueError(f"the limit is 1 to {MOST_SIDES} sides")
    faces = [face for face in map(read_whole, listed) if face is not None]
    if len(faces) < len(listed):
        raise ValueError("faces are whole numbers with commas between them")
    return tuple(sorted(faces))


def _within_limits(roll: Roll) -> Roll:
    if len(roll.terms) > MOST_TERMS:
        raise ValueError(f"the limit is {MOST_TERMS} terms")
    if sum(term.count for term in roll.terms) > MOST_DICE:
        raise ValueError(f"the limit is {MOST_DICE} dice")
    ends = [roll.lowest, roll.highest, *(end for term in roll.terms for end in term.ends)]
    if max(map(abs, ends)) > LARGEST_ROLL:
        raise ValueError(f"the limit is a roll of ±{LARGEST_ROLL:,}")
    if len(str(roll)) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS} characters")
    if steps(roll) > MOST_STEPS:
        raise ValueError(
            f"the limit is {MOST_STEPS:,} steps to tabulate; use fewer or smaller dice"
        )
    return roll


def steps(roll: Roll) -> int:
    """About how many additions it takes to find the weight of every total."""
    total, span = 0, 1
    for term in roll.terms:
        width, sides = term.ends[1] - term.ends[0] + 1, len(term.shown)
        if term.keep < term.count:
            total += sides * term.keep * (term.keep + 1) // 2 * (width + 100) + span * width
        else:
            total += sides * term.count * span + sides * (term.count - 1) * width // 2
        span += width - 1
    return total
