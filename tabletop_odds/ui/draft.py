"""A design as it has been entered, which may hold more than its rules can take."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self

from solvers.analysis.variants import with_rows_moved
from solvers.core.errors import Ambiguous, Reading, labelled, readings_of
from solvers.core.kinds import Chance, Names
from solvers.core.rules import Rules
from tabletop_odds.files.design import Design
from tabletop_odds.files.rolls import doubts_of, other_dice
from tabletop_odds.ui.compare.typed_list import Side, TypedList
from tabletop_odds.ui.table_draft import TableDraft
from tabletop_odds.words.rules import chance_words


@dataclass(frozen=True)
class Refusal:
    entered: Any
    reason: str
    readings: tuple[Reading, ...]


@dataclass(frozen=True)
class Draft:
    """A design with all that was typed for it. Undo has no step between two equal drafts."""

    design: Design  # in effect
    typed_tables: Mapping[str, TableDraft] = field(default_factory=dict)  # by name
    typed_lists: Mapping[Side, TypedList] = field(default_factory=dict)  # of variants
    refused: Mapping[str, Refusal] = field(default_factory=dict, compare=False)  # by rule
    # The entries that a shorter list has no place for, such as `dice_3` among two players.
    cut: Mapping[str, Any] = field(default_factory=dict, compare=False)
    # Stays through every change, so the browser can tell one from the opening of another design.
    opening: str = field(default="", compare=False)
    tab: str = field(default="", compare=False)  # that was open when it was made

    @property
    def rules(self) -> Rules:
        return self.design.rules

    def table(self, name: str) -> TableDraft:
        """One of the game's tables, as typed."""
        if name in self.typed_tables:
            return self.typed_tables[name].following(self.rules)
        return TableDraft.of(self.rules, self.rules.row_tables[name])

    def typed_list(self, side: Side) -> TypedList:
        """One of the design's lists of variants, as typed."""
        if side in self.typed_lists:
            return self.typed_lists[side].following(self.design)
        return TypedList.of(self.design, side)

    def amended(self, **parts: Any) -> Self:
        """A copy with another title, notes, baseline or variants."""
        return replace(self, design=replace(self.design, **parts))

    def with_rules(self, rules: Rules) -> Self:
        """In place of all that was entered."""
        return replace(self.amended(rules=rules), typed_tables={}, refused={}, cut={})

    def with_list(self, typed: TypedList) -> Self:
        if typed == self.typed_list(typed.side):
            return self
        changed = replace(self, typed_lists={**self.typed_lists, typed.side: typed})
        if typed.side == "against":
            return changed.amended(against=typed.variants)
        return replace(changed, design=self.design.with_first_list(typed.variants))

    def without_refused(self) -> Self:
        return replace(self, refused={})

    def with_entry(self, name: str, entered: Any) -> Self:
        """A refused entry is kept, and takes effect as soon as the other rules allow it.

        One value for several players or territories takes the place of all that each had.
        """
        is_for_several = name in self.rules.declared and len(self.rules.each(name)) > 1
        refused = {other: each for other, each in self.refused.items() if _stem(other) != name}
        cut = {other: each for other, each in self.cut.items() if _stem(other) != name}
        start = replace(self, refused=refused, cut=cut) if is_for_several else self
        return start._entering({name: entered})

    def with_count(self, name: str, count: int) -> Self:
        """A copy in which a list, such as the territories' defenders, has this many entries."""
        entries = [*self.rules.each(name)[:count]]
        for number in range(len(entries) + 1, count + 1):
            entries.append(self.cut.get(f"{name}_{number}", entries[-1]))
        return self._entering({name: entries})

    def with_table(self, typed: TableDraft) -> Self:
        # An entry that was refused or cut for row 2 must not pass to whatever row is second next.
        columns = typed.table.column_names
        refused = {name: each for name, each in self.refused.items() if _stem(name) not in columns}
        cut = {name: each for name, each in self.cut.items() if _stem(name) not in columns}
        tables = {**self.typed_tables, typed.table.name: typed}
        changed = replace(self, typed_tables=tables, refused=refused, cut=cut)
        name = typed.table.name
        moved = self.variants_after(name, _new_places(self.table(name), typed))
        return changed.amended(rules=typed.rules, **moved)._entering({})

    def variants_after(self, name: str, places: Mapping[int, int]) -> dict[str, Any]:
        """Both lists, with each change of a row of this table where that row is now."""
        game = type(self.rules)
        lists = {"variants": self.design.variants, "against": self.design.against}
        return {
            side: tuple(with_rows_moved(game, each, name, places) for each in variants)
            for side, variants in lists.items()
        }

    def _entering(self, entries: Mapping[str, Any]) -> Self:
        """A list that gets shorter leaves entries in `cut`, and takes them back as it grows."""
        changed = self._trying(entries)
        places, had = _entries(changed.rules), {**self.cut, **self._own_entries()}
        cut = {name: value for name, value in had.items() if name not in places}
        back = self._coming_back(places)
        return replace(changed._trying(back) if back else changed, cut=cut)

    def _coming_back(self, places: Iterable[str]) -> dict[str, Any]:
        """The cut entries that have a place again. A list that grows further repeats the last."""
        back: dict[str, Any] = {}
        for before, name in pairwise(places):
            rule = self.rules.declared[_stem(name)]
            if name in self.cut:
                back[name] = self.cut[name]
            elif before in back and _stem(before) == rule.name and rule.pad is None:
                back[name] = back[before]
        return back

    def _own_entries(self) -> dict[str, Any]:
        """The values that were entered for single players or territories, not once for all."""
        values = self.rules.as_dict()
        return {
            name: self.refused[name].entered if name in self.refused else value
            for name, value in _entries(self.rules).items()
            if name in self.refused or isinstance(values[_stem(name)], tuple)
        }

    def _trying(self, entries: Mapping[str, Any]) -> Self:
        """Puts these entries into effect if it can, and then tries those refused before."""
        rules, tables, refused = self.rules, dict(self.typed_tables), {}
        waiting = {name: each.entered for name, each in self.refused.items() if name not in entries}
        for name, value in {**entries, **waiting}.items():
            try:
                _require_known_dice(rules, name, value)
                rules = rules.entering(name, value)
            except ValueError as error:
                tried = [each.following(rules).along_with(name, value) for each in tables.values()]
                if together := next(filter(None, tried), None):  # each needs the other
                    tables[together.table.name], rules = together, together.rules
                elif name in entries or _has(rules, name):
                    refused[name] = Refusal(value, labelled(error), readings_of(error))
        for name, typed in tables.items():
            tables[name] = typed.following(rules)
            rules = tables[name].rules
        return replace(self.amended(rules=rules), typed_tables=tables, refused=refused)


def _new_places(before: TableDraft, after: TableDraft) -> dict[int, int]:
    """By its old place, where each row is now. A row is known by its name, unless it was renamed.

    Places past the last row stay as they are, for a variant that has more rows.
    """
    table = after.table
    old, new = (each.rules.each(table.name) for each in (before, after))
    by_key = {row.key: row.place for row in after.rows}
    places = {place: place for place in range(len(old), table.per.most)}
    for row in before.rows:
        now = by_key.get(row.key)
        if row.place is None:
            continue
        if table.is_named and old[row.place] in new:
            places[row.place] = new.index(old[row.place])
        elif now is not None and not (table.is_named and new[now] in old):
            places[row.place] = now
    return places


def _require_known_dice(rules: Rules, name: str, entered: Any) -> None:
    """`4+` is on a d6, but among chances in tenths it may not be meant so."""
    if isinstance(entered, str) and isinstance(rules.locate(name)[0], Chance):
        others = other_dice(chance_words(rules))
        for doubt in doubts_of({name: entered}, others) if others else []:
            readings = [Reading(label, texts[name]) for label, texts in doubt.readings.items()]
            raise Ambiguous(f"{doubt.cause}.", readings)


def _entries(rules: Rules) -> dict[str, Any]:
    """Each entry of the lists that a number counts, by a name such as `dice_2`."""
    return {
        f"{name}_{number}": value
        for name, rule in rules.declared.items()
        if rule.per and not isinstance(rules.declared[rule.per.counted_by], Names)
        for number, value in enumerate(rules.each(name), 1)
    }


def _stem(name: str) -> str:
    """The rule that an entry such as `dice_2` belongs to. Empty if it names no entry."""
    stem, _, number = name.rpartition("_")
    return stem if number.isdecimal() else ""


def _has(rules: Rules, name: str) -> bool:
    try:
        rules.locate(name)
    except ValueError:
        return False
    return True
