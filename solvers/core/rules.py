"""A game's rules: an immutable, hashable, always valid set of declared values."""

import difflib
import string
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, NoReturn, Self

from solvers.core.errors import Mention, RuleError, shown
from solvers.core.kinds import USUAL_FACES, Names, Numeric, Per, Rule
from solvers.core.row_table import RowTable, row_tables_of


class Rules:
    """Subclasses declare each rule as a class attribute, and cross-checks in `check`.

    A rule with one value per player (or action, territory, die) is kept as it was given: one
    value for all, or a tuple. `each` always gives the tuple.
    """

    declared: ClassVar[dict[str, Rule[Any]]] = {}
    row_tables: ClassVar[dict[str, RowTable]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: rule for name, rule in vars(cls).items() if isinstance(rule, Rule)}
        cls.declared = cls.declared | own
        cls.row_tables = row_tables_of(cls.declared.values())

    def __init__(self, /, **given: Any) -> None:
        self._fill({name: rule.default for name, rule in self.declared.items()}, given)

    def replace(self, /, **changes: Any) -> Self:
        """These rules with some changed. `head_start_2=3` changes one entry of a list."""
        whole = {name: value for name, value in changes.items() if name in self.declared}
        changed = object.__new__(type(self))
        changed._fill(self.as_dict(), whole, check=False)
        for name in [name for name in changes if name not in whole]:
            rule, index = changed.locate(name)
            entries = list(changed.each(rule.name))
            entries[index or 0] = rule.read(changes[name])
            changed._fill(changed.as_dict(), {rule.name: entries}, check=False)
        changed.check()
        return changed

    def _fill(
        self, carried: Mapping[str, Any], given: Mapping[str, Any], check: bool = True
    ) -> None:
        vars(self).update(carried)
        for name, value in given.items():
            if name not in self.declared:
                self._refuse_unknown(name)
            vars(self)[name] = read_value(self.declared[name], value)
        for name, rule in self.declared.items():
            if rule.per and name not in given:
                vars(self)[name] = self._fitted(rule, rule.per, carried)
            elif rule.per and isinstance(vars(self)[name], tuple):
                self._require_length(rule, rule.per)
        if check:
            self.check()

    def _require_length(self, rule: Rule[Any], per: Per) -> None:
        length, count = len(vars(self)[rule.name]), self.how_many(per)
        if length != count:
            raise RuleError(
                rule.mention,
                f" must be one value for all, or a list of {count}, one for each {per.noun} in ",
                self.declared[per.counted_by].mention,
                f"; got {length}.",
            )

    def _fitted(self, rule: Rule[Any], per: Per, carried: Mapping[str, Any]) -> Any:
        """A carried value, for the players or rows that there are now."""
        value, counter = carried[rule.name], self.declared[per.counted_by]
        is_one_for_all = not isinstance(value, tuple)
        if not isinstance(counter, Names):
            return value if is_one_for_all else _resized(rule, value, self.how_many(per))
        old_names, names = carried[counter.name], self.each(counter.name)
        if names == old_names:
            return value
        entries = (value,) * len(old_names) if is_one_for_all else value
        if counter.inherits and entries:
            if_new = _resized(rule, entries, len(names))
        else:
            if_new = (rule.in_new_row,) * len(names)
        by_name = dict(zip(old_names, entries, strict=True))
        fitted = tuple(map(by_name.get, names, if_new))
        return value if is_one_for_all and fitted.count(value) == len(fitted) else fitted

    def check(self) -> None:
        """Raise `self.error(…)` if rules that are each valid do not go together."""

    @classmethod
    def error(cls, template: str, *values: object) -> RuleError:
        """`error("{head_start} must be below the {target} of {}.", 20)`.

        A named field is a rule: name every one that is involved, the one to change first.
        """
        parts: list[str | Mention] = []
        waiting = (value if isinstance(value, Mention) else str(value) for value in values)
        for text, name, _, _ in string.Formatter().parse(template):
            parts.append(text)
            if name is not None:
                parts.append(cls.declared[name].mention if name else next(waiting))
        return RuleError(*parts)

    def renaming(self, table: str, new_names: Mapping[str, str]) -> dict[str, Any]:
        """The other rules that change when rows are renamed on the page, such as a text that
        mentions them. `new_names` is by old name, and two rows may have swapped."""
        return {}

    def fitted_to(self, name: str) -> Self:
        """With what a page changes besides, once this rule has been entered."""
        return self

    def entering(self, name: str, entered: Any) -> Self:
        """With a rule as it was typed on a page."""
        return self.replace(**{name: entered}).fitted_to(name)

    def rows_asked_for(self, table: str) -> tuple[str, ...]:
        """The names of the rows that the question is about, if only some. A page picks one."""
        return ()

    def idle(self) -> dict[str, str]:
        """The rules that have no effect as things stand, each with the reason."""
        return {}

    @property
    def has_a_row_on_show(self) -> bool:
        """Whether the tools follow one picked row of each table whose rows have names."""
        return True

    def worth_moving(self) -> str:
        """The rule for the tools to open on, if these rules know better than the game's `focus`."""
        return ""

    def everyday(self, name: str) -> tuple[Any, Any]:
        """Where a number's slider starts and ends. A game may fit that to its other rules."""
        rule = self.locate(name)[0]
        assert isinstance(rule, Numeric)
        return (
            rule.low if rule.everyday_low is None else rule.everyday_low,
            rule.everyday or rule.high,
        )

    def usual(self, name: str, faces: int = USUAL_FACES) -> list[Any]:
        """The values that a sweep takes unless it is given others."""
        rule = self.locate(name)[0]
        if not isinstance(rule, Numeric):
            return list(rule.allowed(faces))
        low, high = self.everyday(name)
        return [value for value in rule.allowed(faces) if low <= value <= high]

    def searched(self, name: str, faces: int = USUAL_FACES) -> list[Any]:
        """The values that a search or a widened sweep takes. A game may leave out the absurd."""
        return list(self.locate(name)[0].allowed(faces))

    def as_dict(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in self.declared}

    def how_many(self, per: Per) -> int:
        value = vars(self)[per.counted_by]
        if self.declared[per.counted_by].counts_itself:
            return len(value) if isinstance(value, tuple) else 1
        return value

    def each(self, name: str) -> tuple[Any, ...]:
        """One value for each player, action, territory or die."""
        value, per = vars(self)[name], self.declared[name].per
        return value if isinstance(value, tuple) else (value,) * (self.how_many(per) if per else 1)

    def entries(self, per: Per) -> tuple[str, ...]:
        """What to call each player, action, territory or die."""
        if isinstance(self.declared[per.counted_by], Names):
            return self.each(per.counted_by)
        return tuple(f"{per.noun.capitalize()} {n + 1}" for n in range(self.how_many(per)))

    def locate(self, name: str) -> tuple[Rule[Any], int | None]:
        """The rule that a name such as `target` or `dice_2` means, and the entry, from 0."""
        if name in self.declared:
            return self.declared[name], None
        stem, _, number = str(name).rpartition("_")
        rule = self.declared.get(stem)
        if rule is None or rule.per is None or not number.isdecimal():
            self._refuse_unknown(name)
        count = self.how_many(rule.per)
        if number not in [str(n + 1) for n in range(count)]:
            advice = f"use {stem}_1 to {stem}_{count}" if count else "there is none"
            raise RuleError(
                Mention(shown(name), shown(name), stem), f" names no {rule.per.noun}: {advice}."
            )
        return rule, int(number) - 1

    def value_of(self, name: str) -> Any:
        """A rule's or an entry's value; a list whose entries are all equal counts as that one."""
        rule, index = self.locate(name)
        entries = self.each(rule.name)
        if index is not None:
            return entries[index]
        return entries[0] if len(set(entries)) == 1 else entries

    def label_of(self, name: str) -> str:
        rule, index = self.locate(name)
        if index is None or rule.per is None:
            return rule.label
        return f"{rule.label}: {self.entries(rule.per)[index]}"

    def _refuse_unknown(self, name: str) -> NoReturn:
        near = difflib.get_close_matches(str(name)[:60], self.declared, n=1)
        hint = f" Did you mean {near[0]}?" if near else ""
        known = ", ".join(self.declared)
        raise RuleError(
            Mention(shown(name), shown(name), name),
            f" is not a rule of this game, which has {known}.{hint}",
        )

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError(f"Rules cannot be changed; use rules.replace({name}=...).")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("Rules cannot be changed.")

    @cached_property
    def _identity(self) -> tuple[type, str]:
        """As text, whose hash Python remembers: rules are the key of every cache."""
        return type(self), repr([*map(self.each, self.declared)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self.as_dict().items())
        return f"{type(self).__name__}({values})"


def _resized(rule: Rule[Any], entries: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    pad = entries[-1] if rule.pad is None else rule.pad
    return (*entries[:count], *[pad] * (count - len(entries)))


def _is_no_rows(rule: Rule[Any], value: Any) -> bool:
    if isinstance(value, str):
        return isinstance(rule, Names) and not value
    return isinstance(value, list | tuple) and not value


def read_value(rule: Rule[Any], value: Any) -> Any:
    """A given value in its stored form: one value, or a tuple."""
    if rule.per and not rule.per.fewest and _is_no_rows(rule, value):
        return ()
    if rule.per is None or not rule.is_list(value):
        return (rule.read(value),) if isinstance(rule, Names) else rule.read(value)
    fewest, most = rule.per.fewest, rule.per.most
    if not fewest <= len(value) <= most:
        raise RuleError(rule.mention, f" must list {fewest} to {most} values; got {len(value)}.")
    entries = tuple(rule.read(entry, f"{rule.per.noun} {n + 1}") for n, entry in enumerate(value))
    if isinstance(rule, Names):
        twice = [name for name in entries if entries.count(name) > 1]
        if twice:
            rest = f" must all have different names; {shown(twice[0])} is there twice."
            raise RuleError(rule.mention, rest)
    elif rule.counts_itself and len(entries) == 1:
        return entries[0]
    return entries
