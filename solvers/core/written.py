"""A design written out as counters, dice and a turn, so that any of its rules can be changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from solvers.core.errors import Refused

_INDENT = "    "


class Written:
    """Is filled in from the top of the turn down. `as_dict` gives the rules of an own game."""

    def __init__(self, players: int, rounds: int | None = None, score: str = "") -> None:
        if players > 2:
            raise Refused(f"A game of your own has one or two players, and this has {players}.")
        self.players, self.rounds, self.score = players, rounds, score
        self._counters: dict[str, tuple[int, bool]] = {}
        self._dice: dict[str, str] = {}
        self._lines: list[str] = []
        self._depth = 0

    def counter(self, name: str, start: int = 0, shared: bool = False) -> str:
        self._counters[name] = start, shared
        return name

    def die(self, name: str, faces: str) -> str:
        self._dice[name] = faces
        return name

    def add(self, *lines: str) -> None:
        self._lines += [_INDENT * self._depth + line for line in lines]

    @contextmanager
    def under(self, head: str | None) -> Iterator[None]:
        """Indents what is added meanwhile under `head`, if there is one."""
        depth = self._depth
        if head:
            self.add(f"{head}:")
            self._depth += 1
        yield
        self._depth = depth

    def first_of(self, cases: Sequence[str]) -> None:
        """Each case is a test, a colon and its steps. Only the first that holds is played."""
        self.add(*(f"{'else if' if place else 'if'} {case}" for place, case in enumerate(cases)))

    def tell_the_seats(self, counter: str = "", head_starts: Sequence[int] = ()) -> None:
        """Both players follow one text, so a counter must say which of them this is."""
        self.counter("seat")
        with self.under("if seat = 0"):
            self.add("# The first turn sets the table.", "seat = 1; other.seat = 2")
            for seat, start in enumerate(head_starts, 1):
                if start:
                    setting = self.counter(f"head_start_{seat}", start, shared=True)
                    self.add(f"{'other.' if seat == 2 else ''}{counter} += {setting}")

    def as_dict(self) -> dict[str, Any]:
        return {
            "counters": [*self._counters],
            "start": [start for start, _ in self._counters.values()],
            "shared": [shared and self.players == 2 for _, shared in self._counters.values()],
            "dice": [*self._dice],
            **({"faces": [*self._dice.values()]} if self._dice else {}),
            "turn": "\n".join(self._lines),
            "players": self.players,
            "rounds": self.rounds,
            "score": self.score,
        }
