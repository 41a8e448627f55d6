"""Any game's rules in words."""

from collections.abc import Iterable
from typing import Any

from solvers.analysis.changes import ABSENT, row_orders, rule_changes
from solvers.core.kinds import USUAL_FACES, Chance, Choice, Names, Rule
from solvers.core.rules import Rules
from tabletop_odds.words.numbers import MISSING
from tabletop_odds.words.table import TextTable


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


def all_rules(rules: Rules) -> str:
    filled = [name for name in in_effect(rules) if rule_words(rules, name)]
    return " · ".join(spelled(rules, filled))


def listings(rules: Rules) -> dict[str, list[str]]:
    """The lines of each rule that is too long to say in words, by its label."""
    long = (rule for rule in rules.declared.values() if rule.has_lines)
    return {rule.label: rules.value_of(rule.name).expandtabs(4).split("\n") for rule in long}


def rules_table(rules: Rules, baseline: Rules | None = None) -> TextTable:
    sides = [rules] if baseline is None else [rules, baseline]
    rows = [
        [rule.label, *(rule_words(side, name) for side in sides)]
        for name, rule in rules.declared.items()
    ]
    return TextTable("Rules", ["Rule", "Value", "Baseline"][: len(sides) + 1], rows)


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


def baseline_line(before: Rules, after: Rules) -> str:
    """The baseline, by the rules in which it differs."""
    names = [
        name
        for name, rule in before.declared.items()
        if rule_words(before, name) != rule_words(after, name)
        or (rule.has_lines and before.value_of(name) != after.value_of(name))
    ]
    parts = []
    for name in names:
        rule, was = before.declared[name], rule_words(before, name)
        if rule.per is None:
            was = rule.contrast(before.value_of(name), after.value_of(name))
        parts.append(f"{rule.label.lower()} was {f'“{was}”' if isinstance(rule, Choice) else was}")
    return f"Baseline: {'; '.join(parts) or 'the same rules'}"
