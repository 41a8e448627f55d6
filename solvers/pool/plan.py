"""How one pool is solved, and what that takes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from solvers.core.arithmetic import FLOAT_BITS, FLOATS, FRACTIONS, WHOLE_NUMBERS, Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.pool.from_the_top import FromTheTop, most_tallies, slope_of
from solvers.pool.play import BestPlay
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Distribution
from solvers.throws.model import Kind, Pool, multisets
from solvers.throws.one_throw import OneThrow
from solvers.throws.sizes import merging_cost, open_dice
from solvers.throws.summary import Summary
from solvers.throws.throwing import Listing, Method, throwing

SEEN = ("fixed", "deck")
FEW_THROWS = 3000  # listing so many is as quick as any other way


class Plan:
    """Costs can be read from it without any solving."""

    def __init__(self, rules: DicePool, pool: Pool, exact: bool = False) -> None:
        self.rules, self.pool, self._exact = rules, pool, exact
        self.rerolls = self.rules.usable_rerolls
        self._own = pool.playing("own")
        self.bits = pool.bits(pool.with_dice) + self.rerolls * pool.bits(self._own)
        self.arithmetic = self._arithmetic_for(self.bits)

    def with_count(self, row: int, count: int) -> "Plan":
        """The plan for so many dice in one row. Raises RuleError if it cannot have them."""
        rules = self.rules.replace(**{f"count_{row + 1}": count})
        return Plan(rules, self.pool.with_counts(rules.each("count")), self._exact)

    def _arithmetic_for(self, bits: float) -> Arithmetic:
        if self._exact:
            return FRACTIONS
        # The best keep can turn on chances that floats would all round to 0.
        return WHOLE_NUMBERS if self.rerolls and bits >= FLOAT_BITS else FLOATS

    @cached_property
    def first_throw(self) -> OneThrow:
        return OneThrow(self.pool, self.arithmetic)

    @cached_property
    def situations(self) -> Method:
        return throwing(self.pool, self.pool.playing(*SEEN), self.arithmetic)

    @property
    def unaided(self) -> Distribution:
        return self.first_throw.distribution

    @cached_property
    def _goes_from_the_top(self) -> bool:
        if self.rerolls != 1 or not slope_of(self.pool):
            return False
        kind = self.pool.kinds[self._own[0]]
        return kind.throws > FEW_THROWS + 4 * sum(most_tallies(self.pool, kind))

    def best_play(self, *needs: int) -> BestPlay:
        return self.best_play_in(self.situations.run(), self.rerolls, *needs)

    def best_play_in(self, seen: Summary, rerolls: int, *needs: int) -> BestPlay:
        method = FromTheTop if rerolls and self._goes_from_the_top else BestPlay
        return method(self.rules, self.pool, self.arithmetic, seen, rerolls, *needs)

    @cached_property
    def distribution(self) -> Distribution:
        return self.best_play().distribution() if self.rerolls else self.unaided

    @cached_property
    def unaided_cost(self) -> Cost:
        return self.advised(self.first_throw.cost, rerolls=0)

    @cached_property
    def cost(self) -> Cost:
        if not self.rerolls:
            return self.unaided_cost
        playing = self.play_cost(self.situations.size, self.rerolls)
        return self.advised(self.situations.cost + playing, self.rerolls)

    def play_cost(self, situations: float, rerolls: int, needs: int = 1) -> Cost:
        """What it takes to find the best play, and to play it forward."""
        pool, arithmetic, columns = self.pool, self.arithmetic, situations * needs
        own = Listing(pool, self._own, arithmetic)
        if rerolls and self._goes_from_the_top:
            playing = self._cost_from_the_top(columns)
        else:
            playing = Cost(20 * columns * own.count, 40 * columns * own.count)
            playing += self._rerolling_cost(columns, rerolls) if rerolls else Cost()
            playing = in_turn([own.cost, playing])
        after = throwing(pool, pool.playing("after"), arithmetic)
        endings = situations * own.size * after.size
        dice = sum(open_dice(pool, part.kinds) for part in (self.situations, own, after))
        scoring = merging_cost(pool, pool.with_dice, endings, arithmetic, dice)
        weighing = Cost(4 * needs * endings * arithmetic.price(30) + 150 * CALL)
        return playing + after.cost + scoring + weighing

    def _rerolling_cost(self, columns: float, rerolls: int) -> Cost:
        kinds, most = [self.pool.kinds[n] for n in self._own], self.rules.most_thrown
        states = keeps = math.prod(_keeps(kind, most) for kind in kinds)
        if self.rules.keeping == "one_more" and rerolls > 1:
            states = math.prod(_holdings(kind, most) for kind in kinds)
        # A keep is linked to those with one die fewer, of which it has about this many.
        links = sum(kind.dice * kind.classes / (kind.dice + kind.classes) + 1 for kind in kinds)
        price, size = self.arithmetic.price(self.bits / 2), self.arithmetic.size(self.bits)
        ranking = (math.log2(keeps) + 4) * (90 if self.arithmetic.exact else 6)
        a_column = keeps * (ranking + links * (12 + 4 * price)) + states * (
            60 + 4 * (links + price)
        )
        calls = 80 + 8 * sum(min(most, kind.dice) * (kind.classes + 2) for kind in kinds)
        tables = sum(kind.classes * multisets(kind.classes + 1, kind.dice - 1) for kind in kinds)
        memory = keeps * (50 + 7 * size) + states * (16 + 8 * rerolls + 5 * size)
        operations = rerolls * (columns * a_column + calls * CALL) + 15 * tables
        return Cost(operations, columns * memory + 10 * tables)

    def _cost_from_the_top(self, columns: float) -> Cost:
        """The states are an estimate. A sum leaves far more open than the highest few do."""
        kind = self.pool.kinds[self._own[0]]
        keeps, [marks] = sum(most_tallies(self.pool, kind)), kind.marks.values()
        states = keeps / 4 * (1 if marks.sides else kind.dice)
        price, size = (
            self.arithmetic.price(self.bits / 2, self.bits / 2),
            self.arithmetic.size(self.bits),
        )
        a_class = keeps * (150 + columns * (20 + 4 * price))
        a_class += (
            columns * states * (150 + 12 * kind.dice + 2 * price) + (60 + 20 * kind.dice) * CALL
        )
        memory = kind.classes * (keeps * 60 + columns * (keeps * size + states * size))
        return Cost(kind.classes * a_class, memory + columns * states * 200)

    def advised(self, cost: Cost, rerolls: int) -> Cost:
        """The cost with advice to lower the row that has the most throws."""
        kinds = [self.pool.kinds[n] for n in (self._own if rerolls else self.pool.with_dice)]
        if not kinds:
            return cost
        if rerolls and self.situations.size > math.prod(kind.throws for kind in kinds):
            kinds = [self.pool.kinds[n] for n in self.situations.kinds]
        row = self.rules.dice[max(kinds, key=lambda kind: kind.throws).rows[0]]
        other = "lower the rerolls" if rerolls else "simplify the score"
        advice = f"Lower the count of “{row}”, give it fewer different faces, or {other}."
        return replace(cost, advice=advice)


def in_turn(costs: Sequence[Cost]) -> Cost:
    """The cost of some jobs, each of which frees its memory before the next."""
    total = sum(costs, Cost())
    return Cost(total.operations, max(cost.bytes for cost in costs), total.advice)


def _keeps(kind: Kind, most_thrown: int) -> float:
    levels = range(max(0, kind.dice - most_thrown), kind.dice + 1)
    return sum(multisets(kind.classes, kept) for kept in levels)


def _holdings(kind: Kind, most_thrown: int) -> float:
    return sum(
        multisets(kind.classes, kind.dice - thrown) * multisets(kind.classes, thrown)
        for thrown in range(min(most_thrown, kind.dice) + 1)
    )
