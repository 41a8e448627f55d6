"""The ways in which a request is turned down. All are `ValueError`s."""

import reprlib

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


class RuleError(ValueError):
    """A rule has a value that it does not accept. `rule` is the one to change."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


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
