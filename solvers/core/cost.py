"""What a piece of work will take, known before it starts."""

import math
from dataclasses import dataclass

from solvers.core.errors import TooLarge

OPERATIONS_A_SECOND = 1e9  # an operation is one float multiply-and-add inside a NumPy call
CALL = 1500  # the operations that starting a NumPy call counts for
MOST_SECONDS = 5
LIGHT_SECONDS = 0.05  # so little is done at once, and can follow a drag
MOST_BYTES = 500e6
_PYTHON_ITSELF = 110e6


@dataclass(frozen=True)
class Cost:
    operations: float = 0
    bytes: float = 0
    advice: str = ""  # what to lower, as a sentence

    @property
    def seconds(self) -> float:
        return self.operations / OPERATIONS_A_SECOND

    @property
    def megabytes(self) -> float:
        """Of the whole process."""
        return (self.bytes + _PYTHON_ITSELF) / 1e6

    def __add__(self, other: "Cost") -> "Cost":
        larger = max(self, other, key=lambda cost: cost._load(MOST_SECONDS))
        return Cost(self.operations + other.operations, self.bytes + other.bytes, larger.advice)

    def repeated(self, times: float) -> "Cost":
        return Cost(self.operations * times, self.bytes, self.advice)

    def _load(self, seconds: float) -> float:
        return max(self.seconds / seconds, self.bytes / (MOST_BYTES - _PYTHON_ITSELF))

    def fits(self, seconds: float = MOST_SECONDS) -> bool:
        return self._load(seconds) <= 1

    def require(self, what: str, exact: bool = False, seconds: float = MOST_SECONDS) -> None:
        """Raise TooLarge, naming the limit and what to lower, unless this fits."""
        if self.fits(seconds):
            return
        if self.seconds > seconds:
            need = f"take {_about(self.seconds)} seconds, and the limit is {seconds:g}"
        else:
            need = f"need {_about(self.megabytes)} MB, and the limit is {MOST_BYTES / 1e6:g} MB"
        how, other = (" in exact fractions", " Or leave exact mode.") if exact else ("", "")
        raise TooLarge(f"Too large: {what}{how} would {need}. {self.advice}{other}")


def _about(amount: float) -> str:
    return f"about {math.ceil(amount):,}" if amount < 1e6 else "over a million"
