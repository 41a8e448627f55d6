"""Charts of finishing a plan before its deadline."""

import numpy as np

from solvers.retry.rules import RetryCost
from solvers.retry.solver import RetrySolution
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart
from tabletop_odds.charts.marks import hover, whole_axis
from tabletop_odds.charts.style import GREY, towards
from tabletop_odds.games.retry import words
from tabletop_odds.games.retry.charts import baseline_rows, by_action
from tabletop_odds.games.retry.colours import PAY, ROLL, STYLES
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted, percent, rough

_MOST_WIDE_CELLS = 7  # with more columns, “Roll 2” does not fit a phone


def finish(solved: SolvedDesign[RetryCost]) -> Chart:
    names, index, traces, own = solved.rules.actions, solved.picked_row, [], {}
    for style, (label, colour) in STYLES.items():
        chances = by_action(solved.result, f"finish_{style}")
        own[style] = rough(chances[names[index]])
        hovers = [hover(f"{name}, {label.lower()}: {percent(p)}") for name, p in chances.items()]
        texts = marks.labelled(map(rough, chances.values()))
        traces.append(
            marks.bars(
                [*chances.values()],
                range(len(names)),
                colour,
                hovers,
                label,
                orientation="h",
                **texts,
            )
        )
    return Chart(
        f"{names[index]}: the best play finishes {own['best']} of plans, only paying {own['sure']}",
        "Each action's chance of finishing with the best play, by only paying and by only rolling.",
        traces + baseline_rows(solved, "finish_best", -0.27),
        marks.chance_axis("Chance of finishing in time", range=[0, 1.15], showgrid=True),
        marks.rows_axis(names),
        caption=f"{words.plan(solved.rules)} · {words.caption(solved.rules)}",
        height=marks.rows_height(names, 58),
    )


def _cell(pay: int, roll: int, is_narrow: bool) -> str:
    if is_narrow:
        return str(roll or "")
    return hover(f"Pay {pay}" if pay else "", f"Roll {roll}" if roll else "") or "Wait"


def best_play(solved: SolvedDesign[RetryCost]) -> Chart:
    rules, index, owed = solved.rules, solved.picked_row, words.owed(solved)
    best = solved.result.view(RetrySolution.best_play, index)
    pay, roll, chance, cautious = (
        each[:, 1:, rules.budget - owed]
        for each in (best.pay, best.roll, best.chance, best.cautious)
    )
    is_narrow = rules.tasks > _MOST_WIDE_CELLS
    texts, hovers = np.empty((2, *pay.shape), object)
    for at in np.ndindex(pay.shape):
        texts[at] = _cell(int(pay[at]), int(roll[at]), is_narrow) if chance[at] else ""
        hovers[at] = hover(
            f"{counted(at[1] + 1, 'task')} and {counted(at[0] + 1, 'turn')} left",
            words.play(int(pay[at]), int(roll[at])) if chance[at] else "Too late",
            f"Finishes {percent(chance[at])} of the time",
            f"With no roll this turn: {percent(cautious[at])}" if roll[at] else "",
        )
    rolling = f"{(roll > 0).sum()} of {counted(roll.size, 'position')}"
    tasks, turns = np.arange(1, rules.tasks + 1), np.arange(1, rules.turns + 1)
    kinds = (
        ("Only pay", PAY, (roll == 0) & (chance > 0)),
        ("Roll some", ROLL, roll > 0),
        ("Too late", GREY, chance == 0),
    )
    traces = [
        marks.cells(
            tasks,
            turns,
            np.where(here, chance, np.nan),
            towards(colour),
            hovers.tolist(),
            np.where(here, texts, "").tolist(),
            name,
            zmin=-0.5,
            zmax=1.35,
        )
        for name, colour, here in kinds
        if here.any()
    ]
    debt = words.pawns(rules, owed) if owed else "nothing"
    in_cells = "cells: tasks to roll for; " if is_narrow else ""
    return Chart(
        f"{rules.actions[index]}, with {debt} owed: rolling is right in {rolling}",
        "A heatmap of how many tasks to pay for and to roll for, by tasks and turns left.",
        traces,
        whole_axis(f"Tasks left ({in_cells}darker is likelier to finish)", tasks),
        whole_axis("Turns left", turns, showgrid=False),
        caption=f"{words.plan(rules)} · {words.caption(rules, index)}",
        height=max(290, 90 + (20 if is_narrow else 34) * rules.turns),
    )
