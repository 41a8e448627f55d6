"""Figures for every combination of some rules' values."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from solvers.analysis import trials
from solvers.analysis.trials import TOOL_SECONDS, known_figure, trial, trial_cost
from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.core.cost import Cost
from solvers.core.errors import TooLarge, shown
from solvers.core.progress import Progress, unwatched
from solvers.core.rules import Rules
from solvers.core.solution import Solution
from solvers.games import solution_of

MOST_ROWS = 1_000_000
_SAMPLES = 40  # combinations that are costed to estimate them all
_AT_ONCE = 50_000  # rows that are read off one solve
_READING = 60  # operations for each figure of those
_ADVICE = "Sweep fewer or smaller values, or name fewer figures."


def sweep(
    rules: Rules,
    vary: Mapping[str, Iterable[Any]],
    figures: Sequence[str] | None = None,
    *,
    limit: bool = True,
) -> pd.DataFrame:
    """A row for each combination of `vary`, with a column for each varied rule and each figure.

    A figure that is undefined is NaN. So is one whose rules are invalid or too large; the table
    then has a last column, `gap`, with the reason.
    """
    return Sweep(rules, vary, figures, limit).run()


class Sweep:
    def __init__(
        self,
        rules: Rules,
        vary: Mapping[str, Iterable[Any]],
        figures: Sequence[str] | None = None,
        limit: bool = True,
    ) -> None:
        nested = solution_of(rules).nested()
        if not isinstance(vary, Mapping) or not vary:
            raise ValueError("vary must map at least one rule to its values.")
        self._rules, self._limit = rules, limit
        self._axes = {name: listed_values(name, values) for name, values in vary.items()}
        self._shape = tuple(map(len, self._axes.values()))
        if math.prod(self._shape) > MOST_ROWS:
            raise TooLarge(f"Too large: the limit is {MOST_ROWS:,} rows a sweep. {_ADVICE}")
        self._inner = [name for name in self._axes if name in nested]
        outer = {name: values for name, values in self._axes.items() if name not in nested}
        among = [rules]
        among += [each for name in outer for each in trials.variants(rules, name, outer[name][:50])]
        for name in self._axes:
            max(among, key=lambda each: len(trials.variable_rules(each))).locate(name)
        if isinstance(figures, str):
            figures = [figures]
        self._named = [known_figure(name, among).name for name in figures or ()] or None
        widest = max((solution_of(each).figures for each in among), key=len)
        self._figures = self._named or list(widest)
        self._wholes = {name: self._whole_values(name) for name in self._inner}

    def _whole_values(self, name: str) -> Array:
        """A nested rule's values, with 0 for those that it does not accept."""
        rule, values = self._rules.locate(name)[0], []
        for value in self._axes[name]:
            try:
                values.append(rule.convert(value))
            except ValueError:
                values.append(0)
        return np.array(values)

    def _changes(self, spot: Sequence[int]) -> dict[str, Any]:
        return {name: values[n] for (name, values), n in zip(self._axes.items(), spot, strict=True)}

    def _groups(self) -> tuple[int, ...]:
        """The shape of the sweep with the nested rules left out: each group can be one solve."""
        return tuple(
            1 if name in self._inner else len(values) for name, values in self._axes.items()
        )

    def _largest(self, spot: Sequence[int]) -> Solution[Any] | None:
        """The one solve that holds a whole group, if there is one and it fits."""
        if not self._inner:
            return None
        largest = {name: int(values.max()) for name, values in self._wholes.items()}
        try:
            solution = solution_of(self._rules.replace(**self._changes(spot) | largest))
        except ValueError:
            return None
        return solution if not self._limit or solution.nested_cost().fits() else None

    def cost(self) -> Cost:
        groups, total, held = self._groups(), 0.0, 0.0
        inner = tuple(size // group for size, group in zip(self._shape, groups, strict=True))
        for group, weight in _spread(groups, _SAMPLES):
            if solution := self._largest(group):
                reading = math.prod(inner) * len(self._figures) * _READING
                total += weight * (solution.nested_cost().operations + reading)
                held = max(held, solution.nested_cost().bytes)
                continue
            for spot, share in _spread(inner, 8 if math.prod(groups) > 1 else _SAMPLES):
                changes = self._changes(np.add(group, spot).tolist())
                total += weight * share * trial_cost(self._rules, changes, self._named).operations
        return Cost(total, held + math.prod(self._shape) * (len(self._figures) + 4) * 16, _ADVICE)

    def require(self) -> None:
        self.cost().require("this sweep", seconds=TOOL_SECONDS)

    def run(self, progress: Progress = unwatched) -> pd.DataFrame:
        if self._limit:
            self.require()
        return self.table(progress, TOOL_SECONDS)

    def table(self, progress: Progress, seconds: float) -> pd.DataFrame:
        """What is left when the bounds of the solves add up to `seconds` becomes gaps."""
        left = seconds if self._limit else math.inf
        table = {name: np.full(self._shape, np.nan) for name in self._figures}
        gaps, pending = np.full(self._shape, "", object), np.ones(self._shape, bool)
        groups = self._groups()
        for done, group in enumerate(np.ndindex(groups) if self._inner else ()):
            progress(done / math.prod(groups))
            if left > 0 and (solution := self._largest(group)):
                left -= solution.nested_cost().seconds
                self._fill_group(solution, group, table, pending)
        spots = np.argwhere(pending)
        for done, spot in enumerate(spots):
            if left <= 0:
                gaps[*spots[done:].T] = (
                    f"Too large: the limit of {TOOL_SECONDS} seconds was reached."
                )
                break
            progress(done / len(spots))
            outcome = trial(self._rules, self._changes(spot.tolist()), self._named, self._limit)
            left -= outcome.seconds
            gaps[*spot] = outcome.gap
            for name, value in outcome.figures.items():
                if name in table:
                    table[name][*spot] = np.nan if value is None else value
        places = np.indices(self._shape).reshape(len(self._shape), -1)
        columns = {
            name: _column(self._axes[name])[at] for name, at in zip(self._axes, places, strict=True)
        }
        columns |= {name: values.ravel() for name, values in table.items()}
        if len(spots) and gaps.any():
            columns["gap"] = gaps.ravel()
        return pd.DataFrame(columns, copy=False)

    def _fill_group(
        self, solution: Solution[Any], group: Sequence[int], table: dict[str, Array], pending: Array
    ) -> None:
        box = tuple(
            slice(None) if name in self._inner else n
            for name, n in zip(self._axes, group, strict=True)
        )
        grids = np.meshgrid(*self._wholes.values(), indexing="ij")
        accepted = np.argwhere(np.all(grids, axis=0))
        for start in range(0, len(accepted), _AT_ONCE):
            spots = tuple(accepted[start : start + _AT_ONCE].T)
            values = {name: grid[spots] for name, grid in zip(self._wholes, grids, strict=True)}
            for name, found in solution.smaller(self._figures, values).items():
                table[name][box][spots] = found
                pending[box][spots] = np.isnan(found)


def listed_values(name: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(f"vary must give {name} a list of values; got {shown(values)}.")
    listed = list(itertools.islice(values, MOST_ROWS + 1))
    if not listed:
        raise ValueError(f"vary must give {name} at least one value.")
    return listed


def _column(values: list[Any]) -> Array:
    """The values as given: numbers as numbers, and anything else, such as None, as it is."""
    if {type(value) for value in values} == {bool} or all(
        isinstance(value, int | float | np.number) and not isinstance(value, bool)
        for value in values
    ):
        return np.array(values)
    return np.fromiter(values, object, len(values))


def _spread(shape: tuple[int, ...], most: int) -> list[tuple[tuple[int, ...], float]]:
    """Spots scattered evenly over a grid, each with the number of spots that it stands for."""
    size = math.prod(shape)
    if size <= most:
        return [(spot, 1) for spot in np.ndindex(shape)]
    spots = np.random.default_rng(0).permuted(
        np.tile(np.arange(most) + 0.5, (len(shape), 1)), axis=1
    )
    return [(tuple((spot * shape / most).astype(int)), size / most) for spot in spots.T]
