"""A design: rules, with a title, notes, and a baseline and variants to compare them with."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from solvers.analysis.variants import (
    MOST_VARIANTS,
    Variant,
    changed_names,
    changes_between,
    free_name,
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


class Pinned(Variant):
    """The baseline as a variant. Its changes are worked out afresh whenever the design changes."""


@dataclass(frozen=True)
class Pin:
    """The baseline's row among the variants."""

    name: str = "Baseline"
    hidden: bool = False
    after: int = 0  # this many variants

    def __post_init__(self) -> None:
        Variant(self.name, hidden=self.hidden)
        if type(self.after) is not int or not 0 <= self.after <= MOST_VARIANTS:
            raise ValueError(
                f"The baseline comes after 0 to {MOST_VARIANTS} variants; got {shown(self.after)}."
            )


@dataclass(frozen=True)
class Design:
    rules: Rules
    title: str = ""
    notes: str = ""
    baseline: Rules | None = None
    variants: tuple[Variant, ...] = ()
    against: tuple[Variant, ...] = ()  # a second list, crossed with the first
    pin: Pin = field(default_factory=Pin)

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

    @property
    def first_list(self) -> tuple[Variant, ...]:
        """The variants, with the baseline among them."""
        if self.baseline is None:
            return self.variants
        pin, changes = self.pin, changes_between(self.rules, self.baseline)
        pinned = Pinned(free_name(self.variants, pin.name), changes, MOST_VARIANTS, pin.hidden)
        return (*self.variants[: pin.after], pinned, *self.variants[pin.after :])

    def with_first_list(self, listed: Sequence[Variant]) -> "Design":
        """The baseline stays as it is if its row no longer makes valid rules."""
        baseline, pin = None, Pin()
        for place, each in enumerate(listed):
            if isinstance(each, Pinned):
                baseline, pin = self.baseline, Pin(each.name, each.hidden, place)
                if each.changes != changes_between(self.rules, baseline or self.rules):
                    with suppress(ValueError):
                        baseline = self.rules.replace(**each.changes)
        return replace(self, baseline=baseline, variants=unpinned(listed), pin=pin)


def unpinned(variants: Iterable[Variant]) -> tuple[Variant, ...]:
    return tuple(each for each in variants if not isinstance(each, Pinned))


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
