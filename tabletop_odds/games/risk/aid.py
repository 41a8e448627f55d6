"""The player aid."""

from solvers.risk.rules import Risk
from solvers.risk.solver import RiskSolution
from tabletop_odds.games.risk.words import by_cell, cell_text, opening, rulebook, state_words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import percent
from tabletop_odds.words.table import Table

_AID_SIZE = 12


def tables(solved: SolvedDesign[Risk]) -> list[Table]:
    start, result = opening(solved.rules), solved.result
    strategy = result.view(RiskSolution.strategy_at, *start)
    cells = {throw: cell_text(strategy, numbers) for throw, numbers in by_cell(strategy).items()}
    highs, seconds = sorted({t[0] for t in cells}), sorted({t[1:] for t in cells})
    rows = [
        [str(second[0]) if second else "Dice", *(cells.get((high, *second), "") for high in highs)]
        for second in seconds
    ]
    most = str(strategy.dice.max())
    fewer = {
        (r, c) for r, row in enumerate(rows) for c, n in enumerate(row) if c and n not in ("", most)
    }
    note = rulebook(result.view(RiskSolution.rulebook, *start))
    if solved.rules.defence == "optimal":
        note += f" This holds at {state_words(solved.rules, start)}; it can change as armies fall."
    corner = "Second die ↓ highest →" if seconds[0] else "Highest die"
    card = Table(
        "Defence card: how many dice to throw",
        [corner, *map(str, highs)],
        rows,
        note,
        frozenset(fewer),
    )
    grid = result.view(RiskSolution.conquest_map, _AID_SIZE, 0)
    rows = [
        [str(defenders), *(percent(chance, 0, 0) for chance in chances)]
        for defenders, chances in zip(grid.defenders, grid.chances, strict=True)
    ]
    likely = frozenset((r, c + 1) for r, c in zip(*(grid.chances >= 0.5).nonzero(), strict=True))
    header = ["Defenders ↓ attackers →", *map(str, grid.attackers)]
    note = "Attackers are fighters only. Shaded: at least an even chance."
    return [card, Table("Conquest chance", header, rows, note, likely)]
