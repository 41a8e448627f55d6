"""What solving a whole battle takes."""

import math

from solvers.core.cost import CALL, Cost
from solvers.risk.battle import Battle

ADVICE = "Lower the attackers or the defenders, or use fewer or smaller dice."


def battle_cost(battle: Battle) -> Cost:
    field, arithmetic = battle.field, battle.arithmetic
    kinds = field.kinds()
    each = [battle.exchanges.cost(kind) for kind in kinds]
    setting_up = Cost(
        sum(cost.operations for cost in each), max(cost.bytes for cost in each), ADVICE
    )
    bits, outcomes = field.diagonals * math.log2(battle.unit), len(field.drops)
    states = (battle.rules.attackers - battle.rules.retreat_at) * field.places
    price = arithmetic.price(bits / 2, 2 * math.log2(battle.unit))
    a_state, a_diagonal = outcomes * price * (11 if arithmetic.exact else 30), 35 * CALL
    size = arithmetic.size(bits / 2)
    held = field.size * 7 * 8 + states * (outcomes + 6 if arithmetic.exact else outcomes) * size
    if battle.defence == "optimal":
        choices = max(battle.exchanges.throws_in(kind) * kind.defend for kind in kinds)
        a_state += choices * (outcomes * price * 0.7 if arithmetic.exact else outcomes / 8 + 3)
        a_diagonal += min(len(kinds), 8) * 12 * CALL
        held += 3 * choices * min(battle.rules.attackers, field.places) * size
    return setting_up + Cost(states * a_state + field.diagonals * a_diagonal, held, ADVICE)
