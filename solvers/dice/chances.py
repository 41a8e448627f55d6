"""A chance written as a roll to make: `5+`, `7+ on d10`, `2 or less`, `5-6`, `1 in 6`."""

import re
from collections.abc import Callable
from fractions import Fraction
from math import inf

from solvers.core.errors import Ambiguous, Reading, one_of, readings_of
from solvers.core.numbers import read_number
from solvers.dice.die import Die, die_of
from solvers.dice.notation import parse, steps
from solvers.dice.spellings import on_a_keyboard

_MOST_STEPS = 100_000  # a table can hold dozens of chances, and all are read at once
_LONGEST = 1100
_N = r"([0-9]{1,5})"
# Each way to say which totals succeed, with the lowest and the highest of them.
_TARGETS: dict[str, Callable[..., tuple[float, float]]] = {
    rf"{_N} ?(?:\+\+?|(?:or|and) (?:more|higher|above|over|better|up))": lambda n: (n, inf),
    rf"(?:>=|at least) ?{_N}": lambda n: (n, inf),
    rf"(?:>|over|above|more than) ?{_N}": lambda n: (n + 1, inf),
    rf"{_N} ?(?:-|(?:or|and) (?:less|lower|below|under|fewer))": lambda n: (-inf, n),
    rf"(?:<=|at most|up to) ?{_N}": lambda n: (-inf, n),
    rf"(?:<|under|below|less than) ?{_N}": lambda n: (-inf, n - 1),
    rf"(?:=|exactly) ?{_N}": lambda n: (n, n),
    rf"{_N} ?(?:-|to) ?{_N}": lambda low, high: (min(low, high), max(low, high)),
}
_ON_DICE = r"(?: ?on ?(?:an? )?(?P<on>.+)| ?\((?P<bracketed>.+)\)| (?P<bare>[0-9]*d[0-9]+))?"


def read_chance(value: object, dice: str = "") -> Fraction | None:
    """The exact number or chance meant, or None. It may be outside 0 to 1.

    A roll is made on the dice that it names, or else on `dice`, or else on a d6.
    """
    if not isinstance(value, str) or len(value) > _LONGEST:
        return read_number(value)
    text = " ".join(on_a_keyboard(value).split())
    text = re.sub(r"^([0-9]*d[0-9]+)[ ,:]*([<>=].*|(?<=[ ,:]).*)", r"\2 on \1", text)
    for pattern, ends in _TARGETS.items():
        if found := re.fullmatch(pattern + _ON_DICE, text):
            *numbers, on, bracketed, bare = found.groups()
            named = on or bracketed or bare or dice
            if not named and (highest := max(map(int, numbers))) > 6:
                raise _beyond_a_d6(text, highest)
            return _chance_between(*ends(*map(int, numbers)), _die(named or "d6", text))
    if (bare := re.fullmatch(_N + _ON_DICE, text)) and (int(bare[1]) > 1 or text != bare[1]):
        _refuse_bare_number(int(bare[1]), text[bare.end(1) :], dice)
    text = re.sub(r"(?<=[0-9]) (?:in|out of) (?=[0-9])", "/", text)
    return read_number(re.sub(r" ?per ?cent$", "%", text))


def on_dice(text: str, dice: str) -> str:
    """`5+` as `5+ on d10`. A text that is no roll, or names its own dice, stays as it is."""
    return f"{text} on {dice}" if dice and lacks_dice(text) else text


def lacks_dice(text: str) -> bool:
    try:
        return read_chance(text, "d20") != read_chance(text, "d100")
    except ValueError:
        return False


def _die(dice: str, text: str) -> Die:
    try:
        roll = parse(dice)
    except Ambiguous as error:
        before, _, after = text.rpartition(dice)
        whole = [Reading(label, before + meant + after) for label, meant in readings_of(error)]
        raise Ambiguous(str(error), whole) from None
    if steps(roll) > _MOST_STEPS:
        raise ValueError(f"the limit for a chance is dice of {_MOST_STEPS:,} steps to tabulate")
    return die_of(dice)


def _chance_between(low: float, high: float, die: Die) -> Fraction | None:
    faces = zip(die.faces, die.weights, strict=True)
    making = sum(weight for face, weight in faces if low <= face <= high)
    return read_number(Fraction(making, die.total))  # it is stored as a number, within their limit


def _beyond_a_d6(text: str, number: int) -> ValueError:
    larger = {"d10": 10, "2d6": 12, "d12": 12, "d20": 20, "d100": 100}
    texts = [f"{text} on {dice}" for dice, highest in larger.items() if number <= highest]
    cause = f"a d6 cannot show {number}"
    if not texts:
        return ValueError(f"{cause}; name the dice, as in 7+ on d10")
    return one_of(f"{cause}, so name the dice", [Reading(each, each) for each in texts[:4]])


def _refuse_bare_number(number: int, on_dice: str, dice: str) -> None:
    """Whether a 4 is needed at least or at most differs from game to game."""
    is_a_roll = bool(on_dice or dice) or number <= 6
    texts = [f"{number}+{on_dice}", f"{number} or less{on_dice}"] * is_a_roll
    if on_dice:
        texts.append(f"exactly {number}{on_dice}")
    elif number <= 100:
        texts.append(f"{number}%")
    if texts:
        raise one_of("the number alone does not say which", [Reading(t, t) for t in texts])
