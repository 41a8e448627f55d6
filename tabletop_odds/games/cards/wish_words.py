"""What is wanted of a hand, in words and in menus."""

from itertools import groupby

from solvers.cards.rules import Cards
from solvers.cards.wanted import Wish, wishes_in
from solvers.formula.words import in_words
from tabletop_odds.words.numbers import amount, counted, listed

SIGNS = {">=": "at least", "<=": "at most", "=": "exactly"}
HOLDERS = {False: "you hold", True: "the rival holds"}
PATTERNS = {
    "alike": "of one value (a pair is 2)",
    "sets(2)": "pairs",
    "run": "in a run",
    "suited": "of one suit or kind (a flush)",
    "suited_run": "in a run of one suit",
    "different": "different kinds",
    "total": "in total value",
}


def suit_word(rules: Cards) -> str:
    return "suit" if rules.deck.all_values else "kind"


def wish_words(rules: Cards, wish: Wish) -> str:
    """As in “at least 1 of Ramp or Draw”."""
    sign, number = SIGNS[wish.sign], amount(wish.number)
    if wish.groups:
        names = listed(wish.groups, "or")
        if wish.number == 0 and wish.sign != ">=":
            return f"no {names}"
        return f"{sign} {number} {'of ' if wish.groups[1:] else ''}{names}"
    cards = counted(wish.number, "card")
    return {
        "alike": f"{sign} {cards} of one value",
        "sets(2)": f"{sign} {counted(wish.number, 'pair')}",
        "run": f"a run of {sign} {number}",
        "suited": f"{sign} {cards} of one {suit_word(rules)}",
        "suited_run": f"a run of {sign} {number} in one suit",
        "different": f"{sign} {counted(wish.number, 'kind')} of card",
        "total": f"a total of {sign} {number}",
    }[wish.pattern]


def success_words(rules: Cards) -> str:
    """A clause, such as “you hold at least 3 Land”."""
    if wishes := wishes_in(rules):
        return " and ".join(
            f"{HOLDERS[of_rival]} {listed(wish_words(rules, wish) for wish in theirs)}"
            for of_rival, theirs in groupby(wishes, lambda wish: wish.of_rival)
        )
    return "the hand succeeds" if rules.is_yes_or_no else f"you score {amount(rules.need)} or more"


def written(rules: Cards, name: str) -> str:
    return f"“{rules.declared[name].words(getattr(rules, name))}”"


def aim_words(rules: Cards) -> str:
    if wishes_in(rules):
        return f"Success is that {success_words(rules)}."
    if rules.is_yes_or_no:
        return f"Success is that {written(rules, 'score')} holds."
    score = in_words(rules.formula) or written(rules, "score")
    return f"The score is {score}, and success takes {amount(rules.need)} or more."
