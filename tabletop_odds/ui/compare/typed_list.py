"""One of a design's two lists of variants as it has been typed, which may not all be valid yet.

As in a game's own table, every valid cell takes effect, and an invalid one keeps its text.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar

from solvers.analysis.variants import (
    MOST_VARIANTS,
    Variant,
    changed_names,
    free_name,
    place_of,
    require_apart,
)
from solvers.core.errors import Reading, labelled, readings_of, shown
from solvers.core.kinds import Switch
from tabletop_odds.files.cells import read_cell
from tabletop_odds.files.design import Design, Pinned, unpinned
from tabletop_odds.files.variant_cells import NAME, SHOWN, Texts, cell_of, read_variant_cell
from tabletop_odds.ui.table_draft import as_meant

T = TypeVar("T")
Side = Literal["variants", "against"]  # as a `Design` calls its lists
_SHOWN = Switch(True, label="Shown")


@dataclass(frozen=True)
class Problem:
    reason: str
    readings: Sequence[Reading] = ()


@dataclass(frozen=True)
class TypedRow:
    key: str  # stays with the row when it is renamed or moved
    variant: Variant  # in effect
    typed: Mapping[str, str] = field(default_factory=dict)  # by column
    problems: Mapping[str, Problem] = field(default_factory=dict)  # by column


@dataclass(frozen=True)
class TypedList:
    side: Side
    rows: tuple[TypedRow, ...]
    columns: tuple[str, ...]  # of rules, of which some may be empty
    design: Design = field(compare=False)  # that it is in

    @classmethod
    def of(cls, design: Design, side: Side) -> Self:
        variants = design.first_list if side == "variants" else design.against
        rows = tuple(TypedRow(str(place), each) for place, each in enumerate(variants))
        return cls(side, rows, tuple(changed_names(variants)), design)

    @property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(row.variant for row in self.rows)

    @property
    def most(self) -> int:
        """Rows. The baseline's does not count."""
        return MOST_VARIANTS + len(self.rows) - len(unpinned(self.variants))

    @property
    def keys(self) -> list[str]:
        return [row.key for row in self.rows]

    @property
    def taken(self) -> list[str]:
        """The rules that the other list changes."""
        design = self.design
        return changed_names(design.against if self.side == "variants" else design.variants)

    def following(self, design: Design) -> "TypedList":
        """After a change elsewhere. What the baseline differs in changes with the design."""
        fresh = TypedList.of(design, self.side)
        if [*map(_as_entered, fresh.variants)] != [*map(_as_entered, self.variants)]:
            return fresh
        rows = tuple(
            row if _says_the_same(design, row.variant, now) else TypedRow(row.key, now)
            for row, now in zip(self.rows, fresh.variants, strict=True)
        )
        columns = dict.fromkeys([*self.columns, *fresh.columns])
        return replace(self, rows=rows, columns=(*columns,), design=design)

    def text(self, row: TypedRow, column: str) -> str:
        variant = row.variant
        if column == SHOWN:
            return _SHOWN.words(not variant.hidden)
        if column in row.typed:
            return row.typed[column]
        if column == NAME:
            return variant.name
        rule = place_of(type(self.design.rules), column)[0]
        return cell_of(rule, variant.changes[column]) if column in variant.changes else ""

    def arranged(self, keys: Sequence[str]) -> Self:
        """With these rows, in this order. A new key is a new row, which changes nothing yet."""
        rows = {row.key: row for row in self.rows if row.key in keys}
        for key in keys:
            if key not in rows and len(rows) < self.most:
                others = [row.variant for row in rows.values()]
                name = free_name(others, f"Variant {len(others) + 1}")
                rows[key] = TypedRow(key, Variant.beside(others, name, {}))
        return replace(self, rows=tuple(rows[key] for key in dict.fromkeys(keys) if key in rows))

    def with_columns(self, columns: Sequence[str]) -> Self:
        """A rule that loses its column is no longer changed by any variant but the baseline."""
        kept = {NAME, SHOWN, *columns}
        rows = tuple(
            row
            if isinstance(row.variant, Pinned)
            else TypedRow(
                row.key,
                replace(row.variant, changes=_only(row.variant.changes, kept)),
                _only(row.typed, kept),
                _only(row.problems, kept),
            )
            for row in self.rows
        )
        return replace(self, rows=rows, columns=tuple(columns))

    def with_texts(self, texts: Mapping[str, Texts], faces: int) -> Self:
        """By row. Cells that were invalid are read again too, since another may have cured them."""
        named = [column for row in texts.values() for column in row if column not in (NAME, SHOWN)]
        rows = []
        for row in self.rows:
            new = texts.get(row.key, {})
            unread = [*dict.fromkeys([*row.problems, *new])]
            row = replace(row, typed={**row.typed, **new}, problems={})
            for column in unread:
                row = self._read(row, column, faces)
            rows.append(row)
        columns = tuple(dict.fromkeys([*self.columns, *named]))
        return replace(self, rows=self._named_apart(rows), columns=columns)

    def _read(self, row: TypedRow, column: str, faces: int) -> TypedRow:
        try:
            variant = self._changed(row.variant, column, row.typed[column].strip(), faces)
            if isinstance(variant, Pinned):
                self.design.rules.replace(**variant.changes)  # a baseline is always valid
        except ValueError as error:
            problem = Problem(labelled(error), readings_of(error))
            return replace(row, problems={**row.problems, column: problem})
        return replace(row, variant=variant)

    def _changed(self, variant: Variant, column: str, text: str, faces: int) -> Variant:
        game = type(self.design.rules)
        if column == NAME:
            return replace(variant, name=text)
        if column == SHOWN:
            return replace(variant, hidden=bool(text) and not read_cell(_SHOWN, text))
        if not text:
            return replace(variant, changes=_only(variant.changes, {*variant.changes} - {column}))
        require_apart(game, () if isinstance(variant, Pinned) else self.taken, [column])
        value = read_variant_cell(game, column, as_meant(place_of(game, column)[0], text, faces))
        return replace(variant, changes={**variant.changes, column: value})

    def _named_apart(self, read: Sequence[TypedRow]) -> tuple[TypedRow, ...]:
        """Of two rows with one name, the one that had it first keeps it."""
        had = {row.key: row.variant.name for row in self.rows}
        owners: dict[str, TypedRow] = {}
        for row in sorted(read, key=lambda row: row.variant.name != had[row.key]):
            owners.setdefault(row.variant.name, row)
        taken, rows = [row.variant for row in owners.values()], []
        for row in read:
            if owners[row.variant.name] is not row:
                problem = Problem(f"Another variant is called {shown(row.variant.name)}.")
                taken.append(replace(row.variant, name=free_name(taken, had[row.key])))
                row = replace(row, variant=taken[-1], problems={**row.problems, NAME: problem})
            rows.append(row)
        return tuple(rows)


def _as_entered(variant: Variant) -> Variant:
    return replace(variant, changes={}) if isinstance(variant, Pinned) else variant


def _says_the_same(design: Design, typed: Variant, now: Variant) -> bool:
    try:
        return typed == now or design.rules.replace(**typed.changes) == design.baseline
    except ValueError:
        return False


def _only(by_column: Mapping[str, T], columns: Container[str]) -> dict[str, T]:
    return {column: each for column, each in by_column.items() if column in columns}
