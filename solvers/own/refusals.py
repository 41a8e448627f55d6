"""Why a game cannot be solved, in its designer's own names, with what to change."""

from collections import defaultdict
from itertools import groupby

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.errors import Refused, TooLarge
from solvers.core.grouping import grouped
from solvers.core.work import Overrun
from solvers.own.positions.flowchart import Flowchart
from solvers.own.positions.following import values_at
from solvers.own.positions.places import Head
from solvers.own.positions.wording import position_words, slot_words
from solvers.process.graph import Crowded, TooDeep

_SAMPLE = 200_000  # positions, in which the values of each slot are counted
_MOST_NAMED = 3


class Endless(Refused):
    """Some way of playing never ends. `line` is that of the loop, or 0 if turn follows turn."""

    line = 0


class Unfinished(Overrun):
    """The work ran out, with these positions found."""

    def __init__(self, flowchart: Flowchart, positions: Array, cause: Overrun) -> None:
        self._flowchart, self._positions, self._cause = flowchart, positions, cause

    def refusal(self, exact: bool) -> TooLarge:
        found = f"{self._positions.shape[1]:,} position{'s' if self._positions[0, 1:].size else ''}"
        if isinstance(self._cause, Crowded):
            return TooLarge(
                f"Too large: after {found}, one has too many ways to go on. Throw or draw fewer "
                "at a time, read less of them, or narrow the range of a choice."
            )
        widest = _widest(self._flowchart, self._positions)
        listed = ", ".join(f"{name} ({count:,})" for name, count in widest[:_MOST_NAMED])
        most = f" The most values are taken by {listed}." if widest else ""
        if isinstance(self._cause, TooDeep):
            return TooLarge(
                f"Too large: {found} were found, and no end to them.{most} Cap what keeps growing, "
                "with min or max, or set a round limit."
            )
        how = " in exact fractions" if exact else ""
        return TooLarge(
            f"Too large to solve{how}: {found} were found.{most} Cap those, with min or max, or "
            f"lower the numbers that they run to.{' Or leave exact mode.' if exact else ''}"
        )


def _widest(flowchart: Flowchart, positions: Array) -> list[tuple[str, int]]:
    """What takes more than one value, and how many it was seen to take; the most first."""
    positions = positions[:, :: 1 + positions.shape[1] // _SAMPLE]
    counts: dict[str, int] = defaultdict(int)
    for number, place in enumerate(flowchart.places):
        if number not in positions[0]:
            continue
        values = values_at(place, positions[:, positions[0] == number])
        for name, slots in groupby(place.slots, lambda slot: slot_words(slot, place.seat)):  # noqa: B023
            seen = grouped(np.array([values[slot] for slot in slots], np.int64))[1]
            counts[name] = max(counts[name], len(seen))
    return sorted(((name, n) for name, n in counts.items() if n > 1), key=lambda each: -each[1])


def endless(flowchart: Flowchart, positions: Array) -> Endless:
    """`positions` are [row, position], and can follow each other for ever."""
    places = [flowchart.places[number] for number in positions[0]]
    turns = [n for n, place in enumerate(places) if isinstance(place, Head) and not place.line]
    shown = turns[0] if turns else 0
    place = places[shown]
    [words] = position_words(place, positions[:, [shown]])
    having = f" with {words}" if words else ""
    if turns:
        return Endless(
            f"This game need never end: a turn can begin{having} again and again, for ever. "
            "Set a round limit, or add a step that ends the game."
        )
    error = Endless(
        f"A turn need never end: it can come back to line {place.line}{having} for ever. "
        "Give that loop a limit, as in repeat 20 times, or a way to stop."
    )
    error.line = place.line
    return error
