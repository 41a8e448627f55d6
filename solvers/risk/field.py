"""The states of a battle or a chain, laid out so that one NumPy step solves many.

The territories form one line of *places*, counted back from the end of the campaign: place 0 is
total conquest, and each territory has a place for every number of defenders it can have left. The
place with none left is the move to the next territory, which acts as a sure loss of one attacker
(who stays) and one place. With a `goal`, the places up to that are conquests too. Every loss lowers
attackers + place, so the states with the same sum, a *diagonal*, depend only on lower diagonals.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.risk.exchange import Clash, Exchanges
from solvers.risk.side import Side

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
        if len(sizes) > 1 and not (losses == 1).all(0).any():  # moving on needs (1, 1)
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
        least, most, lowest = self.rules.retreat_at + 1, self.rules.attackers, self.rules.goal + 1
        return [
            (diagonal, max(least, diagonal - self.places + 1), min(most, diagonal - lowest) + 1)
            for diagonal in range(least + lowest, self.diagonals)
        ]

    def endings(self) -> tuple[Array, Array]:
        """The attackers and the place of every state in which a side has lost."""
        retreat, goal = self.rules.retreat_at, self.rules.goal
        stopped = np.arange(max(0, retreat - PAD), retreat + 1)
        conquering = np.arange(retreat + 1, self.rules.attackers + 1)
        beaten = np.arange(max(0, goal - PAD), goal + 1)
        attackers, places = np.hstack(
            [_crossed(stopped, np.arange(self.places)), _crossed(conquering, beaten)]
        )
        return attackers, places

    def has_taken(self, territory: int, attackers: Array, places: Array) -> Array:
        """For states in which the fighting has stopped. With no attacker left, nothing is taken."""
        beaten = places < self.place(territory, self.rules.fewest_defenders(territory))
        return beaten & ((attackers > 0) | (self.territory[places] > territory))

    @cached_property
    def _stretches(self) -> list[tuple[int, int, Side]]:
        """[place]: the lowest place with like exchanges, the most defence dice, and their side."""
        sides, stretches = self.rules.defend_sides, list[tuple[int, int, Side]]()
        most = self.defenders.clip(max=self.rules.max_defend_dice).tolist()
        for place, territory in enumerate(self.territory.tolist()):
            like = place and stretches[-1][1:] == (most[place], sides[territory])
            stretches.append(stretches[-1] if like else (place, most[place], sides[territory]))
        return stretches

    def runs(self, diagonal: int, low: int, high: int) -> Iterator[tuple[Clash, int, int]]:
        """Splits a span into runs of one clash, as offsets. No defence dice means moving on."""
        attackers, most = low, self.rules.max_attack_dice
        while attackers < high:
            lowest, defend, side = self._stretches[diagonal - attackers]
            end = attackers + 1 if attackers < most else min(high, diagonal - lowest + 1)
            yield Clash(min(attackers, most), defend, side), attackers - low, end - low
            attackers = end

    def clashes(self) -> set[Clash]:
        rules = self.rules
        fewest = min(rules.retreat_at + 1, rules.max_attack_dice)
        return {
            Clash(attack, defend, side)
            for attack in range(fewest, min(rules.attackers, rules.max_attack_dice) + 1)
            for territory, side in enumerate(rules.defend_sides)
            for defend in range(
                min(rules.fewest_defenders(territory), rules.max_defend_dice),
                min(self.armies[territory], rules.max_defend_dice) + 1,
            )
        }

    def states_of(self, clash: Clash) -> Array:
        """The attackers and the places, as two rows, of all the states with such an exchange."""
        rules = self.rules
        attackers = np.arange(rules.retreat_at + 1, rules.attackers + 1)
        places = np.flatnonzero([each[1:] == clash[1:] for each in self._stretches])
        alike = attackers.clip(max=rules.max_attack_dice) == clash.attack
        return _crossed(attackers[alike], places[places > rules.goal])


def _crossed(attackers: Array, places: Array) -> Array:
    return np.array([np.repeat(attackers, len(places)), np.tile(places, len(attackers))])
