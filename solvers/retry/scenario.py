"""Finishing the tasks of several actions before a deadline.

With t turns left, tasks n left of each action, and f pawns free, paying for s and rolling for r:

    V(t, n, f) = max over s, r of  E[ V(t − 1 − lost, n − s − successes(r), budget − rest) ]

The rolls' mishaps, rounded up to whole pawns, cost lost · budget + rest. Every turn has the same
positions, so they are found once, and solved again for each turn back from the deadline.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import ALMOST_ONE, Arithmetic, Array, Number
from solvers.core.work import Work
from solvers.process.aim import Aim
from solvers.process.best_play import BestPlay
from solvers.process.graph import explore
from solvers.process.order import blocks_of
from solvers.process.positions import Positions
from solvers.retry.rules import QUARTERS, RetryCost, Style
from solvers.retry.turn import Turn

_LOST, _WON = 0, 1
_VIEWS = np.array([[0, 1], [-1, 0]])  # the chance of finishing, and that less 1


class Advice(NamedTuple):
    """The tasks of each action to pay for and to roll for, and the chance of then finishing."""

    pay: tuple[int, ...]
    roll: tuple[int, ...]
    chance: float


@dataclass(frozen=True)
class ScenarioPlay:
    """A way of playing, for any turns, tasks and debt."""

    budget: int
    strides: Array  # tasks left are numbered by their product with these
    pay: Array  # [commitment, action]
    roll: Array
    chosen: Array  # [turns left, tasks left, pawns free]: a commitment
    chances: Array  # likewise

    def commitments(self, turns: int, left: Array, free: Array | int) -> Array:
        """`left` is [game, action]."""
        return self.chosen[turns, left @ self.strides, np.minimum(free, self.chosen.shape[2] - 1)]

    def advice(self, turns: int, left: tuple[int, ...], owed: int = 0) -> Advice:
        chosen = self.commitments(turns, np.array(left), max(0, self.budget - owed))
        lost, rest = divmod(owed, self.budget)
        free = min(self.budget - rest, self.chances.shape[2] - 1)
        chance = float(self.chances[max(0, turns - lost), int(self.strides @ left), free])
        return Advice(tuple(self.pay[chosen].tolist()), tuple(self.roll[chosen].tolist()), chance)

    def with_one_fewer(self, turns: int, left: tuple[int, ...]) -> dict[int, float]:
        """For each action that has tasks left: the chance of finishing, were one of them done."""
        fewer = self.strides @ left - self.strides
        return {n: self.chances[turns, fewer[n], -1] for n, tasks in enumerate(left) if tasks}


class Scenario:
    """The best play of a style, for rules with some tasks `needed`, up to so many `turns`."""

    def __init__(self, rules: RetryCost, style: Style, arithmetic: Arithmetic, turns: int) -> None:
        self._budget, self._turns, self._arithmetic = rules.budget, turns, arithmetic
        self._turn = Turn(rules, style, arithmetic)

    @cached_property
    def _solved(self) -> tuple[Array, Array]:
        """The chances to lose and to win, and the commitment, by [turns, tasks, pawns free]."""
        turn, work, positions = self._turn, Work(), Positions(Turn.WIDTH)
        beginnings = positions.add(turn.beginnings())
        graph = explore(positions, turn.follow, work)
        blocks, sides = blocks_of(graph.moves, work), np.ones(len(graph), np.int8)
        endings = (graph.option_counts == 0).nonzero()[0]
        left, owed = turn.left_and_owed(positions.columns[:, endings])
        lost_turns, rest = np.divmod(-(-owed // QUARTERS), self._budget)
        free = np.minimum(self._budget - rest, turn.most_free)
        shape = len(turn.tasks), turn.most_free + 1
        parts = self._arithmetic.zeros(2, self._turns + 1, *shape)
        parts[_WON, 0, 0] = parts[_LOST, 0, 1:] = 1
        chosen = np.zeros(parts.shape[1:], np.int32)
        for turns in range(1, self._turns + 1):
            afterwards = parts[:, np.maximum(0, turns - 1 - lost_turns), left, free]
            aim = Aim(endings, afterwards, _VIEWS.astype(parts.dtype), 0)
            best = BestPlay(graph, blocks, aim, sides, work)
            parts[:, turns] = best.parts(beginnings).reshape(2, *shape)
            chosen[turns] = graph.labels[best.choices[beginnings]].reshape(shape)
        return parts, chosen

    def finish(self, turns: int) -> Number:
        """From the start, with so many turns."""
        lost, won = self._solved[0][:, turns, -1, -1]
        return self._arithmetic.chance(won, lost)

    def play(self) -> ScenarioPlay:
        (parts, chosen), turn = self._solved, self._turn
        lost, won = parts.astype(float)
        chances = np.where(lost == 0, 1, np.minimum(won, ALMOST_ONE))
        return ScenarioPlay(self._budget, turn.strides, turn.pay, turn.roll, chosen, chances)
