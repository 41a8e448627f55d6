"""Battles fought with real random dice. Only the defender's choice comes from the solver."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from solvers.core.arithmetic import FLOATS, Array
from solvers.core.frames import pd
from solvers.core.samples import Sample, squared_spread
from solvers.dice.notation import parse
from solvers.dice.rolling import roll
from solvers.risk.battle import Battle
from solvers.risk.exchange import Exchanges, Kind
from solvers.risk.rules import Risk

BATCH = 50_000


class Fights:
    """Battles side by side; each array has an entry for every one."""

    def __init__(self, policy: Battle, games: int, random: np.random.Generator) -> None:
        self.policy, self.rules, self.random = policy, policy.rules, random
        self.armies = np.array(self.rules.each("defenders"))
        self.attackers = np.full(games, self.rules.attackers)
        self.defenders = np.full(games, self.armies[0])
        self.territory, self.exchanges = np.zeros((2, games), int)
        self.last_throws: tuple[Array, ...] = ()

    def _throw(self, die: str, bonuses: tuple[int, ...], times: int) -> Array:
        """[battle, die], highest first."""
        dice = np.sort(roll(die, times * len(bonuses), self.random).reshape(times, -1))[:, ::-1]
        if not any(bonuses):
            return dice
        dice = dice + bonuses
        if self.rules.clamp:
            dice = dice.clip(parse(die).lowest, parse(die).highest)
        return np.sort(dice)[:, ::-1]

    def _defence(self, kind: Kind, attack: Array, battles: Array) -> Array:
        if self.rules.defence == "classic" or kind.defend == 1:
            return np.full(len(battles), kind.defend)
        known = np.array(self.policy.exchanges[kind].throws)
        faces = np.unique(known)
        digits = len(faces) ** np.arange(known.shape[1])[::-1]
        seen = faces.searchsorted(attack[:, : kind.defend]) @ digits
        throws = (faces.searchsorted(known) @ digits).searchsorted(seen)
        places = self.policy.field.place(self.territory[battles], self.defenders[battles])
        return self.policy.reply(kind, throws, self.attackers[battles], places) + 1

    def _exchange(self, kind: Kind, battles: Array) -> None:
        rules = self.rules
        attack = self._throw(
            rules.attack_die, rules.each("attack_bonus")[: kind.attack], len(battles)
        )
        dice = self._defence(kind, attack, battles)
        for count in np.flatnonzero(np.bincount(dice)):
            chosen, pairs = dice == count, min(count, kind.attack)
            defence = self._throw(kind.die, rules.each("defend_bonus")[:count], int(chosen.sum()))
            lead = attack[chosen, :pairs] - defence[:, :pairs]
            kills = (lead >= 0 if rules.ties == "attacker" else lead > 0).sum(1)
            self.attackers[battles[chosen]] -= pairs - kills
            self.defenders[battles[chosen]] -= kills
            self.last_throws = attack[0], defence[0]

    def steps(self) -> Iterator[None]:
        """Pauses after each exchange, before the winners move on."""
        rules, dice = self.rules, self.rules.each("defend_die")
        first_with_die = np.array([dice.index(die) for die in dice])
        fighting = np.arange(len(self.attackers))
        while len(fighting):
            attack = self.attackers[fighting].clip(max=rules.max_attack_dice)
            defend = self.defenders[fighting].clip(max=rules.max_defend_dice)
            codes = first_with_die[self.territory[fighting]] * 100 + attack * 10 + defend
            for code in np.flatnonzero(np.bincount(codes)).tolist():
                kind = Kind(code // 10 % 10, code % 10, dice[code // 100])
                self._exchange(kind, fighting[codes == code])
            self.exchanges[fighting] += 1
            yield
            taken = fighting[self.defenders[fighting] == 0]
            moving = taken[self.territory[taken] < len(self.armies) - 1]
            self.attackers[moving] -= 1
            self.territory[moving] += 1
            self.defenders[moving] = self.armies[self.territory[moving]]
            going = (self.attackers[fighting] > rules.retreat_at) & (self.defenders[fighting] > 0)
            fighting = fighting[going]


def _policy(rules: Risk) -> Battle:
    return Battle(Exchanges(rules), rules.defence, FLOATS)


def _batch(policy: Battle, games: int, random: np.random.Generator) -> Array:
    fights = Fights(policy, games, random)
    steps = fights.steps()
    next(steps)
    first = [policy.rules.attackers - fights.attackers, fights.armies[0] - fights.defenders]
    for _ in steps:
        pass
    unmet = (fights.armies.sum() - fights.armies.cumsum())[fights.territory]
    left = [fights.attackers + fights.territory, fights.defenders + unmet]
    return np.array([*first, fights.exchanges, *left])


def play(rules: Risk, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    policy = _policy(rules)
    counts = np.empty((5, games), np.int16)  # none can pass the 21,000 armies of the largest chain
    for start in range(0, games, BATCH):
        counts[:, start : start + BATCH] = _batch(policy, min(BATCH, games - start), random)
    lost, killed, exchanges, attackers, defenders = counts
    yield "attacker_loss", Sample("mean", lost)
    yield "defender_loss", Sample("mean", killed)
    yield "loss_difference", Sample("mean", lost - killed)
    yield "difference_variance", Sample("mean", squared_spread(lost - killed))
    yield "variance_sum", Sample("mean", squared_spread(lost) + squared_spread(killed))
    yield "conquest", Sample("chance", defenders == 0)
    yield "expected_exchanges", Sample("mean", exchanges)
    yield "attackers_left", Sample("mean", attackers)
    yield "defenders_left", Sample("mean", defenders)


def story(rules: Risk, random: np.random.Generator) -> pd.DataFrame:
    fight, rows = Fights(_policy(rules), 1, random), []
    for _ in fight.steps():
        throws = [", ".join(map(str, throw)) for throw in fight.last_throws]
        armies = fight.attackers[0], fight.defenders[0]
        taken = "" if fight.defenders[0] else "Territory taken"
        rows.append([fight.exchanges[0], fight.territory[0] + 1, *throws, *armies, taken])
    rows[-1][-1] = "The attack fails" if fight.defenders[0] else "Conquest"
    columns = ["Exchange", "Territory", "Attack", "Defence", "Attackers", "Defenders", "End"]
    return pd.DataFrame(rows, columns=columns)
