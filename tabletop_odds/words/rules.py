"""Any game's rules in words."""

from collections.abc import Iterable
from typing import Any

from solvers.analysis.changes import ABSENT, RuleChange, row_orders, rule_changes
from solvers.core.kinds import USUAL_FACES, Chance, Choice, Names, Rule
from solvers.core.rules import Rules
from tabletop_odds.words.numbers import MISSING
from tabletop_odds.words.table import TextTable

MOST_IN_A_LINE = 6  # differences from a baseline


def value_words(rule: Rule[Any], value: Any, faces: int = USUAL_FACES) -> str:
    return rule.words(value, faces) if isinstance(rule, Chance) else rule.words(value)


def chance_words(rules: Rules) -> tuple[str, ...]:
    chances = [rule for rule in rules.declared.values() if isinstance(rule, Chance)]
    return tuple(rule.words(value) for rule in chances for value in rules.each(rule.name))


def rule_words(rules: Rules, name: str) -> str:
    """One value if it holds for all, else each in turn."""
    rule, entries = rules.declared[name], rules.each(name)
    if not entries:
        return "none"
    alike = len(set(entries)) == 1 and not rule.counts_itself
    return ", ".join(map(rule.words, entries[:1] if alike else entries))


def in_effect(rules: Rules) -> list[str]:
    idle = rules.idle()
    return [name for name in rules.declared if name not in idle]


def spelled(rules: Rules, names: Iterable[str]) -> list[str]:
    return [f"{rules.declared[name].label}: {rule_words(rules, name)}" for name in names]


def unusual(rules: Rules, but: Iterable[str]) -> list[str]:
    """The rules in effect that differ from their defaults, other than those already said."""
    usual, said = type(rules)(), set(but)
    names = [name for name in in_effect(rules) if name not in said]
    return spelled(rules, [n for n in names if rule_words(rules, n) != rule_words(usual, n)])


def listings(rules: Rules) -> dict[str, list[str]]:
    """The lines of each rule that is too long to say in words, by its label."""
    long = (rule for rule in rules.declared.values() if rule.has_lines)
    return {rule.label: rules.value_of(rule.name).expandtabs(4).split("\n") for rule in long}


def _contrast(rule: Rule[Any], value: Any, other: Any) -> str:
    if value is ABSENT:
        return MISSING
    if isinstance(rule, Names):
        return "present"
    return rule.words(value) if other is ABSENT else rule.contrast(value, other)


def differences(before: Rules, after: Rules) -> TextTable:
    rows = [
        [f"{change.rule.label}: order", ", ".join(change.before), ", ".join(change.after)]
        for change in row_orders(before, after)
    ]
    for change in rule_changes(before, after):
        values = [
            _contrast(change.rule, change.before, change.after),
            _contrast(change.rule, change.after, change.before),
        ]
        entry = change.entry
        if isinstance(change.rule, Names) and not entry:  # the only one was renamed
            values = [change.before, change.after]
        rows.append([f"{change.rule.label}: {entry}" if entry else change.rule.label, *values])
    return TextTable("Rules that differ", ["Rule", "Baseline", "Now"], rows)


def _as_it_was(change: RuleChange) -> str:
    """Empty for a rule of a player whom the baseline does not have."""
    rule, entry = change.rule, change.entry
    if change.before is ABSENT:
        return f"without {entry}" if rule.counts_itself else ""
    if isinstance(rule, Names) and entry:
        return f"with {entry}"
    was = change.before if isinstance(rule, Names) else _contrast(rule, change.before, change.after)
    what = f"{rule.label.lower()} ({entry})" if entry else rule.label.lower()
    return f"{what} was {f'“{was}”' if isinstance(rule, Choice) else was}"


def baseline_parts(before: Rules, after: Rules) -> list[str]:
    """Each way in which the baseline differs, with its row."""
    orders = ["the rows were in another order"] if row_orders(before, after) else []
    return [*filter(None, map(_as_it_was, rule_changes(before, after))), *orders]


def baseline_line(before: Rules, after: Rules) -> str:
    parts = baseline_parts(before, after)
    if len(parts) > MOST_IN_A_LINE:
        parts[MOST_IN_A_LINE - 1 :] = [f"and {len(parts) - MOST_IN_A_LINE + 1} other differences"]
    return f"Baseline: {'; '.join(parts) or 'the same rules'}"
