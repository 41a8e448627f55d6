"""The kind of rule whose value is a formula, kept in its tidy form."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from solvers.core.kinds import Text, is_one_line
from solvers.formula.grammar import tidy_formula, with_pluses_mended
from solvers.formula.spelling import as_typed


@dataclass(eq=False)
class FormulaRule(Text):
    """Only its grammar is checked here. The rules give its names their meaning."""

    _: KW_ONLY
    examples: str
    may_be_empty: bool = False
    with_brackets: ClassVar[tuple[str, ...]] = ()  # the game's names that take arguments

    @property
    def accepts(self) -> str:
        return f"a formula such as {self.examples}"

    def spell(self, tokens: Sequence[Any], place: int) -> str:
        """How the tidy form has the name at this place."""
        return as_typed(tokens, place)

    def convert(self, value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValueError
        lines = str(value)[: self.longest + 1].replace("\t", " ").splitlines()
        if len(str(value)) > self.longest or not all(map(is_one_line, lines)):
            raise ValueError
        text = "\n".join(lines).strip()
        return "" if self.may_be_empty and not text else tidy_formula(text, self.spell)

    def from_link(self, text: str) -> str:
        return with_pluses_mended(text, self.with_brackets) if " " in text else text

    def words(self, value: str) -> str:
        return value.replace("\n", "; ") or "none"
