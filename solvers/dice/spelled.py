"""A chance that remembers how it was typed, so that 2/10 is never shown as 1/5."""

import re
from fractions import Fraction
from typing import Any, Self

from solvers.dice.chances import on_dice
from solvers.dice.spellings import on_a_keyboard

# What every link, flag and spreadsheet carries unharmed, and a table's cell has room for.
_WORTH_KEEPING = re.compile(r"(?!.*[0-9]{5})[0-9a-z<>][0-9a-z<>=+\-/%.!() ]{1,29}")
_NUMBER = re.compile(r"[0-9]+ ?(/|in|out of) ?[0-9]+|[0-9.]+ ?(%|per ?cent)?")


class SpelledChance(Fraction):
    """Equal to its plain fraction in every way. Arithmetic gives plain fractions."""

    __slots__ = ("spelling",)
    spelling: str

    def __repr__(self) -> str:
        return repr(Fraction(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return spelled, (Fraction(self), self.spelling)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self


def spelled(chance: Fraction, spelling: str) -> Fraction:
    remembering = SpelledChance(chance)
    remembering.spelling = spelling
    return remembering


def spelling_of(value: object) -> str:
    """Empty for anything but a chance that has one."""
    return value.spelling if isinstance(value, SpelledChance) else ""


def is_a_roll(chance: Fraction) -> bool:
    """It was typed as one, such as `7+ on 2d6`."""
    return isinstance(chance, SpelledChance) and not _NUMBER.fullmatch(chance.spelling)


def tidied(typed: str) -> str:
    """With the d6 of a roll that names no dice. Empty if it is not worth keeping."""
    text = " ".join(on_a_keyboard(typed).split())
    text = text if _NUMBER.fullmatch(text) else on_dice(text, "d6")
    return text if _WORTH_KEEPING.fullmatch(text) else ""
