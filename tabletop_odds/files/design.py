"""A design: rules, with a title, notes, and a baseline and variants to compare them with."""

from dataclasses import dataclass
from typing import Any

from solvers.analysis.variants import (
    Variant,
    changed_names,
    require_apart,
    require_few_and_distinct,
)
from solvers.core.errors import Mention, RuleError, shown
from solvers.core.game import Game
from solvers.core.kinds import Rule, is_one_line
from solvers.core.rules import Rules
from solvers.games import game_of

LONGEST_TITLE = 200
LONGEST_NOTES = 20_000


@dataclass(frozen=True)
class Design:
    rules: Rules
    title: str = ""
    notes: str = ""
    baseline: Rules | None = None
    variants: tuple[Variant, ...] = ()
    against: tuple[Variant, ...] = ()  # a second list, crossed with the first

    def __post_init__(self) -> None:
        title: object = self.title
        if not (isinstance(title, str) and len(title) <= LONGEST_TITLE and is_one_line(title)):
            limit = f"text of at most {LONGEST_TITLE} characters on one line, with no tabs or codes"
            raise RuleError(Mention("title", "The title"), f" must be {limit}; got {shown(title)}.")
        notes: object = self.notes
        if not (isinstance(notes, str) and len(notes) <= LONGEST_NOTES and _is_text(notes)):
            limit = f"text of at most {LONGEST_NOTES:,} characters"
            raise RuleError(Mention("notes", "The notes"), f" must be {limit}; got {shown(notes)}.")
        require_few_and_distinct(self.variants)
        require_few_and_distinct(self.against)
        require_apart(type(self.rules), changed_names(self.variants), changed_names(self.against))

    @property
    def game(self) -> Game:
        return game_of(self.rules)

    @property
    def heading(self) -> str:
        return self.title or self.game.title


def _is_text(text: str) -> bool:
    return not any("\ud800" <= letter <= "\udfff" for letter in text)


def stored_value(rule: Rule[Any], value: Any) -> Any:
    return [*map(rule.stored, value)] if isinstance(value, tuple) else rule.stored(value)


def stored_rules(rules: Rules) -> dict[str, Any]:
    """Every rule as JSON holds it."""
    return {
        name: stored_value(rules.declared[name], each) for name, each in rules.as_dict().items()
    }


def written_value(rule: Rule[Any], value: Any) -> list[str]:
    texts = [*map(rule.text, value if isinstance(value, tuple) else [value])]
    # Left out, a table with no rows would get those of the default game.
    return [""] if rule.counts_itself and not texts else texts


def written_rules(rules: Rules) -> dict[str, list[str]]:
    """Every rule as a link or the command line holds it."""
    return {
        name: written_value(rules.declared[name], each) for name, each in rules.as_dict().items()
    }
