"""Gives dice notation its meaning: from the parser's syntax to a roll."""

import re
from dataclasses import replace
from typing import NamedTuple

from lark import Token, Transformer, v_args
from lark.exceptions import VisitError

from solvers.core.numbers import read_whole
from solvers.dice.grammar import Typed, syntax_of, without_spaces
from solvers.dice.limits import (
    require_count,
    require_sides,
    require_small,
    within_limits,
)
from solvers.dice.tree import (
    FUDGE,
    Comparison,
    Divided,
    Group,
    LikeDice,
    Reroll,
    Roll,
    Sum,
    Times,
    alone,
    dice_in,
    faces_of,
    is_count,
)

_NAMED_SIDES = {"": 6, "%": 100, "00": 100, "000": 1000}
_WRITTEN_OUT = 20  # more faces than this stay as ranges and repeats, if they were typed so
_WHICH_DICE = "put brackets round the total to compare, or round the count"


class NoDice(ValueError):
    """The text is sound, but it is only a number."""

    def __init__(self, number: int) -> None:
        super().__init__("that is a number, with no dice")
        self.number = number


def read(text: str) -> Roll:
    typed = without_spaces(text)
    try:
        roll = alone(_Meaning(typed).transform(syntax_of(typed)))
    except VisitError as error:
        raise error.orig_exc from None
    if (number := _number(roll)) is not None:
        raise NoDice(number)
    return within_limits(roll)


class _Run(NamedTuple):
    faces: range
    times: int


@v_args(inline=True)
class _Meaning(Transformer[Token, Roll]):
    """A method for each rule of the grammar. A number, and a roll in brackets, is a `Sum`."""

    def __init__(self, typed: Typed) -> None:
        super().__init__(visit_tokens=False)
        self.typed = typed
        self.plainly_added: set[LikeDice] = set()  # the dice that were typed with `!!`

    def number(self, digits: Token) -> Roll:
        return Sum((), int(digits))

    def run(self, first: Token, last: Token | None, times: Token | None) -> _Run:
        low, high = sorted(map(self._face, (first, last or first)))
        require_sides(high - low + 1)
        return _Run(range(low, high + 1), int(times or 1))

    def _face(self, written: Token) -> int:
        if (face := read_whole(str(written))) is None:
            raise self.typed.unreadable(written, "faces are whole numbers")
        return face

    def faces(self, *runs: _Run) -> LikeDice:
        require_sides(sum(len(run.faces) * run.times for run in runs))
        faces = sorted(face for run in runs for _ in range(run.times) for face in run.faces)
        return LikeDice(1, tuple(faces), abridged=len(faces) > max(len(runs), _WRITTEN_OUT))

    def dice(self, head: Token, *rest: LikeDice | Token) -> LikeDice:
        written_count, sides = re.split(r"[^0-9]", head, maxsplit=1)
        require_count(count := int(written_count or 1))
        dice = LikeDice(count, () if head.type == "CUSTOM" else _numbered(sides))
        for part in rest:
            if isinstance(part, LikeDice):
                dice = replace(part, count=count)
            elif part.type == "REROLL":
                dice = self._rerolled(dice, part)
            else:
                dice = self._exploding(dice, part)
        return dice

    def _exploding(self, dice: LikeDice, written: Token) -> LikeDice:
        if dice.faces[-1] not in dice.standing:
            raise self.typed.unreadable(written, "the face that explodes is always rerolled")
        counted = _comparison(written[:-1]) if written.type == "EACH_THROW" else None
        if counted and not any(map(counted.holds, dice.faces)):
            raise self.typed.unreadable(written, "that counts single throws, and none can show it")
        dice = replace(dice, explodes=True, counted=counted)
        if written == "!!":
            self.plainly_added.add(dice)
        return dice

    def _rerolled(self, dice: LikeDice, written: Token) -> LikeDice:
        when = _comparison(written[2:])
        if not any(map(when.holds, dice.faces)):
            strict = f"; {when.sign} is strict" if when.sign in "<>" else ""
            raise self.typed.unreadable(written, f"no face would be rerolled{strict}")
        dice = replace(dice, reroll=Reroll(when, once=written.startswith("ro")))
        if not dice.standing:
            raise self.typed.unreadable(written, "every face would be rerolled for ever")
        return dice

    def picked(self, dice: LikeDice, *picks: Token) -> Roll:
        return self._picked((dice,), picks)

    def members(self, *rolls: Roll) -> tuple[Roll, ...]:
        return rolls

    def group(self, bracket: Token, members: tuple[Roll, ...], *picks: Token) -> Roll:
        if all(_number(member) is not None for member in members) and (picks or members[1:]):
            raise self.typed.unreadable(bracket, "these are numbers, not dice")
        if not picks:
            return _added(*members)
        if len(members) == 1:
            if bracket == "(":
                members = (_added(*members),)
            is_total = not isinstance(members[0], LikeDice) and dice_in(members[0]) > 1
            # Other tools look into such a total, and keep or count its dice one by one.
            if is_total and (bracket == "{" or picks[0].type != "COMPARISON"):
                reason = "list dice with commas, as {2d6,d8}kh2, or compare a total, as (2d6+d8)>=9"
                raise self.typed.unreadable(picks[0], reason)
        members = tuple(map(_as_member, members))
        if bracket == "(" and not members[1:] and isinstance(members[0], LikeDice):
            self.plainly_added.add(members[0])  # a total is compared
        return self._picked(members, picks)

    def _picked(self, members: tuple[Roll, ...], picks: tuple[Token, ...]) -> Roll:
        count = sum(member.count if isinstance(member, LikeDice) else 1 for member in members)
        group = Group(members, count)
        for pick in picks:
            group = (self._counted if pick.type == "COMPARISON" else self._kept)(group, pick)
        if group.keep < count or group.counted:
            return group
        return members[0] if len(members) == 1 else _added(*members)

    def _kept(self, group: Group, written: Token) -> Group:
        letters = written.rstrip("0123456789")
        number = int(written.removeprefix(letters) or 1)
        if written.type == "KEEP":
            keep, keeps_highest = number, letters != "kl"
            reason = f"keep 1 to {group.count} of {group.count} dice"
        else:
            keep, keeps_highest = group.count - number, not letters.endswith("h")
            reason = f"dropping {number} leaves no dice"
        if not 1 <= keep <= group.count:
            raise self.typed.unreadable(written, reason)
        if letters == "d" and number > 1 and self.typed.follows_a_space(written):
            reason = f"that could be another die, or dl{number} to drop the lowest {number}"
            raise self.typed.unreadable(written, reason)
        return replace(group, keep=keep, keeps_highest=keeps_highest or keep == group.count)

    def _counted(self, group: Group, written: Token) -> Group:
        counted = _comparison(written)
        if counted.sign == "=" and (
            group.keep < group.count or not all(isinstance(die, LikeDice) for die in group.dice)
        ):
            raise self.typed.unreadable(written, "compare a total or kept dice by >= or <=")
        if group.keep > 1 and max(die.highest for die in group.dice) < counted.number:
            reason = f"that counts single dice, and none can show {counted.number}"
            raise self.typed.unreadable(written, reason)
        group = replace(group, counted=counted)
        if not self.plainly_added.issuperset(group.explosions_in_doubt):
            raise self.typed.unreadable(written, "to add explosions to a counted die, write !!")
        return group

    def signed(self, sign: Token, roll: Roll) -> Roll:
        return _times(roll, -1) if sign == "-" else roll

    def product(self, roll: Roll, *rest: Token | Roll) -> Roll:
        for operator, other in _pairs(rest):
            if is_count(other):
                raise self.typed.unreadable(operator, _WHICH_DICE)
            if operator == "x" and self.typed.text[operator.end_pos or 0] in "+-":
                raise self.typed.unreadable(operator, "in Foundry, that x makes dice explode")
            if operator == "/":
                roll = self._divided(roll, operator, _number(other))
            elif (factor := _number(other)) is not None:
                roll = _times(roll, factor)
            elif (factor := _number(roll)) is not None:
                roll = _times(other, factor)
            else:
                raise self.typed.unreadable(operator, "multiply by a whole number, not by a roll")
        return roll

    def _divided(self, roll: Roll, slash: Token, divisor: int | None) -> Roll:
        if divisor is None or divisor < 1:
            raise self.typed.unreadable(slash, "divide by a whole number above 0")
        if (number := _number(roll)) is not None:
            if number % divisor:  # rounding down would turn 1/2*d6 into nothing
                raise self.typed.unreadable(slash, "that is not a whole number")
            return Sum((), number // divisor)
        require_small(divisor)
        return _added(roll) if divisor == 1 else Divided(alone(roll), divisor)

    def sum(self, first: Roll, *rest: Token | Roll) -> Roll:
        parts, only_counts = [first], is_count(first)
        for sign, part in _pairs(rest):
            if is_count(part) and not only_counts:  # d6+d8>=5 can be meant either way
                raise self.typed.unreadable(sign, _WHICH_DICE)
            parts.append(self.signed(sign, part))
            only_counts = is_count(part)
        return _added(*parts)


def _pairs(alternating: tuple[Token | Roll, ...]) -> list[tuple[Token, Roll]]:
    signs = [each for each in alternating if isinstance(each, Token)]
    rolls = [each for each in alternating if not isinstance(each, Token)]
    return list(zip(signs, rolls, strict=True))


def _numbered(written: str) -> tuple[int, ...]:
    if written == "f":
        return FUDGE
    require_sides(sides := _NAMED_SIDES.get(written) or int(written))
    return faces_of(sides)


def _comparison(written: str) -> Comparison:
    number = written.lstrip("<>=")
    sign = written.removesuffix(number)
    require_small(int(number))
    return Comparison("=" if sign in ("", "==") else sign, int(number))


def _number(roll: Roll) -> int | None:
    return roll.constant if isinstance(roll, Sum) and not roll.parts else None


def _added(*rolls: Roll) -> Sum:
    sums = [roll if isinstance(roll, Sum) else Sum((roll,)) for roll in rolls]
    parts = tuple(part for each in sums for part in each.parts)
    return Sum(parts, sum(each.constant for each in sums))


def _times(roll: Roll, factor: int) -> Roll:
    if (number := _number(roll)) is not None:
        return Sum((), number * factor)
    roll = alone(roll)
    if isinstance(roll, Times):
        return _times(roll.roll, roll.factor * factor)
    require_small(factor)
    return _added(roll) if factor == 1 else Times(roll, factor)


def _as_member(roll: Roll) -> Roll:
    """Only several like dice need their brackets to count as one die."""
    within = alone(roll)
    return roll if isinstance(within, LikeDice) and within.count > 1 else within
