"""The player aid."""

from contextlib import suppress

import numpy as np

from solvers.core.errors import Refused
from solvers.core.numbers import as_decimal
from solvers.dice.spelled import is_a_roll
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.sides import battle_of
from tabletop_odds.games.skirmish import retreat, words
from tabletop_odds.games.skirmish.balance import balance_of, rivals
from tabletop_odds.games.skirmish.balance_charts import headings
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, percent
from tabletop_odds.words.table import TextTable

_MOST_ROWS = 16
_MOST_LETTERS_ACROSS = 56


def _units(rules: Skirmish) -> TextTable:
    battle, faces = battle_of(rules), words.unnamed_die(rules)
    rows = [
        [
            unit.name,
            as_decimal(unit.cost),
            words.roll(unit.chance, faces),
            words.roll(defending.chance, faces),
            ", ".join(words.abilities(unit)) or MISSING,
        ]
        for unit, defending in zip(battle.attacker.units, battle.defender.units, strict=True)
    ]
    notes = ["Units are lost from the top down.", words.hits_taken(rules)]
    if faces:
        has_own = any(map(is_a_roll, (*rules.each("attack"), *rules.each("defence"))))
        notes.append(f"Roll a d{faces} for each shot{' that names no dice' if has_own else ''}.")
    if any(rules.each("volley")):
        notes.append("A volley is fired once, before the first round.")
    if any(rules.each("first_strike")):
        notes.append("What a first strike destroys does not fire back.")
    header = ["Unit", "Cost", "Hits attacking", "Hits defending", "Special"]
    return TextTable("Units", header, rows, " ".join(filter(None, notes)))


def _matchups(solved: SolvedDesign[Skirmish]) -> TextTable:
    balance = balance_of(solved)
    shown = rivals(balance)
    letters_across = sum(max(map(len, balance.units[place].split())) for place in shown)
    armies, columns = headings(balance, shown, lettered=letters_across > _MOST_LETTERS_ACROSS)
    rows = [
        [army, *(percent(each, 0, 0) for each in balance.attacker_wins[row, shown])]
        for army, row in zip(armies, shown, strict=True)
    ]
    ahead = np.argwhere(balance.leads[shown][:, shown].round(9) > 0).tolist()
    return TextTable(
        f"The attacker's win chance, with {words.points(solved.rules.budget)} a side",
        ["Attacking ↓ defending →", *columns],
        rows,
        "Fought to the end. Shaded: the attacker wins more often than the defender.",
        frozenset((row, column + 1) for row, column in ahead),
    )


def tables(solved: SolvedDesign[Skirmish]) -> list[TextTable]:
    """The units, and what else these rules allow and a page holds."""
    found = [_units(solved.rules)]
    with suppress(Refused):
        found.append(_matchups(solved))
    # Under a round limit, the advice would hold for the first round alone.
    if solved.rules.rounds is None:
        with suppress(Refused):
            if len((leaving := retreat.table(solved)).rows) <= _MOST_ROWS:
                found.append(leaving)
    return found
