"""Dice notation, such as `2d6+1`, `4d6kh3` or `5d10>=7`, read into the rolls of `tree.py`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from solvers.core.numbers import read_whole
from solvers.dice.limits import (
    LARGEST_ROLL,
    require_count,
    require_short,
    require_sides,
    within_limits,
)
from solvers.dice.tree import FURTHER_THROWS, LikeDice, Roll, faces_of
from solvers.dice.work import steps

__all__ = ["FURTHER_THROWS", "LARGEST_ROLL", "from_faces", "parse", "steps"]

_PLAIN = re.compile(r"([0-9]*)d([1-9][0-9]*)")


@lru_cache(maxsize=256)
def parse(text: str) -> Roll:
    """Reads notation or plain words. Raises ValueError with the cause, and any readings."""
    require_short(text)
    # Defaults and presets are plain dice. They must not wait for the parser to load and build.
    if plain := _PLAIN.fullmatch(text):
        count, sides = int(plain[1] or 1), int(plain[2])
        require_count(count)
        require_sides(sides)
        return within_limits(LikeDice(count, faces_of(sides)))
    from solvers.dice.hints import read_or_hint

    return read_or_hint(text)


def from_faces(listed: Sequence[Any]) -> Roll:
    require_sides(len(listed))
    faces = [face for face in map(read_whole, listed) if face is not None]
    if len(faces) < len(listed):
        raise ValueError("faces are whole numbers with commas between them")
    return within_limits(LikeDice(1, tuple(sorted(faces))))
