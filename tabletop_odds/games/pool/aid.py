"""The player aid, whose tables the page shows too."""

from contextlib import suppress

from solvers.core.errors import TooLarge
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.throws.distribution import reaches
from tabletop_odds.charts.marks import thinned
from tabletop_odds.games.pool.words import noun_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent, plural
from tabletop_odds.words.table import TextTable

_MOST_SCORES = 120


def tables(solved: SolvedDesign[DicePool]) -> list[TextTable]:
    found = []
    for make in (success, crib) if solved.rules.usable_rerolls else (success,):
        with suppress(TooLarge):
            found.append(make(solved))
    return found or [scores(solved)]


def success(solved: SolvedDesign[DicePool]) -> TextTable:
    rules, row = solved.rules, solved.rules.rows[solved.picked_row]
    grid = solved.result.view(PoolSolution.grid, solved.picked_row)
    rows = [
        [str(count), *(percent(chance, 0, 0) for chance in chances)]
        for count, chances in zip(grid.counts, grid.success, strict=True)
    ]
    likely = frozenset(
        (down, across)
        for down, chances in enumerate(grid.success)
        for across, chance in enumerate(chances, 1)
        if reaches(chance, 0.5)
    )
    dice = plural(noun_of(row)).capitalize() + (f" in {row.name}" if len(rules.rows) > 1 else "")
    note = "Shaded: at least an even chance."
    if rules.usable_rerolls:
        note += " Each cell has its own best rerolls."
    header = [f"{dice} ↓ score needed →", *map(amount, grid.needs)]
    return TextTable("Chance of success", header, rows, note, likely)


def crib(solved: SolvedDesign[DicePool]) -> TextTable:
    rules = solved.rules
    rows = [
        [line.throw, percent(line.chance), line.keep, percent(line.success), amount(line.mean)]
        for line in solved.result.view(PoolSolution.crib)
    ]
    aim = "the highest mean" if rules.aim == "mean" else f"a score of {amount(rules.need)} or more"
    left = counted(rules.usable_rerolls, "reroll")
    note = f"For the first throw alone, with {left} left and {aim} as the aim."
    header = ["Throw", "Comes up", "Keep", "Success", "Mean score"]
    return TextTable("What to keep from the commonest first throws", header, rows, note)


def scores(solved: SolvedDesign[DicePool]) -> TextTable:
    odds = solved.result.view(PoolSolution.odds)
    columns = [thinned(column, _MOST_SCORES) for column in odds]
    rows = [
        [amount(score), *(percent(chance, 2) for chance in chances)]
        for score, *chances in zip(*columns, strict=True)
    ]
    note = ""
    if len(rows) < len(odds.scores):
        note = f"{len(rows)} of the {len(odds.scores):,} scores. Export the table for them all."
    needed = frozenset((n, 2) for n, score in enumerate(columns[0]) if score == solved.rules.need)
    return TextTable("Every score", ["Score", "Exactly", "At least", "At most"], rows, note, needed)
