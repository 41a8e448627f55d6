"""Each kind of unit against each other kind at an equal budget, and what that says of balance.

Two units meet twice, each attacking once. A unit's *share* of those two battles counts a win as 1,
a loss as 0 and anything else as a half, so the two shares add up to 1.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO, EQUAL_WITHIN, Arithmetic, Array, Number
from solvers.skirmish.course import Course
from solvers.skirmish.sides import Battle, Side

CLEAR_SHARE = 0.55  # a unit beats another with this share or more
Wins = tuple[Number, Number]  # the attacker's and the defender's


def is_clear(share: Any) -> Any:
    return share >= CLEAR_SHARE - EQUAL_WITHIN


def bought(side: Side, budget: int) -> dict[int, int]:
    """For the row of each unit with a cost and health, how many the budget buys. It may be 0."""
    rows = enumerate(side.units)
    return {row: budget // unit.cost for row, unit in rows if unit.cost and unit.health}


def duels(battle: Battle, budget: int) -> Iterator[Battle]:
    """The first unit attacks each in turn, then the second does."""
    counts = bought(battle.attacker, budget).items()
    attackers = [battle.attacker.only(row, count) for row, count in counts]
    defenders = [battle.defender.only(row, count) for row, count in counts]
    return (Battle(*sides) for sides in product(attackers, defenders))


def wins(duel: Battle, arithmetic: Arithmetic) -> Wins:
    endings = Course(duel, arithmetic).endings()
    return endings.chance("attacker_wins"), endings.chance("defender_wins")


def share_of(attacking: Wins, defending: Wins) -> float:
    """A unit's share, from the battle in which it attacks and the one in which it defends."""
    won, lost = (attacking[0], defending[1]), (attacking[1], defending[0])
    share = float(2 + sum(won) - sum(lost)) / 4
    if won == (1, 1) or lost == (1, 1):
        return float(round(share))
    return min(max(share, ALMOST_ZERO), ALMOST_ONE)


@dataclass(frozen=True)
class Balance:
    """Lists are by unit, and grids are [attacker, defender]."""

    units: tuple[str, ...]
    counts: tuple[int, ...]
    unspent: tuple[Fraction, ...]
    attacker_wins: Array
    defender_wins: Array
    leads: Array  # the first less the second
    shares: Array  # [unit, the unit that it meets]
    # The verdict is about the units of which the budget buys at least one.
    too_dear: tuple[str, ...]  # the others
    not_for_sale: tuple[str, ...]  # with no cost or no health; they are in none of the lists
    beats_all: str | None
    loses_to_all: str | None
    never_worth_buying: dict[str, str]  # each with a unit that outclasses it
    cycle: tuple[str, ...]  # a shortest one: each beats the next, and the last beats the first


def balance(battle: Battle, budget: int, results: list[Wins]) -> Balance:
    counts = bought(battle.attacker, budget)
    units = [battle.attacker.units[row] for row in counts]
    names = tuple(unit.name for unit in units)
    size = len(units)
    attacker_wins, defender_wins = np.array(results, float).T.reshape(2, size, size)
    lead = attacker_wins - defender_wins
    pairs = product(range(size), repeat=2)
    shares = np.reshape(
        [share_of(results[a * size + b], results[b * size + a]) for a, b in pairs], (size, size)
    )

    affordable = np.array(list(counts.values())) > 0
    among = np.ix_(affordable, affordable)
    rivals = [name for name, can in zip(names, affordable, strict=True) if can]
    beats = is_clear(shares[among])
    return Balance(
        units=names,
        counts=tuple(counts.values()),
        unspent=tuple(budget % unit.cost for unit in units),
        attacker_wins=attacker_wins,
        defender_wins=defender_wins,
        leads=lead,
        shares=shares,
        too_dear=tuple(name for name in names if name not in rivals),
        not_for_sale=tuple(unit.name for unit in battle.attacker.units if unit.name not in names),
        beats_all=_above_all(rivals, beats),
        loses_to_all=_above_all(rivals, beats.T),
        never_worth_buying=_outclassed(rivals, beats, lead[among]),
        cycle=tuple(rivals[place] for place in shortest_cycle(beats)),
    )


def _above_all(names: list[str], beats: Array) -> str | None:
    beaten = zip(names, beats.sum(1), strict=True)
    return next((name for name, count in beaten if 0 < count == len(names) - 1), None)


def _outclassed(names: list[str], beats: Array, lead: Array) -> dict[str, str]:
    """By a unit that beats it, and does at least as well against every unit in either role."""
    records = np.hstack([lead, -lead.T])
    outclassed = {}
    for place, name in enumerate(names):
        better = beats[:, place] & (records >= records[place] - EQUAL_WITHIN).all(1)
        if better.any():
            outclassed[name] = names[np.where(better, records.sum(1).round(9), -np.inf).argmax()]
    return outclassed


def shortest_cycle(beats: Array) -> list[int]:
    cycles = []
    for start in range(len(beats)):
        paths, seen = [[start]], {start}
        for path in paths:  # breadth first, as the list grows
            if beats[path[-1], start]:
                cycles.append(path)
                break
            unseen = [int(each) for each in np.flatnonzero(beats[path[-1]]) if each not in seen]
            seen.update(unseen)
            paths.extend([*path, each] for each in unseen)
    return min(cycles, key=len, default=[])
