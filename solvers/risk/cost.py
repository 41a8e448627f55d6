"""Coarse bounds on what solving and playing Risk take, from sizes alone: no die is tabulated."""

import math
from collections.abc import Collection

from solvers.core.cost import CALL, Cost
from solvers.dice.rolling import effort
from solvers.dice.sizes import size_of
from solvers.risk.battle import Battle
from solvers.risk.exchange import Clash
from solvers.risk.rules import Risk
from solvers.risk.side import Side
from solvers.risk.simulator import BATCH

_FEWER_ARMIES = "Lower the attackers or the defenders, or use fewer or smaller dice."
_FEWER_DICE = "Use fewer dice a side, or dice with fewer faces."


def _throws(die: str, dice: int) -> int:
    return math.comb(size_of(die).faces + dice - 1, dice)


def _kept(side: Side, dice: int) -> int:
    """At most how many different throws a side's highest dice can be."""
    if not side.leader:
        return _throws(side.die, dice)
    leaders = size_of(side.leader).faces * _throws(side.die, dice - 1)
    ends = [end for die in side.dice for end in (size_of(die).lowest, size_of(die).highest)]
    of_any_faces = math.comb(max(ends) - min(ends) + dice, dice)
    return min(leaders + _throws(side.die, dice), of_any_faces)


def _listed(side: Side, dice: int) -> int:
    """The throws that are gone through to find those."""
    ordinary = _throws(side.die, side.ordinary(dice))
    if not side.leader:
        return ordinary
    return ordinary + size_of(side.leader).faces * _throws(side.die, min(dice, side.ordinary(dice)))


def _bits(side: Side, dice: int) -> float:
    leader = size_of(side.leader).bits if side.leader else 0
    return side.ordinary(dice) * size_of(side.die).bits + leader


def _effort(side: Side, dice: int) -> float:
    return side.ordinary(dice) * effort(side.die) + (effort(side.leader) if side.leader else 0)


def _seen(rules: Risk, clash: Clash) -> int:
    """At most how many throws the defender can see."""
    dice = clash.attack if any(rules.attack_side.bonuses) else min(clash.attack, clash.defend)
    return _kept(rules.attack_side, dice)


def _exchange_bits(rules: Risk) -> float:
    """Of what one exchange's weights are out of."""
    defence = {side.dice: _bits(side, rules.max_defend_dice) for side in rules.defend_sides}
    return _bits(rules.attack_side, rules.max_attack_dice) + sum(defence.values())


def exchanges(rules: Risk, clashes: Collection[Clash]) -> Cost:
    """Each lists both sides' throws, and sets every attack that is seen against every reply."""
    dice = {*rules.attack_side.dice, *(die for clash in clashes for die in clash.side.dice)}
    total = sum((size_of(die).cost for die in dice), Cost())
    for clash in clashes:
        seen, replies, outcomes = (
            _seen(rules, clash),
            _kept(clash.side, clash.defend),
            clash.defend + 1,
        )
        if rules.ties in ("nobody", "both"):
            outcomes = math.comb(clash.defend + 2, 2)
        listed = (
            _listed(rules.attack_side, clash.attack) + seen + 2 * _listed(clash.side, clash.defend)
        )
        a_pair = outcomes * (6 if _bits(clash.side, clash.defend) < 53 else 60)
        held = seen * (12 * replies + 500 * clash.defend) + 250 * listed
        total += Cost(6000 * listed + seen * replies * a_pair + 100 * CALL, held, _FEWER_DICE)
    return total


def advice(rules: Risk, clash: Clash) -> Cost:
    """Of putting one exchange's defence into words, which compares every two throws."""
    seen = _seen(rules, clash)
    return Cost(seen * (40 * seen + 4000 * clash.defend**2), 3 * seen**2, _FEWER_DICE)


def battle(battle: Battle, listed: int = 0) -> Cost:
    """Of solving it, and of turning `listed` of its weights into chances."""
    rules, field, arithmetic = battle.rules, battle.field, battle.arithmetic
    clashes, outcomes, choices = field.clashes(), len(field.drops), 0
    if battle.defence == "optimal":
        choices = max(_seen(rules, clash) * clash.defend for clash in clashes)
    states = (rules.attackers - rules.retreat_at) * (field.places - rules.goal)
    exchange_bits = _exchange_bits(rules)
    bits = field.diagonals * exchange_bits

    a_choice = 0.7 * outcomes if arithmetic.exact else outcomes / 8 + 3  # floats take one product
    a_state = outcomes * (11 if arithmetic.exact else 30) + choices * a_choice
    calls: float = 140 if choices else 70
    if rules.ties == "nobody":  # the best replies take a second try
        a_state += outcomes * (10 + choices)
        calls *= 2.5 if choices else 1.5
    if rules.ties == "nobody" and arithmetic.exact:  # each divisor lengthens the Fractions
        bits *= 1 + math.log2(field.diagonals) / 2 if choices else 1.5
        a_state += outcomes * (400 + bits / 10)
    operations = states * a_state * arithmetic.price(bits / 2, 2 * exchange_bits)
    operations += field.diagonals * calls * CALL
    operations += listed * (80 + arithmetic.price(bits, bits / 2))
    weights = states * (outcomes + 6 if arithmetic.exact else outcomes)
    weights += 3 * choices * min(rules.attackers, field.places)
    memory = weights * arithmetic.size(bits / 2) + field.size * 56 + listed * 70
    return exchanges(rules, clashes) + Cost(operations, memory, _FEWER_ARMIES)


def playing(battle: Battle, games: int) -> Cost:
    rules, field = battle.rules, battle.field
    length = 2 * min(rules.attackers, sum(rules.each("defenders"))) + 2
    if exchanges(rules, field.clashes()).fits():  # only harmless ties need the dice tabulated
        length *= math.ceil(battle.most_throws_for_a_loss())
    dice = _effort(rules.attack_side, rules.max_attack_dice)
    dice += max(_effort(side, rules.max_defend_dice) for side in rules.defend_sides)
    each = dice * 35 + (len(field.drops) * 70 if rules.defence == "optimal" else 60)
    steps = length * len(field.clashes()) * 30 * CALL
    held = games * (45 if rules.ties == "nobody" else 30) + min(games, BATCH) * (400 + dice * 8)
    return Cost(games * length * each + steps, held, "Play fewer or smaller battles.")
