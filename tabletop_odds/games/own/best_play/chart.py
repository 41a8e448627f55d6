"""The map of a choice: its best option over two features."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.result import Result
from solvers.own.advice.guide import Map
from solvers.own.rules import OwnGame
from solvers.own.solver import OwnSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.style import BLUE, GREY, SERIES, Spec, faded, towards
from tabletop_odds.games.own.best_play import words
from tabletop_odds.games.own.best_play.shown import Shown
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, span

_MOST_CLICKABLE = 1600  # cells
_MOST_NUMBERED = 16  # along a side
_MOST_TICKS = 10
_MIXED, _EQUAL = "Depends on the rest", "No difference"
_NEUTRAL = faded(GREY, 0.25)


class _Kind(NamedTuple):
    name: str
    colour: str
    cells: Array


def best_play(solved: SolvedDesign[OwnGame]) -> Chart:
    shown = Shown(solved)
    return map_chart(shown, {name: shown.values[name] for name in shown.held}, is_on_page=True)


def map_chart(shown: Shown, held: Mapping[str, int], is_on_page: bool = False) -> Chart:
    if not shown.sides:
        raise NoChart("This choice is always made in the same position, so it needs no map.")
    grid = shown.guide.map(shown.sides, held)
    hovers = _hovers(shown, grid)
    is_clickable = is_on_page and np.count_nonzero(grid.positions) <= _MOST_CLICKABLE
    traces = [*_cells(shown, grid, None if is_clickable else hovers)]
    if is_on_page:
        traces += _changes(shown, held, grid)
        traces.append(_ring(shown, grid))
    if is_clickable:
        rows, columns = grid.positions.nonzero()
        meanings = np.transpose([grid.across[columns], grid.up[rows]]).tolist()
        traces.append(marks.targets(columns, rows, meanings, hovers[rows, columns].tolist()))
    across, up = [*shown.sides, ""][:2]
    asides = [] if _is_by_number(shown, grid) else ["darker: matters more"]
    asides += ["some values left out"] if grid.is_thinned else []
    return Chart(
        _title(shown, held, grid),
        f"A heatmap of the best option by {listed(shown.sides)}.",
        traces,
        _side(f"{across} ({'; '.join(asides)})" if asides else across, grid.across),
        _side(up, grid.up) if up else marks.named_axis("", [""], range=[-0.5, 0.5]),
        height=max(290, min(70 + 14 * len(grid.up), 460)) if up else 150,
    )


def _side(title: str, values: Array) -> Spec:
    """Its cells are at 0, 1, 2, …, whatever gaps the values have."""
    every = next(n for n in (1, 2, 5, 10) if len(values) <= n * _MOST_TICKS)
    places = (values % every == 0).nonzero()[0].tolist()
    if len(places) < 2 or np.diff(places).min() < every - 1:  # the round ones are few, or crowded
        places = [*range(0, len(values), every)]
    ticks = {"tickvals": places, "ticktext": [amount(values[place]) for place in places]}
    return marks.axis(title, showgrid=False, range=[-0.5, len(values) - 0.5], **ticks)


def _is_settled(grid: Map) -> Array:
    return grid.matters & ~grid.is_mixed


def _has_room_for_numbers(grid: Map) -> bool:
    return max(grid.best.shape) <= _MOST_NUMBERED


def _is_by_number(shown: Shown, grid: Map) -> bool:
    """With too many numbers for a colour each, and no room to print them, shades stand for them."""
    return words.has_many_numbers(shown.appraisal) and not _has_room_for_numbers(grid)


def _kinds(shown: Shown, grid: Map) -> Iterator[_Kind]:
    appraisal, is_settled = shown.appraisal, _is_settled(grid)
    if words.has_many_numbers(appraisal):
        yield _Kind(f"The best {appraisal.variable}", BLUE, is_settled)
    else:
        for place, option in enumerate(appraisal.options):
            colour = SERIES[(place if appraisal.variable else option.label) % len(SERIES)]
            here = is_settled & (grid.best == option.label)
            yield _Kind(words.option_name(appraisal, option.label), colour, here)
    yield _Kind(_MIXED, GREY, grid.is_mixed)
    yield _Kind(_EQUAL, _NEUTRAL, (grid.positions > 0) & ~grid.matters)


def _cells(shown: Shown, grid: Map, hovers: Array | None) -> Iterator[Spec]:
    darkness = np.sqrt(grid.stakes / (grid.stakes.max() or 1))
    is_numbered = bool(shown.appraisal.variable) and _has_room_for_numbers(grid)
    for name, colour, here in _kinds(shown, grid):
        if not here.any():
            continue
        is_an_option = colour in SERIES
        shades, look, texts = darkness, {"zmin": -0.35, "zmax": 1.15}, None
        if is_an_option and is_numbered:
            texts = np.where(here, grid.best.astype(str), "").tolist()
        elif is_an_option and _is_by_number(shown, grid):
            shades, look, name = grid.best, marks.colour_bar(name, chances=False), ""
        yield marks.cells(
            range(len(grid.across)),
            range(len(grid.up)),
            np.where(here, shades, np.nan).round(3),
            towards(colour) if is_an_option else [[0, colour], [1, colour]],
            None if hovers is None else np.where(here, hovers, "").tolist(),
            texts,
            name,
            **look,
        )


def _hovers(shown: Shown, grid: Map) -> Array:
    rules, appraisal = shown.solved.rules, shown.appraisal
    names = {each.label: words.option_name(appraisal, each.label) for each in appraisal.options}
    across, up = (
        [words.position_words({side: value}) if side else "" for value in values.tolist()]
        for side, values in zip([*shown.sides, ""], (grid.across, grid.up), strict=False)
    )
    rows, columns = (each.tolist() for each in grid.positions.nonzero())
    lines = []
    for at in zip(rows, columns, strict=True):
        answer = _MIXED if grid.is_mixed[at] else _EQUAL
        if grid.matters[at] and not grid.is_mixed[at]:
            mean = " on average" if len(names) > 2 or grid.positions[at] > 1 else ""
            answer = f"{names[grid.best[at]]}, by {words.gap(rules, grid.stakes[at])}{mean}"
        lines.append(f"{', '.join(filter(None, [across[at[1]], up[at[0]]]))}: {answer}")
    hovers = np.full(grid.positions.shape, "", object)
    hovers[rows, columns] = marks.one_line_hovers(lines)
    return hovers


def _ring(shown: Shown, grid: Map) -> Spec:
    wanted = [*(shown.values[side] for side in shown.sides), 0]
    x, y = (
        np.interp([value], values, np.arange(len(values)))
        for value, values in zip(wanted, (grid.across, grid.up), strict=False)
    )
    return marks.rings(x, y, "Looked up", 24 if _has_room_for_numbers(grid) else 14)


def _answers(grid: Map) -> dict[tuple[int, int], int]:
    rows, columns = _is_settled(grid).nonzero()
    cells = zip(grid.across[columns].tolist(), grid.up[rows].tolist(), strict=True)
    return dict(zip(cells, grid.best[rows, columns].tolist(), strict=True))


def _changes(shown: Shown, held: Mapping[str, int], grid: Map) -> list[Spec]:
    """Frames the cells whose best option is another in a baseline with the same turn."""

    def answers_of(old: Result[OwnGame]) -> dict[tuple[int, int], int]:
        if old.rules.turn != shown.solved.rules.turn:
            return {}
        now = shown.appraisal
        for number, each in enumerate(old.view(OwnSolution.appraisals)):
            if (each.step, each.seat) == (now.step, now.seat):
                guide = old.view(OwnSolution.guide, number)
                if guide.features.keys() >= {*shown.sides, *held} and guide.has(held):
                    return _answers(guide.map(shown.sides, held))
        return {}

    before = shown.solved.before(answers_of) or {}
    changed = [cell for cell, best in _answers(grid).items() if before.get(cell, best) != best]
    if not changed:
        return []
    across, up = np.transpose(changed)
    x, y = grid.across.searchsorted(across), grid.up.searchsorted(up)
    return [marks.outlines(x, y, "Differs from the baseline")]


def _title(shown: Shown, held: Mapping[str, int], grid: Map) -> str:
    finding = _finding(shown, grid)
    if held:
        return f"With {words.position_words(held)}, {finding}"
    return finding[0].upper() + finding[1:]


def _finding(shown: Shown, grid: Map) -> str:
    appraisal, mixed = shown.appraisal, np.count_nonzero(grid.is_mixed)
    labels, counts = np.unique(grid.best[_is_settled(grid)], return_counts=True)
    if not len(labels):
        return (
            f"the best option depends on more than {listed(shown.sides)}"
            if mixed
            else "all options are equal"
        )
    if appraisal.variable and len(labels) > 1:
        lowest, highest = amount(labels[0]), amount(labels[-1])
        return f"the best {appraisal.variable} runs from {span(lowest, highest)}"
    names = [words.option_words(appraisal, label) for label in labels.tolist()]
    if len(labels) == 1 and not mixed:
        return f"{names[0]} is always best"
    first, *others = (-counts).argsort(kind="stable").tolist()
    cells = counted(np.count_nonzero(grid.positions), "cell")
    shares = [f"{names[first]} is best in {counts[first]:,} of {cells}"]
    shares += [f"{names[place]} in {counts[place]:,}" for place in others[:2]]
    return listed(shares)
