"""A design as it has been entered, which may hold more than its rules can take."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from solvers.core.errors import labelled
from solvers.core.rules import Rules
from tabletop_odds.files.design import Design
from tabletop_odds.ui.table_draft import TableDraft


@dataclass(frozen=True)
class Refusal:
    entered: Any
    reason: str


@dataclass(frozen=True)
class Draft:
    """Two drafts are equal if going from one to the other is no step of Undo."""

    design: Design  # in effect
    typed_table: TableDraft | None = None
    refused: Mapping[str, Refusal] = field(default_factory=dict, compare=False)  # by rule
    # Stays through every change, so the browser can tell one from the opening of another design.
    opening: str = field(default="", compare=False)

    @property
    def rules(self) -> Rules:
        return self.design.rules

    @property
    def table(self) -> TableDraft:
        """The table of named rows, as typed."""
        return (self.typed_table or TableDraft.of(self.rules)).following(self.rules)

    def amended(self, **parts: Any) -> Self:
        """With another title, notes or baseline."""
        return replace(self, design=replace(self.design, **parts))

    def without_refused(self) -> Self:
        return replace(self, refused={})

    def with_entry(self, name: str, entered: Any) -> Self:
        """A refused entry is kept, and takes effect as soon as the other rules allow it.

        A value for a whole list takes the place of what was refused for single entries of it.
        """
        refused = {
            other: each for other, each in self.refused.items() if name not in (other, _stem(other))
        }
        return replace(self, refused=refused)._entering({name: entered})

    def with_table(self, table: TableDraft) -> Self:
        # An entry that was refused for row 2 must not pass to whatever row is second next.
        columns = [rule.name for rule in self.rules.columns()]
        refused = {name: each for name, each in self.refused.items() if _stem(name) not in columns}
        changed = replace(self.amended(rules=table.rules), typed_table=table, refused=refused)
        return changed._entering({})

    def _entering(self, entries: Mapping[str, Any]) -> Self:
        """Tries these entries, and then those that were refused before."""
        rules, table, refused = self.rules, self.typed_table, {}
        waiting = {name: each.entered for name, each in self.refused.items()}
        for name, value in {**entries, **waiting}.items():
            try:
                rules = rules.replace(**{name: value})
            except ValueError as error:
                together = table.following(rules).along_with(name, value) if table else None
                if together:  # each needs the other
                    table, rules = together, together.rules
                elif name in entries or _has(rules, name):
                    refused[name] = Refusal(value, labelled(error))
        if table:
            table = table.following(rules)
            rules = table.rules
        return replace(self.amended(rules=rules), typed_table=table, refused=refused)


def _stem(name: str) -> str:
    """The rule that an entry such as `dice_2` belongs to. Empty if it names no entry."""
    stem, _, number = name.rpartition("_")
    return stem if number.isdecimal() else ""


def _has(rules: Rules, name: str) -> bool:
    try:
        rules.locate(name)
    except ValueError:
        return False
    return True
