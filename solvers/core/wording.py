"""Rules that are written in one game's words, and shown in the designer's."""

import re
import unicodedata
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, cast

from solvers.core.kinds import Rule
from solvers.core.nouns import NounRule, forms_of
from solvers.core.row_table import RowTable, row_tables_of
from solvers.core.rules import Rules


class Wording:
    """Puts a designer's nouns into a text of ours. It is never given a text of theirs."""

    def __init__(self, nouns: Mapping[str, str]) -> None:
        """`nouns` has theirs by ours, each as a `NounRule` takes it."""
        self._forms: dict[str, str] = {}
        for ours, theirs in nouns.items():
            usual, own = forms_of(ours), forms_of(theirs)
            for old, new in (usual.many, own.many), (usual.one, own.one):
                self._forms |= {old: new, capitalised(old): capitalised(new)}
        self._pattern = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(self._forms)})(?![a-z])")

    def __call__(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._forms[found[0]], text)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves “AP” as it is."""
    return text[:1].upper() + text[1:]


class _Worded(NamedTuple):
    wording: Wording
    declared: dict[str, Rule[Any]]
    row_tables: dict[str, RowTable]


class _InOwnWords:
    """On the class, this is as it was declared. On some rules, it is in their words."""

    def __init__(self, name: str, usual: Any) -> None:
        self._name, self._usual = name, usual

    def __get__(self, rules: "WordedRules | None", owner: type) -> Any:
        return self._usual if rules is None else getattr(rules._worded(), self._name)


class WordedRules(Rules):
    """Each `NounRule` stands in for its default, in the labels, help and headings of the others."""

    _usual_nouns: ClassVar[dict[str, str]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        nouns = [rule for rule in cls.declared.values() if isinstance(rule, NounRule)]
        cls._usual_nouns = {rule.name: rule.default for rule in nouns}
        for name in "declared", "row_tables":
            setattr(cls, name, _InOwnWords(name, getattr(cls, name)))

    def _worded(self) -> _Worded:
        usual, game = self._usual_nouns, cast(Hashable, type(self))
        return _worded(game, *map(vars(self).get, usual, usual.values()))

    @property
    def wording(self) -> Wording:
        return self._worded().wording


@lru_cache(maxsize=256)
def _worded(game: type[WordedRules], *nouns: str) -> _Worded:
    usual = tuple(game._usual_nouns.values())
    wording = Wording(dict(zip(usual, nouns, strict=True)))
    if nouns == usual:
        return _Worded(wording, game.declared, game.row_tables)
    headings = _headings(game, wording)
    declared = {
        name: _reworded(rule, wording, headings.get(name, ""))
        for name, rule in game.declared.items()
    }
    return _Worded(wording, declared, row_tables_of(declared.values()))


def _headings(game: type[Rules], wording: Wording) -> dict[str, str]:
    """What a written file calls the columns that have a noun in their names.

    Each takes the first of its titles that is all letters and no other's, so that it reads back.
    """
    columns = [rule for rule in game.declared.values() if rule.per]
    titles = {
        rule.name: (wording(rule.name), wording(rule.label), rule.name, f"{rule.name}_rule")
        for rule in columns
        if wording(rule.name) != rule.name
    }
    taken = {_key(table.per.noun) for table in game.row_tables.values()}
    for rule in columns:
        taken |= set() if rule.name in titles else {_key(rule.name), _key(rule.label)}
    headings: dict[str, str] = {}
    for choices in zip(*titles.values(), strict=True):
        for name, title in zip(titles, choices, strict=True):
            is_plain = title[0].isalpha() and _key(title).isalpha()
            if name not in headings and is_plain and _key(title) not in taken:
                headings[name] = title
                taken.add(_key(title))
    return headings


def _key(title: str) -> str:
    return re.sub("[ _-]", "", unicodedata.normalize("NFKC", title).casefold())


def _reworded(rule: Rule[Any], wording: Wording, heading: str) -> Rule[Any]:
    if isinstance(rule, NounRule):
        return rule
    own = map(wording, (rule.name, *rule.headings))
    reworded = replace(
        rule,
        label=wording(rule.label),
        help=wording(rule.help),
        heading=heading,
        headings=(*own, rule.label, *rule.headings),
    )
    reworded.name = rule.name
    return reworded
