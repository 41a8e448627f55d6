"""The player aid."""

from contextlib import suppress

from solvers.cards.rules import Cards
from solvers.core.errors import Refused
from tabletop_odds.games.cards import copies, hands, mulligans
from tabletop_odds.games.cards.charts import turns_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import percent
from tabletop_odds.words.table import TextTable


def tables(solved: SolvedDesign[Cards]) -> list[TextTable]:
    """Those that apply to these rules, and are not too large."""
    found = []
    for make in mulligans.table, hands.table, copies.table:
        with suppress(Refused):
            found.append(make(solved))
    with suppress(Refused):
        found.append(by_turn(solved))
    return found or [by_turn(solved)]


def by_turn(solved: SolvedDesign[Cards]) -> TextTable:
    turns = turns_of(solved.result)
    rows = [[str(turn), str(cards), percent(success)] for turn, cards, success in turns]
    now = frozenset((row, 2) for row, each in enumerate(turns) if each.turn == solved.rules.turns)
    note = "Turn 0 is the opening hand."
    if solved.rules.mulligans != 0:
        note += " The cards seen are with no mulligan."
    return TextTable("Success by turn", ["Turn", "Cards seen", "Success"], rows, note, now)
