"""Ready-made rules that are read when first asked for, since reading a formula loads a parser."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from solvers.core.solution import R


class Presets(Mapping[str, R]):
    def __init__(self, rules: type[R], given: Mapping[str, Mapping[str, Any]]) -> None:
        self._given = given
        self._read = cache(lambda name: rules(**given[name]))

    def __getitem__(self, name: str) -> R:
        return self._read(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)
