"""How many rounds to play, and how to add up over them.

An engine gives a weight for each round r, out of unit^r. With no round limit the sum over r is
infinite. Floats stop once a Chernoff bound puts what is left below their resolution. Fractions
use the fact that only blank rounds can repeat: if a blank round has chance ρ and at most N rounds
are not blank, then (1 − ρx)^N times the series Σ weight(r)·x^r is a polynomial, so the first
terms fix the whole sum exactly.
"""

import math
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import TABLE_CUT, Arithmetic, Array, powers
from solvers.race.round import Gain, Round
from solvers.race.rules import ONE_SCORER, DiceRace

NEGLIGIBLE = 1e-20
_TILTS = np.geomspace(1e-4, 40, 60)
_FOR_EVER = 10**12


class Clock:
    def __init__(
        self, rules: DiceRace, rounds: tuple[Round, ...], arithmetic: Arithmetic, stops_early: bool
    ) -> None:
        """`stops_early` lets floats stop before the limit too, where rounds are dear."""
        self._rules, self._rounds, self.arithmetic = rules, rounds, arithmetic
        self.unit = arithmetic.unit(rounds[0].total)
        # Dice that can stall are constant, so such a game stalls or ends with no luck involved.
        self.can_stall = any(each.blank == each.total for each in rounds)
        self.open_ended = rules.rounds is None and not self.can_stall
        self.last = self._last(stops_early)

    def _last(self, stops_early: bool) -> int:
        limit, exact = self._rules.rounds, self.arithmetic.exact
        if self.can_stall:
            return limit or (self._most_moves() if self._rules.catch_up else 1)
        if limit is not None:
            return min(limit, self.all_over_by(NEGLIGIBLE)) if stops_early and not exact else limit
        if not exact:
            return self.all_over_by(NEGLIGIBLE)
        blanks = {each.blank for each in self._rounds}
        return max(self._most_moves() * len(blanks) + 1, self.all_over_by(TABLE_CUT / 2))

    def _rooms(self) -> list[int]:
        return [self._rules.target - start for start in self._rules.each("head_start")]

    def _most_moves(self) -> int:
        """The most rounds in which somebody scores."""
        total, sure = 0, []
        for seat, room in enumerate(self._rooms()):
            gains = [each.gains[seat] for each in self._rounds]
            steps = [n for gain in gains for n, weight in enumerate(gain) if n and weight]
            moves = -(-room // min(steps)) if steps else 0
            total += moves
            if not any(gain[0] for gain in gains):
                sure.append(moves)
        return min(sure, default=total)

    def all_over_by(self, chance: float) -> int:
        """A round after which less than `chance` of games go on."""
        # shortfall[standing, seat, tilt] = E[1 − exp(−tilt · gain)]
        shortfall = np.array([[_shortfall(gain) for gain in each.gains] for each in self._rounds])
        together = shortfall.sum(1) if self._rules.scoring in ONE_SCORER else shortfall.max(1)
        paces = np.vstack([shortfall.min(0), together.min(0)]).clip(1e-200, 1 - 1e-15)
        rooms = np.array([*self._rooms(), sum(self._rooms())])
        bound = (np.outer(rooms - 1, _TILTS) - math.log(chance)) / -np.log1p(-paces)
        return math.ceil(min(bound.min(), _FOR_EVER))

    @cached_property
    def wholes(self) -> Array:
        """What the weights of rounds 0 to `last` are out of."""
        if self.arithmetic.exact:
            return powers(self.unit, self.last + 1)
        return self.arithmetic.ones(self.last + 1)

    @cached_property
    def factors(self) -> Array:
        """Multiply each round's weight by these to put it over `whole`."""
        if not (self.open_ended and self.arithmetic.exact):
            return self.wholes[::-1]
        moves, polynomial = self._most_moves(), np.ones(1, object)
        for blank in {each.blank for each in self._rounds} - {0}:
            terms = [math.comb(moves, n) * (-blank) ** n for n in range(moves + 1)]
            polynomial = np.convolve(polynomial, np.array(terms, object))
        partial_sums = [1]
        for n in range(1, self.last + 1):
            term = polynomial[n] if n < len(polynomial) else 0
            partial_sums.append(partial_sums[-1] * self.unit + term)
        return np.array(partial_sums[::-1], object)

    @property
    def whole(self) -> Any:
        return self.factors[0]

    def total(self, by_round: Array) -> Any:
        """The sum, out of `whole`, of weights for rounds 1 to `last`."""
        return self.factors[1:] @ by_round


def _shortfall(gain: Gain) -> Array:
    total = sum(gain)
    chances = np.array([weight / total for weight in gain])
    return chances @ -np.expm1(-np.outer(np.arange(len(gain)), _TILTS))
