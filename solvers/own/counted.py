"""The limits of a game whose size is only learnt by solving it.

Its work is counted as it is done. What a request costs is found by trying it with a small
allowance: if that is enough, the answer is kept, and if not, the request is known to be heavy.
"""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any

from solvers.core.cost import LIGHT_SECONDS, OPERATIONS_A_SECOND, Cost
from solvers.core.declarations import Request
from solvers.core.errors import Refused, TooLarge
from solvers.core.solution import Solution
from solvers.core.work import Overrun, Work
from solvers.own.refusals import Unfinished
from solvers.own.rules import OwnGame
from solvers.own.solved import Solved

SOLVING_SECONDS = 25
READING_SECONDS = 10  # for each figure, table or view, once the game is solved
_ROOM = 350e6  # bytes, beside those of Python and its libraries
_TRIAL_SECONDS = 2 * LIGHT_SECONDS  # one solve serves all that a frame shows
_HEAVY = Cost(0.3 * OPERATIONS_A_SECOND, _ROOM)  # for work of which no more is known


class CountedSolution(Solution[OwnGame]):
    """Its declared methods read `solved`, and spend from `work`."""

    def __init__(self, rules: OwnGame, exact: bool = False) -> None:
        super().__init__(rules, exact)
        self.work, self._is_a_trial = Work(), False
        self._solved: Solved | Refused | None = None
        self._solving = 0.0  # the operations that it took, or after which a trial gave up
        self._answers: dict[Request, Any] = {}
        self._heavy: set[Request] = set()

    def _allowance(self, seconds: float) -> Work:
        if self._is_a_trial:
            return Work(_TRIAL_SECONDS, _ROOM)
        return Work(seconds, _ROOM, self.progress) if self.limit else Work(math.inf, math.inf)

    @property
    def solved(self) -> Solved:
        if self._solved is None:
            if self._is_a_trial and self._solving:
                raise Overrun
            work = self._allowance(SOLVING_SECONDS)
            try:
                self._solved = Solved(self.rules, self.arithmetic, work)
            except Unfinished as unfinished:
                if self._is_a_trial:
                    raise
                self._solved = unfinished.refusal(self.arithmetic.exact)
            except Refused as refusal:
                self._solved = refusal.with_traceback(None)
            finally:
                self._solving = work.done
        if isinstance(self._solved, Refused):
            raise self._solved
        return self._solved

    def answer(self, request: Request) -> Any:
        if request in self._answers:
            return self._answers[request]
        self.work = self._allowance(READING_SECONDS)
        try:
            return super().answer(request)
        except Overrun:
            if self._is_a_trial:
                raise
            raise TooLarge(
                f"Too large: the game is solved, but {self.doing(request)} would take over "
                f"{READING_SECONDS} seconds or 500 MB. Make the game shorter, or its numbers lower."
            ) from None

    def lets_in(self, request: Request) -> bool:
        """Nothing is known beforehand: `answer` refuses as it goes."""
        return True

    def cost_of(self, request: Request) -> Cost:
        if request not in self._heavy:
            self._is_a_trial = True
            try:
                with suppress(Refused):
                    self._answers[request] = self.answer(request)
            except Overrun:
                self._heavy.add(request)
            finally:
                self._is_a_trial = False
        if request in self._heavy or self._solving > _TRIAL_SECONDS * OPERATIONS_A_SECOND:
            return Cost(max(self._solving, _HEAVY.operations), _HEAVY.bytes)
        return Cost(min(self._solving, LIGHT_SECONDS * OPERATIONS_A_SECOND))
