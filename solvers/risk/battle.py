"""A whole battle or chain, solved diagonal by diagonal.

    conquest(a, d) = Σ_throw P(throw) · Σ_losses P(losses | throw, k) · conquest((a, d) − losses)

The optimal defence takes, for each throw, the k that makes the inner sum least. The chances of
conquest and of holding are both kept, with their scales apart (scales.py), because in a lopsided
battle one is too near 1 and the other too near 0 for a float to tell the choices apart.

In exact mode a value on diagonal s is a whole number out of unit^s.

Here every exchange costs an army. With harmless ties it need not: see standstill.py.
"""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO, EQUAL_WITHIN, Arithmetic, Array, powers
from solvers.risk.exchange import Clash, Exchanges
from solvers.risk.field import Field
from solvers.risk.scales import Scales, align

CONQUEST, HOLDING, EXCHANGES, ATTACKERS_LEFT, DEFENDERS_LEFT = range(5)


class Battle:
    def __init__(self, exchanges: Exchanges, defence: str, arithmetic: Arithmetic) -> None:
        self.exchanges, self.defence, self.arithmetic = exchanges, defence, arithmetic
        self.rules, self.field = exchanges.rules, Field(exchanges)
        self._fixed: dict[Clash, Array] = {}
        self._contrasts: dict[Clash, Array] = {}
        self._choices: dict[Clash, tuple[Array, Array]] = {}

    @cached_property
    def _total(self) -> int:
        """What every exchange's weights can be out of. An estimate must not need it."""
        rules = self.rules
        totals = (side.total(rules.max_defend_dice) for side in set(rules.defend_sides))
        return rules.attack_side.total(rules.max_attack_dice) * math.lcm(*totals)

    @cached_property
    def unit(self) -> int:
        return self.arithmetic.unit(self._total)

    @property
    def _scaled(self) -> bool:
        may_underflow = self.field.diagonals * math.log2(self._total) > 950
        return not self.arithmetic.exact and (may_underflow or self.defence == "optimal")

    @cached_property
    def _wholes(self) -> Array:
        """[diagonal]: what its values are out of."""
        if self.arithmetic.exact:
            return powers(self.unit, self.field.diagonals)
        return np.ones(self.field.diagonals)

    @cached_property
    def _skips(self) -> Array:
        """[outcome, 1]: makes up for the diagonals that an outcome jumps over."""
        skips = [[self.unit ** int(drop - 1)] for drop in self.field.drops]
        return np.array(skips, self.arithmetic.dtype)

    def _spread(self, weights: Array, total: int) -> Array:
        """Outcome weights out of `total`, along the last axis, as this battle counts them."""
        spread = self.arithmetic.zeros(*weights.shape[:-1], len(self.field.drops))
        spread[..., : weights.shape[-1]] = (
            weights * (self.unit // total) if self.arithmetic.exact else weights / total
        )
        return spread

    def _fixed_mix(self, clash: Clash) -> Array:
        if clash not in self._fixed:
            if clash.defend:
                exchange = self.exchanges[clash]
                weights = exchange.outcomes(exchange.fixed_reply(self.defence, self.rules.ratio))
                self._fixed[clash] = self._spread(weights, exchange.total)[:, None]
            else:
                self._fixed[clash] = self._spread(self.field.move_on * self.arithmetic.ones(1), 1)[
                    :, None
                ]
        return self._fixed[clash]

    def _options(self, clash: Clash) -> tuple[Array, Array]:
        """The replies' weights [dice − 1, throw, outcome]; and times the throw's, [outcome, …]."""
        if clash not in self._choices:
            exchange = self.exchanges[clash]
            replies = exchange.reply_weights(self.arithmetic)
            seen = self.arithmetic.weights(exchange.seen, exchange.seen_total)
            joint = self._spread(replies * seen[:, None], self.arithmetic.unit(exchange.total))
            self._choices[clash] = replies, joint.reshape(-1, joint.shape[-1]).T.copy()
        return self._choices[clash]

    def as_good_as_any(self, threats: Array) -> Array:
        """[dice − 1, …]: true for the least threat, and those that only rounding sets apart."""
        least = threats.min(0)
        if not self.arithmetic.exact:
            least += EQUAL_WITHIN * abs(least)
        return threats <= least

    def _best(self, threats: Array) -> Array:
        """[dice − 1, …]: true for the least threat; equal choices go to more dice."""
        best = self.as_good_as_any(threats)
        taken = best[-1]
        for dice in range(len(best) - 2, -1, -1):
            best[dice] &= ~taken
            taken = taken | best[dice]
        return best

    def _contrast(self, clash: Clash) -> Array:
        """[throw, outcome]: two dice less one; beside it, the allowance for equal choices."""
        if clash not in self._contrasts:
            one, two = self._options(clash)[0]
            self._contrasts[clash] = np.hstack([two - one, -EQUAL_WITHIN * one])
        return self._contrasts[clash]

    def _optimal_mix(self, clash: Clash, stakes: Array) -> Array:
        replies, joint = self._options(clash)
        used = replies.shape[2]
        if len(replies) == 2 and not self.arithmetic.exact:
            return joint @ _better_of_two(self._contrast(clash), stakes[:used])
        threats = (replies.reshape(-1, used) @ stakes[:used]).reshape(*replies.shape[:2], -1)
        best = self._best(threats).reshape(joint.shape[1], -1)
        if self.arithmetic.exact and joint.sum() < 2**63:
            return (joint.astype(np.int64) @ best).astype(object)
        return joint @ best.astype(joint.dtype)

    def _aligned_stakes(self, after: Array, exponents: Array) -> tuple[Array, Array]:
        """What the defender minimises, [outcome, state], and the exponent of each chance.
        Puts the chances in `after` [quantity, outcome, state] on that scale."""
        common = align(after[:2], exponents)
        if self.defence != "optimal":
            return after[CONQUEST], common
        conquest_is_smaller = common[CONQUEST] <= common[HOLDING]
        return np.where(conquest_is_smaller, after[CONQUEST], -after[HOLDING]), common

    def _known_at_first(self) -> tuple[Array, Array]:
        """The attackers and places of the states that start with the values of an ending."""
        return self.field.endings()

    def _ended_values(self, scales: Scales | None) -> Array:
        field = self.field
        values = self.arithmetic.zeros(5, field.size)
        attackers, places = self._known_at_first()
        won = field.has_taken(len(field.armies) - 1, attackers, places)
        ended = [won, ~won, places * 0, attackers + field.territory[places]]
        at = field.index(attackers, places)
        counts = np.array([*ended, field.defenders_in_all[places]])
        values[:, at] = counts.astype(values.dtype) * self._wholes[attackers + places]
        if scales:
            values[:2, at] = scales.store(at, values[:2, at], 0)
        return values

    def _mix_of(self, diagonal: int, low: int, high: int, stakes: Array) -> Array:
        """[outcome, state]: the weights of the next exchange along one diagonal."""
        mix = np.empty(stakes.shape, stakes.dtype)
        choosing: dict[Clash, list[slice]] = {}
        for clash, first, last in self.field.runs(diagonal, low, high):
            if clash.defend > 1 and self.defence == "optimal":
                choosing.setdefault(clash, []).append(slice(first, last))
            else:
                mix[:, first:last] = self._fixed_mix(clash)
        for clash, runs in choosing.items():
            states = runs[0] if len(runs) == 1 else _joined(runs)
            mix[:, states] = self._optimal_mix(clash, stakes[:, states])
        return mix

    def _step(self, diagonal: int, after: Array, mix: Array, fighting: Array) -> Array:
        """[quantity, state] along a diagonal, from the quantities after each outcome."""
        if self.arithmetic.exact:
            now, fighting = (after * mix).sum(1), fighting * self._wholes[diagonal]
        else:
            now = np.einsum("fos,os->fs", after, mix)
        now[EXCHANGES] += fighting
        return now

    @cached_property
    def _solved(self) -> tuple[Array, Scales | None, list[Array]]:
        """Every state's quantities, their scales, and [outcome, state] for each diagonal."""
        field, exact = self.field, self.arithmetic.exact
        scales = Scales(field.size, field.width) if self._scaled else None
        values = self._ended_values(scales)
        value_runs = sliding_window_view(values, field.width, axis=1)
        fights, mixes = (field.defenders > 0).astype(int).astype(values.dtype), []
        for diagonal, low, high in field.spans():
            start, count = field.index(low, diagonal - low), high - low
            sources = start - field.back
            after = value_runs[:, sources, :count]
            if exact:
                after *= self._skips
            stakes = after[CONQUEST]
            if scales:
                stakes, common = self._aligned_stakes(after, scales.runs[:, sources, :count])
            mix = self._mix_of(diagonal, low, high, stakes)
            mixes.append(mix)
            now = values[:, start : start + count]
            now[:] = self._step(diagonal, after, mix, fights[diagonal - low : diagonal - high : -1])
            if scales:
                now[:2] = scales.store(slice(start, start + count), now[:2], common)
        return values, scales, mixes

    def value(self, quantity: int, attackers: Any, places: Any) -> Array:
        """A chance or a mean, for battles that start in these states."""
        values, scales, _ = self._solved
        at = self.field.index(attackers, places)
        if quantity != CONQUEST or self.arithmetic.exact:
            return self.arithmetic.ratios(values[quantity, at], self._wholes[attackers + places])
        taken, held = values[:2, at]
        chances = scales.chances(at, values[:2, at]) if scales else values[:2, at]
        chance = np.where(chances[0] < 0.5, chances[0], 1 - chances[1])
        return np.where((taken > 0) & (held > 0), chance.clip(ALMOST_ZERO, ALMOST_ONE), chance)

    def mix(self, attackers: Array, places: Array) -> Array:
        """[outcome, state]: weights, out of `unit`, of the next exchange in these states."""
        spans, mixes = np.array(self.field.spans()), self._solved[2]
        rows = attackers + places - spans[0, 0]
        used, row_of = np.unique(rows, return_inverse=True)
        starts = np.cumsum([0, *(mixes[row].shape[1] for row in used)])
        joined = np.concatenate([mixes[row] for row in used], axis=1)
        return joined[:, starts[row_of] + attackers - spans[rows, 1]]

    def stakes_in(self, attackers: Array, places: Array) -> tuple[Array, Array]:
        """[outcome, state]: what the defender minimises; and [state]: what one unit of that is."""
        values, scales, _ = self._solved
        sources = self.field.index(attackers, places) - self.field.back[:, None]
        after = values[:2, sources] * self._skips
        if scales:
            stakes, common = self._aligned_stakes(after, scales.exponents[:, sources])
            return stakes, np.ldexp(1.0, common.min(0))
        ones = self.arithmetic.ones(len(attackers))
        return after[CONQUEST], self.arithmetic.ratios(ones, self._wholes[attackers + places - 1])

    def reply(self, clash: Clash, throws: Array, attackers: Array, places: Array) -> Array:
        """Dice − 1 against each throw, given by its number, in the state that goes with it."""
        if self.defence != "optimal":
            return self.exchanges[clash].fixed_reply(self.defence, self.rules.ratio)[throws]
        replies = self._options(clash)[0][:, throws]
        stakes = self.stakes_in(attackers, places)[0][: replies.shape[2]]
        return self._best((replies * stakes.T).sum(2)).argmax(0)

    def stands_still(self, attackers: Array, places: Array) -> Array:
        """Whether nobody can be hurt in these states."""
        return np.zeros(np.shape(attackers), bool)

    def may_never_end(self, attackers: Array, places: Array) -> Array:
        """Whether a battle from these states can come to a standstill."""
        return np.zeros(np.shape(attackers), bool)

    def most_throws_for_a_loss(self) -> float:
        """A bound on the mean number of exchanges in a state that is left at all."""
        return 1

    def _onward(self, mix: Array) -> Array:
        """[outcome, state]: the weights with which the states are left."""
        return mix * self._skips if self.arithmetic.exact else mix

    def _stops(self) -> tuple[Array, Array]:
        """The attackers and places of the states that are never left."""
        return self.field.endings()

    @cached_property
    def endings(self) -> tuple[Array, Array, Array]:
        """The attackers, place and weight (out of `whole`) of each way that the fighting stops."""
        field = self.field
        flow = self.arithmetic.zeros(field.size)
        flow[field.index(self.rules.attackers, field.places - 1)] = 1
        back = field.back.tolist()
        for (diagonal, low, high), mix in zip(
            field.spans()[::-1], self._solved[2][::-1], strict=True
        ):
            start, count = field.index(low, diagonal - low), high - low
            moved = flow[start : start + count] * self._onward(mix)
            for distance, weights in zip(back, moved, strict=True):
                flow[start - distance : start - distance + count] += weights
        attackers, places = self._stops()
        return (
            attackers,
            places,
            flow[field.index(attackers, places)] * self._wholes[attackers + places],
        )

    @property
    def whole(self) -> Any:
        return self._wholes[-1]


def _better_of_two(contrast: Array, stakes: Array) -> Array:
    """What `Battle._best` gives for the usual two choices, from one matrix product."""
    excess = contrast @ np.concatenate([stakes, abs(stakes)])
    return np.concatenate([excess > 0, excess <= 0]).astype(float)


def _joined(runs: list[slice]) -> Array:
    return np.array([state for run in runs for state in range(run.start, run.stop)])
