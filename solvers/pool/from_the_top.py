"""One reroll of like dice, where a higher die is never worse, without listing the throws.

Five `d6!` have 3.5 million throws, but few need to be told apart. Nothing is chosen after the only
reroll, so two keeps of k dice are as good as each other if they have the same *tally*: their sum,
or their highest few. And the best keep of k dice is the k highest. So go through the classes from
the top. The state is the tally of the dice placed so far, and the best keep among those dice.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.core.grouping import Grouping, added_up, grouped
from solvers.formula.tree import Number
from solvers.pool.keeps import Keeps, KindKeeps
from solvers.pool.play import BestPlay, Chosen, added_by_row
from solvers.throws.circuit import Step
from solvers.throws.measures import Highest, Sum
from solvers.throws.model import Kind, Pool, multisets
from solvers.throws.splits import Splits
from solvers.throws.summary import Summary, of_throws

# Which way an operation's value moves as each of its operands rises. Any other may go both ways.
_SLOPES = {
    **dict.fromkeys(("+", "min", "max"), (1, 1)),
    **dict.fromkeys((">", ">="), (1, -1)),
    **dict.fromkeys(("<", "<="), (-1, 1)),
    "/": (1, 0),
}


def slope_of(pool: Pool) -> int:
    """1 if a higher class of own die never lowers the score, and −1 if it never raises it.

    It is 0 if that is not plain, or the own dice are not of one kind with one tally and no lock.
    """
    kinds = [pool.kinds[n] for n in pool.playing("own")]
    if len(kinds) != 1 or len(kinds[0].marks) != 1 or kinds[0].locked.any():
        return 0
    [measure] = kinds[0].marks
    slopes = {measure: 1 if isinstance(pool.circuit[measure], Sum | Highest) else 0}
    for place, node in enumerate(pool.circuit):
        if isinstance(node, Step) and slopes.keys() & node.operands:
            pairs = zip(node.operands, _slopes_of(node, pool), strict=True)
            ways = {slopes[operand] * slope for operand, slope in pairs if operand in slopes}
            slopes[place] = ways.pop() if len(ways) == 1 else 0
    return slopes.get(pool.score, 0)


def _slopes_of(step: Step, pool: Pool) -> Sequence[int]:
    if step.operation == "*" and isinstance(factor := pool.circuit[step.operands[1]], Number):
        return int(np.sign(factor.value)), 0
    return _SLOPES.get(step.operation, [0] * len(step.operands))


def most_tallies(pool: Pool, kind: Kind) -> list[float]:
    """A bound for each number of dice, from 0."""
    [(measure, marks)], counts = kind.marks.items(), range(kind.dice + 1)
    if isinstance(order := pool.circuit[measure], Highest):
        return [multisets(kind.classes, min(dice, order.depth)) for dice in counts]
    steps = (marks.high - marks.low) // (marks.step or 1)
    return [min(multisets(kind.classes, dice), dice * steps + 1) for dice in counts]


class _TallyKeeps(KindKeeps):
    """The keeps of any number of dice, with those of the same tally made one."""

    def __init__(self, pool: Pool, kind: Kind, arithmetic: Arithmetic) -> None:
        [(measure, marks)] = kind.marks.items()
        order, sizes, self.one_more = pool.circuit[measure], [1], []
        tallies = self.examples = np.zeros((1, 0), np.int64)  # as [tally, mark] and [tally, die]
        for _ in range(kind.dice):
            classes, before = np.divmod(np.arange(kind.classes * len(tallies)), len(tallies))
            shown = np.column_stack([tallies[before], marks.of[classes]])
            shown = order.telling(shown) if isinstance(order, Highest) else shown.sum(1)[:, None]
            groups, firsts = grouped(shown.T)
            tallies = shown[firsts]
            self.examples = np.column_stack([self.examples[before[firsts]], classes[firsts]])
            self.one_more.append(groups.reshape(kind.classes, -1))
            sizes.append(len(firsts))
        super().__init__(kind, sizes, kind.dice, arithmetic)

    def thrown(self, by_keep: Array) -> Array:
        """Unlike multisets, two tallies can become the same one with a die of one class."""
        level = self.level(by_keep, 0).T
        for kept, places in enumerate(self.one_more, 1):
            moved = (level[:, None] * self.chances[:, None]).reshape(len(level), -1)
            level = added_by_row(moved, places.ravel(), self.sizes[kept])
            level = level + self.scaled(self.level(by_keep, kept), kept).T
        return level.T

    def with_die(self, keeps: Array, classes: Array | int, is_added: Array) -> Array:
        """Each keep, with one more die of that class where one is added."""
        return np.where(is_added, self._following[classes, keeps], keeps)

    @cached_property
    def _following(self) -> Array:
        """[class, keep]. A keep of all the dice leads to itself."""
        levels = [places + self.starts[kept] for kept, places in enumerate(self.one_more, 1)]
        stops = np.tile(np.arange(self.starts[-2], self.size), (self.kind.classes, 1))
        return np.hstack([*levels, stops])

    def place_of(self, ascending: Array, kept: Array) -> Array:
        keeps = np.zeros(len(kept), np.int64)
        for classes, is_kept in zip(ascending.T, kept.T, strict=True):
            keeps = self.with_die(keeps, classes, is_kept)
        return keeps

    def best_with_more(self, ranks: Array, its_class: int) -> Array:
        """[column, keep]: the highest rank of that keep with any number of such dice added."""
        best = ranks.copy()
        for kept in reversed(self.levels[:-1]):
            level = slice(self.starts[kept], self.starts[kept + 1])
            best[:, level] = np.maximum(best[:, level], best[:, self._following[its_class, level]])
        return best


class FromTheTop(BestPlay):
    """For a pool that has a `slope_of`, and one reroll."""

    @cached_property
    def _tallies(self) -> _TallyKeeps:
        return _TallyKeeps(self.pool, self.pool.kinds[self.own.kinds[0]], self.arithmetic)

    @cached_property
    def keeps(self) -> Keeps[_TallyKeeps]:
        return Keeps([self._tallies], self.rules.most_thrown)

    @cached_property
    def _endings(self) -> tuple[Summary, Array]:
        examples = self._tallies.examples
        return of_throws(self.pool, {self.own.kinds[0]: examples}, np.ones(len(examples))).merged()

    @cached_property
    def _best_first(self) -> slice:
        return slice(None, None, -slope_of(self.pool))

    def choose(
        self, situations: Array, classes: Sequence[Array], held: Sequence[Array], left: int
    ) -> Chosen:
        keeps = best = np.zeros(len(situations), np.int64)
        for shown in classes[0].T[self._best_first]:
            keeps = self._tallies.with_die(keeps, shown, np.array(True))
            best = self._better(situations, keeps, best)
        kept = np.arange(self._tallies.kind.dice) < self._tallies.dice_kept[best][:, None]
        return Chosen(best, [kept[:, self._best_first]])

    def _better(self, columns: Array, one: Array, other: Array) -> Array:
        return np.where(self.ranks[columns, one] > self.ranks[columns, other], one, other)

    def _first_keeps(self) -> Array:
        tallies, ranks, kind = self._tallies, self.ranks, self._tallies.kind
        turns = np.arange(kind.classes)[self._best_first]
        splits = Splits(kind, turns, kind.dice, self.arithmetic)
        grouping = Grouping([(0, len(ranks)), (0, tallies.size), (0, tallies.size)])
        least = tallies.best_with_more(ranks, turns[-1])
        state = np.zeros((3, len(ranks)), np.int64)
        state[0] = np.arange(len(ranks))
        weights, chosen = self._seen_weights * self.arithmetic.unit(kind.ways), []
        for turn, its_class in enumerate(turns):
            copies, dice, weights = splits.split(turn, tallies.dice_kept[state[1]], weights)
            columns, placed, best = state.repeat(copies, axis=1)
            for die in range(dice.max()):
                placed = tallies.with_die(placed, its_class, dice > die)
                best = self._better(columns, placed, best)
            # A keep is final if no dice to come can beat it, and is forgotten if any will.
            most = tallies.best_with_more(ranks, its_class)[columns, placed]
            is_open = ranks[columns, best] < most
            chosen.append(((columns * tallies.size + best)[~is_open], weights[~is_open]))
            if not is_open.any():
                break
            best = np.where(ranks[columns, best] < least[columns, placed], placed, best)
            state = np.array([columns, placed, best])[:, is_open]
            groups, examples = grouping(state)
            state, weights = state[:, examples], added_up(weights[is_open], groups, len(examples))
        places, weights = map(np.concatenate, zip(*chosen, strict=True))
        return added_up(weights, places, ranks.size).reshape(ranks.shape)
