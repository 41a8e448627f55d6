"""One exchange of Risk dice.

The defender has seen the throw, so the choice is made throw by throw. Under `ratio`:

    dice(throw) = argmax over k of  ratio · E[attacker's loss | throw, k] − E[own loss | throw, k]
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array
from solvers.dice.die import Die, die_of
from solvers.dice.throws import Throw, sorted_throws
from solvers.risk.rules import Risk

_SMALL_DICE = {"d4", "d6", "d8"}
# With its `Kind`, all that an exchange depends on.
_DICE_RULES = (
    *("attack_die", "max_attack_dice", "attack_bonus"),
    *("max_defend_dice", "defend_bonus", "clamp", "ties"),
)


class Kind(NamedTuple):
    """What an exchange depends on: the attacker's dice, the defender's most, and their die."""

    attack: int
    defend: int
    die: str


def losses_of(rules: Risk) -> Array:
    """Every (attacker's loss, defender's loss) of an exchange, as two rows."""
    pairs = min(rules.max_attack_dice, rules.max_defend_dice)
    return np.array([(n - lost, lost) for n in range(pairs, 0, -1) for lost in range(n + 1)]).T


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
def exchanges_with(dice: tuple[object, ...]) -> dict[Kind, Exchange]:
    """A place for the exchanges of small dice, which a drag of the armies or the ratio reuses."""
    return {}


class Exchanges:
    """Every kind of exchange under one set of rules, each worked out when first needed."""

    def __init__(self, rules: Risk) -> None:
        self.rules, self.losses = rules, losses_of(rules)
        self._throws: dict[tuple[str, tuple[int, ...]], Counter[Throw]] = {}
        self._known: dict[Kind, Exchange] = {}
        if {rules.attack_die, *rules.each("defend_die")} <= _SMALL_DICE:
            self._known = exchanges_with(tuple(map(rules.each, _DICE_RULES)))

    def kind(self, attackers: int, defenders: int, territory: int = 0) -> Kind:
        most = (
            min(attackers, self.rules.max_attack_dice),
            min(defenders, self.rules.max_defend_dice),
        )
        return Kind(*most, self.rules.each("defend_die")[territory])

    def __getitem__(self, kind: Kind) -> Exchange:
        if kind not in self._known:
            self._known[kind] = self._work_out(kind)
        return self._known[kind]

    def _thrown(
        self, notation: str, bonuses: tuple[int, ...], kept: int
    ) -> tuple[list[Throw], Array]:
        if (notation, bonuses) not in self._throws:
            die = die_of(notation)
            counts = self._throws[notation, bonuses] = Counter()
            for throw, weight in sorted_throws(die, len(bonuses)):
                counts[_changed(throw, bonuses, die, self.rules.clamp)] += weight
        cut: Counter[Throw] = Counter()
        for throw, weight in self._throws[notation, bonuses].items():
            cut[throw[:kept]] += weight
        throws = sorted(cut)
        return throws, np.array([cut[throw] for throw in throws], object)

    def _work_out(self, kind: Kind) -> Exchange:
        rules, total = self.rules, die_of(kind.die).total
        bonuses = rules.each("attack_bonus")[: kind.attack]
        throws, seen = self._thrown(rules.attack_die, bonuses, kind.defend)
        attack, whole = np.array(throws, np.int16), total**kind.defend
        small = whole < 2**53  # then floats add these whole numbers exactly, and much faster
        shape = kind.defend, len(throws), self.losses.shape[1]
        replies = np.zeros(shape, np.int64 if small else object)
        for dice in range(1, kind.defend + 1):
            pairs = min(dice, kind.attack)
            answers, weights = self._thrown(kind.die, rules.each("defend_bonus")[:dice], pairs)
            to_beat = np.array(answers, np.int16) - (rules.ties == "attacker")
            kills = np.zeros((len(throws), len(answers)), np.int8)
            for pair in range(pairs):
                kills += attack[:, pair, None] > to_beat[:, pair]
            weights = (weights * total ** (kind.defend - dice)).astype(float if small else object)
            for outcome in np.flatnonzero(self.losses.sum(0) == pairs):
                replies[dice - 1, :, outcome] = (kills == self.losses[1, outcome]) @ weights
        return Exchange(throws, seen, seen.sum(), replies, whole, self.losses)


def _changed(throw: Throw, bonuses: tuple[int, ...], die: Die, clamp: bool) -> Throw:
    if not any(bonuses):
        return throw
    faces = [face + bonus for face, bonus in zip(throw, bonuses, strict=True)]
    if clamp:
        faces = [min(max(face, die.faces[0]), die.faces[-1]) for face in faces]
    return tuple(sorted(faces, reverse=True))
