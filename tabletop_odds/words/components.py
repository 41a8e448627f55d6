"""Any game's rules laid out for print: its rows as tables, its formulas, and the rest as a list."""

from dataclasses import dataclass
from typing import Any

from solvers.core.kinds import USUAL_FACES, Choice, Names, Per, Rule, Switch
from solvers.core.nouns import NounRule
from solvers.core.rules import Rules
from solvers.dice.rule import Dice
from solvers.formula.rule import FormulaRule
from solvers.throws.rows import Row
from solvers.throws.rule import Faces
from tabletop_odds.words.numbers import listed, plural
from tabletop_odds.words.rules import in_effect, listings, value_words
from tabletop_odds.words.table import TextTable

_MOST_ROWS = 25  # a longer table goes on beside itself


@dataclass(frozen=True)
class Components:
    tables: list[TextTable]
    listings: dict[str, list[str]]  # the lines of formulas and of long texts, by their labels
    settings: dict[str, str]  # by their labels


def components_of(rules: Rules, faces: int = USUAL_FACES) -> Components:
    """The rules in effect, but for a table of dice, which is drawn as their faces."""
    by_per: dict[Per | None, list[Rule[Any]]] = {}
    for name in in_effect(rules):
        by_per.setdefault(rules.declared[name].per, []).append(rules.declared[name])
    found = Components([], listings(rules), {})
    for per, its_rules in by_per.items():
        if any(isinstance(rule, Faces) for rule in its_rules) or (per and not rules.how_many(per)):
            continue
        if per and _needs_a_table(rules, per, its_rules):
            found.tables.extend(_in_parts(_table(rules, per, its_rules, faces)))
            continue
        for rule in its_rules:
            value = rules.each(rule.name)[0]
            if value == "" or rule.has_lines or (value is None and rule.default is None):
                continue
            if isinstance(rule, FormulaRule):
                found.listings[rule.label] = value.splitlines()
            elif not (isinstance(rule, NounRule) and value == rule.default):
                found.settings[rule.label] = value_words(rule, value, faces)
    return found


def custom_dice(rules: Rules) -> dict[Row, str]:
    """Those in notation that have faces of their own, such as d{0,1,3}, with whose they are."""
    labels = {}
    for rule in (rules.declared[name] for name in in_effect(rules)):
        dice = rules.each(rule.name) if isinstance(rule, Dice) else ()
        for die in dict.fromkeys(each for each in dice if each and "{" in each):
            label = rule.label
            if rule.per and len(set(dice)) > 1:
                owners = zip(rules.entries(rule.per), dice, strict=True)
                label += f": {listed(name for name, its in owners if its == die)}"
            labels[Row(label, die, 1)] = label
    return labels


def _needs_a_table(rules: Rules, per: Per, columns: list[Rule[Any]]) -> bool:
    counter = rules.declared[per.counted_by]
    if isinstance(counter, Names) or (counter.counts_itself and rules.how_many(per) > 1):
        return True
    return any(len(set(rules.each(rule.name))) > 1 for rule in columns)


def _table(rules: Rules, per: Per, its_rules: list[Rule[Any]], faces: int) -> TextTable:
    columns = [rule for rule in its_rules if _says_something(rules, rule)] or its_rules[1:2]
    cells = [[_cell(rule, value, faces) for value in rules.each(rule.name)] for rule in columns]
    header = [per.noun.capitalize(), *(rule.label for rule in columns)]
    rows = [*zip(rules.entries(per), *cells, strict=True)]
    return TextTable(plural(per.noun).capitalize(), header, rows)


def _says_something(rules: Rules, rule: Rule[Any]) -> bool:
    """A column of zeros, blanks or the usual choice does not."""
    values = set(rules.each(rule.name))
    if isinstance(rule, Choice):
        return values != {rule.in_new_row}
    return not isinstance(rule, Names) and any(values)


def _cell(rule: Rule[Any], value: Any, faces: int) -> str:
    is_blank = value in ("", None) or (isinstance(rule, Switch) and not value)
    return "" if is_blank else value_words(rule, value, faces)


def _in_parts(table: TextTable) -> list[TextTable]:
    parts = -(-len(table.rows) // _MOST_ROWS)
    size = -(-len(table.rows) // parts)
    return [
        TextTable(
            table.caption + (", continued" if at else ""), table.header, table.rows[at:][:size]
        )
        for at in range(0, len(table.rows), size)
    ]
