"""What solving a battle will take, from its sizes alone."""

import math
from typing import NamedTuple

from solvers.core.arithmetic import Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.skirmish.length import MOST_ROUNDS
from solvers.skirmish.outlook import BATCH_NUMBERS
from solvers.skirmish.salvo import KEPT_NUMBERS, tile_size
from solvers.skirmish.sides import PHASES, Battle, Phase, Side

ADVICE = "Lower the numbers of units, their health or their shots."


def mean_shots(side: Side, phase: Phase) -> float:
    """Over all the hits that the side can have taken."""
    earlier_hits = side.health - side.size if side.damage == "spread" else 0
    shots = 0.0
    for unit, count in side.present:
        hits = count * (unit.health if side.damage == "focus" else min(unit.health, 1))
        shots += unit.shots_in(phase) * count * (earlier_hits + hits / 2 + 0.5)
        earlier_hits += hits
    return shots / max(side.health, 1)


def mean_reach(shots: float, health: float) -> float:
    """How many different numbers of hits those shots can score, over the states of the target."""
    most = min(shots, health)
    return 1 + most - most**2 / (2 * health + 1)


def _bits(side: Side, phase: Phase) -> float:
    """Of the denominator of its fire."""
    return sum(
        unit.shots_in(phase) * count * math.log2(unit.chance.denominator)
        for unit, count in side.present
    )


class _Salvo(NamedTuple):
    """For one state of a tile."""

    taken: float  # the attacker's states that it has a weight for
    dealt: float  # the defender's
    bits: float


class Effort:
    def __init__(self, battle: Battle, arithmetic: Arithmetic) -> None:
        self._battle = battle
        self._arithmetic = arithmetic
        self._phases = battle.phases()
        self._rows = battle.attacker.health + 1
        self._columns = battle.defender.health + 1
        self.states = self._rows * self._columns
        size = tile_size(arithmetic)
        self._tiles_across = math.ceil(self._columns / size)
        self._tiles = math.ceil(self._rows / size) * self._tiles_across
        self._salvos = [self._salvo(phase, size) for phase in self._phases]
        self._round_bits = sum(salvo.bits for salvo in self._salvos)

    def _salvo(self, phase: Phase, size: int) -> _Salvo:
        attacker, defender = self._battle.attacker, self._battle.defender
        taken = mean_reach(mean_shots(defender, phase), attacker.health)
        dealt = mean_reach(mean_shots(attacker, phase), defender.health)
        return _Salvo(
            min(taken + 0.7 * size, self._rows), min(dealt + size, self._columns), self._bits(phase)
        )

    def _bits(self, phase: Phase) -> float:
        if not self._arithmetic.exact:
            return 0
        return _bits(self._battle.attacker, phase) + _bits(self._battle.defender, phase)

    def _preparing(self) -> Cost:
        """Each side's fire, and the grids of states."""
        arithmetic, battle = self._arithmetic, self._battle
        operations = 250 * CALL + self.states * 12 * arithmetic.price(self._round_bits)
        memory = self.states * 3 * len(self._salvos) * arithmetic.size(self._round_bits)
        for side, enemy in (battle.attacker, battle.defender), (battle.defender, battle.attacker):
            for phase in ("volley", *self._phases):
                shots = side.shots_in(phase)
                bits = _bits(side, phase) if arithmetic.exact else 0
                width = min(shots, enemy.health) + 1
                tabled = 0 if phase == "volley" else (side.health + 1) * width
                operations += shots * (8 * CALL + width * 3 * arithmetic.price(bits / 2))
                operations += tabled * 8 * arithmetic.price(bits / 2, bits / 8)
                memory += (shots * width / 2 + tabled * 2) * 2 * arithmetic.size(bits / 2)
        return Cost(operations, memory, ADVICE)

    def _moving(self, salvo: _Salvo, bits: float) -> float:
        """One state's weight, of that many bits, through a salvo."""
        if self._arithmetic.exact:
            return salvo.taken * salvo.dealt * self._arithmetic.price(bits, salvo.bits / 2) * 0.6
        return salvo.taken * salvo.dealt * 0.07 + salvo.taken * 2

    def _tiling(self, salvo: _Salvo) -> float:
        """For one state."""
        return (salvo.taken + salvo.dealt) * (20 if self._arithmetic.exact else 4)

    def _share_fought(self) -> float:
        """Of the states: those that a withdrawal leaves."""
        battle, attacker = self._battle, self._battle.attacker
        hits_each = attacker.health / max(attacker.size, 1) if attacker.damage == "focus" else 1
        if len(self._salvos) > 1:
            return 1
        return max(1 - battle.retreat_at * hits_each / self._rows, 0)

    def _divisor_bits(self) -> float:
        """Each state brings a divisor, but those with the same fire and sum of hits share it."""
        attacker, defender = self._battle.attacker, self._battle.defender
        kinds = {
            (unit.chance.as_integer_ratio(), unit.shots, unit.health)
            for unit, _ in attacker.present + defender.present
            if unit.health
        }
        alike = len(kinds) == 1 and attacker.health == attacker.size
        sure = any(chance == (1, 1) and shots for chance, shots, _ in kinds) and len(kinds) <= 2
        sums = self._rows + self._columns
        different = min(self.states, sums * min(attacker.size, defender.size))
        divisors = sums if alike or sure else sums + different * self._share_fought() / 2
        return divisors * self._round_bits

    def bits(self, rounds: float | None) -> float:
        """Of the weights of the endings."""
        if not self._arithmetic.exact:
            return 0
        return self._bits("volley") + (
            self._divisor_bits() if rounds is None else rounds * self._round_bits
        )

    def fractions(self, count: float, rounds: float | None) -> Cost:
        """Turning that many of those weights into chances."""
        bits = self.bits(rounds)
        each = 3000 + self._arithmetic.price(bits, bits) * 3 if self._arithmetic.exact else 100
        return Cost(count * each, count * 3 * self._arithmetic.size(bits), ADVICE)

    def to_the_end(self) -> Cost:
        bits, share = self.bits(None), self._share_fought()
        operations = 0.0
        for salvo in self._salvos:
            settling = 600 + 4 * self._arithmetic.price(bits, self._round_bits)
            operations += self.states * (settling + self._tiling(salvo) + self._moving(salvo, bits))
            operations += (self._rows * self._tiles_across * 6 + self._tiles * 40) * CALL
        memory = self.states * (len(self._salvos) + 1) * self._arithmetic.size(bits)
        return (
            self._preparing() + Cost(operations * share, memory, ADVICE) + self.fractions(4, None)
        )

    def _share_reached(self, rounds: int) -> float:
        """Of the states, before the last of those rounds."""
        battle, share = self._battle, self._share_fought()
        for side, across in (battle.attacker, self._columns), (battle.defender, self._rows):
            shots = (rounds - 1) * sum(map(side.shots_in, self._phases)) + side.shots_in("volley")
            shots += side.shots_in("first_strike") if len(self._phases) > 1 else 0
            varying = 0 if _never_misses(side) else shots
            share *= min(1, (varying + tile_size(self._arithmetic)) / across)
        return share

    def round_by_round(self, rounds: int) -> Cost:
        rounds = max(1, min(rounds, _sure_rounds(self._battle)))
        arithmetic, bits, share = self._arithmetic, self.bits(rounds), self._share_reached(rounds)
        reached = self.states * share
        grids = self.states * 10 * arithmetic.price(0) + reached * 10 * arithmetic.price(bits / 2)
        operations = rounds * (15 * CALL + grids)
        memory = self.states * 6 * 8 + reached * 4 * arithmetic.size(bits)
        for salvo in self._salvos:
            numbers = reached * (salvo.taken + salvo.dealt)
            made = 1 + (rounds - 1) * max(0, 1 - KEPT_NUMBERS / numbers)
            operations += made * (reached * self._tiling(salvo) + self._tiles * share * 40 * CALL)
            moving = reached * self._moving(salvo, bits / 2)
            operations += rounds * (moving + self._tiles * (3 + 8 * share) * CALL)
            memory += min(numbers, KEPT_NUMBERS) * 8
        return self._preparing() + Cost(operations, memory, ADVICE) + self.fractions(4, rounds)

    def endings(self) -> Cost:
        rounds = self._battle.rounds
        return self.to_the_end() if rounds is None else self.round_by_round(rounds)


def _never_misses(side: Side) -> bool:
    return all(unit.chance.denominator == 1 for unit, _ in side.present)


def _sure_rounds(battle: Battle) -> int:
    """About how soon a side that never misses ends the battle, as its own numbers fall."""
    soonest = MOST_ROUNDS
    for side, enemy in (battle.attacker, battle.defender), (battle.defender, battle.attacker):
        shots = side.shots_in("first_strike") + side.shots_in("others")
        if shots and _never_misses(side):
            slowing = 1 if shots >= enemy.health else 1 + math.log(side.size)
            soonest = min(soonest, math.ceil(enemy.health / shots * slowing))
    return soonest


def in_turn(costs: list[Cost], advice: str) -> Cost:
    """Of pieces of work that each free their memory before the next."""
    operations = sum(cost.operations for cost in costs)
    return Cost(operations, max((cost.bytes for cost in costs), default=0), advice)


class TreeSize(NamedTuple):
    armies: float
    nodes: float
    depth: float
    mean_depth: float  # of a node
    shots: dict[Phase, float]  # the most that an army fires


def outlook_cost(tree: TreeSize, enemy: Side, rounds: int | None, advice: str) -> Cost:
    """Of building a tree and finding what each of its armies is worth."""
    columns = enemy.health + 1
    operations = 6000 * CALL + tree.depth * 30 * CALL + tree.armies * tree.mean_depth * 150
    memory = tree.armies * 600 + tree.nodes * (40 + columns * 8 * 3)
    for phase in ("first_strike", "others"):
        if phase == "first_strike" and not tree.shots[phase] and not enemy.shots_in(phase):
            continue
        taken = 1 + min(enemy.shots_in(phase), tree.mean_depth)
        dealt = 1 + min(tree.shots[phase] * 0.7, enemy.health)
        batches = tree.depth + tree.nodes * columns * (taken + 2 * dealt) / BATCH_NUMBERS
        mean = tree.nodes * columns * (taken * 2 + dealt * 3 + taken * dealt * 0.15)
        mean += batches * (45 * CALL + columns * 60)
        if rounds is None:
            operations += mean + tree.nodes * columns * (20 + dealt) + batches * columns * 8 * CALL
        else:
            operations += rounds * (mean + tree.nodes * columns * 6)
        operations += tree.nodes * dealt * 30 + batches * taken * CALL + tree.depth * 20 * CALL
        operations += enemy.shots_in(phase) * (5 * CALL + taken * 3)
        memory += tree.nodes * (taken + dealt * 1.5 + columns) * 8
        memory += (tree.depth + 3) * columns * min(taken, tree.depth) * 8
        memory += columns * (taken + 2 * dealt) * 16 + BATCH_NUMBERS * 16
    dealt = 1 + min(tree.shots["volley"], enemy.health)
    steps = tree.shots["volley"] + min(enemy.shots_in("volley"), tree.depth) + 1
    operations += steps * (10 * CALL + tree.armies * dealt * 6)
    return Cost(operations, memory + tree.armies * dealt * 32, advice)


def tree_of_one(side: Side) -> TreeSize:
    shots = {phase: float(side.shots_in(phase)) for phase in PHASES}
    return TreeSize(1, side.health + 1, side.health, side.health / 2, shots)
