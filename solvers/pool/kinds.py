"""The kinds of rule that only the dice pool has."""

import re
from collections.abc import Sequence
from typing import Any

from solvers.core.kinds import USUAL_FACES, Text
from solvers.core.numbers import read_whole
from solvers.dice.faces import listed_faces, tidy_faces, with_pluses
from solvers.dice.rule import COMMON_DICE, Dice
from solvers.dice.symbols import EMOJI, LONGEST_SYMBOL, WORD, spelled
from solvers.dice.totals import totals_of
from solvers.formula.grammar import parse_formula, with_pluses_mended


class Faces(Text):
    """Notation or a list of faces. As for any die, a flat list of numbers is one die's faces."""

    accepts = "dice such as d6 or d6!, or faces such as 3x hit, 2 hit + surge, 2x -"

    def is_list(self, value: Any) -> bool:
        return self._as_dice().is_list(value)

    def convert(self, value: Any) -> str:
        if not isinstance(value, str):
            return self._as_dice().convert(value)
        written = tidy_faces(value)
        if listed_faces(written) is not None:
            totals_of(written)  # which refuses explosions with too many totals
        return written

    def from_link(self, text: str) -> str:
        return with_pluses(text)

    def allowed(self, faces: int = USUAL_FACES) -> Sequence[str]:
        return COMMON_DICE

    def _as_dice(self) -> Dice:
        return Dice(self.default, label=self.label, per=self.per)


class Score(Text):
    accepts = "a formula such as total, count(>=5) or max(0, hit - block)"

    def convert(self, value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValueError
        return parse_formula(super().convert(" ".join(str(value).splitlines()))).written

    def from_link(self, text: str) -> str:
        return with_pluses_mended(text) if " " in text else text


class Mark(Text):
    """A symbol or a number that a face may show, or nothing."""

    accepts = "one symbol or one whole number, or empty"

    def convert(self, value: Any) -> str:
        text = value.strip() if isinstance(value, str) else value
        if text is None or (isinstance(text, str) and not text):
            return ""
        if (number := read_whole(text)) is not None and abs(number) < 10**9:
            return str(number)
        symbol = spelled(text) if isinstance(text, str) else ""
        if len(symbol) > LONGEST_SYMBOL or not re.fullmatch(f"{WORD}|{EMOJI}", symbol):
            raise ValueError
        return symbol
