"""Battles fought with real random dice.

The solver gives only the defender's choice, and says when nobody can be hurt any more.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from solvers.core.arithmetic import FLOATS, Array
from solvers.core.columns import pd
from solvers.core.samples import UNDEFINED, Sample, squared_spread
from solvers.dice.notation import parse
from solvers.dice.rolling import roll
from solvers.risk.battle import Battle
from solvers.risk.exchange import Clash, Exchanges
from solvers.risk.rules import TIE_LOSSES, Risk
from solvers.risk.side import Side
from solvers.risk.standstill import battle_of

BATCH = 50_000


class Fights:
    """Battles side by side; each array has an entry for every one."""

    def __init__(self, policy: Battle, games: int, random: np.random.Generator) -> None:
        self.policy, self.rules, self.random = policy, policy.rules, random
        self.armies = np.array(self.rules.each("defenders"))
        self.attackers = np.full(games, self.rules.attackers)
        self.defenders = np.full(games, self.armies[0])
        self.territory, self.exchanges = np.zeros((2, games), int)
        self.standing_still = np.zeros(games, bool)
        self.last_throws: tuple[Array, ...] = ()

    @property
    def won(self) -> Array:
        is_last = self.territory == len(self.armies) - 1
        return is_last & (self.defenders <= self.rules.goal) & (self.attackers > 0)

    def _throw(self, side: Side, count: int, times: int) -> Array:
        """[battle, die], highest first."""
        dice = np.zeros((times, 0), int)
        if ordinary := side.ordinary(count):
            dice = roll(side.die, times * ordinary, self.random).reshape(times, -1)
        if side.leader:
            dice = np.column_stack([dice, roll(side.leader, times, self.random)])
        dice = np.sort(dice)[:, ::-1][:, :count]
        if not any(side.bonuses[:count]):
            return dice
        dice = dice + side.bonuses[:count]
        if side.clamp:
            rolls = [*map(parse, side.dice)]
            dice = dice.clip(min(r.lowest for r in rolls), max(r.highest for r in rolls))
        return np.sort(dice)[:, ::-1]

    def _states(self, battles: Array) -> tuple[Array, Array]:
        places = self.policy.field.place(self.territory[battles], self.defenders[battles])
        return self.attackers[battles], places

    def _defence(self, clash: Clash, attack: Array, battles: Array) -> Array:
        if self.rules.defence == "classic" or clash.defend == 1:
            return np.full(len(battles), clash.defend)
        known = np.array(self.policy.exchanges[clash].throws)
        faces = np.unique(known)
        digits = len(faces) ** np.arange(known.shape[1])[::-1]
        seen = faces.searchsorted(attack[:, : clash.defend]) @ digits
        throws = (faces.searchsorted(known) @ digits).searchsorted(seen)
        return self.policy.reply(clash, throws, *self._states(battles)) + 1

    def _exchange(self, clash: Clash, battles: Array) -> None:
        tie_falls, tie_kills = TIE_LOSSES[self.rules.ties]
        attack = self._throw(self.rules.attack_side, clash.attack, len(battles))
        dice = self._defence(clash, attack, battles)
        for count in np.flatnonzero(np.bincount(dice)).tolist():
            chosen, pairs = dice == count, min(count, clash.attack)
            defence = self._throw(clash.side, count, int(chosen.sum()))
            lead = attack[chosen, :pairs] - defence[:, :pairs]
            self.attackers[battles[chosen]] -= (lead < tie_falls).sum(1)
            self.defenders[battles[chosen]] -= (lead > -tie_kills).sum(1)
            self.last_throws = attack[0], defence[0]

    def steps(self) -> Iterator[None]:
        """Pauses after each exchange, before the winners move on."""
        rules, sides = self.rules, self.rules.defend_sides
        first_alike = np.array([sides.index(side) for side in sides])
        fewest = np.array([rules.fewest_defenders(n) for n in range(len(sides))])
        fighting = np.arange(len(self.attackers))
        while len(fighting):
            attack = self.attackers[fighting].clip(max=rules.max_attack_dice)
            defend = self.defenders[fighting].clip(max=rules.max_defend_dice)
            codes = first_alike[self.territory[fighting]] * 100 + attack * 10 + defend
            for code in np.flatnonzero(np.bincount(codes)).tolist():
                clash = Clash(code // 10 % 10, code % 10, sides[code // 100])
                self._exchange(clash, fighting[codes == code])
            self.exchanges[fighting] += 1
            yield
            taken = fighting[(self.defenders[fighting] == 0) & (self.attackers[fighting] > 0)]
            moving = taken[self.territory[taken] < len(self.armies) - 1]
            self.attackers[moving] -= 1
            self.territory[moving] += 1
            self.defenders[moving] = self.armies[self.territory[moving]]
            going = self.attackers[fighting] > rules.retreat_at
            going &= self.defenders[fighting] >= fewest[self.territory[fighting]]
            fighting = fighting[going]
            if rules.ties == "nobody":
                still = self.policy.stands_still(*self._states(fighting))
                self.standing_still[fighting[still]] = True
                fighting = fighting[~still]


def _policy(rules: Risk) -> Battle:
    return battle_of(Exchanges(rules), FLOATS)


def _batch(policy: Battle, games: int, random: np.random.Generator) -> tuple[Array, Array]:
    """What is counted in each battle; and whether it was won, and whether it stood still."""
    fights = Fights(policy, games, random)
    steps = fights.steps()
    next(steps)
    first = [policy.rules.attackers - fights.attackers, fights.armies[0] - fights.defenders]
    for _ in steps:
        pass
    unmet = (fights.armies.sum() - fights.armies.cumsum())[fights.territory]
    left = [fights.attackers + fights.territory, fights.defenders + unmet]
    ends = np.array([fights.won, fights.standing_still])
    return np.array([*first, fights.exchanges, *left]), ends


def play(rules: Risk, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    policy = _policy(rules)
    # Unless exchanges can be harmless, no count can pass the 21,000 armies of the largest chain.
    counts = np.empty((5, games), np.int32 if rules.ties == "nobody" else np.int16)
    ends = np.empty((2, games), bool)
    for start in range(0, games, BATCH):
        batch = slice(start, start + BATCH)
        counts[:, batch], ends[:, batch] = _batch(policy, min(BATCH, games - start), random)
    won, standing_still = ends
    lost, killed, exchanges, attackers, defenders = counts
    yield "attacker_loss", Sample("mean", lost)
    yield "defender_loss", Sample("mean", killed)
    yield "loss_difference", Sample("mean", lost - killed)
    yield "difference_variance", Sample("mean", squared_spread(lost - killed))
    yield "variance_sum", Sample("mean", squared_spread(lost) + squared_spread(killed))
    yield "conquest", Sample("chance", won)
    yield "expected_exchanges", UNDEFINED if standing_still.any() else Sample("mean", exchanges)
    yield "attackers_left", Sample("mean", attackers)
    yield "defenders_left", Sample("mean", defenders)


def story(rules: Risk, random: np.random.Generator) -> pd.DataFrame:
    fight, rows = Fights(_policy(rules), 1, random), []
    for _ in fight.steps():
        throws = [", ".join(map(str, throw)) for throw in fight.last_throws]
        armies = fight.attackers[0], fight.defenders[0]
        taken = "Territory taken" if fight.attackers[0] and not fight.defenders[0] else ""
        rows.append([fight.exchanges[0], fight.territory[0] + 1, *throws, *armies, taken])
    failure = "Nobody can be hurt" if fight.standing_still[0] else "The attack fails"
    rows[-1][-1] = "Conquest" if fight.won[0] else failure
    columns = ["Exchange", "Territory", "Attack", "Defence", "Attackers", "Defenders", "End"]
    return pd.DataFrame(rows, columns=columns)
