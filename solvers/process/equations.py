"""Solving (I − P) x = b, where P has the chances of moving within some circles.

The diagonal is given as the chance of moving on, and is never found by subtracting from 1.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.process.links import price

_DENSE = 80  # positions; so few are quickest as a full matrix
_SMALL_CIRCLE = 2000  # positions; so few are factored, whatever their links
_WIDEST_PROFILE, _MOST_FACTORING = 4e6, 2e9  # entries and operations, for larger circles
_SETTLED = 1e-15  # sweeps stop when no value changes by more than this part of itself
_SWEEPS_AT_ONCE = 10


class Matrix(NamedTuple):
    diagonal: Array
    rows: Array  # of the entries off the diagonal
    columns: Array
    chances: Array


# From b as [part, position], whether P is transposed, and a guess at x: x.
Solve = Callable[[Array, bool, Array, Work], Array]


def solver_for(matrix: Matrix, largest_circle: int, work: Work) -> Solve:
    if matrix.diagonal.dtype == object:
        return lambda sides, transposed, guess, work: _eliminated(matrix, sides, transposed, work)
    if not len(matrix.rows):
        return lambda sides, transposed, guess, work: sides / matrix.diagonal
    # Where leaving is very rare, rounding could make a circle seem closed. This lets a little out,
    # and the callers scale it back in.
    matrix = matrix._replace(diagonal=matrix.diagonal * (1 + 2**-50))
    if len(matrix.diagonal) <= _DENSE:
        return _inverted(matrix, work)
    if largest_circle <= _SMALL_CIRCLE:
        return _factored(matrix, None, work)
    order = _narrow_order(matrix, work)
    return _by_sweeps(matrix) if order is None else _factored(matrix, order, work)


def _inverted(matrix: Matrix, work: Work) -> Solve:
    size = len(matrix.diagonal)
    work.spend(25 * CALL + size**3 / 2)
    # By columns the diagonal dominates, so no rows are swapped and small values keep their digits.
    transpose = np.diag(matrix.diagonal)
    np.subtract.at(transpose, (matrix.columns, matrix.rows), matrix.chances)
    inverse = np.linalg.inv(transpose)
    return lambda sides, transposed, guess, work: sides @ (inverse.T if transposed else inverse)


def _factored(matrix: Matrix, order: Array | None, work: Work) -> Solve:
    from scipy.sparse import csc_array
    from scipy.sparse.linalg import splu

    size = len(matrix.diagonal)
    each = np.arange(size)
    rows, columns = np.concatenate([each, matrix.rows]), np.concatenate([each, matrix.columns])
    places: Any = slice(None)
    if order is not None:
        places = order.argsort()
        rows, columns = places[rows], places[columns]
    entries = np.concatenate([matrix.diagonal, -matrix.chances])
    factors: Any = splu(
        csc_array((entries, (columns, rows)), shape=(size, size)),
        permc_spec="COLAMD" if order is None else "NATURAL",
        diag_pivot_thresh=0,
        relax=1,
        panel_size=1,
    )
    work.spend(150 * CALL + 500 * size + factors.nnz * (25 + factors.nnz / size / 4))

    def solve(sides: Array, transposed: bool, guess: Array, work: Work) -> Array:
        work.spend(10 * CALL + len(sides) * (40 * size + 3 * factors.nnz))
        ordered = sides if order is None else sides[:, order]
        return factors.solve(ordered.T, "N" if transposed else "T").T[:, places]

    return solve


def _narrow_order(matrix: Matrix, work: Work) -> Array | None:
    """An order that keeps links near the diagonal, if that makes factoring affordable.

    Factors have no entry further from the diagonal than the furthest link of its row or column.
    """
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    work.spend(150 * len(matrix.rows))
    order = reverse_cuthill_mckee(_sparse(matrix))
    places = order.argsort()
    rows, columns = places[matrix.rows], places[matrix.columns]
    widths = np.zeros(len(order))
    np.maximum.at(widths, np.maximum(rows, columns), abs(rows - columns).astype(float))
    is_narrow = widths.sum() <= _WIDEST_PROFILE and widths @ widths <= _MOST_FACTORING
    return order if is_narrow else None


def _sparse(matrix: Matrix) -> Any:
    from scipy.sparse import csr_array

    size = len(matrix.diagonal)
    return csr_array((matrix.chances, (matrix.rows, matrix.columns)), shape=(size, size))


def _by_sweeps(matrix: Matrix) -> Solve:
    """Repeats x ← b + P x until floats can tell no change. Only adding keeps every digit."""
    moves, diagonal = _sparse(matrix), matrix.diagonal

    def solve(sides: Array, transposed: bool, guess: Array, work: Work) -> Array:
        step, solved = moves.T if transposed else moves, np.array(guess)
        for side, values in zip(sides, solved, strict=True):
            before = np.full_like(values, -1)
            while (abs(values - before) > _SETTLED * values).any():
                work.spend(_SWEEPS_AT_ONCE * (10 * CALL + 2 * moves.nnz + 6 * len(values)))
                for _ in range(_SWEEPS_AT_ONCE):
                    before[:] = values
                    # Keeping a little of the old value stops turns about from swinging for ever.
                    values += 0.875 * ((step @ values + side) / diagonal - values)
        return solved

    return solve


def _eliminated(matrix: Matrix, sides: Array, transposed: bool, work: Work) -> Array:
    """In fractions. Takes out the last position first: a circle's busiest are found earliest."""
    size, sides = len(matrix.diagonal), sides.T.copy()
    pairs = (matrix.columns, matrix.rows) if transposed else (matrix.rows, matrix.columns)
    links: list[dict[int, Fraction]] = [{} for _ in range(size)]
    leading_to: list[set[int]] = [set() for _ in range(size)]
    for row, column, chance in zip(*(each.tolist() for each in pairs), matrix.chances, strict=True):
        links[row][column] = links[row].get(column, 0) + chance
        leading_to[column].add(row)
    for last in reversed(range(size)):
        pivot = matrix.diagonal[last] - links[last].pop(last, 0)
        links[last] = {column: chance / pivot for column, chance in links[last].items()}
        sides[last] /= pivot
        earlier = [row for row in leading_to[last] if row < last]
        numbers = np.array([pivot, *sides[last]], object)
        work.spend((len(earlier) + 2) * (len(links[last]) + len(numbers)) * 2 * price(numbers, 0))
        for row in earlier:
            through = links[row].pop(last)
            sides[row] += through * sides[last]
            for column, chance in links[last].items():
                links[row][column] = links[row].get(column, 0) + through * chance
                leading_to[column].add(row)
    for row in range(size):
        for column, chance in links[row].items():
            sides[row] += chance * sides[column]
        work.spend(len(links[row]) * sides.shape[1] * 2 * price(sides[row], 0))
    return sides.T
