"""A deck's cards, and the rows that a name stands for."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solvers.cards.columns import tags_in, values_in
from solvers.dice.symbols import key_of
from solvers.throws.measures import Rows


class Card(NamedTuple):
    row: int
    value: int | None


@dataclass(frozen=True)
class Deck:
    """The columns of its table. Blank cards have the row after the last."""

    names: tuple[str, ...]
    copies: tuple[int, ...]
    values: tuple[str, ...]
    tags: tuple[str, ...]
    wild: tuple[bool, ...]
    filled_to: int | None

    @cached_property
    def row_sizes(self) -> list[int]:
        rows = zip(self.copies, self.values, strict=True)
        return [copies * (len(values_in(values)) or 1) for copies, values in rows]

    @cached_property
    def listed(self) -> int:
        return sum(self.row_sizes)

    @property
    def size(self) -> int:
        return self.filled_to or self.listed

    @property
    def blanks(self) -> int:
        return self.size - self.listed

    @cached_property
    def cards(self) -> Counter[Card]:
        """How many there are of each."""
        cards = Counter({Card(len(self.names), None): self.blanks})
        for row, (copies, values) in enumerate(zip(self.copies, self.values, strict=True)):
            for value in values_in(values) or (None,):
                cards[Card(row, value)] += copies
        return +cards

    @cached_property
    def all_values(self) -> list[int]:
        """Each once, ascending."""
        return sorted({card.value for card in self.cards if card.value is not None})

    @property
    def named_rows(self) -> Rows:
        return tuple(range(len(self.names)))

    @property
    def every_row(self) -> Rows:
        return tuple(range(len(self.names) + 1))

    @cached_property
    def wild_rows(self) -> Rows:
        return tuple(row for row, is_wild in enumerate(self.wild) if is_wild)

    @cached_property
    def _tagged(self) -> dict[str, tuple[str, list[int]]]:
        """By a tag's key: how it is first spelt, and its rows."""
        tagged: dict[str, tuple[str, list[int]]] = {}
        for row, tags in enumerate(self.tags):
            for tag in tags_in(tags):
                tagged.setdefault(key_of(tag), (tag, []))[1].append(row)
        return tagged

    @cached_property
    def groups(self) -> list[str]:
        """All that a formula can name: the rows, and then the tags."""
        taken = set(map(key_of, self.names))
        return [*self.names, *(tag for key, (tag, _) in self._tagged.items() if key not in taken)]

    def is_tag(self, name: str) -> bool:
        return key_of(name) in self._tagged

    def group(self, name: str) -> tuple[str, Rows]:
        """How a name is spelt in the table, and the rows that have it as their name or as a tag.

        Letter case matters only between rows that differ in nothing else.
        """
        alike = [row for row, each in enumerate(self.names) if key_of(each) == key_of(name)]
        named = [self.names.index(name)] if name in self.names else alike
        tag, tagged = self._tagged.get(key_of(name), (name, []))
        return self.names[named[0]] if named else tag, tuple(sorted({*named, *tagged}))
