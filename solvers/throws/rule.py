"""The rules of a game with rows of dice: their faces, a formula on them, and one face."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from solvers.core.kinds import USUAL_FACES, Text
from solvers.core.numbers import read_whole
from solvers.dice.faces import listed_faces, tidy_faces, with_pluses
from solvers.dice.rule import COMMON_DICE, Dice
from solvers.dice.symbols import EMOJI, LONGEST_SYMBOL, WORD, key_of, spelled
from solvers.dice.totals import totals_of
from solvers.formula.grammar import tidy_formula
from solvers.formula.rule import FormulaRule
from solvers.formula.spelling import as_typed, name_in, written_name
from solvers.throws.vocabulary import PAIRINGS, USES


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


@dataclass(eq=False)
class DiceFormula(FormulaRule):
    """In its tidy form rows keep their capitals, and all other words are in lower case."""

    with_brackets = tuple(name for name, use in USES.items() if use.most)

    def spell(self, tokens: Sequence[Any], place: int) -> str:
        is_kept = tokens[place].type == "QUOTED" or _names_a_row(tokens, place)
        return as_typed(tokens, place) if is_kept else spelled(tokens[place])

    def with_rows_renamed(self, text: str, names: Mapping[str, str]) -> str:
        """The formula in its tidy form, with each of these rows under its new name."""
        by_key = {key_of(old): new for old, new in names.items()}

        def spell(tokens: Sequence[Any], place: int) -> str:
            new = _names_a_row(tokens, place) and by_key.get(key_of(name_in(tokens[place])))
            return written_name(new) if new else self.spell(tokens, place)

        return tidy_formula(text, spell)


def _names_a_row(tokens: Sequence[Any], place: int) -> bool:
    """Whether the token names a row, as in `Attack.hit` or `beats(Attack, Defence)`."""
    before = [token.lower() for token in tokens[max(0, place - 4) : place]]
    is_first = len(before) >= 2 and before[-2] in PAIRINGS and before[-1] == "("
    is_second = len(before) == 4 and before[0] in PAIRINGS and before[1::2] == ["(", ","]
    return is_first or is_second or [token.type for token in tokens[place + 1 :][:1]] == ["DOT"]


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
