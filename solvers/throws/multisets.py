"""Throws of like dice as multisets of classes, each known by its place in a fixed order.

The throws of j dice are listed by their highest class, and within that by the other j − 1 dice. So
those whose classes are all below c come first, and there are `starts[j, c]` of them.
"""

from collections.abc import Iterator

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.throws.model import Kind


class Multisets:
    def __init__(self, classes: int, most_dice: int) -> None:
        self.classes, self.most_dice = classes, most_dice
        self._starts = np.ones((most_dice + 1, classes + 1), np.int64)
        self._starts[1:, 0] = 0
        for dice in range(1, most_dice + 1):
            self._starts[dice, 1:] = self._starts[dice - 1, 1:].cumsum()
        self.sizes: list[int] = self._starts[:, -1].tolist()  # by the number of dice

    def levels(self) -> Iterator[tuple[Array, Array]]:
        """For 1, 2, … dice: each throw's highest class, and the place of its other dice."""
        classes = np.arange(self.classes)
        for dice in range(1, self.most_dice + 1):
            highest = classes.repeat(self._starts[dice - 1, 1:])
            yield highest, np.arange(self.sizes[dice]) - self._starts[dice, highest]

    def one_more(self) -> Iterator[Array]:
        """For 0, 1, … dice: [class, throw], the place of that throw with one such die added."""
        classes = np.arange(self.classes)[:, None]
        more = classes
        for dice, (highest, others) in enumerate(self.levels(), 1):
            yield more
            if dice < self.most_dice:
                starts = self._starts[dice + 1]
                more = more[:, others] + starts[highest]
                on_top = starts[classes] + np.arange(len(highest))
                np.copyto(more, on_top, where=classes >= highest)

    def dice_of(self, places: Array, dice: Array | int) -> Array:
        """[throw, die]: ascending classes. Dice that a smaller throw lacks get `self.classes`."""
        shown = np.empty((len(places), self.most_dice), np.int16)
        for die in range(self.most_dice, 0, -1):
            highest = self._starts[die, :-1].searchsorted(places, "right") - 1
            shown[:, die - 1] = np.where(die <= dice, highest, self.classes)
            places = places - self._starts[die, highest] * (die <= dice)
        return shown

    def place_of(self, ascending: Array, chosen: Array) -> Array:
        """For [throw, die] classes: the place of the chosen dice, among throws of so many."""
        return (self._starts[chosen.cumsum(axis=1), ascending] * chosen).sum(axis=1)

    def weights(self, kind: Kind, arithmetic: Arithmetic) -> Iterator[Array]:
        """For 0, 1, … dice: each throw's weight. A deck's are 0 where it lacks the cards."""
        shares = arithmetic.weights(kind.weights, kind.total)
        weights, tops, alike = arithmetic.ones(1), np.full(1, -1), np.zeros(1, np.int64)
        yield weights
        for dice, (highest, others) in enumerate(self.levels(), 1):
            alike = np.where(tops[others] == highest, alike[others] + 1, 1)
            tops = highest
            if not kind.is_deck:
                weights = weights[others] * (shares[highest] * dice)
            else:
                left = np.maximum(kind.weights.astype(np.int64)[highest] - alike + 1, 0)
                weights = weights[others] * left
                if not arithmetic.exact:
                    weights *= dice / (kind.total - dice + 1)
            weights = weights // alike if arithmetic.exact else weights / alike
            yield weights


def throws_of(kind: Kind, arithmetic: Arithmetic) -> tuple[Array, Array]:
    """Every throw that can come up, in the fixed order, as [throw, die] classes; and its weight."""
    multisets = Multisets(kind.classes, kind.dice)
    for weights in multisets.weights(kind, arithmetic):  # noqa: B007
        pass
    places = weights.nonzero()[0] if kind.is_deck else np.arange(len(weights))
    return multisets.dice_of(places, kind.dice), weights[places]
