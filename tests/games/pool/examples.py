"""Small random pools with every role and rule in play, for this game's tests and shared ones."""

from random import Random

from hypothesis import strategies as st

from solvers.pool.rules import DicePool
from tabletop_odds import solve

NUMBERED = ["d2", "d3", "d4", "d{0,1,1,3}", "d{-1,0,2}", "d3+1", "2x 1, 2, 5", "-1, 0, 1, -"]
WITH_SYMBOLS = ["2x hit, 2 hit, -", "hit, block, 2x -", "1 + hit, 2 + block, 2", "hit + block, 3"]
CARDS = [*WITH_SYMBOLS, "3x 1, 2x 2 + hit, 4", "2x 1, 2x 2, 2x 3"]
SIGNS = ["=", "!=", "<", "<=", ">", ">="]


def reading(pick, rows, symbols):
    number = pick(["1", "2", "2", "3", "threshold", "0"])
    first, second = pick([(rows[0], rows[-1]), (pick(rows), pick(rows))])
    of_a_row = pick(
        [
            *symbols,
            *symbols,
            *("total", "total", "highest", "lowest", "alike", "different", "run"),
            *(f"highest({number})", f"lowest({number})", f"count({pick(SIGNS)}{number})"),
        ]
    )
    paired = [f"{name}({first}, {second})" for name in ("beats", "ties", "unblocked")]
    paired.append(f"{pick(['beats', 'ties'])}({first}, {second}, {number})")
    return pick([of_a_row, of_a_row, f"{first}.{of_a_row}", pick(paired) if rows[1:] else of_a_row])


def formula(pick, rows, symbols, depth=2):
    if not depth or pick([True, False, False]):
        return reading(pick, rows, symbols)
    first, second = (formula(pick, rows, symbols, depth - 1) for _ in range(2))
    number = pick(["1", "2", "-3", "bonus"])
    other = pick([second, f"({second})", number])
    return pick(
        [
            f"{first} + {other}",
            f"{other} - {first}",
            f"{first} * {other}",
            f"{first} {pick([*SIGNS, '==', 'and', 'or'])} {other}",
            f"{pick(['min', 'max'])}({other}, {first})",
            f"if({first}, {other}, {number})",
            pick([f"({first}) / 2", f"-({first})", f"(not {first})", f"abs({first})"]),
            pick([f"mod({first}, {pick([2, -3])})", f"pick({first}, {other}, {number}, 5)"]),
            f"{pick(['', rows[0] + '.'])}count({pick(SIGNS)} ({first}))",
        ]
    )


def random_pool(seed, most=2, most_rerolls=3):
    pick = Random(seed).choice
    rows = ["A", "B", "C"][: pick([1, 2, 2, 3])]
    roles = [pick(["own", "own", "fixed", "after", "deck"]) for _ in rows]
    roles[0] = pick(["own", "own", roles[0]])
    faces = [pick(CARDS if role == "deck" else NUMBERED + WITH_SYMBOLS) for role in roles]
    faces[-1] = pick([faces[-1], faces[-1], faces[0]]) if roles[-1] != "deck" else faces[-1]
    counts = [pick([*range(most + 1), 1, 2, most]) for _ in rows]
    counts[0] += pick([0, 1, 2]) if len(rows) == 1 else 0
    counts = [min(n, 2) if role == "deck" else n for role, n in zip(roles, counts, strict=True)]
    symbols = [symbol for symbol in ("hit", "block") if symbol in " ".join(faces)]
    return DicePool(
        dice=rows,
        faces=faces,
        count=counts,
        role=roles,
        score=formula(pick, rows, symbols),
        need=pick([1, 1, 2, 2, 3, 0, 4, 6, -1]),
        threshold=pick([1, 2, 3]),
        bonus=pick([-2, 0, 1]),
        rerolls=pick([0, *range(most_rerolls + 1), *range(1, most_rerolls + 1)]),
        reroll_most=pick([None, None, 1, 2]),
        keeping=pick(["free", "one_more"]),
        locked=pick(["", pick(["1", "0", "2", *symbols])]),
        aim=pick(["need", "mean"]),
    )


def pools(**limits):
    return st.integers(0, 2**32).map(lambda seed: random_pool(seed, **limits))


def with_further_rules(seed, **limits):
    """A given that is rare, or a goal that is far, is left out: a simulation would not meet it."""
    rules, pick = random_pool(seed, **limits), Random(seed + 1).choice
    rules = rules.replace(
        unit=pick(["point", "damage", "success/successes"]),
        bands=pick(["", "", "Miss, Hit from 2", "Low from 0, Fair from 1, High from 4", "All"]),
    )
    if pick([True, False, False]):
        given = formula(pick, list(rules.dice), list(rules.vocabulary.symbols), depth=1)
        conditional = rules.replace(given=given, rerolls=0)
        rules = conditional if solve(conditional).figures["given_chance"] > 0.1 else rules
    racing = rules.replace(goal=pick([None, 1, 2, 5, 8]))
    return racing if (solve(racing).figures["expected_throws"] or 0) < 20 else rules


def whole_pools(**limits):
    return st.integers(0, 2**32).map(lambda seed: with_further_rules(seed, **limits))


RANDOM_RULES = whole_pools()


def chance_against(rules, figure):
    scores = solve(rules).tables["scores"]
    return scores["chance"][scores["score"] < rules.need].sum()


TABS = ["odds", "rerolls"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "What is advantage on a d20 worth?": "79.8% +24.8 pp",
    "Which weapon is the best against which monster?": "“Club” is nowhere the best",
    "Which dice should I keep for five of a kind?": "Keep 1, 1, and reroll 3 dice",
    "How much damage gets past the defence dice?": "45.7%",
}
# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    ("faces=hit,miss&base.count=0", "The score is always 0"),
    ("count=0&rerolls=2&base.rerolls=1", "No die in this pool can be rerolled"),
    ("faces=d100&count=100&rerolls=10", "Too large"),
    ("faces=4x+ace,48x+-&role=deck&count=5&score=ace&need=1", "34.1% of draws"),
    ("count=4&rerolls=3&keeping=one_more&locked=1&need=30", "cannot be reached"),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[n][0] for n in (0, 1)]

# What the file and the link in tests/files/format_1 hold, and the defaults of that format.
KEPT_RULES = DicePool(
    dice=["Red & gold", "Shields", "Deck"],
    faces=["2x hit, 2 hit + 🔥, skull, 3, -", "d4!", "2x ace, 6x -"],
    count=[3, 1, 2],
    role=["own", "after", "deck"],
    score="max(0, hit + ace + bonus - Shields.count(>=threshold))",
    need=2,
    threshold=3,
    bonus=-1,
    rerolls=2,
    reroll_most=2,
    keeping="one_more",
    locked="skull",
    aim="mean",
)
KEPT_DEFAULTS = (
    "dice=Dice&faces=d6&count=3&role=own&score=total&need=11&threshold=4&bonus=0&rerolls=0"
    "&reroll_most=none&keeping=free&locked=&aim=need"
)
