"""A score's formula in words."""

from solvers.formula.tree import settings_in
from solvers.formula.words import in_words
from solvers.pool.rules import SCORE, DicePool
from solvers.throws.readings import Symbol
from tabletop_odds.words.numbers import amount, listed


def score_words(rules: DicePool) -> str:
    """A phrase such as “the total plus 2”, or the formula itself where that is plainer."""
    if words := in_words(rules.formula):
        return f"the number of {words}" if isinstance(rules.formula, Symbol) else words
    values = listed(f"{name} {amount(value)}" for name, value in settings_in(rules.formula).items())
    written = SCORE.words(rules.score)
    return f"{written}, with {values}" if values else written
