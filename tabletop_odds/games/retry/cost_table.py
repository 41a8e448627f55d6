"""The table of what rolling and paying cost, by action and pawns a roll."""

import numpy as np

from solvers.core.result import Result
from solvers.retry.rules import RetryCost
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart
from tabletop_odds.charts.marks import axis, hover, rows_axis, rows_height
from tabletop_odds.charts.style import GREY, towards
from tabletop_odds.games.retry import words
from tabletop_odds.games.retry.colours import PAY, ROLL
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount

_MOST_WIDE_CELLS = 4  # with more columns, “Roll 2.40” does not fit a phone
Costs = tuple[float, float]  # of rolling, and of paying


def _costs(result: Result[RetryCost]) -> dict[tuple[str, int], Costs]:
    table = result.columns("costs")
    names, pawns = table["action"], table["pawns"]
    costs = (marks.plain(table[name]) for name in ("expected_cost", "sure_cost"))
    return dict(zip(zip(names, pawns, strict=True), zip(*costs, strict=True), strict=True))


def _cell_lines(now: Costs, before: Costs, is_narrow: bool) -> list[str]:
    """Rolling above paying, each followed by the baseline's cost if that differs."""
    lines, digits = [], 1 if is_narrow else 2
    for verb, cost, old in zip(("Roll", "Pay"), now, before, strict=True):
        shown, was = ("fails" if np.isnan(n) else amount(n, digits) for n in (cost, old))
        lines.append(shown if is_narrow else f"{verb} {shown}")
        if was != shown:
            lines.append(f"({was})" if is_narrow else f"was {was}")
    return lines


def cost_table(solved: SolvedDesign[RetryCost]) -> Chart:
    names, costs, old = solved.rules.actions, _costs(solved.result), solved.before(_costs) or {}
    pawns = range(1, len(costs) // len(names) + 1)
    is_narrow = len(pawns) > _MOST_WIDE_CELLS
    texts, hovers = np.empty((2, len(names), len(pawns)), object)
    savings, most_lines = np.zeros(texts.shape), 0
    for at in np.ndindex(texts.shape):
        name, count = key = names[at[0]], pawns[at[1]]
        rolling, sure = costs[key]
        savings[at] = -1 if np.isnan(rolling) else round(1 - rolling / sure, 12)
        lines = _cell_lines(costs[key], old.get(key, costs[key]), is_narrow)
        texts[at], most_lines = hover(*lines), max(most_lines, len(lines))
        hovers[at] = hover(
            f"{name}, {words.pawns(solved.rules, count)} a roll",
            words.cost_cell(rolling, sure),
            f"Baseline: {words.cost_cell(*old[key]).lower()}" if key in old else "",
        )
    traces = [
        marks.cells(
            pawns,
            range(len(names)),
            np.where(here, abs(savings), np.nan),
            towards(colour),
            hovers.tolist(),
            np.where(here, texts, "").tolist(),
            label,
            zmin=-0.3,  # even a slight difference gets enough colour to show its side
            zmax=1.1,
        )
        for label, colour, here in (
            ("Paying is cheaper", PAY, savings < 0),
            ("Even", GREY, savings == 0),
            ("Rolling is cheaper", ROLL, savings > 0),
        )
        if here.any()
    ]
    present = solved.rules.each("pawns")
    traces.append(marks.outlines(present, range(len(names)), "The present rule"))
    say, in_cells = solved.rules.wording, "costs are in pawns"
    if is_narrow:
        in_cells = "cells: rolling above paying" + (", the baseline in brackets" if old else "")
    is_alike = (np.sign(savings) == np.sign(savings[:, :1])).all()
    return Chart(
        words.cheaper(solved.result) + ("" if is_alike else say(", at the present pawns a roll")),
        say("A table of the mean cost of rolling and the sure cost, by action and pawns a roll."),
        traces,
        axis(say(f"Pawns a roll ({in_cells})"), dtick=1, range=marks.cell_range(pawns)),
        rows_axis(names, 10),
        height=rows_height(names, 10 + 16 * most_lines, 10),
    )
