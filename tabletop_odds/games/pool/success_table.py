"""Success by the number of dice and the score needed, as a chart and as a table."""

import re

import numpy as np

from solvers.core.errors import shown
from solvers.pool.grid import Between, Grid
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.throws.distribution import reaches
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import hover
from tabletop_odds.charts.style import BLUE, GREY, towards
from tabletop_odds.games.pool.score_words import in_units, score_heading
from tabletop_odds.games.pool.words import noun_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, plural, rough
from tabletop_odds.words.table import TextTable

RANGE = "scores in the table"  # the pick, which is kept as it was typed
_RANGE = re.compile(r"(?:from)? *(-?\d{1,9}) *(?:to|-|–|\.\.+|…|,| ) *(-?\d{1,9})", re.IGNORECASE)


def _between(solved: SolvedDesign[DicePool]) -> Between | None:
    text = str(solved.picks.get(RANGE, "")).replace("−", "-").strip()
    if not text or solved.rules.is_yes_or_no:
        return None
    if not (found := _RANGE.fullmatch(text)):
        raise NoChart(f"The scores must be a range such as 5 to 20, or empty; got {shown(text)}.")
    low, high = sorted(map(int, found.groups()))
    return low, high


def _grid(solved: SolvedDesign[DicePool]) -> Grid:
    return solved.result.view(PoolSolution.grid, solved.picked_row, _between(solved))


def _dice(solved: SolvedDesign[DicePool], count: int | None = None) -> str:
    """As in “3 dice in Attack”, or with no count “dice in Attack”."""
    row = solved.rules.rows[solved.picked_row]
    dice = plural(noun_of(row)) if count is None else counted(count, noun_of(row))
    return f"{dice} in {row.name}" if len(solved.rules.rows) > 1 else dice


def _title(solved: SolvedDesign[DicePool], grid: Grid) -> str:
    """It names one step of the table, since more dice do not always help."""
    rules = solved.rules
    what, need = ("The chance of a yes", 1) if rules.is_yes_or_no else ("Success", rules.need)
    if need in grid.needs:
        chances = grid.success[:, grid.needs.index(need)]
        for level in (0.9, 0.5):
            if place := int(np.argmax(reaches(chances, level))):
                return (
                    f"{what} reaches {level:.0%} with {_dice(solved, grid.counts[place])}: "
                    f"{rough(chances[place])}, up from {rough(chances[place - 1])} "
                    f"with {grid.counts[place - 1]}"
                )
    return f"{what} by the number of {_dice(solved)}"


def chart(solved: SolvedDesign[DicePool]) -> Chart:
    rules, grid = solved.rules, _grid(solved)
    if rules.is_yes_or_no:
        return _yes_chart(solved, grid)
    counts, needs, row = grid.counts, grid.needs, rules.rows[solved.picked_row]
    needing = [in_units(rules, need) for need in needs]
    hovers = [
        [
            hover(f"{counted(count, noun_of(row))}, needing {need}: {percent(chance)}")
            for need, chance in zip(needing, chances, strict=True)
        ]
        for count, chances in zip(counts, grid.success, strict=True)
    ]
    texts = [[hover(percent(p, 0, 0).removesuffix("%")) for p in each] for each in grid.success]
    across, down = range(len(needs)), range(len(counts))
    traces = [
        marks.cells(across, down, grid.success, towards(BLUE), hovers, texts, zmin=0, zmax=1.4)
    ]
    if rules.need in needs:
        traces.append(marks.outlines([needs.index(rules.need)], [counts.index(row.dice)], "Now"))
    return Chart(
        _title(solved, grid),
        "A table of the chance of success, by the number of dice and the score needed.",
        traces,
        marks.named_axis(
            f"{score_heading(rules)} needed (cells: success in %)",
            [*map(amount, needs)],
            range=marks.cell_range(across),
        ),
        marks.named_axis(
            plural(noun_of(row)).capitalize(),
            [*map(str, counts)],
            range=marks.cell_range(down)[::-1],
        ),
        height=max(290, 70 + 24 * len(counts)),
    )


def _yes_chart(solved: SolvedDesign[DicePool], grid: Grid) -> Chart:
    row, chances = solved.rules.rows[solved.picked_row], grid.success[:, 0]
    hovers = [
        hover(f"{_dice(solved, count)}: {percent(chance)}")
        for count, chance in zip(grid.counts, chances, strict=True)
    ]
    colours = [BLUE if count == row.dice else GREY for count in grid.counts]
    texts = marks.labelled(percent(each, 0, 0) for each in chances)
    return Chart(
        _title(solved, grid),
        "The chance of a yes, by the number of dice.",
        [marks.bars(range(len(chances)), chances, colours, hovers, **texts)],
        marks.named_axis(plural(noun_of(row)).capitalize(), [*map(str, grid.counts)]),
        marks.chance_axis("Chance of a yes"),
    )


def table(solved: SolvedDesign[DicePool]) -> TextTable:
    rules, grid = solved.rules, _grid(solved)
    rows = [
        [str(count), *(percent(chance, 0, 0) for chance in chances)]
        for count, chances in zip(grid.counts, grid.success, strict=True)
    ]
    likely = np.argwhere(reaches(grid.success, 0.5)).tolist()
    marked = frozenset((down, across + 1) for down, across in likely)
    note = "Shaded: at least an even chance."
    if rules.usable_rerolls:
        note += " Each cell has its own best rerolls."
    dice = _dice(solved)[0].upper() + _dice(solved)[1:]
    if rules.is_yes_or_no:
        return TextTable("Chance of a yes", [dice, "Yes"], rows, note, marked)
    header = [f"{dice} ↓ {score_heading(rules)} needed →", *map(amount, grid.needs)]
    return TextTable("Chance of success", header, rows, note, marked)
