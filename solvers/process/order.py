"""An order in which positions can be solved: whatever leads to a position comes before it.

Positions that can each lead to the other are one *circle*, and are solved together.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.process.links import Links, counts_of, starts_of, stretches

_MOST_IN_A_BLOCK = 20_000  # positions, unless one circle has more
_ROWS_AT_ONCE = 50_000


class Block(NamedTuple):
    """Positions of which none leads to another, unless they are in one circle."""

    members: Array
    circles: Array | None  # each member's circle, counted from 0 and ascending; None if in none


def blocks_of(moves: Links, work: Work) -> list[Block]:
    """`moves` has a row for each position. Endings, whose rows are empty, are in no block."""
    from scipy.sparse.csgraph import connected_components

    work.spend(200 * CALL + 45 * len(moves.targets) + 100 * len(moves))
    count, group_of = connected_components(moves.pattern(len(moves)), connection="strong")
    waiting, is_circle = _ways_in(moves, group_of, count)
    by_group = group_of.argsort(kind="stable").astype(np.int32)
    group_starts = starts_of(np.bincount(group_of, minlength=count))
    has_moves = moves.counts > 0
    has_circles, blocks = is_circle.any(), list[Block]()
    ready = (waiting == 0).nonzero()[0]
    while len(ready):
        members = by_group[stretches(group_starts, ready)[0] if has_circles else ready]
        members = members[has_moves[members]]
        if has_circles:
            goes_round = is_circle[group_of[members]]
            blocks += _of_circles(members[goes_round], group_of)
        singles = members[~goes_round] if has_circles else members
        for first in range(0, len(singles), _MOST_IN_A_BLOCK):
            blocks.append(Block(singles[first : first + _MOST_IN_A_BLOCK], None))
        # Links within a circle take its count below 0, so it is not ready a second time.
        reached = group_of[moves.targets[stretches(moves.starts, members)[0]]]
        np.subtract.at(waiting, reached, 1)
        ready = distinct(reached[waiting[reached] == 0])
        work.spend(45 * CALL)
    return blocks


def distinct(numbers: Array) -> Array:
    """Ascending. For whole numbers, `np.unique` takes several times as long."""
    numbers = np.sort(numbers)
    return numbers[np.concatenate([numbers[:1] >= 0, numbers[1:] != numbers[:-1]])]


def _ways_in(moves: Links, group_of: Array, count: int) -> tuple[Array, Array]:
    """For each group: how many links come into it from others, and whether any stay within it."""
    ways, is_circle = np.zeros(count, np.int64), np.zeros(count, bool)
    for first in range(0, len(moves), _ROWS_AT_ONCE):
        starts = moves.starts[first : first + _ROWS_AT_ONCE + 1]
        reached = group_of[moves.targets[starts[0] : starts[-1]]]
        stays = reached == group_of[first : first + _ROWS_AT_ONCE].repeat(counts_of(starts))
        np.add.at(ways, reached[~stays], 1)
        is_circle[reached[stays]] = True
    return ways, is_circle


def _of_circles(members: Array, group_of: Array) -> Iterator[Block]:
    while len(members):
        groups = group_of[members[: _MOST_IN_A_BLOCK + 1]]
        end = len(members)
        if end > _MOST_IN_A_BLOCK:  # the circle that would be cut goes to the next block, or alone
            end = groups.searchsorted(groups[-1]) or (group_of[members] == groups[0]).sum()
            groups = group_of[members[:end]]
        yield Block(members[:end], starts_of(groups[1:] != groups[:-1]))
        members = members[end:]
