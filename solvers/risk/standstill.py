"""A battle with harmless ties, in which an exchange can cost nothing and leave the state as it is.

A state is worth the mean of the others that it leads to, given that it is left:

    conquest(s) = Σ_{losses ≠ 0} P(losses) · conquest(s − losses)  ÷  Σ_{losses ≠ 0} P(losses)

The best reply to a throw depends on that worth, and the worth on the replies. So the two are
improved in turn until neither changes (policy iteration), for a whole diagonal at once.

A state that is never left is a *standstill*: the battle ends there, and is not won.

The divisor differs from state to state, so in exact mode the values are Fractions.
"""

import math
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.risk.battle import EXCHANGES, Battle
from solvers.risk.exchange import Clash, Exchanges

_FRACTION = np.frompyfunc(Fraction, 2, 1)


class BattleWithHarmlessTies(Battle):
    @cached_property
    def _idle(self) -> int:
        """The outcome that costs nothing."""
        return int(self.field.drops.argmin())

    @cached_property
    def _wholes(self) -> Array:
        return self.arithmetic.ones(self.field.diagonals)

    @cached_property
    def _skips(self) -> Array:
        return self.arithmetic.ones(len(self.field.drops), 1)

    def _hurting(self, clash: Clash) -> Array:
        """[choice, throw]: the weight of any loss, for each choice that this defence may make."""
        exchange = self.exchanges[clash]
        hurting = exchange.reply_total - exchange.replies[:, :, self._idle]
        if self.defence == "optimal":
            return hurting
        reply = exchange.fixed_reply(self.defence, self.rules.ratio)
        return hurting[None, reply, np.arange(len(reply))]

    @cached_property
    def _harmless_clashes(self) -> set[Clash]:
        """The exchanges in which every throw can be made harmless."""
        return {clash for clash in self.field.clashes() if not self._hurting(clash).min(0).any()}

    @cached_property
    def _may_stand_still(self) -> tuple[Array, Array]:
        """The attackers and places of the states with such an exchange."""
        states = np.hstack(
            [np.zeros((2, 0), int), *map(self.field.states_of, self._harmless_clashes)]
        )
        return states[0], states[1]

    def most_throws_for_a_loss(self) -> float:
        most = 1.0
        for clash in self.field.clashes():
            exchange = self.exchanges[clash]
            weights = self._hurting(clash).astype(object) * exchange.seen
            if weights.any():
                least = weights.min(0).sum() or weights[weights > 0].min()
                most = max(most, min(exchange.total // least + 1, 10**30))
        return most

    def _known_at_first(self) -> tuple[Array, Array]:
        """A defender who can bring the battle to a standstill holds, whatever else is chosen.
        These states start as endings, and those that are left after all are solved like any."""
        attackers, places = np.hstack([self.field.endings(), self._may_stand_still])
        return attackers, places

    def _divided(self, weights: Any, leaving: Array) -> Array:
        """By the weight of leaving each state. At a standstill, the weights are all 0."""
        divisor = np.where(leaving == 0, 1, leaving)
        return _FRACTION(weights, divisor) if self.arithmetic.exact else weights / divisor

    def _moving(self, mix: Array) -> Array:
        """The mix without the outcome that costs nothing."""
        moving = mix.copy()
        moving[self._idle] = 0
        return moving

    def _onward(self, mix: Array) -> Array:
        moving = self._moving(mix)
        return self._divided(moving, moving.sum(0))

    def _worth(self, mix: Array, stakes: Array) -> Array:
        """[state]: its own stake, if every exchange in it has this mix."""
        moving = self._moving(mix)
        return self._divided((moving * stakes).sum(0), moving.sum(0))

    def _optimal_mix(self, clash: Clash, stakes: Array) -> Array:
        """Improves on the best defence for the exchange, or on a standstill if there can be one."""
        stakes, mix = stakes.copy(), np.empty_like(stakes)
        first = (
            0 if clash in self._harmless_clashes else self._worth(self._fixed_mix(clash), stakes)
        )
        stakes[self._idle] = first
        improving = np.arange(stakes.shape[1])
        while len(improving):
            own = stakes[:, improving]
            best = super()._optimal_mix(
                clash, _whole_numbers(own) if self.arithmetic.exact else own
            )
            worth = self._worth(best, own)
            mix[:, improving], stakes[self._idle, improving] = best, worth
            improving = improving[worth < own[self._idle]]
        return mix

    def _step(self, diagonal: int, after: Array, mix: Array, fighting: Array) -> Array:
        moving = self._moving(mix)
        leaving = moving.sum(0)
        if self.arithmetic.exact:
            sums = (after * moving).sum(1)
        else:
            sums = np.einsum("fos,os->fs", after, moving)
        sums[EXCHANGES] += fighting * self.unit
        return np.where(leaving == 0, after[:, self._idle], self._divided(sums, leaving))

    @cached_property
    def _standstills(self) -> Array:
        """[state]: true if it is never left."""
        still = np.zeros(self.field.size, bool)
        if len(self._may_stand_still[0]):
            for (diagonal, low, high), mix in zip(self.field.spans(), self._solved[2], strict=True):
                start = self.field.index(low, diagonal - low)
                still[start : start + high - low] = self._moving(mix).sum(0) == 0
        return still

    @cached_property
    def _endless(self) -> Array:
        """[state]: true if a standstill can follow, even by a chance too small for a float."""
        endless = self._standstills.copy()
        if endless.any():
            for (diagonal, low, high), mix in zip(self.field.spans(), self._solved[2], strict=True):
                at = self.field.index(low, diagonal - low) + np.arange(high - low)
                endless[at] = (endless[at - self.field.back[:, None]] & (mix != 0)).any(0)
        return endless

    def stands_still(self, attackers: Array, places: Array) -> Array:
        return self._standstills[self.field.index(attackers, places)]

    def may_never_end(self, attackers: Array, places: Array) -> Array:
        return self._endless[self.field.index(attackers, places)]

    def _stops(self) -> tuple[Array, Array]:
        still = np.array(self._may_stand_still)[:, self.stands_still(*self._may_stand_still)]
        attackers, places = np.hstack([self.field.endings(), still])
        return attackers, places


def battle_of(exchanges: Exchanges, arithmetic: Arithmetic) -> Battle:
    rules = exchanges.rules
    battle = BattleWithHarmlessTies if rules.ties == "nobody" else Battle
    return battle(exchanges, rules.defence, arithmetic)


def _whole_numbers(stakes: Array) -> Array:
    """[outcome, state]: each state's stakes in the same proportions, which compare much faster."""
    whole = np.empty_like(stakes)
    for state, own in enumerate(stakes.T):
        common = math.lcm(*(stake.denominator for stake in own))
        whole[:, state] = [stake.numerator * (common // stake.denominator) for stake in own]
    return whole
