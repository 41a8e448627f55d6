"""When the deck changes, this replaces the rules that no longer fit it."""

from contextlib import suppress
from typing import Any

from solvers.cards.rules import Cards
from solvers.cards.wanted import further_wish, wanting
from solvers.core.errors import RuleError

_ANY_DECK = {"score": "0", "given": "", "keep": "", "mulligans": 0}


def refitted(rules: Cards, **changes: Any) -> Cards:
    """A formula stays if it can still be read. Sizes give way only to a deck of other cards.

    Raises RuleError if the changes are wrong in themselves.
    """
    with suppress(RuleError):
        return rules.replace(**changes)
    wanted = rules.as_dict() | changes
    fitted = rules.replace(**changes | _ANY_DECK | {"hand": 0, "deck_size": None})
    size = fitted.deck.size
    if len(set(fitted.cards) - set(rules.cards)) > 1:
        wanted["deck_size"] = rules.deck_size if size <= (rules.deck_size or 0) else None
        wanted["hand"] = min(rules.hand, wanted["deck_size"] or size)
    fitted = fitted.replace(hand=wanted["hand"], deck_size=wanted["deck_size"])
    fitted = wanting(fitted, [further_wish(fitted, [])])
    for names in ("score", "need"), ("keep",), ("mulligans",), ("given",):
        with suppress(RuleError):
            fitted = fitted.replace(**{name: wanted[name] for name in names})
    return fitted
