"""The player aid."""

from contextlib import suppress

import numpy as np

from solvers.core.errors import Refused
from solvers.retry.rules import RetryCost
from tabletop_odds.games.retry import scenario_words, words
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.table import TextTable


def tables(solved: SolvedDesign[RetryCost]) -> list[TextTable]:
    found = [_roll_or_pay(solved)]
    with suppress(Refused):  # no scenario, or one that is too large
        found.append(scenario_words.this_turn(solved))
    return found


def _roll_or_pay(solved: SolvedDesign[RetryCost]) -> TextTable:
    costs = solved.result.columns("costs")
    shape = len(solved.rules.actions), -1
    expected, sure = (
        np.array(costs[name], float).reshape(shape) for name in ("expected_cost", "sure_cost")
    )
    rows = [
        [name, *map(words.cost_cell, *row)]
        for name, *row in zip(solved.rules.actions, expected, sure, strict=True)
    ]
    for row, pawns in zip(rows, solved.rules.each("pawns"), strict=True):
        row[pawns] += " (the rule)"
    header = [
        "Action",
        *(f"{words.pawns(solved.rules, n + 1)} a roll" for n in range(sure.shape[1])),
    ]
    marked = frozenset((row, column + 1) for row, column in np.argwhere(expected < sure).tolist())
    note = "Costs are in pawns; rolling's is the mean. Shaded: rolling is cheaper."
    return TextTable("Roll or pay?", header, rows, solved.rules.wording(note), marked)
