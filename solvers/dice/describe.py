"""How dice were read, in a designer's words."""

import re
from collections import Counter

from solvers.dice.notation import parse
from solvers.dice.phrases import NUMBER_WORDS
from solvers.dice.tree import (
    FUDGE,
    FURTHER_THROWS,
    Comparison,
    Divided,
    Group,
    LikeDice,
    Roll,
    Sum,
    Times,
    like_dice_in,
)

_MOST_LISTED = 12
_SHOWING = {
    "=": "{}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}
_DIGITS = {
    66: "A d66 is two six-sided dice, read as tens and units.",
    666: "A d666 is three six-sided dice, read as hundreds, tens and units.",
}


def describe(notation: str) -> str:
    """Plain sentences that end with the range. Empty for one plain die, which needs none."""
    roll = parse(notation)
    notes = _notes(roll)
    if re.fullmatch(r"d[0-9]+", str(roll)) and not notes:
        return ""
    ends = f"From {_signed(roll.lowest)} to {_signed(roll.highest)}."
    if roll.lowest == roll.highest:
        ends = f"Always {_signed(roll.lowest)}."
    return " ".join([f"Roll {_listed(_actions(roll))}.", *notes, ends])


def _notes(roll: Roll) -> list[str]:
    """What is said once, however many dice it holds for."""
    notes = []
    for dice in like_dice_in(roll):
        if dice.explodes:
            again = "thrown again" if dice.counted else "thrown again and added to"
            notes.append(
                f"An exploding die that shows its highest face is {again}, "
                f"at most {FURTHER_THROWS} more times."
            )
        if dice.is_digits:
            notes.append(_DIGITS[dice.faces[-1]])
    return list(dict.fromkeys(notes))


def _actions(roll: Roll) -> list[str]:
    """The dice to roll, and then each thing to do with them."""
    match roll:
        case LikeDice(counted=Comparison() as counted):
            return [_dice(roll), f"count every throw that shows {_showing(counted)}"]
        case LikeDice():
            return [_dice(roll), "add them up"] if roll.count > 1 else [_dice(roll)]
        case Group(count=1, counted=Comparison() as counted):
            return [*_actions(roll.members[0]), f"score 1 if that is {_showing(counted)}"]
        case Group():
            return [_members(roll), _picking(roll)]
        case Times(factor=-1):
            return [*_actions(roll.roll), "take that from 0"]
        case Times():
            return [*_actions(roll.roll), f"multiply by {_signed(roll.factor)}"]
        case Divided():
            return [*_actions(roll.roll), f"divide by {roll.divisor} (rounding down)"]
        case Sum():
            first, *others = roll.parts
            if isinstance(first, Times) and first.factor == -1 and not others:
                return [*_actions(first.roll), f"take that from {_signed(roll.constant)}"]
            return [*_actions(first), *_additions(others, roll.constant, "add", "take away")]


def _additions(parts: list[Roll], constant: int, plus: str, minus: str) -> list[str]:
    additions = []
    for part in parts:
        if isinstance(part, Times) and part.factor < 0:
            taken = part.roll if part.factor == -1 else Times(part.roll, -part.factor)
            additions.append(f"{minus} {_bracketed(taken, Sum)}")
        else:
            additions.append(f"{plus} {_total(part)}")
    if constant:
        additions.append(f"{plus if constant > 0 else minus} {abs(constant)}")
    return additions


def _total(roll: Roll) -> str:
    """The roll as a thing that is added, or that stands among other dice."""
    match roll:
        case LikeDice(counted=Comparison() as counted):
            return f"1 for every throw of {_dice(roll)} that shows {_showing(counted)}"
        case LikeDice():
            return _dice(roll)
        case Group():
            if roll.counted is None:
                return f"{_kept(roll)} of {_members(roll)}"
            among = f"{_kept(roll)} of " if roll.keep < roll.count else ""
            return f"1 for each of {among}{_members(roll)} that shows {_showing(roll.counted)}"
        case Times():
            return f"{_signed(roll.factor)} times {_bracketed(roll.roll, Sum, Divided)}"
        case Divided():
            whole = _bracketed(roll.roll, Sum, Group)
            return f"{whole} divided by {roll.divisor} (rounding down)"
        case Sum():
            if not roll.parts:
                return f"a fixed {_signed(roll.constant)}"
            first, *others = roll.parts
            return " ".join([_total(first), *_additions(others, roll.constant, "plus", "minus")])


def _bracketed(roll: Roll, *loose: type) -> str:
    return f"({_total(roll)})" if isinstance(roll, loose) else _total(roll)


def _members(group: Group) -> str:
    names = []
    for member in group.members:
        is_total = not isinstance(member, LikeDice) and any(like_dice_in(member))
        names.append(f"{_total(member)} (as one total)" if is_total else _total(member))
    return _listed(names)


def _kept(group: Group) -> str:
    end = "highest" if group.keeps_highest else "lowest"
    return f"the {end}" if group.keep == 1 else f"the {end} {_in_words(group.keep)}"


def _picking(group: Group) -> str:
    if group.counted is None:
        return f"{'keep' if group.keep == 1 else 'add'} {_kept(group)}"
    showing = _showing(group.counted)
    if group.keep == 1:
        return f"score 1 if {_kept(group)} shows {showing}"
    among = f" of {_kept(group)}" if group.keep < group.count else ""
    return f"count how many{among} show {showing}"


def _dice(dice: LikeDice) -> str:
    kind = _kind(dice, "dice" if dice.count > 1 else "die")
    if dice.reroll:
        how = "rerolled once" if dice.reroll.once else "always rerolled"
        kind += f" ({how} on {_showing(dice.reroll.when)})"
    if dice.count > 1:
        return f"{_in_words(dice.count)} {kind}"
    return f"an {kind}" if kind.startswith(("e", "8")) else f"a {kind}"


def _kind(dice: LikeDice, noun: str) -> str:
    exploding = "exploding " if dice.explodes else ""
    if dice.is_numbered:
        return f"{exploding}{_in_words(len(dice.faces))}-sided {noun}"
    if dice.is_digits:
        return f"{exploding}d{dice.faces[-1]}"
    if dice.faces == FUDGE:
        return f"{exploding}Fudge {noun} (−1, 0, 1)"
    return f"{exploding}{noun} with {_faces(dice.faces)}"


def _faces(faces: tuple[int, ...]) -> str:
    if len(faces) <= _MOST_LISTED:
        return f"the face{'s' if faces[1:] else ''} {', '.join(map(_signed, faces))}"
    if len(times := Counter(faces)) <= _MOST_LISTED // 2:
        repeats = (f"{count} of {_signed(face)}" for face, count in times.items())
        return f"{len(faces)} faces ({', '.join(repeats)})"
    return f"{len(faces)} faces from {_signed(faces[0])} to {_signed(faces[-1])}"


def _showing(comparison: Comparison) -> str:
    return _SHOWING[comparison.sign].format(_signed(comparison.number))


def _in_words(number: int) -> str:
    return NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else str(number)


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _listed(parts: list[str]) -> str:
    *others, last = parts
    if len(others) == 1 and " and " in others[0]:
        return f"{others[0]}, and {last}"
    return f"{', '.join(others)} and {last}" if others else last
