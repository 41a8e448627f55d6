"""Charts of a dice race: scores, dice and the winner's pace."""

from itertools import pairwise
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array, highest
from solvers.core.columns import Columns
from solvers.core.result import Result
from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import axis, bars, chance_axis, chance_hovers, hover, whole_axis
from tabletop_odds.charts.style import GREEN, GREY, PINK, SERIES, Spec
from tabletop_odds.charts.winners import MOST_BARS, Curve
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, span
from tabletop_odds.words.winners import players


def _alike(curves: list[Curve]) -> list[tuple[list[int], Curve]]:
    """Seats with the same curve share one, which would otherwise hide the others."""
    groups: list[tuple[list[int], Curve]] = []
    for seat, (values, chances) in enumerate(curves):
        for seats, (other, theirs) in groups:
            if np.array_equal(values, other) and abs(chances - theirs).max() < 1e-12:
                seats.append(seat)
                break
        else:
            groups.append(([seat], (values, chances)))
    return groups


def _by_seat(table: Columns, column: str, rows: Any = True) -> list[Curve]:
    """Without the tails that are too low to see."""
    seats, values, chances = table["player"], table[column], table["chance"]
    own = [rows & (seats == seat) for seat in range(1, seats.max() + 1)]
    return [marks.visible(values[each], chances[each]) for each in own]


def _seat_curves(curves: list[Curve], before: list[Curve] | None, what: str) -> list[Spec]:
    groups, traces = _alike(curves), []
    few = len(groups) <= 2 and len(groups) * max(len(values) for values, _ in curves) <= MOST_BARS
    for seats, (values, chances) in groups:
        name, colour = players(seats, len(curves)), SERIES[seats[0]]
        hovers = chance_hovers(f"{name}, {what}", values, chances)
        trace = (bars if few else marks.line)(values, chances, colour, hovers, name)
        traces.append(trace if few else trace | {"mode": "lines" if len(values) > 1 else "markers"})
    for seats, curve in (old := _alike(before or [])):
        name = f"Baseline, {players(seats, len(before or [])).lower()}"
        colour = SERIES[seats[0]] if len(old) > 1 else GREY
        traces.append(marks.baseline_line(*curve, what, colour, name))
    return traces


def _modes(curves: list[Curve]) -> list[list[int]]:
    return [values[highest(chances)].tolist() for values, chances in curves]


def _likeliest(curves: list[Curve], what: str) -> str:
    first, *others = modes = _modes(curves)
    if any(each != first for each in others):
        low, high = min(map(min, modes)), max(map(max, modes))
        return f"The likeliest {what} runs from {low} to {high} by seat"
    if len(first) > 1:
        return f"The likeliest {what}s are {listed(first, most=4)}"
    return f"The likeliest {what} is {first[0]}"


def _span(curves: list[Curve]) -> Array:
    return np.concatenate([values for values, _ in curves])


def final_scores(solved: SolvedDesign[DiceRace]) -> Chart:
    curves = _by_seat(solved.result.columns("scores"), "score")
    before = solved.before(lambda old: _by_seat(old.columns("scores"), "score"))
    reached = _span(curves).max() >= solved.rules.target
    return Chart(
        _likeliest(curves, "final score"),
        "The distribution of each player's final score.",
        _seat_curves(curves, before, "final score {}"),
        whole_axis("Final score", _span(curves + (before or []))),
        chance_axis(),
        marks.upright([(solved.rules.target - 0.5, "Target")] if reached else []),
    )


def _dice_curves(result: Result[DiceRace], kind: str) -> list[Curve]:
    table = result.columns("dice")
    return _by_seat(table, "value", table["kind"] == kind)


def _extremes(result: Result[DiceRace], kind: str) -> tuple[int, int]:
    """However rare they are."""
    table = result.columns("dice")
    values = table["value"][table["kind"] == kind]
    return values.min(), values.max()


def rolls(solved: SolvedDesign[DiceRace]) -> Chart:
    curves = _dice_curves(solved.result, "roll")
    before = solved.before(lambda old: _dice_curves(old, "roll"))
    low, high = _extremes(solved.result, "roll")
    title = _likeliest(curves, "roll")
    if low == high:
        title = f"Every roll is {low}"
    elif any(len(modes) > 1 for modes in _modes(curves)):
        title = f"Rolls run from {low} to {high}"
    return Chart(
        title,
        "The distribution of each player's roll.",
        _seat_curves(curves, before, "rolls {}"),
        whole_axis("Roll", _span(curves)),
        chance_axis(),
    )


def round_points(solved: SolvedDesign[DiceRace]) -> Chart:
    curves = _dice_curves(solved.result, "points")
    before = solved.before(lambda old: _dice_curves(old, "points"))
    low, high = _extremes(solved.result, "points")
    title = f"A round gives a player {span(low, high)} {'point' if low == high == 1 else 'points'}"
    if solved.rules.catch_up:
        title += " with no catch-up bonus"
    seen = _span(curves)
    cut = " (the rarest are too low to see)" if (seen.min(), seen.max()) != (low, high) else ""
    return Chart(
        title,
        "The distribution of the points that each player gains in a round with level scores.",
        _seat_curves(curves, before, "gains {}"),
        whole_axis(f"Points in a round{cut}", seen),
        chance_axis(),
    )


def _bin_names(edges: Array) -> list[str]:
    """The first and the last hold the tails too."""
    if len(edges) == 2:
        return ["any pace"]
    inner = [f"{low:g} to under {high:g}" for low, high in pairwise(edges[1:-1])]
    return [f"under {edges[1]:g}", *inner, f"{edges[-2]:g} or more"]


def pace(solved: SolvedDesign[DiceRace]) -> Chart:
    paces = solved.result.view(RaceSolution.pace)
    if paces is None:
        raise NoChart("Nobody can win under these rules, so there is no winner's pace.")
    middles, traces = (paces.edges[1:] + paces.edges[:-1]) / 2, []
    for name, colour, chances in zip(
        ("Uncapped", "Capped"), (GREEN, PINK), paces.chances, strict=True
    ):
        bins = zip(_bin_names(paces.edges), chances, strict=True)
        hovers = [hover(f"{name}, {pace}: {percent(chance)}") for pace, chance in bins]
        traces.append(bars(middles, chances, colour, hovers, name))
    old = solved.before(lambda old: old.figures["points_per_round"])
    uncapped, capped = (round(mean, 9) for mean in paces.means)  # so that a whole number is one
    title = f"The winner earns {counted(uncapped, 'point')} a round"
    if any(solved.rules.each("head_start")):
        title += " with any head start counted"
    if amount(capped) != amount(uncapped):
        title += f", or {amount(capped)} capped at the target"
    return Chart(
        title,
        "The distribution of the winner's points per round, uncapped and capped side by side.",
        traces,
        axis("Winner's points per round"),
        chance_axis("Share of won games"),
        marks.upright([(float(old), "Baseline mean")] if old else []),
    )
