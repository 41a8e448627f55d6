"""The seats that roll the same dice, each alone on the board."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from solvers.board.alone import Turns, held, mean_turns
from solvers.board.moves import moves_of
from solvers.board.rules import MOST_ROLLS_A_TURN, BoardRace
from solvers.chains import walking
from solvers.chains.reach import fewest_steps, reached_from
from solvers.core.arithmetic import Arithmetic, Array, Number


class Player:
    def __init__(self, rules: BoardRace, dice: str, arithmetic: Arithmetic) -> None:
        self.moves = moves_of(rules, dice, arithmetic)
        seats = zip(rules.each("dice"), rules.each("head_start"), strict=True)
        self.starts: list[int] = sorted({start for own, start in seats if own == dice})

    @cached_property
    def reached(self) -> Array:
        """[square]: one of these seats can stand on it."""
        return reached_from(self.moves.links, self.starts)

    @cached_property
    def traps(self) -> Array:
        """[square]: one of these seats can get there, and then never finishes."""
        return self.reached & ~self.moves.can_finish

    def may_never_finish(self, start: int) -> bool:
        return bool(self.traps.any() and self.traps[reached_from(self.moves.links, [start])].any())

    @cached_property
    def _turns(self) -> Turns:
        return mean_turns(self.moves, self.reached)

    def turns_to_settle(self, start: int) -> Number:
        """The mean until they have finished or are trapped."""
        return self.moves.arithmetic.ratio(self._turns.weights[start], self._turns.whole)

    @property
    def most_turns_to_settle(self) -> float:
        """From the worst square that they can reach."""
        return float(self._turns.weights.max() / self._turns.whole)

    @property
    def rolls_a_turn(self) -> float:
        """At most so many, on average."""
        again = self.moves.counts[-1] / sum(self.moves.counts) if self.moves.rolls_again else 0
        return sum(again**n for n in range(MOST_ROLLS_A_TURN))

    def expected_turns(self, start: int) -> Number | None:
        return None if self.may_never_finish(start) else held(self.turns_to_settle(start))

    @cached_property
    def _states(self) -> Array:
        """Those of `moves.turns` that matter, which include the finish."""
        return np.append(self.reached[self.moves.turn_squares[:-1]], True).nonzero()[0]

    @cached_property
    def step(self) -> Array:
        """[state, state]: one turn."""
        return self.moves.turns().take(self._states, 0).take(self._states, 1)

    @property
    def squares(self) -> Array:
        """[state]: its square."""
        return self.moves.turn_squares[self._states]

    def state_of(self, start: int) -> int:
        return int(self._states.searchsorted(start))

    def fewest_turns(self, start: int) -> int | None:
        turns = fewest_steps(self.step > 0, [self.state_of(start)])[-1]
        return int(turns) if np.isfinite(turns) else None

    def stretches(self) -> Iterator[Array]:
        """[start, round, mark], in floats."""
        marks = walking.marks_of(self.step, self.moves.can_finish[self.squares])
        states = [self.state_of(start) for start in self.starts]
        return walking.stretches(self.step, marks, states, len(self.moves.turn_squares))
