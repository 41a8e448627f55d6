"""The states of a battle or a chain, laid out so that one NumPy step solves many.

The territories form one line of *places*, counted back from the end of the campaign: place 0 is
total conquest, and each territory has a place for every number of defenders it can have left. The
place with none left is the move to the next territory, which acts as a sure loss of one attacker
(who stays) and one place. Every step lowers attackers + place, so the states with the same sum,
a *diagonal*, depend only on lower diagonals.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.risk.exchange import Exchanges, Kind

PAD = 5  # columns left of 0 attackers, where impossible losses may point


class Field:
    def __init__(self, exchanges: Exchanges) -> None:
        rules = self.rules = exchanges.rules
        self._exchanges = exchanges
        self.armies: tuple[int, ...] = rules.each("defenders")
        sizes = np.array(self.armies[::-1]) + 1
        self.places = int(sizes.sum())
        self._emptied = (np.cumsum(sizes) - sizes)[::-1]  # [territory]: its place with none left
        self.territory = np.repeat(np.arange(len(sizes))[::-1], sizes)  # [place]
        self.defenders = np.arange(self.places) - self._emptied[self.territory]  # [place]
        later = sum(self.armies) - np.cumsum(self.armies)
        self.defenders_in_all = self.defenders + later[self.territory]

        losses = exchanges.losses
        if len(sizes) > 1 and losses.shape[1] == 2:  # single dice have no (1, 1) for moving on
            losses = np.column_stack([losses, [1, 1]])
        self.losses, self.drops = losses, losses.sum(0)
        self.move_on = (losses == 1).all(0)
        self.diagonals = rules.attackers + self.places
        self.width = rules.attackers + 1 + PAD
        self._top = int(self.drops.max())
        self.size = (self.diagonals + self._top + 1) * self.width
        self.back = self.drops * self.width + losses[0]  # [outcome]: how far back it leads

    def place(self, territory: Any, defenders: Any) -> Any:
        return self._emptied[territory] + defenders

    def index(self, attackers: Any, place: Any) -> Any:
        """Where a state lies in a flat array of `size`; a diagonal is one run."""
        return (attackers + place + self._top) * self.width + attackers + PAD

    def spans(self) -> list[tuple[int, int, int]]:
        """Each diagonal with fighting on it, and its lowest and one past its highest attackers."""
        least, most = self.rules.retreat_at + 1, self.rules.attackers
        return [
            (diagonal, max(least, diagonal - self.places + 1), min(most, diagonal - 1) + 1)
            for diagonal in range(least + 1, self.diagonals)
        ]

    def endings(self) -> tuple[Array, Array]:
        """The attackers and the place of every state in which the fighting stops."""
        retreat = self.rules.retreat_at
        stopped = np.arange(max(0, retreat - PAD), retreat + 1)
        conquering = np.arange(retreat + 1, self.rules.attackers + 1)
        attackers = np.concatenate([np.repeat(stopped, self.places), conquering])
        places = np.concatenate([np.tile(np.arange(self.places), len(stopped)), conquering * 0])
        return attackers, places

    @cached_property
    def _stretches(self) -> list[tuple[int, int, str]]:
        """[place]: the lowest place with like exchanges, the most defence dice, and the die."""
        dice, stretches = self.rules.each("defend_die"), list[tuple[int, int, str]]()
        most = self.defenders.clip(max=self.rules.max_defend_dice).tolist()
        for place, territory in enumerate(self.territory.tolist()):
            like = place and stretches[-1][1:] == (most[place], dice[territory])
            stretches.append(stretches[-1] if like else (place, most[place], dice[territory]))
        return stretches

    def runs(self, diagonal: int, low: int, high: int) -> Iterator[tuple[Kind, int, int]]:
        """Splits a span into runs of one kind, as offsets. No defence dice means moving on."""
        attackers, most = low, self.rules.max_attack_dice
        while attackers < high:
            lowest, defend, die = self._stretches[diagonal - attackers]
            end = attackers + 1 if attackers < most else min(high, diagonal - lowest + 1)
            yield Kind(min(attackers, most), defend, die), attackers - low, end - low
            attackers = end

    def kinds(self) -> set[Kind]:
        rules = self.rules
        fewest = min(rules.retreat_at + 1, rules.max_attack_dice)
        return {
            Kind(attack, defend, die)
            for attack in range(fewest, min(rules.attackers, rules.max_attack_dice) + 1)
            for armies, die in zip(self.armies, rules.each("defend_die"), strict=True)
            for defend in range(1, min(armies, rules.max_defend_dice) + 1)
        }
