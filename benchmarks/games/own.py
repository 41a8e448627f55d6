"""The rules on which the limits of a designer's own game are checked."""

from solvers.core.rules import Rules
from solvers.own import PRESETS

SPREAD: list[Rules] = [*PRESETS.values()]
