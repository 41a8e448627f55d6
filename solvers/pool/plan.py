"""How one pool is solved, and what that takes."""

import math
from dataclasses import replace
from functools import cached_property

from solvers.core.arithmetic import FLOAT_BITS, FLOATS, FRACTIONS, WHOLE_NUMBERS, Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.pool.play import BestPlay
from solvers.pool.rules import DicePool
from solvers.throws.distribution import Distribution
from solvers.throws.model import Kind, Pool, multisets
from solvers.throws.one_throw import OneThrow
from solvers.throws.sizes import merging_cost, open_dice
from solvers.throws.summary import Summary
from solvers.throws.throwing import Listing, Method, throwing

SEEN = ("fixed", "deck")


class Plan:
    def __init__(self, rules: DicePool, pool: Pool, exact: bool = False) -> None:
        self.rules, self.pool, self._exact = rules, pool, exact
        self.rerolls = self.rules.usable_rerolls
        self._everyone = pool.with_dice
        self._own = pool.playing("own")
        self.bits = pool.bits(self._everyone) + self.rerolls * pool.bits(self._own)
        self.arithmetic = self._arithmetic_for(self.bits)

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

    def best_play(self, *needs: int) -> BestPlay:
        return self.best_play_in(self.situations.run(), self.rerolls, *needs)

    def best_play_in(self, seen: Summary, rerolls: int, *needs: int) -> BestPlay:
        return BestPlay(self.rules, self.pool, self.arithmetic, seen, rerolls, *needs)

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
        playing = self.play_cost(self.situations.size, self.rerolls, forward=True)
        return self.advised(self.situations.cost + playing, self.rerolls)

    def play_cost(
        self, situations: float, rerolls: int, needs: int = 1, forward: bool = False
    ) -> Cost:
        """Of a `BestPlay`, and with `forward` of its distribution too."""
        pool, arithmetic = self.pool, self.arithmetic
        own = Listing(pool, self._own, arithmetic)
        after = throwing(pool, pool.playing("after"), arithmetic)
        endings = situations * own.size * after.size
        dice = sum(open_dice(pool, part.kinds) for part in (self.situations, own, after))
        cost = own.cost + after.cost + merging_cost(pool, self._everyone, endings, arithmetic, dice)
        weighing = (endings * 4 * arithmetic.price(30) + situations * own.count * 20) * needs
        cost += Cost(weighing + 150 * CALL, situations * needs * own.count * 40)
        return cost + self._rerolling_cost(situations * needs, rerolls, forward)

    def _rerolling_cost(self, columns: float, rerolls: int, forward: bool) -> Cost:
        if not rerolls:
            return Cost()
        kinds, most = [self.pool.kinds[n] for n in self._own], self.rules.most_thrown
        keeps = math.prod(_keeps(kind, most) for kind in kinds)
        states = throws = math.prod(kind.throws for kind in kinds)
        # For each keep, the keeps with one more die; and likewise for each state.
        links = sum(_links(kind, most) / _keeps(kind, most) for kind in kinds)
        holding = 0.0
        if self.rules.keeping == "one_more" and rerolls > 1:
            states = math.prod(_holdings(kind, most) for kind in kinds)
            holding = states * (40 + 4 * links + 15 * len(kinds))
        price, size = self.arithmetic.price(self.bits / 2), self.arithmetic.size(self.bits)
        parts = (2 if self.arithmetic.exact else 4) + forward
        sorting = (math.log2(keeps) + 4) * (90 if self.arithmetic.exact else 4 + 2 * price)
        a_keep = sorting + links * (8 + parts * (1.5 + price)) + parts * len(kinds) * (2 + price)
        a_state = 20 + parts * (3 + price)
        calls = sum(min(most, kind.dice) * (kind.classes + 2) for kind in kinds) * (6 + 3 * forward)
        a_reroll = columns * (keeps * a_keep + states * a_state + holding) + (calls + 80) * CALL
        tables = sum(_links(kind, kind.dice) for kind in kinds)
        memory = keeps * (60 + 2.5 * parts * size) + states * (24 + 8 * rerolls + 16 * parts)
        memory += throws * parts * size
        return Cost(rerolls * a_reroll + 15 * tables, columns * memory + 12 * tables)

    def advised(self, cost: Cost, rerolls: int) -> Cost:
        """With what to lower: the row with the most throws, among those rerolled if any are."""
        kinds = [self.pool.kinds[n] for n in (self._own if rerolls else self._everyone)]
        if not kinds:
            return cost
        if rerolls and self.situations.size > math.prod(kind.throws for kind in kinds):
            kinds = [self.pool.kinds[n] for n in self.situations.kinds]
        row = self.rules.dice[max(kinds, key=lambda kind: kind.throws).rows[0]]
        other = "lower the rerolls" if rerolls else "simplify the score"
        advice = f"Lower the count of “{row}”, give it fewer different faces, or {other}."
        return replace(cost, advice=advice)


def _keeps(kind: Kind, most_thrown: int) -> float:
    levels = range(max(0, kind.dice - most_thrown), kind.dice + 1)
    return sum(multisets(kind.classes, kept) for kept in levels)


def _links(kind: Kind, most_thrown: int) -> float:
    levels = range(max(0, kind.dice - most_thrown), kind.dice)
    return kind.classes * sum(multisets(kind.classes, kept) for kept in levels)


def _holdings(kind: Kind, most_thrown: int) -> float:
    return sum(
        multisets(kind.classes, kind.dice - thrown) * multisets(kind.classes, thrown)
        for thrown in range(min(most_thrown, kind.dice) + 1)
    )
