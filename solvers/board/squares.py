"""Jumps and missed turns as text: read as people type or paste them, and kept on one tidy line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from numbers import Integral
from typing import Any

from solvers.core.errors import shown
from solvers.core.kinds import Text
from solvers.core.numbers import plain_signs

Jump = tuple[int, int]

MOST_ENTRIES = 500
HIGHEST_SQUARE = 9999
MOST_CHARACTERS = 20_000

_ARROW = r"\s*+(?:[-=]*+>|[→⇒⟶➔➜➝➞➡⮕↦]\ufe0f?|to|[-:])\s*+|\s++"
_JUMP = re.compile(rf"([0-9]++)(?:{_ARROW})([0-9]++)")
_JUMPS = re.compile(rf"(?:{_JUMP.pattern}\s*+)++")
_TWO_CELLS = re.compile(r"([0-9]++)\s*+[,;]\s*+([0-9]++)[\s,;]*+")
_HEADING = re.compile(
    r"(?:(?:from|start)\W++(?:to|end)|(?:jump|ladder|slide|snake|chute|square)s?|miss(?:es)?)"
    r"(?:\s*+:|[\s,;]*+$)"
)
_BETWEEN_ENTRIES = re.compile(r"[,;、]|\band\b")


class _Entries(Text):
    def contrast(self, value: str, other: str) -> str:
        """The list by how it differs from another, if that is the shorter way to tell it."""
        own, others = value.split(", "), other.split(", ")
        parts = {
            "with": [entry for entry in own if entry not in others],
            "without": [entry for entry in others if entry not in own],
        }
        told = " but ".join(f"{word} {', '.join(some)}" for word, some in parts.items() if some)
        return told if other and 0 < len(told) < len(value) else self.words(value)


class Jumps(_Entries):
    accepts = "a list of jumps such as 3>11, 14>4"

    def convert(self, value: Any) -> str:
        if isinstance(value, Mapping):
            value = list(value.items())
        if isinstance(value, list | tuple):
            value = ", ".join(
                ">".join(map(str, each)) if isinstance(each, list | tuple) else str(each)
                for each in value[: MOST_ENTRIES + 1]
            )
        if not isinstance(value, str):
            raise ValueError
        return _jumps_text(read_jumps(value))


class Misses(_Entries):
    accepts = "a list of squares such as 10, 17"

    def convert(self, value: Any) -> str:
        if isinstance(value, list | tuple | range):
            value = ", ".join(map(str, value[: MOST_ENTRIES + 1]))
        if not isinstance(value, str | Integral):
            raise ValueError
        return _misses_text(read_misses(str(value)))


@lru_cache(maxsize=64)
def read_jumps(text: str) -> tuple[Jump, ...]:
    """Each jump's two squares, lowest start first. A ValueError names the entry at fault."""
    ends: dict[int, int] = {}
    for line in _lines(text):
        if "\n" in text and (cells := _TWO_CELLS.fullmatch(line)):
            line = ">".join(cells.groups())
        for entry in _entries(line):
            if not _JUMPS.fullmatch(entry):
                raise ValueError(f"{shown(entry)} is not two squares with > between them")
            for pair in _JUMP.findall(entry):
                start, end = map(_square, pair)
                if start == end:
                    raise ValueError(f"{start}>{end} leads to the square that it starts on")
                if ends.setdefault(start, end) != end:
                    both = f"{start}>{ends[start]} and {start}>{end}"
                    raise ValueError(f"{both} start on the same square")
    if len(ends) > MOST_ENTRIES:
        raise ValueError(f"the limit is {MOST_ENTRIES} jumps")
    return tuple(sorted(ends.items()))


@lru_cache(maxsize=64)
def read_misses(text: str) -> tuple[int, ...]:
    """The squares, lowest first. A ValueError names the entry at fault."""
    squares: set[int] = set()
    for line in _lines(text):
        for entry in _entries(line):
            if not re.fullmatch(r"[0-9\s]+", entry):
                raise ValueError(f"{shown(entry)} is not the number of a square")
            squares.update(map(_square, entry.split()))
    if len(squares) > MOST_ENTRIES:
        raise ValueError(f"the limit is {MOST_ENTRIES} squares")
    return tuple(sorted(squares))


def latest_jumps(texts: Iterable[str]) -> str:
    """The jumps of all these texts. A later one replaces an earlier one from the same square."""
    ends = {start: end for text in texts for start, end in read_jumps(text)}
    return _jumps_text(sorted(ends.items()))


def without_jump(text: str, start: int) -> str:
    return _jumps_text(jump for jump in read_jumps(text) if jump[0] != start)


def without_miss(text: str, square: int) -> str:
    return _misses_text(each for each in read_misses(text) if each != square)


def _jumps_text(jumps: Iterable[Jump]) -> str:
    return ", ".join(f"{start}>{end}" for start, end in jumps)


def _misses_text(squares: Iterable[int]) -> str:
    return ", ".join(map(str, squares))


def _lines(text: str) -> Iterator[str]:
    """Without headings such as “Ladders:” or “from, to”."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"the limit is {MOST_CHARACTERS:,} characters")
    text = plain_signs(text).lower().strip()
    for line in map(str.strip, text.splitlines() if text != "none" else ()):
        heading = _HEADING.match(line)
        yield line[heading.end() :] if heading else line


def _entries(line: str) -> Iterator[str]:
    return filter(None, map(str.strip, _BETWEEN_ENTRIES.split(line)))


def _square(digits: str) -> int:
    if len(digits) > 9 or int(digits) > HIGHEST_SQUARE:
        raise ValueError(f"{shown(digits)} is past the limit of square {HIGHEST_SQUARE:,}")
    return int(digits)
