"""Each first throw and what to keep of it. Throws that the score cannot tell apart are one."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array, Number
from solvers.core.cost import CALL, Cost
from solvers.pool.plan import SEEN, Plan
from solvers.pool.play import BestPlay, Chosen
from solvers.throws.class_names import class_names
from solvers.throws.model import Kind, Kinds
from solvers.throws.throwing import Listing

_MOST_SPELLED_OUT = 6  # dice of a kind; more are counted, as in "7 × hit"


class Line(NamedTuple):
    throw: str
    chance: Number
    keep: str
    success: Number
    mean: Number


class FirstThrows:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._pool = plan, plan.pool
        watched = tuple(n for n in plan.pool.playing(*SEEN) if plan.pool.kinds[n].marks)
        self._seen = Listing(plan.pool, watched, plan.arithmetic)

    def cost(self, most: int | None) -> Cost:
        plan, own = (
            self._plan,
            Listing(self._pool, self._pool.playing("own"), self._plan.arithmetic),
        )
        throws, kinds = self._seen.count * own.count, self._seen.kinds + own.kinds
        a_number = plan.arithmetic.price(plan.bits, plan.bits)
        dice = sum(self._pool.kinds[n].dice for n in kinds)
        a_line = 8000 + 2000 * len(kinds) + 800 * dice
        if plan.arithmetic.exact:
            a_line += int(25_000 + 30 * a_number)
        lines, size = min(throws, most or throws), plan.arithmetic.size(plan.bits)
        faces = sum(len(self._pool.kinds[n].die) for n in kinds)
        listing = Cost(
            throws * (100 + 2 * a_number) + lines * a_line + (2 * faces + 200) * CALL,
            throws * (24 + 2 * size) + lines * (400 + 20 * dice + 6 * size),
        )
        playing = plan.play_cost(self._seen.size, plan.rerolls)
        return plan.advised(self._seen.cost + playing + listing, plan.rerolls)

    @cached_property
    def _play(self) -> BestPlay:
        return self._plan.best_play_in(self._seen.run(), self._plan.rerolls)

    def lines(self, most: int | None) -> list[Line]:
        """The commonest throws come first."""
        play, seen, arithmetic = self._play, self._seen, self._plan.arithmetic
        weights = np.multiply.outer(seen.weights, play.own.weights).ravel()[::-1]
        whole = weights.sum()
        # In single precision, equal chances stay in the order of their dice, the highest first.
        order = np.argsort(-(weights / whole).astype(np.float32), kind="stable")[:most]
        others, own = np.divmod(len(weights) - 1 - order, len(play.own.weights))
        situations = seen.merged[1][others]
        dice = _classes_in(play.own, own)
        throws = self._written(
            play.own.kinds + seen.kinds, dice + _classes_in(seen, others), len(own)
        )
        chances = arithmetic.ratios(weights[order], whole).tolist()
        if play.rerolls:
            chosen = play.choose(situations, dice, [], play.rerolls)
            keeps, prospects = self._keeps(dice, chosen), play.from_keeps(situations, chosen.keeps)
        else:
            keeps, prospects = ["All"] * len(own), play.from_stopping(situations, own)
        return list(map(Line, throws, chances, keeps, *(each.tolist() for each in prospects)))

    def _keeps(self, dice: Sequence[Array], chosen: Chosen) -> list[str]:
        play = self._play
        kept = [
            np.where(is_kept, shown, self._pool.kinds[n].classes)
            for n, shown, is_kept in zip(play.own.kinds, dice, chosen.kept, strict=True)
        ]
        written = np.array(self._written(play.own.kinds, kept, len(chosen.keeps)), object)
        written[play.keeps.dice_thrown[chosen.keeps] == 0] = "All"
        return list(written)

    def _written(self, kinds: Kinds, dice: Sequence[Array], count: int) -> list[str]:
        rows, columns = self._plan.rules.dice, [[""] * count]
        for kind, classes in zip((self._pool.kinds[n] for n in kinds), dice, strict=True):
            whose = " and ".join(rows[row] for row in kind.rows) + ": " if rows[1:] else ""
            columns.append([each and whose + each for each in _written_dice(kind, classes)])
        return ["; ".join(filter(None, parts)) or "Nothing" for parts in zip(*columns, strict=True)]


def _classes_in(listing: Listing, throws: Array) -> list[Array]:
    """The [throw, die] classes of each kind, in these throws of a listing."""
    every = [classes for classes, _ in listing.throws]
    places = np.unravel_index(throws, [*map(len, every), 1])
    return [classes[each] for classes, each in zip(every, places, strict=False)]


def _written_dice(kind: Kind, classes: Array) -> list[str]:
    """Each throw in words. A class past the last stands for a die that is not there."""
    names, heights = class_names(kind), kind.heights.tolist()
    throws = [tuple(throw) for throw in classes.tolist()]
    written = {}
    for throw in set(throws):
        present = [each for each in throw if each < kind.classes]
        shown = [names[each] for each in sorted(present, key=heights.__getitem__, reverse=True)]
        if kind.dice > _MOST_SPELLED_OUT:
            shown = [f"{times} × {name}" for name, times in Counter(shown).items()]
        written[throw] = ", ".join(shown)
    return [written[throw] for throw in throws]
