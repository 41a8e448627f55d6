"""Which of a table's columns a file's headings mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from solvers.core.errors import Mention, Reading, RuleError, shown
from solvers.core.kinds import Names, Rule
from solvers.core.row_table import RowTable
from tabletop_odds.files.file_table import FileTable
from tabletop_odds.files.headings import heading, without_unit
from tabletop_odds.words.numbers import listed

Places = dict[Rule[Any], int]  # of the file's columns, from 0

# Words that add nothing to a heading, as in "Attack Rating" or "No. of attackers".
_PADDING = re.compile(r"rating|value|score|stat|chance|roll|number|no\.?|of|on|\d*d\d+")
# A heading's distance from a column is the sum of how it is known, and how much was taken off it.
_OWN_NAME, _LABEL, _SYNONYM = 0, 1, 2
_WITHOUT_UNIT, _WITHOUT_PADDING = 3, 6
_MOST_BUTTONS = 6
_LONGEST_HEADING = 200


def heading_of(rule: Rule[Any]) -> str:
    return rule.per.noun if rule.per and isinstance(rule, Names) else rule.heading or rule.name


def mention_of(rule: Rule[Any]) -> Mention:
    return Mention(heading_of(rule), rule.mention.label, rule.name)


def _key(title: str) -> str:
    return heading(title).replace(" ", "")


@lru_cache(maxsize=64)
def _known_headings(table: RowTable) -> dict[str, dict[Rule[Any], int]]:
    """The columns that each heading may mean, with its distance from each."""
    known: dict[str, dict[Rule[Any], int]] = defaultdict(dict)
    for rule in table.columns:
        synonyms = [rule.name, *rule.headings, *rule.entry_headings]
        if isinstance(rule, Names):
            synonyms.append("name")
        distances = dict.fromkeys(synonyms, _SYNONYM) | {rule.label: _LABEL}
        for title, distance in (distances | {heading_of(rule): _OWN_NAME}).items():
            known[_key(title)][rule] = distance
    return {
        title: {rule: far for rule, far in meanings.items() if far == min(meanings.values())}
        for title, meanings in known.items()
    }


def _spellings(table: RowTable, title: str) -> Iterator[tuple[str, int]]:
    yield heading(title), 0
    yield (bare := without_unit(title)), _WITHOUT_UNIT
    words = bare.removeprefix(f"{table.per.noun} ").split()
    yield " ".join(word for word in words if not _PADDING.fullmatch(word)), _WITHOUT_PADDING


def _meanings(table: RowTable, title: str) -> dict[Rule[Any], int]:
    """The columns that a heading may mean, with its distance from each."""
    known = _known_headings(table)
    for spelling, penalty in _spellings(table, title):
        if meanings := known.get(spelling.replace(" ", "")):
            return {rule: distance + penalty for rule, distance in meanings.items()}
    return {}


def numbered_entries(rule: Rule[Any], titles: Sequence[str]) -> list[int]:
    """The places of headings such as "Face 1" and "Face 2", or only "1" and "2"."""
    if not rule.entry_headings:
        return []
    numbered = re.compile(rf"(?:(?:{'|'.join(rule.entry_headings)})s?)?[#.]?(\d{{1,3}})")
    found = {
        n: each[1] for n, title in enumerate(titles) if (each := numbered.fullmatch(_key(title)))
    }
    return [*found] if {"1", "2"} <= {*found.values()} else []


def candidates(table: RowTable, titles: Sequence[str]) -> dict[Rule[Any], list[int]]:
    """The places of the headings that mean each column: the nearest, unless several tie.

    A heading that could mean two columns counts only where neither has a heading of its own.
    """
    titles = [title if len(title) <= _LONGEST_HEADING else "" for title in titles]
    meanings = [_meanings(table, title) if title else {} for title in titles]
    headed = {rule for each in meanings if len(each) == 1 for rule in each}
    found: dict[Rule[Any], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, each in enumerate(meanings):
        if len(each) == 1 or headed.isdisjoint(each):
            for rule, distance in each.items():
                found[rule][distance].append(place)
    nearest = {rule: places[min(places)] for rule, places in found.items()}
    entries = {rule: numbered_entries(rule, titles) for rule in table.columns}
    return {rule: places for rule in table.columns if (places := nearest.get(rule, entries[rule]))}


def column_places(table: RowTable, file: FileTable) -> Places:
    found = candidates(table, file.titles)
    for rule, places in found.items():
        if len(places) > 1:
            raise _two_headings(file, rule, places)
        if len(rules := [other for other in found if found[other] == places]) > 1:
            raise _two_meanings(file, places[0], rules)
    return {rule: place for rule, [place] in found.items()}


def _two_headings(file: FileTable, rule: Rule[Any], places: list[int]) -> RuleError:
    named = {place: f"{shown(file.titles[place])} in column {place + 1}" for place in places}
    readings = [
        Reading(f"Use {named[place]}", file.without({*places} - {place}))
        for place in places[:_MOST_BUTTONS]
    ]
    count = "two" if len(places) == 2 else len(places)
    start = f"Row {file.header_row}, the header, has {count} columns for "
    rest = f": {listed(named.values())}. Keep one."
    return RuleError(start, mention_of(rule), rest, readings=readings)


def _two_meanings(file: FileTable, place: int, rules: list[Rule[Any]]) -> RuleError:
    def counted_as(meant: list[Rule[Any]]) -> FileTable:
        changed = file.without([place])
        for rule in meant:
            changed = changed.with_column(
                len(changed.titles), heading_of(rule), file.columns[place]
            )
        return changed

    choices = [*([rule] for rule in rules), rules]
    readings = [Reading(listed(rule.label for rule in each), counted_as(each)) for each in choices]
    either = Mention(
        listed(map(heading_of, rules), "or"), listed((rule.mention.label for rule in rules), "or")
    )
    start = f"Row {file.header_row}, the header, has {shown(file.titles[place])}, which could be "
    rest = ". Head it with one of those, or have a column for each."
    return RuleError(start, either, rest, readings=readings)
