"""A variant is a name and some changed rules, laid over a design's own."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, product
from typing import Any, Self

from solvers.core.errors import Mention, RuleError, shown
from solvers.core.kinds import LONGEST_NAME, Names, Rule, is_one_line
from solvers.core.rules import Rules, read_value

MOST_VARIANTS = 12  # in each list of a design


@dataclass(frozen=True)
class Variant:
    name: str
    changes: Mapping[str, Any] = field(default_factory=dict, hash=False)  # as `replace` takes them
    colour: int = 1  # up to MOST_VARIANTS; it stays when the variant is renamed or moved
    hidden: bool = False

    def __post_init__(self) -> None:
        name: object = self.name
        if not (isinstance(name, str) and 0 < len(name) <= LONGEST_NAME and is_one_line(name)):
            raise ValueError(f"A variant's name must be {Names.accepts}; got {shown(name)}.")
        if type(self.colour) is not int or not 1 <= self.colour <= MOST_VARIANTS:
            raise ValueError(
                f"A variant's colour must be from 1 to {MOST_VARIANTS}; got {shown(self.colour)}."
            )
        if type(self.hidden) is not bool:
            raise ValueError(f"A variant's hidden must be true or false; got {shown(self.hidden)}.")

    @classmethod
    def beside(cls, others: Iterable[Self], name: str, changes: Mapping[str, Any]) -> Self:
        """A new one, in the first colour that the others leave free."""
        taken = {each.colour for each in others}
        free = next(number for number in count(1) if number not in taken)
        return cls(name, changes, min(free, MOST_VARIANTS))


def free_name(others: Iterable[Variant], wanted: str) -> str:
    """With a number after it if it is taken, and cut short if it is too long."""
    taken = {each.name for each in others}
    numbered = (f"{wanted[: LONGEST_NAME - 3]} {number}" for number in count(2))
    return next(name for name in chain([wanted[:LONGEST_NAME]], numbered) if name not in taken)


def variants_of(game: type[Rules], named: Mapping[str, Mapping[str, Any]]) -> tuple[Variant, ...]:
    variants: list[Variant] = []
    for name, changes in named.items():
        variants.append(Variant.beside(variants, name, read_changes(game, changes)))
    return tuple(variants)


def place_of(game: type[Rules], name: str) -> tuple[Rule[Any], int | None]:
    """As `Rules.locate`, for an entry that the game could have, whether or not a design has it."""
    if name in game.declared:
        return game.declared[name], None
    stem, _, number = str(name).rpartition("_")
    rule = game.declared.get(stem)
    if rule and rule.per and number in map(str, range(1, rule.per.most + 1)):
        return rule, int(number) - 1
    raise RuleError(Mention(shown(name), shown(name), name), " is not a rule of this game.")


def read_change(game: type[Rules], name: str, given: Any) -> Any:
    """The value in its stored form. Whether it suits the other rules shows when it is applied."""
    rule, entry = place_of(game, name)
    if entry is not None:
        return rule.read(given)
    value = read_value(rule, given)
    is_one_for_all = isinstance(value, tuple) and len(value) == 1 and not isinstance(rule, Names)
    return value[0] if is_one_for_all else value


def read_changes(game: type[Rules], given: Mapping[str, Any]) -> dict[str, Any]:
    """Without the columns of a table with no rows, which its names say already."""
    read = {name: read_change(game, name, value) for name, value in given.items()}
    return {name: value for name, value in read.items() if value != () or name in game.row_tables}


def changes_between(before: Rules, after: Rules) -> dict[str, Any]:
    """What `before.replace` takes to give `after`, fixing as little as it can."""
    changes = {}
    for name, rule in after.declared.items():
        old, new, per = before.each(name), after.each(name), rule.per
        has_other_rows = per is not None and before.entries(per) != after.entries(per)
        if has_other_rows and per and per.counted_by in after.row_tables:
            changes[name] = new
        elif has_other_rows or len(new) == 1 or (rule.per and _is_one_for_all(before, after, name)):
            if before.value_of(name) != after.value_of(name):
                changes[name] = after.value_of(name)
        else:
            pairs = enumerate(zip(old, new, strict=True), 1)
            changes |= {f"{name}_{number}": now for number, (was, now) in pairs if was != now}
    return read_changes(type(after), changes)


def changes_among(every: Sequence[Rules]) -> list[dict[str, Any]]:
    """For each, its own value of every rule in which any of them differ."""
    game = type(every[0])
    differing = {name for each in every for name in changes_between(every[0], each)}
    wholes = [name for name in game.declared if name in differing]
    entries = [name for name in sorted(differing) if place_of(game, name)[0].name not in wholes]
    return [
        read_changes(game, {name: each.value_of(name) for name in (*wholes, *entries)})
        for each in every
    ]


def _is_one_for_all(before: Rules, after: Rules, name: str) -> bool:
    return not any(isinstance(rules.as_dict()[name], tuple) for rules in (before, after))


def with_rows_moved(
    game: type[Rules], variant: Variant, table: str, places: Mapping[int, int]
) -> Variant:
    """Its change of a row, such as `count_2`, goes where the row went, or goes with it.

    `places` has the new place of each row that stays, by its old one.
    """
    if table in variant.changes:  # it has rows of its own
        return variant
    changes = {}
    for name, value in variant.changes.items():
        rule, entry = place_of(game, name)
        if entry is None or rule.per is None or rule.per.counted_by != table:
            changes[name] = value
        elif entry in places:
            changes[f"{rule.name}_{places[entry] + 1}"] = value
    return replace(variant, changes=changes)


def changed_names(variants: Iterable[Variant]) -> list[str]:
    return [*dict.fromkeys(name for each in variants for name in each.changes)]


def overlap(game: type[Rules], one: str, other: str) -> bool:
    """Whether two names are the same rule, or a list and one of its entries."""
    try:
        (rule, entry), (its_rule, its_entry) = place_of(game, one), place_of(game, other)
    except RuleError:
        return False
    return rule is its_rule and (entry == its_entry or None in (entry, its_entry))


def require_apart(game: type[Rules], first: Iterable[str], second: Iterable[str]) -> None:
    """Of the rules that each of two lists changes."""
    for one, other in product(first, second):
        if overlap(game, one, other):
            rule = place_of(game, one)[0]
            raise RuleError(
                Mention(other, rule.mention.label, rule.name),
                " is changed by both lists. Change it in only one of them.",
            )


def require_few_and_distinct(variants: Sequence[Variant]) -> None:
    if len(variants) > MOST_VARIANTS:
        raise ValueError(f"A list holds at most {MOST_VARIANTS} variants.")
    names = [each.name for each in variants]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Another variant is called {shown(twice[0])}.")
