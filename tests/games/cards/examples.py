"""Small random decks with every rule in play, for this game's tests and shared ones."""

from contextlib import suppress
from random import Random

from hypothesis import strategies as st

from solvers.cards import Cards, CardsSolution
from solvers.core.errors import Refused, RuleError
from tabletop_odds import solve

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
    while True:
        with suppress(RuleError, Refused):
            if rules := _attempt(pick, largest):
                return rules


RANDOM_RULES = st.integers(0, 2**32).map(random_deck)


def chance_against(rules, figure):
    scores = solve(rules).tables["scores"]
    return scores["chance"][scores["score"] < rules.need].sum()


TABS = ["odds", "hands", "mulligans"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "Will I have four lands by turn 3?": "at least 4 Land in 63.2% of games",
    "Which hands should I mulligan for a combo?": "The best play throws in",
    "With jokers, is a run rarer than a set?": "Hands in 7 cards, the rarest first",
}
# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    ("hand=0&draws=0&mulligans=2&base.hand=60", "The most that can come up is 0"),
    ("given=Land>7&values=1&base.turns=3", "never holds"),
    (
        "cards=A&cards=B&copies=2&values=1..100&hand=100&score=run*suited_run*total*alike",
        "Too large",
    ),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[n][0] for n in (0, 1)]

# What the file and the link in tests/files/format_2 hold, and the defaults of that format.
KEPT_RULES = Cards(
    cards=["Red & gold", "Blue", "Joker"],
    copies=[2, 1, 3],
    values=["1..5", "2x 1, 7", ""],
    tags=["warm, big", "", "big"],
    wild=[False, False, True],
    deck_size=20,
    hand=4,
    draws=2,
    turns=1,
    score='run + "Red & gold" - Rival.big',
    need=2,
    rival=2,
    given="Blue <= 2",
    mulligans=2,
    mulligan_cost=0,
    keep="warm >= 1",
)
KEPT_DEFAULTS = (
    "cards=Land&cards=Spell&copies=24&copies=36&values=&tags=&wild=false&deck_size=none&hand=7"
    "&draws=1&turns=0&score=Land&need=3&rival=0&given=&mulligans=0&mulligan_cost=1&keep="
)
