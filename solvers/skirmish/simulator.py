"""Battles fought with real random dice, with the health of every single unit kept track of."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.core.cost import CALL, Cost
from solvers.core.samples import Sample
from solvers.skirmish.cost import rounds_outlasted_by
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.sides import PHASES, Battle, battle_of

_BATCH_NUMBERS = 1_000_000  # units and dice, over all the battles fought side by side
_LONGEST_STORY = 1000  # rows; a longer battle is told by the rounds in which somebody hits


class Army:
    """One side in many battles. `health` is [unit on the field, battle], in the order of loss."""

    def __init__(self, rules: Skirmish, counts: str, chance: str, games: int) -> None:
        def by_unit(column: str, kind: type) -> Array:
            return np.repeat(np.array(rules.each(column), kind), rules.each(counts))

        self._spreads = rules.damage == "spread"
        health, chances = by_unit("health", np.int32), by_unit(chance, float)
        self._volley = chances.repeat(by_unit("volley", int))
        on_field = health > 0
        self.health = np.repeat(health[on_field, None], games, axis=1)
        self.costs = by_unit("cost", float)[on_field]
        self.rows = np.repeat(np.arange(len(rules.units)), rules.each(counts))[on_field]
        self._chances = chances[on_field]
        self._shots = by_unit("shots", int)[on_field] * (self._chances > 0)
        first = by_unit("first_strike", bool)[on_field]
        units = np.arange(len(first))
        self._shooters = {key: units.repeat(self._shots * (first == key)) for key in (True, False)}

    def standing(self) -> Array:
        return (self.health > 0).sum(0)

    def can_hit(self) -> Array:
        return self.health[self._shots > 0].sum(0) > 0

    def volley(self, random: np.random.Generator) -> Array:
        dice = random.random((len(self._volley), self.health.shape[1]))
        return (dice < self._volley[:, None]).sum(0)

    def fire(self, first_strike: bool, random: np.random.Generator) -> Array:
        shooters = self._shooters[first_strike]
        dice = random.random((len(shooters), self.health.shape[1]))
        return ((dice < self._chances[shooters, None]) & (self.health > 0)[shooters]).sum(0)

    def take(self, hits: Array) -> None:
        if self._spreads:
            hits = hits - self._absorb(np.maximum(self.health - 1, 0), hits)
        self._absorb(self.health, hits)

    def _absorb(self, room: Array, hits: Array) -> Array:
        """Each unit in turn takes as many as it has room for. Gives how many were taken."""
        earlier = room.cumsum(0, np.int32) - room
        taken = np.minimum(np.maximum(hits.astype(np.int32) - earlier, 0), room)
        self.health -= taken
        return taken.sum(0)


class Fights:
    """Battles side by side."""

    def __init__(self, rules: Skirmish, games: int, random: np.random.Generator) -> None:
        self._rules = rules
        self._random = random
        self.attacker = Army(rules, "attackers", "attack", games)
        self.defender = Army(rules, "defenders", "defence", games)
        self._salvos = [True, False] if any(rules.each("first_strike")) else [False]
        self.rounds = 0

    def _exchange(self, attack: Array, defence: Array) -> Array:
        self.defender.take(attack)
        self.attacker.take(defence)
        return np.array([attack, defence])

    def volley(self) -> Array:
        """[side, battle]: the hits that it scores."""
        return self._exchange(
            self.attacker.volley(self._random), self.defender.volley(self._random)
        )

    def fight_a_round(self) -> Array:
        """As `volley`."""
        self.rounds += 1
        armies = self.attacker, self.defender
        salvos = [
            self._exchange(*(army.fire(first, self._random) for army in armies))
            for first in self._salvos
        ]
        return np.sum(salvos, axis=0)

    def going_on(self) -> Array:
        attacker, defender = self.attacker, self.defender
        going = (attacker.standing() > self._rules.retreat_at) & defender.health.any(0)
        return (
            going & (attacker.can_hit() | defender.can_hit()) & (self.rounds != self._rules.rounds)
        )

    def remove(self, over: Array) -> Array:
        """[rounds, then each side's units left, then each side's cost lost; battle]"""
        lost, left = [], []
        for army in self.attacker, self.defender:
            destroyed = army.health[:, over] == 0
            left.append((~destroyed).sum(0))
            lost.append(army.costs @ destroyed)
            army.health = army.health.compress(~over, axis=1)
        return np.array([np.full(over.sum(), self.rounds), *left, *lost])


def _batch(rules: Skirmish, games: int, random: np.random.Generator) -> Array:
    fights, results = Fights(rules, games, random), np.zeros((5, games), np.float32)
    fights.volley()
    # Each result goes to its own game's place, so that the first games are a fair sample.
    fighting = np.arange(games)
    while True:
        over = ~fights.going_on()
        if over.any():
            results[:, fighting[over]] = fights.remove(over)
            fighting = fighting[~over]
        if not len(fighting):
            return results
        fights.fight_a_round()


def _batch_size(battle: Battle) -> int:
    dice = sum(unit.volley * count for side in battle[:2] for unit, count in side.present)
    dice += battle.shots_in("first_strike") + battle.shots_in("others")
    return max(1, _BATCH_NUMBERS // (dice + battle.attacker.size + battle.defender.size))


def cost(battle: Battle, games: int) -> Cost:
    size = min(games, _batch_size(battle))
    units, salvos = battle.attacker.size + battle.defender.size, len(battle.phases())
    volley, *in_rounds = map(battle.shots_in, PHASES)
    each_round = 40 + units * salvos * 12 + sum(in_rounds) * 6
    each_game = 200 + units * 20 + volley * 6 + rounds_outlasted_by(battle, 0.5) * each_round
    steps = rounds_outlasted_by(battle, 1 / (size + 1)) + 3
    operations = games * each_game + math.ceil(games / size) * steps * salvos * 80 * CALL
    advice = "Play fewer or smaller battles, or raise the lowest chance to hit."
    return Cost(operations, games * 50 + _BATCH_NUMBERS * 30, advice)


def play(rules: Skirmish, games: int, random: np.random.Generator) -> Iterator[tuple[str, Sample]]:
    size = _batch_size(battle_of(rules))
    batches = (_batch(rules, min(size, games - done), random) for done in range(0, games, size))
    rounds, attackers, defenders, attacker_lost, defender_lost = np.hstack(list(batches))
    yield "attacker_wins", Sample("chance", (attackers > 0) & (defenders == 0))
    yield "defender_wins", Sample("chance", (attackers == 0) & (defenders > 0))
    yield "both_destroyed", Sample("chance", (attackers == 0) & (defenders == 0))
    yield "withdrawn", Sample("chance", (attackers > 0) & (defenders > 0))
    yield "expected_rounds", Sample("mean", rounds.astype(float))
    yield "attackers_left", Sample("mean", attackers.astype(float))
    yield "defenders_left", Sample("mean", defenders.astype(float))
    yield "attacker_cost_lost", Sample("mean", attacker_lost.astype(float))
    yield "defender_cost_lost", Sample("mean", defender_lost.astype(float))


def _described(army: Army, rules: Skirmish) -> str:
    """As in "3 Infantry, 2 Tank (1 damaged)"."""
    parts = []
    for row, (name, full) in enumerate(zip(rules.units, rules.each("health"), strict=True)):
        health = army.health[army.rows == row, 0]
        standing, unhurt = np.count_nonzero(health), np.count_nonzero(health == full)
        if standing:
            damaged = f" ({standing - unhurt} damaged)" if unhurt < standing else ""
            parts.append(f"{standing} {name}{damaged}")
    return ", ".join(parts) or "Nothing"


def _end(fight: Fights) -> str:
    attackers, defenders = fight.attacker.health.any(), fight.defender.health.any()
    if attackers and defenders:
        return "The attacker withdraws"
    if attackers or defenders:
        return "The attacker wins" if attackers else "The defender wins"
    return "Both are destroyed"


def story(rules: Skirmish, random: np.random.Generator) -> pd.DataFrame:
    fight = Fights(rules, 1, random)

    def row(when: str, hits: Array) -> list[object]:
        armies = _described(fight.attacker, rules), _described(fight.defender, rules)
        return [when, *hits[:, 0].tolist(), *armies, ""]

    rows = [row("Start", np.zeros((2, 1), int))]
    if battle_of(rules).shots_in("volley"):
        rows.append(row("Volley", fight.volley()))
    while fight.going_on()[0]:
        hits = fight.fight_a_round()
        if hits.any() or len(rows) < _LONGEST_STORY:
            rows.append(row(str(fight.rounds), hits))
    rows[-1][-1] = _end(fight)
    columns = ["Round", "Attacker's hits", "Defender's hits", "Attackers", "Defenders", "End"]
    return pd.DataFrame(rows, columns=columns)
