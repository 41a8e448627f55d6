"""The ways in which a request is turned down. All are `ValueError`s."""

import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


class Mention(NamedTuple):
    """A part of a message that code and the page say differently, such as a rule's name."""

    code: str
    label: str
    rule: str = ""  # the rule that this names, if any


class Reading(NamedTuple):
    """One thing that refused input could mean. The page offers it as a button."""

    label: str  # on the button
    # The text to type in its place; or a dict, with a text for each of several rules; or, for a
    # file, the change to how it is read.
    meant: Any


class Ambiguous(ValueError):
    """Input that is not guessed at, with what it could mean.

    The message names the readings too, since code and the command have no buttons.
    """

    def __init__(self, message: str, readings: Iterable[Reading] = ()) -> None:
        super().__init__(message)
        self.readings = tuple(readings)


def one_of(cause: str, readings: Sequence[Reading]) -> Ambiguous:
    """A refusal that says what to write, from labels such as "2d6ro1 to reroll once"."""
    return Ambiguous(f"{cause}; write {', or '.join(each.label for each in readings)}", readings)


class RuleError(ValueError):
    """A rule has a value that it does not accept, or rules do not go together.

    `rules` are all that the message names, the one to change first. The message has their names in
    code, and `labelled` has their labels.
    """

    def __init__(self, *parts: str | Mention, readings: Iterable[Reading] = ()) -> None:
        self.readings = tuple(readings)
        self.parts = [Mention(part, part) if isinstance(part, str) else part for part in parts]
        self.rules = tuple(dict.fromkeys(part.rule for part in self.parts if part.rule))
        self.rule = self.rules[0] if self.rules else ""
        super().__init__("".join(part.code for part in self.parts))


def labelled(error: Exception) -> str:
    """Any error's message as the page says it."""
    if isinstance(error, RuleError):
        return "".join(part.label for part in error.parts)
    return str(error)


def readings_of(error: Exception) -> tuple[Reading, ...]:
    """What the input that any error refuses could mean. Most errors have no readings."""
    return error.readings if isinstance(error, Ambiguous | RuleError) else ()


def prefixed(place: str | Mention, error: Exception) -> RuleError:
    """The same error, after where it was found: "Row 3: " or "In the baseline, "."""
    parts = error.parts if isinstance(error, RuleError) else [str(error)]
    return RuleError(place, *parts, readings=readings_of(error))


class Refused(ValueError):
    """The rules are valid, but this one thing cannot be given. The rest still can."""


class TooLarge(Refused):
    """The work would pass a limit, so it was not started."""


def shown(value: object) -> str:
    """A user's value for an error message: on one line, and cut if it is long."""
    try:
        return _BRIEF.repr(value)
    except ValueError:  # Python refuses to print a whole number of thousands of digits
        return "a huge number"
