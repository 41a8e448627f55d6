"""The kinds of rule that say what is printed on a row's cards: its values and its tags."""

import re
from functools import lru_cache
from typing import Any

from solvers.core.kinds import Text
from solvers.core.numbers import plain_signs, read_whole
from solvers.dice.symbols import EMOJI, LONGEST_SYMBOL, WORD, key_of
from solvers.dice.thousands import refuse_thousands

MOST_CARDS = 500
MOST_ROWS = 100
LARGEST_VALUE = 10_000

_NUMBER = r"[-+]?[0-9]{1,9}"
_ENTRY = re.compile(
    rf"(?:(?P<times>[1-9][0-9]{{0,8}}) ?[x×*] ?)?(?P<first>{_NUMBER})"
    rf"(?: ?(?:\.\.\.?|…|-|to) ?(?P<last>{_NUMBER}))?",
    re.IGNORECASE,
)


def _entries(text: str) -> list[tuple[int, int, int]]:
    """Of each part between commas: how many times it counts, and its lowest and highest value."""
    entries = []
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        if not (entry := _ENTRY.fullmatch(part)):
            is_court = re.search(r"(?i)\b([ajqk]|ace|jack|queen|king)\b", part)
            raise ValueError("write a jack as 11, and an ace as 1 or 14" if is_court else "")
        low, high = sorted((int(entry["first"]), int(entry["last"] or entry["first"])))
        if max(-low, high) > LARGEST_VALUE:
            raise ValueError(f"the limit is ±{LARGEST_VALUE:,}")
        entries.append((int(entry["times"] or 1), low, high))
    if sum(times * (high - low + 1) for times, low, high in entries) > MOST_CARDS:
        raise ValueError(f"the limit is {MOST_CARDS} cards")
    return entries


@lru_cache(maxsize=256)
def values_in(text: str) -> tuple[int, ...]:
    """A value that is listed twice is here twice."""
    return tuple(
        value for times, low, high in _entries(text) for value in [*range(low, high + 1)] * times
    )


class Values(Text):
    accepts = "whole numbers such as 3, 1..13 or 1, 1, 2, or empty"

    def convert(self, value: Any) -> str:
        if (number := read_whole(value)) is not None and not isinstance(value, str):
            value = str(number)
        text = " ".join(plain_signs(super().convert(value)).split())
        refuse_thousands(text)
        text = re.sub(r"^(-?[0-9]+)\.00?$", r"\1", text)  # as a spreadsheet may save one number
        return ", ".join(
            (f"{times}x " if times > 1 else "") + (f"{low}..{high}" if low < high else str(low))
            for times, low, high in _entries(text)
        )

    def words(self, value: str) -> str:
        return value


def tags_in(text: str) -> list[str]:
    return text.split(", ") if text else []


class Tags(Text):
    """Whatever stands between words only separates them, as in “Creature — Elf Druid”."""

    accepts = f"words of up to {LONGEST_SYMBOL} letters, such as land, green, or empty"

    def convert(self, value: Any) -> str:
        text = super().convert(str(value) if type(value) is int else value)
        tags: dict[str, str] = {}
        for found in re.finditer(rf"{EMOJI}|(?:{WORD}|[0-9]|(?<=\w)['’-](?=\w))+", text):
            tags.setdefault(key_of(found[0]), found[0])
        tidy = ", ".join(tags.values())
        if len(tidy) > self.longest or any(len(tag) > LONGEST_SYMBOL for tag in tags.values()):
            raise ValueError
        return tidy

    def words(self, value: str) -> str:
        return value
