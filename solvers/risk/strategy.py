"""The defence against each throw: what each reply is worth, and where it flips with the ratio."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice.throws import Throw
from solvers.risk.battle import Battle
from solvers.risk.exchange import Exchange


@dataclass(frozen=True)
class Strategy:
    """One defence in one state of the battle."""

    throws: list[Throw]
    chances: Array  # [throw]
    dice: Array  # [throw]
    losses: Array  # [side, dice − 1, throw]: the attacker's mean loss, then the defender's
    regrets: Array  # [dice − 1, throw]: how much worse than the best, in the defence's own unit

    @cached_property
    def margins(self) -> Array | None:
        """[throw]: the best choice's lead over the next."""
        return np.sort(self.regrets, axis=0)[1] if len(self.regrets) > 1 else None

    @property
    def replies(self) -> dict[Throw, int]:
        return dict(zip(self.throws, self.dice.tolist(), strict=True))

    @property
    def holding_back(self) -> float:
        """The chance of a throw against which fewer dice are thrown than allowed."""
        return min(float(self.chances[self.dice < len(self.regrets)].sum()), 1)

    def lead(self, throws: list[int]) -> float:
        """How much the choice matters against these throws: their mean margin."""
        margins = self.margins
        return 0 if margins is None else float(margins[throws].mean())


def strategy(battle: Battle, attackers: int, defenders: int, territory: int = 0) -> Strategy:
    """Under `classic`, regrets are those of the exchange at a ratio of 1."""
    arithmetic, clash = battle.arithmetic, battle.exchanges.clash(attackers, defenders, territory)
    exchange = battle.exchanges[clash]
    throws = np.arange(len(exchange.throws))
    state = np.array([attackers]), np.array([battle.field.place(territory, defenders)])
    if battle.defence == "optimal":
        stakes, size = battle.stakes_in(*state)
        threats = exchange.reply_weights(arithmetic) @ stakes[: exchange.losses.shape[1], 0]
        regrets = (threats - threats.min(0)) * size[0] / arithmetic.unit(exchange.reply_total)
        regrets[battle.as_good_as_any(threats)] *= 0
    else:
        ratio = battle.rules.ratio if battle.defence == "ratio" else Fraction(1)
        worth = exchange.worth(ratio)
        regrets = arithmetic.ratios(worth.max(0) - worth, exchange.reply_total * ratio.denominator)
    return Strategy(
        exchange.throws,
        arithmetic.ratios(exchange.seen, exchange.seen_total),
        battle.reply(clash, throws, *state) + 1,
        arithmetic.ratios(exchange.mean_losses, exchange.reply_total),
        regrets,
    )


@dataclass(frozen=True)
class Stretch:
    """Between two ratios, the best reply to a throw is this many dice."""

    throw: Throw
    low: Fraction
    high: Fraction
    dice: int


def stretches(exchange: Exchange, highest: int) -> list[Stretch]:
    """Each reply's worth is a line in the ratio; this follows the upper envelope from 0."""
    found = []
    for number, throw in enumerate(exchange.throws):
        kills, deaths = exchange.mean_losses[:, :, number]
        replies, low = range(len(kills)), Fraction(0)
        while low < highest:
            best = max((low * kills[k] - deaths[k], kills[k], k) for k in replies)[2]
            steeper = [k for k in replies if kills[k] > kills[best]]
            crossings = [
                Fraction(deaths[k] - deaths[best], kills[k] - kills[best]) for k in steeper
            ]
            high = min([*crossings, Fraction(highest)])
            found.append(Stretch(throw, low, high, best + 1))
            low = high
    return found
