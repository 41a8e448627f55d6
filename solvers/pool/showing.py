"""A row's faces, in forms to pick from."""

import numpy as np

from solvers.pool.advice import Throw
from solvers.pool.rules import DicePool
from solvers.pool.simulator import first_throw
from solvers.throws.rows import Row

_EXAMPLE_SEED = 11


def face_names(row: Row) -> list[str]:
    """All that one die can end up showing. A throw gives each die's place in this list."""
    return list(map(row.die.written, range(len(row.die))))


def example_throw(rules: DicePool) -> Throw:
    """An ordinary throw, always the same for the same dice."""
    random = np.random.default_rng(_EXAMPLE_SEED)
    throws = (first_throw(row, 1, random)[0].tolist() for row in rules.rows)
    return tuple(tuple(sorted(faces, reverse=True)) for faces in throws)
