"""One exchange of Risk dice.

The defender has seen the throw, so the choice is made throw by throw. Under `ratio`:

    dice(throw) = argmax over k of  ratio · E[attacker's loss | throw, k] − E[own loss | throw, k]
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.dice.throws import Throw
from solvers.risk.rules import TIE_LOSSES, Risk
from solvers.risk.side import Side

_SMALL_DICE = {"d4", "d6", "d8"}
_A_FALL = 6  # both sides' losses as one number: this for each attacker, and 1 for each defender


class Clash(NamedTuple):
    """What an exchange depends on: the attacker's dice, the defender's most, and what those are."""

    attack: int
    defend: int
    side: Side


@cache
def _losses_in(pairs: int, ties: str) -> frozenset[tuple[int, int]]:
    """Every (attacker's loss, defender's loss) when so many pairs of dice meet."""
    if not pairs:
        return frozenset([(0, 0)])
    one_pair = (1, 0), (0, 1), TIE_LOSSES[ties]
    return frozenset((a + x, d + y) for a, d in _losses_in(pairs - 1, ties) for x, y in one_pair)


def losses_of(rules: Risk) -> Array:
    """Every (attacker's loss, defender's loss) of an exchange, as two rows, heaviest first."""
    most = min(rules.max_attack_dice, rules.max_defend_dice)
    losses = {each for pairs in range(1, most + 1) for each in _losses_in(pairs, rules.ties)}
    return np.array(sorted(losses, key=lambda each: (-sum(each), each[1]))).T


@dataclass(frozen=True)
class Exchange:
    throws: list[Throw]  # the attacker's highest dice after bonuses, ascending
    seen: Array  # [throw]: its weight, out of `seen_total`
    seen_total: int
    replies: Array  # [dice − 1, throw, outcome]: out of `reply_total`
    reply_total: int
    losses: Array

    @property
    def total(self) -> int:
        return self.seen_total * self.reply_total

    @cached_property
    def mean_losses(self) -> Array:
        """[side, dice − 1, throw], out of `reply_total`."""
        return np.moveaxis(self.replies @ self.losses.T.astype(self.replies.dtype), 2, 0).astype(
            object
        )

    def worth(self, ratio: Fraction) -> Array:
        """[dice − 1, throw], in whole numbers: some throws tie, and rounding must not choose."""
        return ratio.numerator * self.mean_losses[0] - ratio.denominator * self.mean_losses[1]

    def fixed_reply(self, defence: str, ratio: Fraction) -> Array:
        """[throw]: dice − 1, under a defence that ignores the state of the battle."""
        most = len(self.replies) - 1
        if defence == "classic" or not most:
            return np.full(len(self.throws), most)
        return most - self.worth(ratio)[::-1].argmax(0)

    def outcomes(self, reply: Array) -> Array:
        """[outcome]: out of `total`."""
        return self.seen @ self.replies[reply, np.arange(len(reply))].astype(object)

    def reply_weights(self, arithmetic: Arithmetic) -> Array:
        if arithmetic.exact:
            return self.replies.astype(object)
        return np.asarray(self.replies / self.reply_total, float)


@lru_cache(maxsize=16)
def exchanges_with(dice: tuple[object, ...]) -> dict[Clash, Exchange]:
    """A place for the exchanges of small dice, which a drag of the armies or the ratio reuses."""
    return {}


class Exchanges:
    """The exchange of every clash under one set of rules, each worked out when first needed."""

    def __init__(self, rules: Risk) -> None:
        self.rules, self.losses = rules, losses_of(rules)
        self._throws: dict[tuple[Side, int], Counter[Throw]] = {}
        self._known: dict[Clash, Exchange] = {}
        sides = rules.attack_side, frozenset(rules.defend_sides)
        if all(_SMALL_DICE.issuperset(side.dice) for side in (sides[0], *sides[1])):
            self._known = exchanges_with((*sides, rules.ties))

    def clash(self, attackers: int, defenders: int, territory: int = 0) -> Clash:
        most = (
            min(attackers, self.rules.max_attack_dice),
            min(defenders, self.rules.max_defend_dice),
        )
        return Clash(*most, self.rules.defend_sides[territory])

    def __getitem__(self, clash: Clash) -> Exchange:
        if clash not in self._known:
            self._known[clash] = self._work_out(clash)
        return self._known[clash]

    def _thrown(self, side: Side, count: int, kept: int) -> tuple[list[Throw], Array]:
        if (side, count) not in self._throws:
            self._throws[side, count] = side.throws(count)
        cut: Counter[Throw] = Counter()
        for throw, weight in self._throws[side, count].items():
            cut[throw[:kept]] += weight
        throws = sorted(cut)
        return throws, np.array([cut[throw] for throw in throws], object)

    def _work_out(self, clash: Clash) -> Exchange:
        ties, whole = self.rules.ties, clash.side.total(clash.defend)
        throws, seen = self._thrown(self.rules.attack_side, clash.attack, clash.defend)
        attack = np.array(throws, np.int16)
        small = whole < 2**53  # then floats add these whole numbers exactly, and much faster
        shape = clash.defend, len(throws), self.losses.shape[1]
        replies = np.zeros(shape, np.int64 if small else object)
        for dice in range(1, clash.defend + 1):
            pairs = min(dice, clash.attack)
            answers, weights = self._thrown(clash.side, dice, pairs)
            losses = _losses_between(attack, np.array(answers, np.int16), ties)
            weights = (weights * (whole // clash.side.total(dice))).astype(
                float if small else object
            )
            for outcome, (falls, kills) in enumerate(self.losses.T.tolist()):
                if (falls, kills) in _losses_in(pairs, ties):
                    replies[dice - 1, :, outcome] = (losses == _A_FALL * falls + kills) @ weights
        return Exchange(throws, seen, seen.sum(), replies, whole, self.losses)


def _losses_between(attacks: Array, answers: Array, ties: str) -> Array:
    """[attack, answer]: both sides' losses, as one number."""
    tie_falls, tie_kills = TIE_LOSSES[ties]
    falls, kills = np.zeros((2, len(attacks), len(answers)), np.int8)
    for attack, answer in zip(attacks.T, answers.T, strict=False):
        falls += attack[:, None] < answer + tie_falls
        kills += attack[:, None] > answer - tie_kills
    falls *= _A_FALL
    falls += kills
    return falls
