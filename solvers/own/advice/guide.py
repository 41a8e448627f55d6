"""Every position of one choice in little room, so that looking one up needs no new solve."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.errors import TooLarge
from solvers.core.work import Work
from solvers.own.advice.features import DETAIL, NAMED, Feature, features_of
from solvers.own.decisions import Decisions
from solvers.process.links import starts_of

MOST_BYTES = 15_000_000  # a larger result would not be kept between two look-ups
MOST_LEVELS = 100  # along each side of a map
_MANY_LEVELS = 8


class Setting(NamedTuple):
    """A feature's value in a look-up, and its ends, given the values of those before it."""

    feature: str
    value: int
    low: int
    high: int


class LookUp(NamedTuple):
    settings: list[Setting]
    losses: dict[int, float]  # by label: how much worse each option is than the best
    best: int
    visits: float  # in a game under the best play, on average


class Map(NamedTuple):
    """Its grids are [up, across]. A cell has all the positions with those two values."""

    across: Array
    up: Array
    is_thinned: bool  # a side has too many values, and some are left out
    positions: Array  # how many
    matters: Array  # in some of them, an option is worse than another
    is_mixed: Array  # those in which it matters differ in their best option
    best: Array  # a label; where it is mixed, the lowest
    stakes: Array  # what another option gives away, on average

    @property
    def has_one_answer(self) -> bool:
        return not self.is_mixed.any() and len(np.unique(self.best[self.matters])) < 2


@dataclass(frozen=True)
class Guide:
    features: dict[str, Array]  # the value in each position
    telling: list[str]  # the same names, with those that make the best sides of a map first
    holdable: list[str]  # those that a map holds at one value, if it can
    counts: Array  # of each position's options
    labels: Array  # of each option
    losses: Array  # of each option
    visits: Array  # of each position

    @classmethod
    def of(cls, decisions: Decisions, work: Work) -> Guide:
        features = features_of(decisions, work)
        work.spend(100 * len(decisions.positions) * len(features) + 20 * len(decisions.labels))
        # With a deck or a hand to remember, no few readings would single out a position.
        has_details = any(each.rank == DETAIL for each in features)
        guide = cls(
            {each.name: _narrow(each.values) for each in features},
            [each.name for each in sorted(features, key=_how_telling)],
            [each.name for each in features if each.rank == NAMED or not has_details],
            _narrow(decisions.counts),
            _narrow(decisions.labels),
            _short(decisions.losses),
            _short(decisions.visits),
        )
        arrays = *guide.features.values(), guide.counts, guide.labels, guide.losses, guide.visits
        if sum(each.nbytes for each in arrays) > MOST_BYTES:
            raise TooLarge(
                f"Too large to chart: this choice has {len(guide.counts):,} positions, with "
                f"{len(guide.labels):,} options in all. Make the game's numbers lower."
            )
        return guide

    @cached_property
    def _starts(self) -> Array:
        return starts_of(self.counts.astype(np.int64))

    def _at(self, values: Mapping[str, int]) -> Array:
        """The positions that have these."""
        is_there = np.ones(len(self.counts), bool)
        for name, value in values.items():
            is_there &= self.features[name] == value
        return is_there.nonzero()[0]

    def _cells(self, sides: Sequence[str], positions: Array) -> int:
        """How many cells these positions fill."""
        keys = np.zeros(len(positions), np.int64)
        for name in sides:
            keys = keys * 2**32 + self.features[name][positions]
        return len(np.unique(keys))

    def has(self, values: Mapping[str, int]) -> bool:
        return bool(len(self._at(values)))

    def levels(self, feature: str) -> list[int]:
        levels: list[int] = np.unique(self.features[feature]).tolist()
        return levels

    def worth_holding(self, sides: Sequence[str]) -> list[str]:
        """The other `holdable` features, unless one would leave a map almost empty."""
        held: dict[str, int] = {}
        cells = self._cells(sides, self._at({}))
        for name in self.holdable:
            if name not in sides:
                trial = held | {name: _commonest(self.features[name][self._at(held)])}
                held = trial if 4 * self._cells(sides, self._at(trial)) >= cells else held
        return list(held)

    def look_up(self, first: Sequence[str], held: int, wanted: Mapping[str, int]) -> LookUp:
        """The position nearest to what is wanted, feature by feature, beginning with `first`.

        Left to itself, each of the first `held` takes the value that makes the best map, and any
        other feature that of the position most often met.
        """
        positions, settings = self._at({}), []
        for place, name in enumerate(dict.fromkeys([*first, *self.features])):
            values = self.features[name][positions].astype(np.int64)
            low, high = int(values.min()), int(values.max())
            if name in wanted:
                value = int(values[np.abs(values - min(max(wanted[name], low), high)).argmin()])
            elif place < held:
                value = self._best_to_hold(values, positions)
            else:
                value = int(values[self.visits[positions].argmax()])
            settings.append(Setting(name, value, low, high))
            positions = positions[values == value]
        [position] = positions
        options = slice(*self._starts[position : position + 2])
        losses = dict(
            zip(self.labels[options].tolist(), self.losses[options].tolist(), strict=True)
        )
        best = min(losses, key=losses.__getitem__)
        return LookUp(settings, losses, best, float(self.visits[position]))

    def _best_to_hold(self, values: Array, positions: Array) -> int:
        """The value most often met, of those whose map is well filled and has two best options."""
        levels, at, counts = np.unique(values, return_inverse=True, return_counts=True)
        lowest, highest = _extremes(at, len(levels), *self._best_and_stakes(positions))
        visits = np.bincount(at, self.visits[positions]).round(4)
        is_filled = 2 * counts >= counts.max()
        return int(levels[np.lexsort([-visits, lowest >= highest, ~is_filled])[0]])

    def map(self, sides: Sequence[str], held: Mapping[str, int]) -> Map:
        """`sides` are the feature across, and the one up if there is a second."""
        positions = self._at(held)
        values = [self.features[name][positions] for name in sides]
        values += [np.zeros(len(positions), int)] * (2 - len(sides))
        every = [np.unique(each).astype(np.int64) for each in values]
        across, up = (each[:: -(-len(each) // MOST_LEVELS)] for each in every)
        is_shown = np.isin(values[0], across) & np.isin(values[1], up)
        columns, rows = across.searchsorted(values[0]), up.searchsorted(values[1])
        cells, positions = (rows * len(across) + columns)[is_shown], positions[is_shown]
        size, (best, stakes) = len(up) * len(across), self._best_and_stakes(positions)
        lowest, highest = _extremes(cells, size, best, stakes)
        counts, matters = np.bincount(cells, minlength=size), lowest <= highest
        grids = (
            counts,
            matters,
            lowest < highest,
            np.where(matters, lowest, 0).astype(np.int64),
            np.bincount(cells, stakes, size) / np.maximum(counts, 1),
        )
        return Map(across, up, not is_shown.all(), *(n.reshape(len(up), -1) for n in grids))

    def _best_and_stakes(self, positions: Array) -> tuple[Array, Array]:
        firsts, right = self._starts[:-1], (self.losses == 0).nonzero()[0]
        best = self.labels[right[right.searchsorted(firsts[positions])]]
        lost = np.add.reduceat(self.losses, firsts, dtype=float)[positions]
        return best.astype(float), lost / (self.counts[positions] - 1)


def _extremes(groups: Array, size: int, best: Array, stakes: Array) -> tuple[Array, Array]:
    """Each group's lowest and highest best option, among its positions in which it matters."""
    lowest, highest = np.full(size, np.inf), np.full(size, -np.inf)
    np.minimum.at(lowest, groups[stakes > 0], best[stakes > 0])
    np.maximum.at(highest, groups[stakes > 0], best[stakes > 0])
    return lowest, highest


def _how_telling(feature: Feature) -> tuple[int, int, bool, int]:
    """Counters and notes with many values come first, and one's own before the other player's."""
    levels = len(np.unique(feature.values))
    return feature.rank, -min(levels, _MANY_LEVELS), feature.name.startswith("other."), -levels


def _commonest(values: Array) -> int:
    levels, counts = np.unique(values, return_counts=True)
    return int(levels[counts.argmax()])


def _narrow(numbers: Array) -> Array:
    """In the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(-1 - int(np.abs(numbers).max())))


def _short(sizes: Array) -> Array:
    """To seven digits. Only 0 becomes 0."""
    return np.where(sizes > 0, np.maximum(sizes, np.finfo(np.float32).tiny), 0).astype(np.float32)
