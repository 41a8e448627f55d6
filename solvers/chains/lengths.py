"""When a race ends, and who wins then: the quantiles and tables that every race has."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from solvers.chains.chances import shares
from solvers.core.arithmetic import ALMOST_ONE, EQUAL_WITHIN, Arithmetic, Array
from solvers.core.columns import Columns


def over_by(tenths: int, going: Array, wholes: Array, arithmetic: Arithmetic) -> int | None:
    """The first round by which that many tenths of games are over, if `going` gets that far."""
    slack = 0 if arithmetic.exact else 10 * EQUAL_WITHIN
    over = np.flatnonzero(going * 10 <= wholes * (10 - tenths) + slack)
    return int(over[0]) if len(over) else None


@dataclass(frozen=True)
class Endings:
    """A table's rounds. Each array has a row for round 1, round 2 and so on."""

    wins: Array  # [round − 1, seat]
    unwon: Array  # the game ends with no winner
    after: Array  # the game goes on after that round
    wholes: Array  # what that round's weights are out of
    arithmetic: Arithmetic

    def _rounds(self) -> Array:
        return np.arange(1, len(self.wins) + 1)

    def wins_table(self) -> Columns:
        if self.arithmetic.exact:
            chances = self.arithmetic.ratios(self.wins, self.wholes[:, None])
        else:
            chances = shares(self.wins, self.arithmetic, self.unwon.sum() + self.after[-1])
        columns = {f"win_{seat}": column for seat, column in enumerate(chances.T, 1)}
        return {"round": self._rounds(), **columns}

    def length_table(self) -> Columns:
        ends = self.wins.sum(1) + self.unwon
        if self.arithmetic.exact:
            chance = self.arithmetic.ratios(ends, self.wholes)
            over = self.arithmetic.ratios(self.wholes - self.after, self.wholes)
        else:
            chance = shares(ends, self.arithmetic, self.after[-1])
            over = np.where(self.after > 0, chance.cumsum().clip(max=ALMOST_ONE), 1.0)
        return {"round": self._rounds(), "chance": chance, "over_by": over}
