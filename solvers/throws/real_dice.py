"""Real random throws of a row's dice, for the simulators, with no use of the solvers' weights."""

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice import rolling
from solvers.dice.faces import FaceList, listed_faces
from solvers.dice.totals import Totals, totals_of
from solvers.dice.tree import FURTHER_THROWS


def throw_faces(faces: str, times: int, random: np.random.Generator) -> Array:
    """Each die's place among the faces of its `Totals`."""
    listed, die = listed_faces(faces), totals_of(faces)
    if listed is None:
        return die.numbers.searchsorted(rolling.roll(faces, times, random))
    return _throw_listed(listed, die, times, random)


def _throw_listed(listed: FaceList, die: Totals, times: int, random: np.random.Generator) -> Array:
    sides = np.repeat(np.arange(len(listed.sides)), [side.copies for side in listed.sides])
    shown = random.choice(sides, times)
    places = {face: place for place, face in enumerate(die.listed)}
    if not listed.explodes:
        return np.array([places[side.face] for side in listed.sides])[shown]
    # Dice that have shown the same so far share an entry of `totals`.
    explodes = np.array([side.explodes for side in listed.sides])
    totals, going = [side.face for side in listed.sides], np.flatnonzero(explodes[shown])
    for _ in range(FURTHER_THROWS):
        again = random.choice(sides, len(going))
        pairs, which = np.unique(shown[going] * len(explodes) + again, return_inverse=True)
        shown[going] = len(totals) + which
        for so_far, side in zip(*np.divmod(pairs, len(explodes)), strict=True):
            totals.append(totals[so_far].plus(listed.sides[side].face))
        going = going[explodes[again]]
    return np.array([places.get(total, -1) for total in totals])[shown]
