"""Many armies as one tree, so that a search solves what they share only once.

An army that takes a hit becomes a smaller army, its parent, and the root is the empty army. Three
infantry and a tank become two infantry and a tank, which the search wants anyway. So each node
stands for every army that can come down to it. A node's depth is the hits that it can still take.
"""

from collections.abc import Iterator

import numpy as np

from solvers.core.arithmetic import Array
from solvers.skirmish.fire import with_shot
from solvers.skirmish.sides import SURVIVED, Phase, Side


class Tree:
    """Army n has `counts[n, k]` of the unit in row `rows[n, k]` of `side`, lost in order of k."""

    def __init__(self, side: Side, rows: Array, counts: Array) -> None:
        self.units = side.units
        self._chances = np.array([(1 - unit.chance, unit.chance) for unit in side.units], float).T
        self._rows = rows
        self._counts = counts
        self.nodes = np.zeros(len(rows), int)  # [army]
        self._starts = [0, 1]  # [depth]: its first node
        parents, losses = [np.array([0])], [np.array([SURVIVED])]
        kinds = len(side.units) + 1
        for armies, lost in self._hits_from_the_last(side.damage):
            codes = self.nodes[armies] * kinds + lost - SURVIVED
            children, child = np.unique(codes, return_inverse=True)
            self.nodes[armies] = self._starts[-1] + child
            self._starts.append(self._starts[-1] + len(children))
            parents.append(children // kinds)
            losses.append(children % kinds + SURVIVED)
        self.depth = len(parents) - 1
        self.parents = np.concatenate(parents)
        self._losses = np.concatenate(losses)  # [node]: the row of the unit that a hit destroys

    @classmethod
    def of_one(cls, side: Side) -> "Tree":
        """Its nodes are numbered by the hits that the side can still take."""
        return cls(side, np.arange(len(side.units))[None], np.array([side.counts]))

    def __len__(self) -> int:
        return len(self.parents)

    def _hits_from_the_last(self, damage: str) -> Iterator[tuple[Array, Array]]:
        """For each depth, the armies that reach it and what each loses to a hit there."""
        rows, counts = self._rows[:, ::-1], self._counts[:, ::-1]
        health = np.array([unit.health for unit in self.units])[rows]
        depths = (health * counts).sum(1)
        # Under `spread`, each unit's last hit comes after all the hits that any unit survives.
        hits_each = health if damage == "focus" else np.minimum(health, 1)
        ends = (hits_each * counts).cumsum(1)
        for depth in range(depths.max()):
            armies = np.flatnonzero(depths > depth)
            place = (ends[armies, :-1] <= depth).sum(1)
            to_end = ends[armies, place] - depth
            destroys = (to_end > 0) & (to_end % np.maximum(hits_each[armies, place], 1) == 0)
            yield armies, np.where(destroys, rows[armies, place], SURVIVED)

    def levels(self) -> Iterator[tuple[int, slice]]:
        """Each depth but the root's, with its nodes."""
        for depth in range(1, self.depth + 1):
            yield depth, slice(self._starts[depth], self._starts[depth + 1])

    def total(self, values: list[int]) -> Array:
        """[node]: the sum of each row's value over the units on the field."""
        totals = np.array([*values, 0])[self._losses]
        for _, nodes in self.levels():
            totals[nodes] += totals[self.parents[nodes]]
        return totals

    def after_hits(self, nodes: Array, most: int) -> Array:
        """[hits, node]: what these nodes become."""
        after = np.empty((most + 1, len(nodes)), int)
        after[0] = nodes
        for hits in range(most):
            after[hits + 1] = self.parents[after[hits]]
        return after

    def shots_in(self, phase: Phase) -> Array:
        """[army, place in its order of loss]"""
        return np.array([unit.shots_in(phase) for unit in self.units])[self._rows] * self._counts

    def fire(self, phase: Phase, enemy_health: int) -> Array:
        """[hits, node]: chances, where the last is for that many hits or more."""
        hits = np.zeros((min(self.shots_in(phase).sum(1).max(), enemy_health) + 1, len(self)))
        hits[0, 0] = 1
        shots_of = np.array([*(unit.shots_in(phase) for unit in self.units), 0])
        for _, nodes in self.levels():
            losses = self._losses[nodes]
            hits[:, nodes] = self._with_shots(
                hits[:, self.parents[nodes]], losses, shots_of[losses]
            )
        return hits

    def volleys(self, enemy_health: int) -> Array:
        """[hits, army]: as `fire`."""
        shots = self.shots_in("volley")
        hits = np.zeros((min(shots.sum(1).max(), enemy_health) + 1, len(shots)))
        hits[0] = 1
        for place in range(shots.shape[1]):
            hits = self._with_shots(hits, self._rows[:, place], shots[:, place])
        return hits

    def _with_shots(self, hits: Array, rows: Array, shots: Array) -> Array:
        miss, hit = self._chances[:, rows]
        for fired in range(shots.max()):
            fires = shots > fired
            hits = with_shot(hits, np.where(fires, miss, 1), np.where(fires, hit, 0))
        return hits
