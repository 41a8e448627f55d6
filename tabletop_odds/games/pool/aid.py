"""The player aid, whose tables the page shows too."""

from contextlib import suppress

from solvers.core.errors import TooLarge
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from tabletop_odds.charts.marks import thinned
from tabletop_odds.games.pool import success_table
from tabletop_odds.games.pool.rerolls import prospects, prospects_header
from tabletop_odds.games.pool.score_words import band_scores, in_units, score_heading
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, percent
from tabletop_odds.words.table import TextTable

_MOST_SCORES = 120


def tables(solved: SolvedDesign[DicePool]) -> list[TextTable]:
    found = []
    for make in (
        (success_table.table, crib) if solved.rules.usable_rerolls else [success_table.table]
    ):
        with suppress(TooLarge):
            found.append(make(solved))
    return [*([results(solved)] if solved.rules.bands else []), *(found or [scores(solved)])]


def results(solved: SolvedDesign[DicePool]) -> TextTable:
    rows = [
        [band.name, band_scores(band), percent(solved.result.figures[f"band_{place}"])]
        for place, band in enumerate(solved.rules.named_results, 1)
    ]
    return TextTable("Results", ["Result", score_heading(solved.rules), "Chance"], rows)


def crib(solved: SolvedDesign[DicePool]) -> TextTable:
    rules = solved.rules
    rows = [
        [line.throw, percent(line.chance), line.keep, *prospects(rules, line.success, line.mean)]
        for line in solved.result.view(PoolSolution.crib)
    ]
    aim = f"a score of {in_units(rules, rules.need)} or more"
    if rules.is_yes_or_no or rules.aim == "mean":
        aim = "a yes" if rules.is_yes_or_no else "the highest mean"
    left = counted(rules.usable_rerolls, "reroll")
    note = f"For the first throw alone, with {left} left and {aim} as the aim."
    header = ["Throw", "Comes up", "Keep", *prospects_header(rules)]
    return TextTable("What to keep from the commonest first throws", header, rows, note)


def scores(solved: SolvedDesign[DicePool]) -> TextTable:
    rules, odds = solved.rules, solved.result.view(PoolSolution.odds)
    if rules.is_yes_or_no:
        answers = zip(odds.scores, odds.exactly, strict=True)
        rows = [["Yes" if score else "No", percent(chance, 2)] for score, chance in answers]
        return TextTable("Each answer", ["Answer", "Chance"], rows)
    columns = [thinned(column, _MOST_SCORES) for column in odds]
    rows = [
        [amount(score), *(percent(chance, 2) for chance in chances)]
        for score, *chances in zip(*columns, strict=True)
    ]
    note = ""
    if len(rows) < len(odds.scores):
        note = f"{len(rows)} of the {len(odds.scores):,} scores. Export the table for them all."
    header = [score_heading(rules), "Exactly", "At least", "At most"]
    if rules.bands:
        header.append("Result")
        for row, score in zip(rows, columns[0], strict=True):
            row.append(next((band.name for band in rules.named_results if band.holds(score)), ""))
    needed = frozenset((n, 2) for n, score in enumerate(columns[0]) if score == rules.need)
    return TextTable("Every score", header, rows, note, needed)
