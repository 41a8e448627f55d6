"""What the weights of a battle's last states say about it."""

from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import Arithmetic, Array, Number
from solvers.skirmish.rules import QUARTERS
from solvers.skirmish.sides import Battle, Role
from solvers.skirmish.weights import chance, chances


class Endings:
    """`weights` are by state. `rounds_fought` sums each battle's weight times its rounds."""

    def __init__(
        self, battle: Battle, arithmetic: Arithmetic, weights: Array, rounds_fought: Any
    ) -> None:
        self._battle = battle
        self._arithmetic = arithmetic
        self._weights = weights
        self._rounds_fought = rounds_fought
        self._outcomes = {
            "attacker_wins": weights[:-1, -1].sum(),
            "defender_wins": weights[-1, :-1].sum(),
            "both_destroyed": weights[-1, -1],
            "withdrawn": weights[:-1, :-1].sum(),
        }
        self._whole = sum(self._outcomes.values())

    def _all_but(self, outcome: str) -> Any:
        return sum(weight for other, weight in self._outcomes.items() if other != outcome)

    def chance(self, outcome: str) -> Number:
        return chance(self._arithmetic, self._outcomes[outcome], self._all_but(outcome))

    def chance_against(self, outcome: str) -> Number:
        return chance(self._arithmetic, self._all_but(outcome), self._outcomes[outcome])

    def mean_rounds(self) -> Number:
        return self._arithmetic.ratio(self._rounds_fought, self._whole)

    @cached_property
    def _by_hits(self) -> dict[Role, Array]:
        return {"attacker": self._weights.sum(1), "defender": self._weights.sum(0)}

    def mean(self, role: Role, values: Array) -> Number:
        """Of whole-number `values`, one for each number of hits that the side has taken."""
        weights = self._by_hits[role]
        return self._arithmetic.ratio(weights @ values.astype(weights.dtype), weights.sum())

    def mean_left(self, role: Role) -> Number:
        return self.mean(role, self._battle.side(role).standing())

    def mean_cost_lost(self, role: Role) -> Number:
        return self.mean(role, self._battle.side(role).quarters_lost()) / QUARTERS

    def spread(self, role: Role, values: Array) -> list[tuple[int, Number]]:
        """Each of those values that can come up, lowest first, with its chance.

        They must only rise or only fall with the hits taken.
        """
        distinct, weights = _merged(values, self._by_hits[role], axis=0)
        possible = np.flatnonzero(weights)
        shares = chances(self._arithmetic, weights[possible])
        return sorted(zip(distinct[possible].tolist(), shares.tolist(), strict=True))

    def tails(self, role: Role, rising: Array) -> list[tuple[int, Number]]:
        """As `spread`, with the chance of that value or a higher one."""
        distinct, weights = _merged(rising, self._by_hits[role], axis=0)
        return [
            (int(distinct[at]), chance(self._arithmetic, weights[at:].sum(), weights[:at].sum()))
            for at in np.flatnonzero(weights)
        ]

    def by_units_left(self) -> tuple[Array, Array, Array]:
        """The attackers left, the defenders left and the chance of each ending, fewest first."""
        attackers, weights = _merged(self._battle.attacker.standing(), self._weights, axis=0)
        defenders, weights = _merged(self._battle.defender.standing(), weights, axis=1)
        rows, columns = (each[::-1] for each in np.nonzero(weights))
        return (
            attackers[rows],
            defenders[columns],
            chances(self._arithmetic, weights[rows, columns]),
        )


def _merged(values: Array, weights: Array, axis: int) -> tuple[Array, Array]:
    """Each run of equal values as one, with the sum of its weights."""
    starts = np.flatnonzero(np.append(True, values[1:] != values[:-1]))
    return values[starts], np.add.reduceat(weights, starts, axis)
