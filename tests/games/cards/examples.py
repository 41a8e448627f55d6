"""Small random decks with every rule in play, for this game's tests and shared ones."""

from contextlib import suppress
from itertools import count
from random import Random

from hypothesis import strategies as st

from solvers.cards import Cards, CardsSolution
from solvers.core.errors import Refused, RuleError

VALUES = ["", "", "2", "1..3", "1..3", "2..4", "1, 1, 2", "-1, 0, 3", "1, 4"]
SIGNS = ["=", "!=", "<", "<=", ">", ">=", ">="]


def reading(pick, groups, owners):
    number, owner = pick([1, 2, 2, 3]), pick(["", "", "", *(f"{each}." for each in owners)])
    return owner + pick(
        [
            *(pick(groups) for _ in range(4)),
            f"either({pick(groups)}, {pick(groups)})",
            *("total", "highest", "lowest", "alike", "suited", "run", "suited_run", "different"),
            *(f"{name}({number})" for name in ("highest", "lowest", "sets")),
            f"count({pick(SIGNS)}{number})",
        ]
    )


def formula(pick, groups, owners, depth=2):
    if not depth or pick([True, False, False]):
        return reading(pick, groups, owners)
    first, second = (formula(pick, groups, owners, depth - 1) for _ in range(2))
    return pick(
        [
            f"{first} {pick('+-*')} ({second})",
            f"({first}) {pick(SIGNS)} {pick([second, 0, 1, 2, 2, 3])}",
            f"({first}) >= {pick([1, 2])} {pick(['and', 'or'])} ({second}) {pick(SIGNS)} 1",
            f"{pick(['min', 'max'])}({first}, {second})",
            f"count({pick(SIGNS)} ({first}))",
        ]
    )


def _attempt(pick, largest):
    names = ["A", "B", "C", "D"][: pick([1, 2, 3, 3, 4])]
    tags = [pick(["", "red", "red, big"]) for _ in names]
    groups = [*names, *(["red"] if any(tags) else [])]
    mulligans = pick([0, 0, 0, 1, 1, 2, None])
    whose = ["Rival", pick(groups)]
    test = f"{reading(pick, groups, whose[1:])} {pick(SIGNS)} {pick([1, 2])}"
    rules = Cards(
        cards=names,
        copies=[pick([0, 1, 1, 1, 2, 2, 3]) for _ in names],
        values=[pick(VALUES) for _ in names],
        tags=tags,
        wild=[pick([False, False, False, True]) for _ in names],
        deck_size=pick([None, None, largest - 1]),
        hand=pick([0, 1, 2, 2, 3, 3, 4]),
        draws=pick([0, 1, 1, 1, 2]),
        turns=pick([0, 0, 1, 1, 2, 9]),
        score=formula(pick, groups, whose),
        need=pick([1, 1, 1, 2, 2, 3, 0]),
        rival=pick([0, 1, 2, 2]),
        given=pick(["", "", "", f"{reading(pick, groups, whose)} >= 1"]),
        mulligans=mulligans,
        mulligan_cost=0 if mulligans is None else pick([0, 1, 1, 2]),
        keep=pick(["", test]),
    )
    if not 3 <= rules.deck.size <= largest:
        return None
    solution = CardsSolution(rules)
    # A simulation must meet games that count.
    is_met = solution.mulligan_chance() < 0.99 and (solution.given_chance() or 1) > 0.01
    return rules if is_met and (solution.variance() or pick(range(8)) == 0) else None


def random_deck(seed, largest=9):
    """Few have a score that never varies."""
    pick = Random(seed).choice
    for _ in count():
        with suppress(RuleError, Refused):
            if rules := _attempt(pick, largest):
                return rules


RANDOM_RULES = st.integers(0, 2**32).map(random_deck)
