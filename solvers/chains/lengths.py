"""How long a race lasts, from the weight of games that go on after each round."""

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, Arithmetic, Array


def over_by(tenths: int, going: Array, wholes: Array, arithmetic: Arithmetic) -> int | None:
    """The first round by which that many tenths of games are over, if `going` gets that far."""
    slack = 0 if arithmetic.exact else 10 * EQUAL_WITHIN
    over = np.flatnonzero(going * 10 <= wholes * (10 - tenths) + slack)
    return int(over[0]) if len(over) else None
