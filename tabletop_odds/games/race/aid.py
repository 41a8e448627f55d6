"""The player aid."""

from solvers.race.rules import DiceRace
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, percent
from tabletop_odds.words.table import TextTable
from tabletop_odds.words.winners import wins_of


def tables(solved: SolvedDesign[DiceRace]) -> list[TextTable]:
    rules, figures = solved.rules, solved.result.figures
    seats = zip(rules.each("dice"), rules.each("head_start"), wins_of(solved.result), strict=True)
    rows = [
        [f"Player {seat}", dice, str(start), percent(wins)]
        for seat, (dice, start, wins) in enumerate(seats, 1)
    ]
    rows.append(["No winner", "", "", percent(figures["no_winner"])])
    lengths = [
        [solved.result.declared[name].label, amount(value)]
        for name in ("expected_rounds", "median_rounds", "rounds_90")
        if (value := figures[name]) is not None
    ]
    found = [TextTable("Win chances", ["Seat", "Dice", "Head start", "Chance"], rows)]
    if lengths:
        found.append(TextTable("Length of a game", ["Measure", "Rounds"], lengths))
    return found
