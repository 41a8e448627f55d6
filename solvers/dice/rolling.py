"""Real random rolls for the simulators, die by die, with no use of the solvers' weights."""

import numpy as np

from solvers.core.arithmetic import Array
from solvers.dice.notation import FURTHER_THROWS, Term, parse


def roll(notation: str, times: int, random: np.random.Generator) -> Array:
    expression = parse(notation)
    total = np.full(times, expression.constant, np.int32)
    for term in expression.terms:
        if term.sign > 0:
            total += _roll_term(term, times, random)
        else:
            total -= _roll_term(term, times, random)
    return total


def _roll_term(term: Term, times: int, random: np.random.Generator) -> Array:
    sides = random.integers(len(term.faces), size=(term.count, times), dtype=np.int32)
    in_a_run = term.faces == tuple(range(term.faces[0], term.faces[-1] + 1))
    dice = sides + term.faces[0] if in_a_run else np.array(term.faces, np.int32)[sides]
    going = dice == term.faces[-1]
    for _ in range(FURTHER_THROWS if term.explodes else 0):
        again = random.choice(np.array(term.faces, np.int32), going.sum())
        dice[going] += again
        going[going.copy()] = again == term.faces[-1]
    if term.keep < term.count:
        dice.sort(axis=0)
        dice = dice[-term.keep :] if term.highest else dice[: term.keep]
    return dice[0] if term.keep == 1 else dice.sum(axis=0, dtype=np.int32)


def effort(notation: str) -> int:
    """What one roll takes, in plain dice; those that must be sorted count three times."""
    return sum(term.count * (3 if term.keep < term.count else 1) for term in parse(notation).terms)
