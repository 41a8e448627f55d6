"""A design against its baseline. Entries with names of their own are matched by name."""

from dataclasses import dataclass
from typing import Any

from solvers.core.arithmetic import difference
from solvers.core.declarations import Figure
from solvers.core.errors import Refused
from solvers.core.kinds import Names, Rule
from solvers.core.result import Result
from solvers.core.rules import Rules

ABSENT: Any = object()  # the value of a rule for an entry that one side does not have


@dataclass(frozen=True)
class RuleChange:
    rule: Rule[Any]
    entry: str
    before: Any
    after: Any


@dataclass(frozen=True)
class FigureChange:
    figure: Figure
    before: float | None
    after: float | None

    @property
    def change(self) -> float | None:
        if self.before is None or self.after is None:
            return None
        return difference(self.before, self.after)


def rule_changes(before: Rules, after: Rules) -> list[RuleChange]:
    changes = []
    for name, rule in after.declared.items():
        old, new = _by_entry(before, rule), _by_entry(after, rule)
        alike = len(set(old.values())) == len(set(new.values())) == 1
        if alike and not (rule.counts_itself and len(old) + len(new) > 2):
            old, new = {"": before.each(name)[0]}, {"": after.each(name)[0]}
        changes += [
            RuleChange(rule, entry, old.get(entry, ABSENT), new.get(entry, ABSENT))
            for entry in new | old
            if old.get(entry, ABSENT) != new.get(entry, ABSENT)
            and (rule.counts_itself or not _named(after, rule) or (entry in old and entry in new))
        ]
    return changes


def row_orders(before: Rules, after: Rules) -> list[RuleChange]:
    """Each table whose rows have changed places, with the names in their old and new order."""
    tables = [rule for rule in after.declared.values() if isinstance(rule, Names)]
    orders = [
        RuleChange(rule, "", before.each(rule.name), after.each(rule.name)) for rule in tables
    ]
    return [each for each in orders if _is_reordered(each.before, each.after)]


def _is_reordered(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    return [name for name in old if name in new] != [name for name in new if name in old]


def _named(rules: Rules, rule: Rule[Any]) -> bool:
    return rule.per is not None and isinstance(rules.declared[rule.per.counted_by], Names)


def _by_entry(rules: Rules, rule: Rule[Any]) -> dict[str, Any]:
    entries = rules.entries(rule.per) if rule.per else ("",)
    return dict(zip(entries, rules.each(rule.name), strict=True))


def counterpart(figure: Figure, other: Result[Any]) -> Figure | None:
    """The same figure, for the same player or action, under other rules."""
    same = (
        each
        for each in other.declared.values()
        if (each.stem, each.entry) == (figure.stem, figure.entry)
    )
    return next(same, None)


def figure_change(figure: Figure, before: Result[Any], after: Result[Any]) -> FigureChange:
    def value(result: Result[Any]) -> float | None:
        own = counterpart(figure, result)
        try:
            number = result.figures[own.name] if own else None
        except Refused:
            return None
        return None if number is None else float(number)

    return FigureChange(figure, value(before), value(after))


def figure_changes(before: Result[Any], after: Result[Any]) -> list[FigureChange]:
    gone = [figure for figure in before.declared.values() if not counterpart(figure, after)]
    return [figure_change(figure, before, after) for figure in [*after.declared.values(), *gone]]
