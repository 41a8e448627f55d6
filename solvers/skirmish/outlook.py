"""What every state is worth, for all the armies of a tree against one enemy. In floats.

A state is (d, n): the enemy has taken d hits, and the army has come down to node n. Where the
battle is over, the state is worth its payoff. Elsewhere a salvo gives it

    worth(d, n) = Σ over x, y of  enemy's(x | d) · own(y | n) · worth(d + y, n after x hits).

With no round limit that is solved from the last states back, dividing by the chance that somebody
hits. With a limit it is applied once for each round. An attacker who may leave takes the larger of
the payoff and the worth of fighting on.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvers.core.arithmetic import FLOATS, Array
from solvers.core.progress import Progress, unwatched
from solvers.skirmish.fire import Fire, volley_of
from solvers.skirmish.sides import Battle, Phase, Role
from solvers.skirmish.tree import Tree

BATCH_NUMBERS = 400_000  # in the arrays of one batch of nodes, so that they stay in the cache


def _batches(nodes: slice, numbers_each: int) -> Iterator[slice]:
    size = max(1, BATCH_NUMBERS // numbers_each)
    for start in range(nodes.start, nodes.stop, size):
        yield slice(start, min(start + size, nodes.stop))


class _Salvo:
    """One salvo, for a batch of nodes of one depth."""

    def __init__(self, own: Array, enemy: Array, after_hits: Array) -> None:
        self._own = own[: np.flatnonzero(own.any(1))[-1] + 1]  # [y, n]
        self._enemy = enemy  # [d, x]
        self._after_hits = after_hits[: enemy.shape[1]]  # [x, n]

    def all_miss(self) -> Array:
        return np.outer(self._enemy[:-1, 0], self._own[0])

    def somebody_hits(self) -> Array:
        enemy = self._enemy[:-1]
        return enemy[:, 1:].sum(1, keepdims=True) + np.outer(enemy[:, 0], self._own[1:].sum(0))

    def mean(self, worth: Array) -> Array:
        """[d, n]: of the worth after this salvo, for each d that leaves the enemy standing."""
        health, most = len(self._enemy) - 1, len(self._own) - 1
        ahead = worth.take(self._after_hits, axis=1)  # [d after, x, n]
        padded = np.concatenate([np.zeros((most, self._enemy.shape[1])), self._enemy[:-1]])
        earlier = sliding_window_view(padded, most + 1, axis=0).swapaxes(1, 2)
        # [d after, y, n]: the mean over the enemy's hits, when fired from d = d after − y.
        struck = np.zeros((health + most, most + 1, ahead.shape[2]))
        np.matmul(earlier, ahead[:-1], out=struck[:health, ::-1])
        mean = np.einsum("dyny,yn->dn", sliding_window_view(struck, most + 1, axis=0), self._own)
        if most:
            enough = self._own[:0:-1].cumsum(0)  # to destroy the enemy, from each of the last d
            mean[-most:] += enough * (self._enemy[-most - 1 : -1] @ ahead[-1])
        return mean

    def unhurt(self, worth: Array, d: int) -> Array:
        """[n]: the part of that mean in which only the enemy is hit, and still stands."""
        reach = min(len(self._own), len(worth) - 1 - d)
        scored = np.einsum("yn,yn->n", self._own[1:reach], worth[d + 1 : d + reach])
        return self._enemy[d, 0] * scored


class _Batch(NamedTuple):
    nodes: slice
    salvos: list[_Salvo]


class Outlook:
    """The armies of `tree` take the place of the battle's `role`. `payoff` is by state."""

    def __init__(
        self, battle: Battle, role: Role, tree: Tree, payoff: Array, may_leave: bool = False
    ) -> None:
        self._enemy = battle.enemy_of(role)
        self._tree = tree
        self._payoff = payoff
        self._may_leave = may_leave
        own = tree.total([1] * len(tree.units))
        attackers = own if role == "attacker" else self._enemy.standing()[:-1, None]
        self._stays = np.broadcast_to(attackers > battle.retreat_at, payoff[:-1].shape)
        self._batches = list(self._batched())

    def _batched(self) -> Iterator[_Batch]:
        tree, health = self._tree, self._enemy.health
        phases: list[Phase] = ["others"]
        if tree.shots_in("first_strike").any() or self._enemy.shots_in("first_strike"):
            phases.insert(0, "first_strike")
        own = [tree.fire(phase, health) for phase in phases]
        enemy = [Fire(self._enemy, phase, tree.depth, FLOATS) for phase in phases]
        for depth, level in tree.levels():
            taken = [fire.up_to(depth) for fire in enemy]
            most = max(each.shape[1] for each in taken) - 1
            for nodes in _batches(level, (health + 1) * (most + 1 + 2 * max(map(len, own)))):
                after_hits = tree.after_hits(np.arange(nodes.start, nodes.stop), most)
                pairs = zip(own, taken, strict=True)
                yield _Batch(nodes, [_Salvo(a[:, nodes], b, after_hits) for a, b in pairs])

    def before_a_round(self, rounds: int | None, progress: Progress = unwatched) -> Array:
        """[d, n]: the worth with that many rounds still to go."""
        if rounds is None:
            return self._to_the_end(progress)
        worth = self._payoff
        for done in range(rounds):
            progress(done / rounds)
            worth = self.fighting_on(worth)
            worth[:-1] = self._chosen(worth[:-1], np.s_[:, :])
        return worth

    def fighting_on(self, worth: Array) -> Array:
        """The worth of one more round, when `worth` holds after it."""
        for number in reversed(range(len(self._batches[0].salvos))):
            earlier = self._payoff.copy()
            for nodes, salvos in self._batches:
                earlier[:-1, nodes] = salvos[number].mean(worth)
            worth = earlier
        return worth

    def _chosen(self, fighting: Array, states: tuple[int | slice, slice]) -> Array:
        payoff = self._payoff[:-1][states]
        if self._may_leave:
            return np.maximum(fighting, payoff)
        return np.where(self._stays[states], fighting, payoff)

    def _to_the_end(self, progress: Progress) -> Array:
        # One grid for the worth ahead of each salvo. States not yet solved add nothing to a mean.
        grids = [self._payoff.copy() for _ in self._batches[0].salvos]
        for grid in grids:
            grid[:-1, 1:] = 0
        for batch in self._batches:
            progress(batch.nodes.start / len(self._tree))
            self._solve(batch, grids[0], grids[-1])
        return grids[0]

    def _solve(self, batch: _Batch, before: Array, between: Array) -> None:
        nodes, first, others = batch.nodes, batch.salvos[0], batch.salvos[-1]
        in_two = first is not others
        others_mean, others_miss = others.mean(before), others.all_miss()
        moving = others.somebody_hits()
        if in_two:
            first_mean, first_miss = first.mean(between), first.all_miss()
            moving = first.somebody_hits() + first_miss * moving
        before, between = before[:, nodes], between[:, nodes]
        for d in reversed(range(self._enemy.health)):
            late = others_mean[d] + others.unhurt(before, d)
            moved = late
            if in_two:
                moved = first_mean[d] + first.unhurt(between, d) + first_miss[d] * late
            fighting = self._payoff[d, nodes].copy()  # stands where nobody can hit
            np.divide(moved, moving[d], out=fighting, where=moving[d] > 0)
            before[d] = self._chosen(fighting, (d, nodes))
            if in_two:
                between[d] = late + others_miss[d] * before[d]

    def before_the_volley(self, worth: Array) -> Array:
        """[army]"""
        tree = self._tree
        dealt = tree.volleys(self._enemy.health)  # [y, army]
        taken = volley_of(self._enemy, tree.depth, FLOATS)  # [x]
        mean, nodes = np.zeros(len(tree.nodes)), tree.nodes
        for chance in taken:
            mean += chance * np.einsum("yn,yn->n", dealt, worth[: len(dealt)].take(nodes, axis=1))
            nodes = tree.parents[nodes]
        return mean
