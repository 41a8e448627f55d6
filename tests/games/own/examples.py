"""Games with known values, and small random ones, for this game's tests and the shared ones."""

from contextlib import suppress
from functools import cache
from itertools import count
from urllib.parse import urlencode

from hypothesis import settings
from hypothesis import strategies as st

from solvers.core.declarations import Request
from solvers.core.errors import Refused
from solvers.own.rules import DEFAULT_TURN, OwnGame
from tabletop_odds import solve
from tests.games.own.random_turns import random_game

PIG = "\n".join(DEFAULT_TURN.splitlines()[1:-1])
BAG = """\
while Bag.left > 0:
    draw Bag
    if Bag.white > 7: lose
    choose:
        Draw again
        Keep: stop
points = Bag.total
win"""
RISK = """\
while attackers > 0 and defenders > 0:
    throw min(3, attackers) Attack
    other chooses n from 1 to min(2, defenders)
    throw n Defence
    kills = beats(Attack, Defence)
    attackers -= min(n, attackers) - kills
    defenders -= kills
if defenders = 0: win
lose"""


def game(turn, counters=None, dice=None, decks=None, **rules):
    """`counters` have their starts, and `dice` and `decks` their faces. A " / " starts a line."""
    counters, rows = counters or {"gold": 0}, (dice or {}) | (decks or {})
    return OwnGame(
        counters=list(counters),
        start=list(counters.values()),
        dice=list(rows),
        faces=list(rows.values()),
        deck=[name in (decks or {}) for name in rows],
        turn=turn.replace(" / ", "\n"),
        **rules,
    )


def pig(goal, **rules):
    return game(PIG, {"banked": 0, "goal": goal}, **rules)


@cache  # finding one takes a solve or two, and the shared tests ask for hundreds
def small_game(number):
    """A random game that ends however it is played, and is quick to solve in fractions."""
    for rules in map(random_game, count(1000 * number)):
        result = solve(rules)
        with suppress(Refused):
            if result.cost(Request("no_winner")).seconds < 0.03:
                result.figures["no_winner"]
                return rules
    return None


RANDOM_RULES = st.integers(0, settings.default.max_examples).map(small_game)

TABS = ["odds", "over-time", "sample-game"]
# Each worked question on Home, and what the page that it opens must say.
ANSWERS = {
    "What is a fifth turn worth?": "pp",
    "Is playing for points the way to win?": "64.6% −8.2 pp",
    "Do ten shots get through the saves?": "39.0% of games are won",
    "Does the first player win my race too often?": "Player 1 wins 59.0%",
}


def link(turn, **rules):
    return urlencode({"v": 2, "turn": turn, "counters": "gold", "start": 0} | rules, doseq=True)


# A link's query, and what one of the tabs must say.
AWKWARD_LINKS = [
    (link("win", **{"base.players": 2}), "Every game is won"),
    (link("gold = d6"), "Stop after 10 rounds"),
    (link('gold += d2; end "<b>"', players=2), "&lt;b&gt;"),
    (link("gold += 1"), "no end to them"),
]
LINKS_FOR_TOOLS = [AWKWARD_LINKS[n][0] for n in (0, 1)]

# What the file and the link in tests/files/format_2 hold, and the defaults of that format.
KEPT_RULES = game(
    '# Grüße & <b>\nthrow 2 "Red dice"\ndraw Events\nchoose:\n    Keep: gold += hit\n'
    "\tRob if Events.storm: other.gold -= 1; bank += 1\n\nif gold >= 3: win Rich",
    {"gold": 0, "bank": -2},
    {"Red dice": "2x hit, 2 hit + 🔥, 3x -"},
    {"Events": "2x storm, 3x calm"},
    shared=[False, True],
    players=2,
    rounds=4,
    aim="score",
    score="gold + 2 * bank",
)
KEPT_DEFAULTS = urlencode(
    {
        "counters": ["banked", "goal", "turns"],
        "start": [0, 30, 4],
        "shared": "false",
        "dice": "",
        "turn": "turns -= 1\nrepeat:\n    roll = d6\n    if roll = 1: stop\n    pot += roll\n"
        "    if banked + pot >= goal: banked += pot; win\n    choose:\n        Roll again\n"
        "        Bank: banked += pot; stop\nif turns <= 0: lose",
        "players": 1,
        "rounds": "none",
        "aim": "win",
        "score": "",
    },
    doseq=True,
)
