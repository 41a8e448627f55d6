"""Every position of a game, with its options and where each may lead."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.work import Overrun, Work
from solvers.process.links import Links, counts_of, price, starts_of
from solvers.process.positions import Positions

_MOST_AT_ONCE = 8192  # positions; more would not stay in the processor's cache
# The most that each takes while a game is solved, besides the rows of a position.
_BYTES_A_POSITION, _BYTES_AN_OPTION, _BYTES_A_LINK, _BYTES_A_FRACTION = 60, 16, 30, 100


class Following(NamedTuple):
    """What follows some positions. One with no options is an ending; one with one has no choice."""

    options: Array  # how many each position has
    labels: Array  # for each option, position by position: the game's own number for it
    origins: Array  # for each outcome, in any order: its option, as a place in `labels`
    positions: Array  # [row, outcome]
    chances: Array  # of each outcome. None is 0, and those of an option add up to 1


class Crowded(Overrun):
    """Raised by a game when so many positions have too many outcomes to hold at once."""


class TooDeep(Overrun):
    """Positions go on being found, further and further from the start."""


@dataclass(frozen=True)
class Graph:
    """Position 0 is the start."""

    positions: Positions
    options: Array  # where each position's options begin, and then where the last one's end
    labels: Array  # of each option
    links: Links  # a row for each option

    def __len__(self) -> int:
        return len(self.options) - 1

    @property
    def option_counts(self) -> Array:
        return counts_of(self.options)

    @property
    def moves(self) -> Links:
        """A row for each position, with the outcomes of all its options."""
        return Links(self.links.starts[self.options], self.links.targets, self.links.chances)

    @property
    def bytes(self) -> float:
        links = self.links
        return _bytes(self.positions, len(links), len(links.targets), links.chances.dtype)


def explore(
    positions: Positions, follow: Callable[[Array], Following], work: Work, deepest: float = np.inf
) -> Graph:
    """Finds all that can be reached from the `positions` given, breadth first, and adds it there.

    Raises Overrun if the work or its memory passes the limit, or if a position lies more than
    `deepest` moves from the start. What was found by then shows what made the game large.
    """
    options, labels, sizes, targets = (_Growing(np.int32) for _ in range(4))
    chances: _Growing | None = None
    done, at_once, depth, next_depth_at = 0, _MOST_AT_ONCE, 0, len(positions)
    while done < len(positions):
        if done == next_depth_at:
            depth, next_depth_at = depth + 1, len(positions)
        if depth > deepest:
            raise TooDeep
        batch = positions.columns[:, done : min(done + at_once, next_depth_at)]
        try:
            following = follow(batch.astype(np.int64))
        except Crowded:
            if batch.shape[1] == 1:
                raise
            at_once = max(1, batch.shape[1] // 4)
            continue
        done, at_once = done + batch.shape[1], min(_MOST_AT_ONCE, at_once + 1 + at_once // 8)
        links = _links(following, positions.add(following.positions), len(positions))
        chances = chances or _Growing(links.chances.dtype.type)
        options.extend(following.options)
        labels.extend(following.labels)
        sizes.extend(links.counts)
        targets.extend(links.targets)
        chances.extend(links.chances)
        an_outcome = 90 + 12 * len(batch) + price(links.chances, 0) / 4
        work.spend(110 * CALL + len(following.origins) * an_outcome)
        work.hold(_bytes(positions, labels.size, targets.size, links.chances.dtype))
    assert chances is not None
    links = Links(starts_of(sizes.whole()), targets.whole(), chances.whole())
    return Graph(positions, starts_of(options.whole()), labels.whole(), links)


def _links(following: Following, numbers: Array, positions: int) -> Links:
    """A row for each option, in which outcomes with the same position are one."""
    keys = following.origins * positions + numbers
    order = keys.argsort(kind="stable")
    keys = keys[order]
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    firsts = is_first.nonzero()[0]
    chances, kept = following.chances[order], order[firsts]
    if len(firsts) < len(keys):
        chances = np.add.reduceat(chances, firsts)
    counts = np.bincount(following.origins[kept], minlength=len(following.labels))
    return Links(starts_of(counts), numbers[kept], chances)


def _bytes(positions: Positions, options: int, links: int, chance: np.dtype[np.generic]) -> float:
    a_position = _BYTES_A_POSITION + 8 * len(positions.columns)
    a_link = _BYTES_A_LINK + (_BYTES_A_FRACTION if chance.hasobject else 0)
    return len(positions) * a_position + options * _BYTES_AN_OPTION + links * a_link


class _Growing:
    """An array that is added to. Joining pieces at the end would need twice the memory."""

    def __init__(self, dtype: type) -> None:
        self._array: Array = np.empty(1024, dtype)
        self.size = 0

    def extend(self, more: Array) -> None:
        first, self.size = self.size, self.size + len(more)
        if self.size > len(self._array):
            self._array.resize(self.size + self.size // 4, refcheck=False)
        self._array[first : self.size] = more

    def whole(self) -> Array:
        self._array.resize(self.size, refcheck=False)
        return self._array
