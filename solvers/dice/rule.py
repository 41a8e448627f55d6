"""The kind of rule whose value is a die, kept as tidy notation."""

from collections.abc import Sequence
from numbers import Number
from typing import Any

import numpy as np

from solvers.core.kinds import USUAL_FACES, Rule
from solvers.dice.lists import mend_pluses
from solvers.dice.notation import from_faces, parse

COMMON_DICE = ("d2", "d3", "d4", "d6", "d8", "d10", "d12", "2d4", "2d6", "3d6", "d20")


class Dice(Rule[Any]):
    accepts = "dice such as d6, 2d6+1, 4d6kh3 or d{0,0,1,2}"

    def is_list(self, value: Any) -> bool:
        return super().is_list(value) and not _are_faces(value)

    def convert(self, value: Any) -> str:
        if isinstance(value, str | int):
            return str(parse(str(value)))
        if _are_faces(value):
            return str(from_faces(value))
        raise ValueError

    def from_link(self, text: str) -> str:
        return mend_pluses(text)

    def allowed(self, faces: int = USUAL_FACES) -> Sequence[str]:
        return COMMON_DICE


def _are_faces(value: Any) -> bool:
    """A flat list of numbers is always one die's faces."""
    if isinstance(value, np.ndarray):
        return value.ndim == 1 and value.dtype.kind in "iuf"
    if isinstance(value, range):
        return True
    return isinstance(value, list | tuple) and all(isinstance(face, Number) for face in value)
