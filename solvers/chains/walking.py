"""One player's chain followed round by round. Its last state is the finish, which is never left.

Floats leap: the chance of a mark after a·B + b rounds is

    (start · step^(a·B)) · (step^b · mark)

so B rounds cost one product of a row and a matrix, and B doubles whenever that has paid off.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from solvers.chains.chances import LEAST, product
from solvers.chains.first_passage import Passage
from solvers.core.arithmetic import Array

# The marks of a player: short, but able to finish; never able to; finishing with the next step.
HOPEFUL, TRAPPED, CROSSING = range(3)
_LEAPS_A_STRETCH = 16
_STATES_A_LEAP = 4  # squaring a matrix costs about as much as a leap for so many of its states


def marks_of(step: Array, can_finish: Array) -> Array:
    """[state, mark]"""
    marks = np.stack([can_finish, ~can_finish, step[:, -1]], axis=1)
    marks[-1] = 0
    return marks


def still_open(hopeful: Array, going: Array) -> Array:
    """From [seat, …]: at least the chance that nobody has finished, and somebody still can."""
    return (hopeful / going.clip(min=LEAST)).sum(0) * going.prod(0)


def squared(step: Array) -> Array:
    """Rows are brought back to a sum of 1, or their rounding would double with every squaring."""
    twice = product(step, step)
    twice /= twice.sum(1, keepdims=True)
    return twice


def stretches(step: Array, marks: Array, starts: Sequence[int], size: int) -> Iterator[Array]:
    """[start, round, mark] from round 0 on, in stretches whose lengths depend on `size` alone."""
    where = np.zeros((len(starts), len(step)))
    where[range(len(starts)), starts] = 1
    kinds = marks.shape[1]
    for doublings in itertools.count():
        for _ in range(0, max(size // _STATES_A_LEAP, 2**doublings), _LEAPS_A_STRETCH):
            leaps = np.empty((len(starts), _LEAPS_A_STRETCH, len(step)))
            for leap in range(_LEAPS_A_STRETCH):
                leaps[:, leap] = where
                where = product(where, step)
            yield product(leaps.reshape(-1, len(step)), marks).reshape(len(starts), -1, kinds)
        marks = np.concatenate([marks, product(step, marks)], axis=1)
        step = squared(step)


def from_every_start(step: Array, marks: Array) -> Iterator[Array]:
    """[state, round, mark] from round 0 on, for twice as many rounds each time."""
    kinds = marks.shape[1]
    while True:
        marks = np.concatenate([marks, product(step, marks)], axis=1)
        yield marks.reshape(len(step), -1, kinds)
        step = squared(step)


def after(step: Array, start: int, rounds: int) -> Array:
    """[state]: the chance of being there after so many rounds."""
    where = np.zeros(len(step))
    where[start] = 1
    while rounds > max(1, len(step) // _STATES_A_LEAP):
        if rounds % 2:
            where = product(where, step)
        step, rounds = squared(step), rounds // 2
    for _ in range(rounds):
        where = product(where, step)
    return where


def whole_passage(step: Array, start: int, rounds: int) -> Passage:
    """In whole numbers, one move at a time, since most states lead to few others."""
    sources, targets = step[:-1].nonzero()
    weights, unit = step[sources, targets], step[0].sum()
    where = np.zeros(len(step), object)
    where[start] = 1
    occupied = np.arange(len(step)) == start
    going, crossing = [1], []
    for _ in range(rounds):
        moves = occupied[sources]
        moved, reached = where[sources[moves]] * weights[moves], targets[moves]
        where, occupied = np.zeros_like(where), np.zeros_like(occupied)
        np.add.at(where, reached, moved)
        occupied[reached] = True
        crossing.append(where[-1])
        going.append(going[-1] * unit - where[-1])
    return Passage(np.array(going, object), np.array(crossing, object), unit)
