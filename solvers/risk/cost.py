"""What solving and playing Risk take, by arithmetic on sizes: no die is tabulated."""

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
    """Of what one exchange's weights are out of: all the defence dice have one denominator."""
    each = [size_of(die).bits for die in set(rules.each("defend_die"))]
    small = math.lcm(*(round(2**bits) for bits in each if bits < 40))
    defence = math.log2(small) + sum(bits for bits in each if bits >= 40)
    return rules.max_attack_dice * size_of(rules.attack_die).bits + rules.max_defend_dice * defence


def _exchange(rules: Risk, kind: Kind) -> tuple[Cost, int]:
    """What working it out takes, and the bytes that are then kept."""
    pairs = min(rules.max_attack_dice, rules.max_defend_dice)
    seen, outcomes = _seen(rules, kind), pairs * (pairs + 3) // 2
    replies = seen * kind.defend * outcomes
    thrown = [_throws(kind.die, dice) for dice in range(1, kind.defend + 1)]
    listing = _throws(rules.attack_die, kind.attack) + sum(thrown)
    each = 4 if size_of(kind.die).bits * kind.defend < 53 else 50
    operations = listing * 7000 + seen * (sum(thrown) * (kind.defend + 1) * each + 4000)
    size = seen * thrown[-1] * 11 + listing * 250 + replies * 52
    return Cost(operations + 100 * CALL, size), replies * (24 if rules.defence == "optimal" else 8)


def exchanges(rules: Risk, kinds: Collection[Kind]) -> Cost:
    dice = {rules.attack_die, *(kind.die for kind in kinds)}
    working, kept = zip(*(_exchange(rules, kind) for kind in kinds), strict=True)
    each = [*(size_of(die).cost for die in dice), *working]
    operations = sum(cost.operations for cost in each)
    return Cost(operations, max(cost.bytes for cost in each) + sum(kept), _FEWER_DICE)


def rulebook(rules: Risk, kind: Kind) -> Cost:
    pairs = _seen(rules, kind) ** 2
    return Cost(pairs * 40, pairs * 4, _FEWER_DICE)


def stretches(rules: Risk, kind: Kind) -> Cost:
    throws = _seen(rules, kind)
    comparing = Cost(throws * kind.defend**2 * 4000, throws * 600, _FEWER_DICE)
    return exchanges(rules, [kind]) + comparing


def battle(battle: Battle) -> Cost:
    rules, field, arithmetic = battle.rules, battle.field, battle.arithmetic
    kinds, exchange_bits = field.kinds(), _exchange_bits(rules)
    bits, outcomes = field.diagonals * exchange_bits, len(field.drops)
    states = (rules.attackers - rules.retreat_at) * field.places
    price = arithmetic.price(bits / 2, 2 * exchange_bits)
    a_state, a_diagonal = outcomes * price * (11 if arithmetic.exact else 30), 35 * CALL
    size = arithmetic.size(bits / 2)
    held = field.size * 7 * 8 + states * (outcomes + 6 if arithmetic.exact else outcomes) * size
    if battle.defence == "optimal":
        choices = max(_seen(rules, kind) * kind.defend for kind in kinds)
        a_state += choices * (outcomes * price * 0.7 if arithmetic.exact else outcomes / 8 + 3)
        a_diagonal += min(len(kinds), 8) * 12 * CALL
        held += 3 * choices * min(rules.attackers, field.places) * size
    solving = Cost(states * a_state + field.diagonals * a_diagonal, held, _FEWER_ARMIES)
    return exchanges(rules, kinds) + solving


def listing(battle: Battle, states: int) -> Cost:
    """Of reading this many conquest chances from a solved battle."""
    bits = battle.field.diagonals * _exchange_bits(battle.rules)
    return Cost(states * (80 + battle.arithmetic.price(bits, bits / 2)), states * 70, _FEWER_ARMIES)


def playing(battle: Battle, games: int) -> Cost:
    rules, field = battle.rules, battle.field
    pairs = min(rules.max_attack_dice, rules.max_defend_dice)
    length = min(rules.attackers, sum(rules.each("defenders"))) * 2.5 / pairs**0.5 + 2
    dice = rules.max_attack_dice * effort(rules.attack_die)
    dice += rules.max_defend_dice * max(map(effort, rules.each("defend_die")))
    each = dice * 35 + (len(field.drops) * 70 if rules.defence == "optimal" else 60)
    steps = length * len(field.kinds()) * 30 * CALL
    held = games * 30 + min(games, BATCH) * (400 + dice * 8)
    return Cost(games * length * each + steps, held, "Play fewer or smaller battles.")
