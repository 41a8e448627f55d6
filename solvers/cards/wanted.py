"""What is wanted of a hand, as menus can say it: “at least 2 Land and at least 1 of Ramp or Draw”.

One wish for at least so many is a score and its need, so that the need can be dragged. Any others
are a formula that gives 1 for a yes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.cards.readings import HELD, OF_VALUES, Hand, OfCards
from solvers.cards.rules import Cards
from solvers.cards.vocabulary import RIVAL
from solvers.formula.spelling import written_name
from solvers.formula.tree import Chain, Formula, Number

SIGNS = (">=", "<=", "=")
# Each with the number that is usually wanted of it.
PATTERNS = {
    "alike": 2,
    "sets(2)": 2,
    "run": 3,
    "suited": 5,
    "suited_run": 3,
    "different": 2,
    "total": 21,
}


class Wish(NamedTuple):
    """So many cards of any of some rows or tags, or else of a pattern."""

    number: int
    groups: tuple[str, ...] = ()
    pattern: str = ""
    sign: str = ">="
    of_rival: bool = False

    @property
    def reading(self) -> str:
        names = [*map(written_name, self.groups)]
        what = self.pattern or (f"either({', '.join(names)})" if names[1:] else names[0])
        return f"{RIVAL}.{what}" if self.of_rival else what


def patterns_in(rules: Cards) -> list[str]:
    """Those that this deck can be asked for. A row may have taken a pattern's name."""
    deck = rules.deck
    words = {pattern: pattern.partition("(")[0] for pattern in PATTERNS}
    return [
        pattern
        for pattern, word in words.items()
        if (deck.all_values or word not in OF_VALUES) and not deck.group(word)[1]
    ]


def wishes_in(rules: Cards) -> list[Wish]:
    """Empty if menus cannot say the score."""
    formula = rules.formula
    if isinstance(formula, OfCards):
        tests: Sequence[Formula] = [Chain((formula, Number(rules.need)), (">=",))]
    elif rules.need != 1:
        return []
    else:
        is_several = isinstance(formula, Chain) and formula.signs[0] == "and"
        tests = formula.operands if isinstance(formula, Chain) and is_several else [formula]
    wishes = [wish for test in tests if (wish := _wish(rules, test))]
    return wishes if len(wishes) == len(tests) else []


def _wish(rules: Cards, test: Formula) -> Wish | None:
    match test:
        case Chain((OfCards() as reading, Number(number)), (sign,)) if sign in SIGNS:
            wish = Wish(number, sign=sign, of_rival=reading.hand == Hand.RIVAL)
        case _:
            return None
    if reading.name == HELD:
        is_plain = all(name in rules.deck.groups for name in reading.groups)
        return wish._replace(groups=reading.groups) if is_plain else None
    pattern = "sets(2)" if (reading.name, reading.number) == ("sets", Number(2)) else reading.name
    is_plain = pattern in patterns_in(rules) and not reading.groups
    return wish._replace(pattern=pattern) if is_plain else None


def wanting(rules: Cards, wishes: Sequence[Wish]) -> Cards:
    """A rival who is asked about, and has no cards, gets a hand like the player's."""
    rival = rules.rival or (rules.hand if any(each.of_rival for each in wishes) else 0)
    if [each.sign for each in wishes] == [">="]:
        return rules.replace(score=wishes[0].reading, need=wishes[0].number, rival=rival)
    score = " and ".join(f"{each.reading} {each.sign} {each.number}" for each in wishes)
    return rules.replace(score=score, need=1, rival=rival)


def further_wish(rules: Cards, wishes: Sequence[Wish]) -> Wish:
    """One of the first row that is not yet asked for."""
    asked = {name for wish in wishes for name in wish.groups}
    return Wish(1, (next((name for name in rules.cards if name not in asked), rules.cards[0]),))
