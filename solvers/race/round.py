"""What one round gives each player, as whole-number weights by points scored."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice.die import Die, die_of
from solvers.race.rules import ONE_SCORER, DiceRace

Gain = tuple[int, ...]  # the weight of gaining 0, 1, 2, … points


@dataclass(frozen=True)
class Round:
    """A round from one standing. With one scorer, every `gains[seat]` is out of `total`."""

    gains: tuple[Gain, ...]
    total: int
    blank: int  # the weight, out of `total`, of nobody scoring

    @cached_property
    def most(self) -> int:
        return max(map(len, self.gains)) - 1


def rounds_of(rules: DiceRace) -> tuple[Round, ...]:
    """The round when level; with catch-up, also when player 1 leads and when player 2 does."""
    return rounds_with(rules.each("dice"), rules.scoring, rules.catch_up)


@lru_cache(maxsize=8)  # a sweep of targets or limits keeps its dice
def rounds_with(notations: tuple[str, ...], scoring: str, bonus: int) -> tuple[Round, ...]:
    dice = [die_of(notation) for notation in notations]
    standings = [dice]
    if bonus:
        standings += [[dice[0], dice[1].plus(bonus)], [dice[0].plus(bonus), dice[1]]]
    if scoring in ONE_SCORER:
        return tuple(_contest(standing, scoring) for standing in standings)
    return tuple(_own_rolls(standing) for standing in standings)


def _own_rolls(dice: list[Die]) -> Round:
    gains = []
    for die in dice:
        gain = np.zeros(die.faces[-1] + 1, object)
        gain[list(die.faces)] = die.weights
        gains.append(tuple(gain))
    totals = (die.total for die in dice)
    return Round(tuple(gains), math.prod(totals), math.prod(gain[0] for gain in gains))


def _contest(dice: list[Die], scoring: str) -> Round:
    total = math.prod(die.total for die in dice)
    values = np.array(sorted({face for die in dice for face in die.faces}))
    at_most = [
        np.cumsum(np.array([0, *die.weights], object))[np.searchsorted(die.faces, values, "right")]
        for die in dice
    ]
    scored: dict[Die, Gain] = {}
    for seat, die in enumerate(dice):
        if die not in scored:
            others = np.prod(at_most[:seat] + at_most[seat + 1 :], axis=0)
            points = _points(die, values, others, scoring)
            points[0] = total - points.sum()
            scored[die] = tuple(points[: np.flatnonzero(points)[-1] + 1])
    gains = tuple(scored[die] for die in dice)
    return Round(gains, total, total - sum(total - gain[0] for gain in gains))


def _points(die: Die, values: Array, others_at_most: Array, scoring: str) -> Array:
    """The weight of each number of points for a die that beats the best of the others."""
    next_best = others_at_most.copy()
    next_best[1:] -= others_at_most[:-1]
    points = np.zeros(max(values[-1] - values[0], values[-1], 1) + 1, object)
    for face, weight, beaten in zip(
        die.faces, die.weights, values.searchsorted(die.faces), strict=True
    ):
        if scoring == "difference":
            points[face - values[:beaten]] += next_best[:beaten] * weight
        elif beaten:
            points[face if scoring == "roll" else 1] += others_at_most[beaten - 1] * weight
    return points
