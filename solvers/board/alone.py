"""One player's means over a whole game, with no round limit.

The squares that a player visits do not depend on how rolls are grouped into turns, so the chain
has a step for each roll. Turns are its reward: a roll that earns no other begins a new run of rolls
from where it stops, after a missed turn if there is one.

    turns(s) = run(s) + later(s)
    later(s) = Σ_roll chance · (later(stop) + [it earns no other] · (missed + run(stop)))

A run is one turn, and one more for every ten rolls in a row that each earn another.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from solvers.board.moves import Moves
from solvers.board.rules import MOST_ROLLS_A_TURN
from solvers.chains.absorption import (
    LARGEST_MEAN,
    WAYS_OUT,
    Reduction,
    mean_totals,
    mean_visits,
    totals_with_one_change,
)
from solvers.chains.chances import LEAST
from solvers.chains.reach import reached_from
from solvers.core.arithmetic import Array, Number
from solvers.core.errors import TooLarge


@dataclass(frozen=True)
class Turns:
    """Mean turns until the player finishes or is trapped, from each square that they can reach."""

    weights: Array
    whole: Any


def mean_turns(moves: Moves, reached: Array) -> Turns:
    squares = (reached & moves.can_finish)[:-1].nonzero()[0]
    runs, run_whole = _runs(moves)
    columns = np.full(moves.finish + 1, len(squares) + 1)  # trapped, unless set below
    columns[squares] = range(len(squares))
    columns[-1] = len(squares)
    table = moves.arithmetic.zeros(len(squares), len(squares) + WAYS_OUT + 1)
    moves.add_rolls(table, columns[moves.stop[squares]])
    table[:, -1] = _turns_begun(moves, runs, run_whole)[squares]
    later, whole = mean_totals(table, moves.arithmetic)
    weights = moves.arithmetic.zeros(moves.finish)
    weights[squares] = runs[squares] * whole + later
    return Turns(weights, whole * run_whole)


def turns_without_each(moves: Moves, start: int, jumps: Sequence[int]) -> list[Number | None]:
    """The mean turns with the jump from each of those squares removed; None if they may never end.

    Landing on a jump is a state of its own, which leads to its end or, changed, to its start.
    """
    squares, count, arithmetic = moves.finish, len(jumps), moves.arithmetic
    states = squares + count
    standing = np.append(np.arange(squares), states)  # each square's column
    landing = standing[moves.leads_to]
    landing[list(jumps)] = range(squares, states)
    table = arithmetic.zeros(states + count + 1, states + WAYS_OUT + count)
    moves.add_rolls(table, np.where(moves.landed, landing[moves.landing], moves.stop))
    table[-1, start] = 1
    wholes = []
    for number, jump in enumerate(jumps):
        table[squares + number, standing[moves.leads_to[jump]]] = table[states + number, jump] = 1
        changed = moves.without_jump(jump)
        runs, whole = _runs(changed)
        table[:squares, number - count] = _turns_begun(changed, runs, whole)
        table[-1, number - count] = runs[start]
        wholes.append(whole)
    chain = Reduction(table, states, arithmetic)
    chain.remove_all(range(squares))
    totals = totals_with_one_change(
        chain.part(range(squares, states), range(count + 1), range(count))
    )
    return [
        None if total is None else held(total / whole)
        for total, whole in zip(totals, wholes, strict=True)
    ]


def mean_landings(moves: Moves, start: int) -> Array:
    """[square], the finish included. It is infinite on a square that a trapped player circles."""
    squares, arithmetic = moves.finish, moves.arithmetic
    table = arithmetic.zeros(squares + 1, squares + WAYS_OUT)
    moves.add_rolls(table, moves.stop)
    table[-1, start] = 1
    visits, whole, closed = mean_visits(table, arithmetic)
    endless = reached_from(moves.links, closed)[:-1]
    rows, faces = (moves.landed & (visits > 0)[:, None]).nonzero()
    landed_on, for_ever = moves.landing[rows, faces], endless[rows]
    weights = arithmetic.zeros(squares + 1)
    each = visits[rows] * moves.weights[faces]
    np.add.at(weights, landed_on, each if arithmetic.exact else np.maximum(each, LEAST))
    weights[landed_on[for_ever]] = 0
    landings = arithmetic.ratios(weights, whole)
    held(landings.max())
    landings[landed_on[for_ever]] = math.inf
    return landings


def held(mean: Number) -> Number:
    """The mean itself, if it is one that a float can be trusted with."""
    if isinstance(mean, float) and mean > LARGEST_MEAN:
        raise TooLarge(
            "Too large: a game would last over 10^100 turns, which is the limit in floats. "
            "Remove some slides, or use exact mode."
        )
    return mean


def _turns_begun(moves: Moves, runs: Array, whole: Any) -> Array:
    """[square]: the weight of the turns that one roll from there brings about."""
    begun = runs[moves.stop]
    begun[moves.missed] += whole
    begun[moves.goes_on] = 0
    return begun @ moves.weights


def _runs(moves: Moves) -> tuple[Array, Any]:
    """[square]: the mean turns in a run from there, none from the finish; and their denominator."""
    arithmetic, finish = moves.arithmetic, moves.finish
    runs = arithmetic.zeros(finish + 1)
    if not moves.rolls_again:
        runs[:-1] = 1
        return runs, 1
    in_a_row = _most_in_a_row(moves)
    circling = in_a_row > finish
    full_turns = in_a_row[~circling] // MOST_ROLLS_A_TURN
    most = int(full_turns.max(initial=0))
    full, total = moves.counts[-1] ** MOST_ROLLS_A_TURN, sum(moves.counts) ** MOST_ROLLS_A_TURN
    chance, unit = arithmetic.weights([full], total)[0], arithmetic.unit(total)
    # A die that always rolls again never leaves a circle, so its runs there count for nothing.
    broken = total - full if circling.any() else 0
    series = np.cumsum(
        np.array([chance**n * unit ** (most - n) for n in range(most + 1)], runs.dtype)
    )
    spare = arithmetic.unit(broken or 1)
    runs[:-1][~circling] = series[full_turns] * spare
    if broken:
        for_ever = total if arithmetic.exact else 1 / max(broken / total, LEAST)
        runs[:-1][circling] = for_ever * unit**most
    return runs, unit**most * spare


def _most_in_a_row(moves: Moves) -> Array:
    """[square]: how many rolls in a row can each earn another; over the squares, if any number."""
    goes_on = np.append(moves.goes_on[:, -1], False)
    onward = np.where(goes_on, np.append(moves.stop[:, -1], 0), moves.finish)
    in_a_row = goes_on.astype(int)
    for _ in range(moves.finish.bit_length()):
        in_a_row, onward = in_a_row + in_a_row[onward], onward[onward]
    return in_a_row[:-1]
