"""Coarse bounds on what solving and playing Risk take, from sizes alone: no die is tabulated."""

import math
from collections.abc import Collection

from solvers.core.cost import CALL, Cost
from solvers.dice.rolling import effort
from solvers.dice.sizes import size_of
from solvers.risk.battle import Battle
from solvers.risk.exchange import Kind
from solvers.risk.rules import Risk
from solvers.risk.simulator import BATCH

_FEWER_ARMIES = "Lower the attackers or the defenders, or use fewer or smaller dice."
_FEWER_DICE = "Use fewer dice a side, or dice with fewer faces."


def _throws(die: str, dice: int) -> int:
    return math.comb(size_of(die).faces + dice - 1, dice)


def _seen(rules: Risk, kind: Kind) -> int:
    """At most how many throws the defender can see."""
    dice = kind.attack if any(rules.each("attack_bonus")) else min(kind.attack, kind.defend)
    return _throws(rules.attack_die, dice)


def _exchange_bits(rules: Risk) -> float:
    """Of what one exchange's weights are out of."""
    defence = sum(size_of(die).bits for die in set(rules.each("defend_die")))
    return rules.max_attack_dice * size_of(rules.attack_die).bits + rules.max_defend_dice * defence


def exchanges(rules: Risk, kinds: Collection[Kind]) -> Cost:
    """Each lists both sides' throws, and sets every attack that is seen against every reply."""
    total = sum((size_of(die).cost for die in {rules.attack_die, *(k.die for k in kinds)}), Cost())
    for kind in kinds:
        seen, replies = _seen(rules, kind), _throws(kind.die, kind.defend)
        listed = _throws(rules.attack_die, kind.attack) + seen + 2 * replies
        a_pair = (kind.defend + 1) * (6 if size_of(kind.die).bits * kind.defend < 53 else 60)
        held = seen * (11 * replies + 500 * kind.defend) + 250 * listed
        total += Cost(6000 * listed + seen * replies * a_pair + 100 * CALL, held, _FEWER_DICE)
    return total


def advice(rules: Risk, kind: Kind) -> Cost:
    """Of putting one exchange's defence into words, which compares every two throws."""
    seen = _seen(rules, kind)
    return Cost(seen * (40 * seen + 4000 * kind.defend**2), 3 * seen**2, _FEWER_DICE)


def battle(battle: Battle, listed: int = 0) -> Cost:
    """Of solving it, and of turning `listed` of its weights into chances."""
    rules, field, arithmetic = battle.rules, battle.field, battle.arithmetic
    kinds, outcomes, choices = field.kinds(), len(field.drops), 0
    if battle.defence == "optimal":
        choices = max(_seen(rules, kind) * kind.defend for kind in kinds)
    states = (rules.attackers - rules.retreat_at) * field.places
    exchange_bits = _exchange_bits(rules)
    bits = field.diagonals * exchange_bits

    a_state = outcomes * (11 + 0.7 * choices if arithmetic.exact else 30 + choices)
    operations = states * a_state * arithmetic.price(bits / 2, 2 * exchange_bits)
    operations += field.diagonals * (140 if choices else 70) * CALL
    operations += listed * (80 + arithmetic.price(bits, bits / 2))
    weights = states * (outcomes + 6 if arithmetic.exact else outcomes)
    weights += 3 * choices * min(rules.attackers, field.places)
    memory = weights * arithmetic.size(bits / 2) + field.size * 56 + listed * 70
    return exchanges(rules, kinds) + Cost(operations, memory, _FEWER_ARMIES)


def playing(battle: Battle, games: int) -> Cost:
    rules, field = battle.rules, battle.field
    length = 2 * min(rules.attackers, sum(rules.each("defenders"))) + 2
    dice = rules.max_attack_dice * effort(rules.attack_die)
    dice += rules.max_defend_dice * max(map(effort, rules.each("defend_die")))
    each = dice * 35 + (len(field.drops) * 70 if rules.defence == "optimal" else 60)
    steps = length * len(field.kinds()) * 30 * CALL
    held = games * 30 + min(games, BATCH) * (400 + dice * 8)
    return Cost(games * length * each + steps, held, "Play fewer or smaller battles.")
