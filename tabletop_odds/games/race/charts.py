"""Charts of a dice race: scores, dice and the winner's pace."""

from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.result import Result
from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import axis, bars, chance_axis, chance_hovers, hover, whole_axis
from tabletop_odds.charts.style import GREEN, GREY, PINK, SERIES, Spec
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, span
from tabletop_odds.words.winners import players

Curve = tuple[Array, Array]  # whole numbers, and their chances
_MOST_BARS = 60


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


def _by_seat(table: Any, column: str, rows: Any = True) -> list[Curve]:
    seats, values, chances = (np.asarray(table[name]) for name in ("player", column, "chance"))
    own = [rows & (seats == seat) for seat in range(1, seats.max() + 1)]
    return [marks.visible(values[each], chances[each]) for each in own]


def _seat_curves(curves: list[Curve], before: list[Curve] | None, what: str) -> list[Spec]:
    groups, traces = _alike(curves), []
    few = len(groups) <= 2 and len(groups) * max(len(values) for values, _ in curves) <= _MOST_BARS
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


def _likeliest(curves: list[Curve], what: str) -> str:
    modes = [int(values[chances.argmax()]) for values, chances in curves]
    if len(set(modes)) == 1:
        return f"The likeliest {what} is {modes[0]}"
    return f"The likeliest {what} runs from {min(modes)} to {max(modes)} by seat"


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


def _dice(solved: SolvedDesign[DiceRace], kind: str, what: str) -> tuple[list[Curve], list[Spec]]:
    def curves(result: Result[DiceRace]) -> list[Curve]:
        table = result.tables["dice"]
        return _by_seat(table, "value", (table["kind"] == kind).to_numpy())

    now = curves(solved.result)
    return now, _seat_curves(now, solved.before(curves), what)


def rolls(solved: SolvedDesign[DiceRace]) -> Chart:
    curves, traces = _dice(solved, "roll", "rolls {}")
    low, high = _span(curves).min(), _span(curves).max()
    title = _likeliest(curves, "roll")
    if low == high:
        title = f"Every roll is {low}"
    elif any(np.ptp(np.sort(chances)[-2:]) == 0 for _, chances in curves):  # no single likeliest
        title = f"Rolls run from {low} to {high}"
    shows = "The distribution of each player's roll."
    return Chart(title, shows, traces, whole_axis("Roll", [low, high]), chance_axis())


def round_points(solved: SolvedDesign[DiceRace]) -> Chart:
    curves, traces = _dice(solved, "points", "gains {}")
    low, high = _span(curves).min(), _span(curves).max()
    return Chart(
        f"A round gives a player {span(low, high)} {'point' if low == high == 1 else 'points'}",
        "The distribution of the points that each player gains in a round with level scores.",
        traces,
        whole_axis("Points in a round", _span(curves)),
        chance_axis(),
    )


def pace(solved: SolvedDesign[DiceRace]) -> Chart:
    paces = solved.result.view(RaceSolution.pace)
    if paces is None:
        raise NoChart("Nobody can win under these rules, so there is no winner's pace.")
    middles, traces = (paces.edges[1:] + paces.edges[:-1]) / 2, []
    for name, colour, chances in zip(
        ("Uncapped", "Capped"), (GREEN, PINK), paces.chances, strict=True
    ):
        spans = zip(paces.edges, paces.edges[1:], chances, strict=False)
        hovers = [
            hover(f"{name}, {low:g} to under {high:g}: {percent(p)}") for low, high, p in spans
        ]
        traces.append(bars(middles, chances, colour, hovers, name))
    old = solved.before(lambda old: old.figures["points_per_round"])
    uncapped, capped = paces.means
    title = f"The winner earns {counted(round(uncapped, 2), 'point')} a round"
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
