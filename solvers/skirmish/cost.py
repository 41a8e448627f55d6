"""Coarse bounds on what solving a skirmish takes, from its sizes alone.

A salvo moves each state to every pair of hits that it can bring, so the work is about

    states × hits taken × hits dealt,

once for a fight to the end, and once a round otherwise.
"""

import math

import numpy as np

from solvers.core.arithmetic import FLOATS, Arithmetic
from solvers.core.cost import CALL, Cost
from solvers.skirmish.outlook import BATCH_NUMBERS
from solvers.skirmish.salvo import KEPT_NUMBERS, tile_size
from solvers.skirmish.sides import PHASES, Battle, Phase, Side

ADVICE = "Lower the numbers of units, their health or their shots."


def _bits(side: Side, phase: Phase) -> float:
    """Of the denominator of its fire."""
    return sum(
        unit.shots_in(phase) * count * math.log2(unit.chance.denominator)
        for unit, count in side.present
    )


def _hits(side: Side, enemy: Side, phase: Phase) -> float:
    """How many different numbers of hits a salvo can score, over the states of the battle."""
    return min(side.shots_in(phase), enemy.health / 2)


def _fire(side: Side, enemy: Side, arithmetic: Arithmetic) -> Cost:
    """Of a side's tables of hits."""
    shots = sum(map(side.shots_in, PHASES))
    bits = sum(_bits(side, phase) for phase in PHASES) if arithmetic.exact else 0
    tabled = (shots + side.health) * (min(shots, enemy.health) + 1)
    operations = 8 * shots * CALL + 6 * tabled * arithmetic.price(bits / 2, bits / 8)
    return Cost(operations, 3 * tabled * arithmetic.size(bits), ADVICE)


def battle_cost(battle: Battle, arithmetic: Arithmetic = FLOATS, listed: float = 4) -> Cost:
    """Of fighting it out, and of turning `listed` of its weights into chances."""
    attacker, defender, tile = battle.attacker, battle.defender, tile_size(arithmetic)
    states = (attacker.health + 1) * (defender.health + 1)
    tiles = (attacker.health // tile + 1) * (defender.health // tile + 1)
    bits = round_bits = 0.0
    if arithmetic.exact:  # with no round limit, each state can bring a divisor of its own
        volley, first, others = (_bits(attacker, each) + _bits(defender, each) for each in PHASES)
        round_bits = first + others
        bits = volley + round_bits * (battle.rounds or states / 2)
    price = arithmetic.price(bits / (2 if battle.rounds else 1), round_bits / 2)

    operations, kept = 0.0, 0.0
    for phase in battle.phases():
        taken = min(_hits(defender, attacker, phase) + tile, attacker.health + 1)
        dealt = min(_hits(attacker, defender, phase) + tile, defender.health + 1)
        moving = taken * dealt * (0.5 * price if arithmetic.exact else 0.06) + 2 * (taken + dealt)
        if battle.rounds:
            operations += battle.rounds * (states * (moving + 10 * price) + tiles * 20 * CALL)
            kept += min(states * (taken + dealt), KEPT_NUMBERS)
        else:
            operations += states * (moving + 600 + 5 * price)
            operations += (attacker.health * (defender.health // tile + 1) * 6 + tiles * 40) * CALL

    operations += 250 * CALL + listed * 3 * arithmetic.price(bits, bits)
    memory = states * (80 + 4 * arithmetic.size(bits)) + 8 * kept
    firing = (_fire(*sides, arithmetic) for sides in ((attacker, defender), (defender, attacker)))
    return sum(firing, Cost(operations, memory, ADVICE))


def rounds_outlasted_by(battle: Battle, share: float) -> int:
    """About the rounds after which only that share of battles still goes on.

    A battle runs at the sides' mean rates of fire, and then drags on at the slowest.
    """
    attack, defence = (
        side.left([float(unit.chance) * unit.shots for unit in side.units])[:-1]
        for side in (battle.attacker, battle.defender)
    )
    rates = np.append(attack, defence)
    if not rates.any():
        return 1
    slowest = attack[-1] + defence[-1] or rates[rates > 0].min()
    usual = 1 / max(attack.mean() / len(defence), defence.mean() / len(attack))
    rounds = math.ceil(usual - math.log(share) / slowest)
    return min(rounds, battle.rounds or rounds)


def in_turn(costs: list[Cost], advice: str) -> Cost:
    """Of pieces of work that each free their memory before the next."""
    operations = sum(cost.operations for cost in costs)
    return Cost(operations, max((cost.bytes for cost in costs), default=0), advice)


def outlook_cost(army: Side, enemy: Side, rounds: int | None, armies: float, nodes: float) -> Cost:
    """Of a tree of armies, of which `army` is a large one, and of what each is worth."""
    columns, salvos = enemy.health + 1, 2 if Battle(army, enemy).shots_in("first_strike") else 1
    taken = 1 + min(max(map(enemy.shots_in, PHASES)), army.health / 2)
    dealt = 1 + min(max(map(army.shots_in, PHASES)), enemy.health)
    states = nodes * columns
    batches = army.health + states * (taken + 2 * dealt) / BATCH_NUMBERS
    a_pass = states * (20 + 2 * taken + 3 * dealt + taken * dealt / 10) + batches * 80 * CALL
    solving = salvos * (rounds * a_pass if rounds else a_pass + batches * columns * 12 * CALL)

    building = (3000 + 60 * army.health) * CALL + armies * army.health * 150
    volleys = Battle(army, enemy).shots_in("volley") * (10 * CALL + armies * dealt * 6)
    numbers = states * (3 + salvos) + nodes * salvos * (taken + 2 * dealt) + armies * 4 * dealt
    numbers += salvos * columns * ((army.health + 3) * taken + 4 * dealt)
    memory = 8 * numbers + armies * 600 + 32 * BATCH_NUMBERS
    return Cost(solving + building + volleys, memory, ADVICE) + _fire(enemy, army, FLOATS)
