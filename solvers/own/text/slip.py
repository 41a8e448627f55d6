"""Something that is wrong with a line of a turn, in a form that an editor can mark and mend."""

from solvers.core.errors import Mention, RuleError


class Slip(ValueError):
    """`columns` count from 0. `mended` is the whole line as it would be right, if that is known."""

    def __init__(
        self,
        line: int,
        reason: str,
        columns: tuple[int, int] | None = None,
        mended: str | None = None,
    ) -> None:
        super().__init__(line, reason)
        self.line, self.reason, self.columns, self.mended = line, reason, columns, mended
        # A name that would be right if it were a new counter, die or deck, and which of those.
        self.unknown, self.would_be = "", "counter"

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


class TurnError(RuleError):
    """The error of rules whose turn has a slip."""

    def __init__(self, rule: Mention, slip: Slip) -> None:
        super().__init__(rule, f", {slip}")
        self.slip = slip

    def __reduce__(self) -> tuple[type, tuple[Mention, Slip]]:
        return TurnError, (self.parts[0], self.slip)
