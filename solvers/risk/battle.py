"""A whole battle or chain, solved diagonal by diagonal.

    conquest(a, d) = Σ_throw P(throw) · Σ_losses P(losses | throw, k) · conquest((a, d) − losses)

The optimal defence takes, for each throw, the k that makes the inner sum least. The chances of
conquest and of holding are both kept, each as a mantissa and a power of two, because in a lopsided
battle one is too near 1 and the other too near 0 for a float to tell the choices apart.

In exact mode a value on diagonal s is a whole number out of unit^s.
"""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO, EQUAL_WITHIN, Arithmetic, Array, powers
from solvers.core.cost import CALL, Cost
from solvers.dice.die import die_of
from solvers.risk.exchange import Exchanges, Kind
from solvers.risk.field import Field

CONQUEST, HOLDING, EXCHANGES, ATTACKERS_LEFT, DEFENDERS_LEFT = range(5)
ADVICE = "Lower the attackers or the defenders, or use fewer or smaller dice."
_NOTHING = -(2**29)  # the power of two that goes with a chance of 0


class Battle:
    def __init__(self, exchanges: Exchanges, defence: str, arithmetic: Arithmetic) -> None:
        self.exchanges, self.defence, self.arithmetic = exchanges, defence, arithmetic
        rules = self.rules = exchanges.rules
        self.field = Field(exchanges)
        totals = (die_of(die).total ** rules.max_defend_dice for die in rules.each("defend_die"))
        self._total = die_of(rules.attack_die).total ** rules.max_attack_dice * math.lcm(*totals)
        self.unit = arithmetic.unit(self._total)
        may_underflow = self.field.diagonals * math.log2(self._total) > 950
        self._scaled = not arithmetic.exact and (may_underflow or defence == "optimal")
        self._fixed: dict[Kind, Array] = {}
        self._contrasts: dict[Kind, Array] = {}
        self._choices: dict[Kind, tuple[Array, Array]] = {}

    def cost(self) -> Cost:
        field, kinds = self.field, self.field.kinds()
        each = [self.exchanges.cost(kind) for kind in kinds]
        setting_up = Cost(
            sum(cost.operations for cost in each), max(cost.bytes for cost in each), ADVICE
        )
        bits, outcomes = field.diagonals * math.log2(self.unit), len(field.drops)
        states = (self.rules.attackers - self.rules.retreat_at) * field.places
        price = self.arithmetic.price(bits / 2, 2 * math.log2(self.unit))
        a_state, a_diagonal = outcomes * price * (11 if self.arithmetic.exact else 30), 35 * CALL
        size = self.arithmetic.size(bits / 2)
        held = field.size * 7 * 8 + states * (outcomes + 6 * self.arithmetic.exact) * size
        if self.defence == "optimal":
            choices = max(self.exchanges.throws_in(kind) * kind.defend for kind in kinds)
            a_state += choices * (
                outcomes * price * 0.7 if self.arithmetic.exact else outcomes / 8 + 3
            )
            a_diagonal += min(len(kinds), 8) * 12 * CALL
            held += 3 * choices * min(self.rules.attackers, field.places) * size
        return setting_up + Cost(states * a_state + field.diagonals * a_diagonal, held, ADVICE)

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

    def _fixed_mix(self, kind: Kind) -> Array:
        if kind not in self._fixed:
            if kind.defend:
                exchange = self.exchanges[kind]
                weights = exchange.outcomes(exchange.fixed_reply(self.defence, self.rules.ratio))
                self._fixed[kind] = self._spread(weights, exchange.total)[:, None]
            else:
                self._fixed[kind] = self._spread(self.field.move_on * self.arithmetic.ones(1), 1)[
                    :, None
                ]
        return self._fixed[kind]

    def _options(self, kind: Kind) -> tuple[Array, Array]:
        """The replies' weights [dice − 1, throw, outcome]; and times the throw's, [outcome, …]."""
        if kind not in self._choices:
            exchange = self.exchanges[kind]
            replies = exchange.reply_weights(self.arithmetic)
            seen = self.arithmetic.weights(exchange.seen, exchange.seen_total)
            joint = self._spread(replies * seen[:, None], self.arithmetic.unit(exchange.total))
            self._choices[kind] = replies, joint.reshape(-1, joint.shape[-1]).T.copy()
        return self._choices[kind]

    def _best(self, threats: Array) -> Array:
        """[dice − 1, …]: true for the least threat; equal choices go to more dice."""
        least = threats.min(0)
        if not self.arithmetic.exact:
            least += EQUAL_WITHIN * abs(least)
        best = threats <= least
        taken = best[-1]
        for dice in range(len(best) - 2, -1, -1):
            best[dice] &= ~taken
            taken = taken | best[dice]
        return best

    def _contrast(self, kind: Kind) -> Array:
        """[throw, outcome]: two dice less one; beside it, the allowance for equal choices."""
        if kind not in self._contrasts:
            one, two = self._options(kind)[0]
            self._contrasts[kind] = np.hstack([two - one, -EQUAL_WITHIN * one])
        return self._contrasts[kind]

    def _optimal_mix(self, kind: Kind, stakes: Array) -> Array:
        replies, joint = self._options(kind)
        used = replies.shape[2]
        if len(replies) == 2 and not self.arithmetic.exact:
            return joint @ _better_of_two(self._contrast(kind), stakes[:used])
        threats = (replies.reshape(-1, used) @ stakes[:used]).reshape(*replies.shape[:2], -1)
        best = self._best(threats).reshape(joint.shape[1], -1)
        if self.arithmetic.exact and joint.sum() < 2**63:
            return (joint.astype(np.int64) @ best).astype(object)
        return joint @ best.astype(joint.dtype)

    def _stakes(self, after: Array, twos: Array) -> tuple[Array, Array]:
        """What the defender minimises, [outcome, state], and the power of two taken out of each
        chance. Puts the chances in `after` [figure, outcome, state] on that common scale."""
        if not self._scaled:
            return after[CONQUEST], twos
        top = twos.max(1)
        after[:2] *= _halvings(twos, top)
        if self.defence != "optimal":
            return after[CONQUEST], top
        return np.where(top[CONQUEST] <= top[HOLDING], after[CONQUEST], -after[HOLDING]), top

    def _ended_values(self) -> tuple[Array, Array]:
        field = self.field
        values = self.arithmetic.zeros(5, field.size)
        twos = np.full((2, field.size if self._scaled else field.width), _NOTHING, np.int32)
        attackers, places = field.endings()
        ended = [places == 0, places > 0, places * 0, attackers + field.territory[places]]
        at = field.index(attackers, places)
        counts = np.array([*ended, field.defenders_in_all[places]])
        values[:, at] = counts.astype(values.dtype) * self._wholes[attackers + places]
        if self._scaled:
            twos[:, at] = np.where(counts[:2], 0, _NOTHING)
        return values, twos

    @cached_property
    def _solved(self) -> tuple[Array, Array, list[Array]]:
        """Every state's figures and powers of two; and [outcome, state] for each diagonal."""
        field, exact, optimal = self.field, self.arithmetic.exact, self.defence == "optimal"
        values, twos = self._ended_values()
        value_runs = sliding_window_view(values, field.width, axis=1)
        two_runs = sliding_window_view(twos, field.width, axis=1)
        fights, mixes = (field.defenders > 0).astype(int).astype(values.dtype), []
        for diagonal, low, high in field.spans():
            start, count = field.index(low, diagonal - low), high - low
            sources = start - field.back
            after = value_runs[:, sources, :count]
            if exact:
                after *= self._skips
            stakes, top = self._stakes(
                after, two_runs[:, sources, :count] if self._scaled else twos
            )
            mix = np.empty(stakes.shape, values.dtype)
            choosing: dict[Kind, list[slice]] = {}
            for kind, first, last in field.runs(diagonal, low, high):
                if optimal and kind.defend > 1:
                    choosing.setdefault(kind, []).append(slice(first, last))
                else:
                    mix[:, first:last] = self._fixed_mix(kind)
            for kind, runs in choosing.items():
                states = runs[0] if len(runs) == 1 else _joined(runs)
                mix[:, states] = self._optimal_mix(kind, stakes[:, states])
            mixes.append(mix)
            now = values[:, start : start + count]
            now[:] = (after * mix).sum(1) if exact else np.einsum("fos,os->fs", after, mix)
            fighting = fights[diagonal - low : diagonal - high : -1]
            now[EXCHANGES] += fighting * self._wholes[diagonal] if exact else fighting
            if self._scaled:
                now[:2], extra = np.frexp(now[:2])
                twos[:, start : start + count] = np.where(now[:2], top + extra, _NOTHING)
        return values, twos, mixes

    def figure(self, figure: int, attackers: Any, places: Any) -> Array:
        """A figure for battles that start in these states."""
        values, twos, _ = self._solved
        at = self.field.index(attackers, places)
        if figure != CONQUEST or self.arithmetic.exact:
            return self.arithmetic.ratios(values[figure, at], self._wholes[attackers + places])
        taken, held = values[:2, at]
        chances = np.ldexp(values[:2, at], twos[:, at]) if self._scaled else values[:2, at]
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
        values, twos, _ = self._solved
        sources = self.field.index(attackers, places) - self.field.back[:, None]
        after = values[:2, sources] * self._skips
        stakes, top = self._stakes(after, twos[:, sources] if self._scaled else twos)
        if self.arithmetic.exact:
            return stakes, self.arithmetic.ratios(
                stakes[0] * 0 + 1, self._wholes[attackers + places - 1]
            )
        return stakes, np.ldexp(1.0, top.min(0))

    def reply(self, kind: Kind, throws: Array, attackers: Array, places: Array) -> Array:
        """Dice − 1 against each throw, given by its number, in the state that goes with it."""
        if self.defence != "optimal":
            return self.exchanges[kind].fixed_reply(self.defence, self.rules.ratio)[throws]
        replies = self._options(kind)[0][:, throws]
        stakes = self.stakes_in(attackers, places)[0][: replies.shape[2]]
        return self._best((replies * stakes.T).sum(2)).argmax(0)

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
            moved = flow[start : start + count] * (
                mix * self._skips if self.arithmetic.exact else mix
            )
            for distance, weights in zip(back, moved, strict=True):
                flow[start - distance : start - distance + count] += weights
        attackers, places = field.endings()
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


def _halvings(twos: Array, top: Array) -> Array:
    """2^(twos − top), written straight into a float's exponent, which is faster than `ldexp`."""
    exponents = np.maximum(twos - (top - 1023)[:, None], 0).astype(np.int64)
    exponents <<= 52
    return exponents.view(np.float64)


def _joined(runs: list[slice]) -> Array:
    return np.array([state for run in runs for state in range(run.start, run.stop)])
