"""A table that people also keep as a plain list, with a row a line and no header."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from solvers.core.kinds import Names

Line = tuple[int, str]  # one that is not empty, after its number
Rows = dict[int, dict[str, str]]  # by number: the cells, by their rule or else by their heading


class Listed(NamedTuple):
    """What a list holds."""

    columns: dict[str, list[str]]  # by rule
    lines: list[int]  # where each row is first named
    notes: list[str]  # on what was left out, or could be read another way


class NoList(ValueError):
    """The text is not a list at all, and may be something else."""


@dataclass(eq=False)
class ListedNames(Names):
    _: KW_ONLY
    read_list: Callable[[Sequence[Line]], Listed]
    # For a file with a header: the rows that are meant, and notes on the others.
    sift: Callable[[Rows], tuple[Rows, list[str]]]
