"""A pool's formulas and scores in words."""

from typing import Any

from solvers.core.nouns import forms_of
from solvers.formula.tree import settings_in
from solvers.formula.words import in_words
from solvers.pool.bands import Band
from solvers.pool.rules import DicePool
from solvers.throws.readings import Symbol
from tabletop_odds.words.numbers import amount, listed, span


def score_words(rules: DicePool) -> str:
    """A phrase such as “the total plus 2”, or the formula itself where that is plainer."""
    if words := in_words(rules.formula):
        return f"the number of {words}" if isinstance(rules.formula, Symbol) else words
    return as_written(rules, "score")


def as_written(rules: DicePool, name: str) -> str:
    """The formula of that rule, with the values of the numbers that it names."""
    settings = settings_in(rules.formulas[name]).items()
    values = listed(f"{setting} {amount(value)}" for setting, value in settings)
    written = rules.declared[name].words(getattr(rules, name))
    return f"{written}, with {values}" if values else written


def _has_own_word(rules: DicePool) -> bool:
    return rules.unit != rules.declared["unit"].default


def in_units(rules: DicePool, score: Any) -> str:
    """As in “3 hits”. A score in plain points is a bare number."""
    number, (one, many) = amount(score), forms_of(rules.unit)
    if not _has_own_word(rules):
        return number
    return f"{number} {one if number in ('1', '−1') else many}"


def score_heading(rules: DicePool) -> str:
    """For an axis or a column."""
    many = forms_of(rules.unit).many if _has_own_word(rules) else "score"
    return many[0].upper() + many[1:]


def band_scores(band: Band) -> str:
    """As in “7 to 9”."""
    if band.low is None:
        return "any score" if band.high is None else f"{amount(band.high)} or less"
    if band.high is None:
        return f"{amount(band.low)} or more"
    return span(amount(band.low), amount(band.high))
