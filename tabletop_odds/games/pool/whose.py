"""Asking whose a further kind of die is, since a new kind is the player's to reroll."""

import re

from solvers.pool.rules import DicePool

# Each answer, and the role that it gives the dice.
ANSWERS = {
    "The player's, who may reroll them": "own",
    "An opponent's, thrown first": "fixed",
    "An opponent's, thrown after the rerolls": "after",
}


def rows_in_doubt(rules: DicePool) -> list[int]:
    """The places of the kinds that the player rerolls, though they may be an opponent's.

    The first is taken to be the player's, and so are all if the score sets none against another.
    """
    without_counts = re.sub(r"count\([^()]*\)", "", rules.score)
    if not rules.usable_rerolls or not re.search(r"[-<>]|beats|ties|unblocked", without_counts):
        return []
    return [place for place, row in enumerate(rules.rows) if row.role == "own" and row.dice][1:]
