"""The reader of a designer's own turn, for `readers.py`.

It either gives rules that a link keeps and that can be tried, or a slip that the page can mark.
"""

from solvers.core.declarations import Request
from solvers.own import PRESETS, OwnGame, OwnSolution
from tabletop_odds.games.own.editing import box_look

_GAME = OwnGame(
    counters=["gold", "goal", "banked", "turns", "health"],
    start=[1, 5, 0, 2, 3],
    dice=["Attack", "Bag"],
    faces=["2x hit, 2 hit + 1, -", "2x storm, 1 + white, 2"],
    deck=[False, True],
    turn="win",
    players=2,
    rounds=2,
)
TURNS = [
    *(rules.turn.encode() for rules in PRESETS.values()),
    b"throw gold Attack; draw 2 Bag\nother.health -= Attack.hit\nif Bag.storm: shuffle Bag",
    b"other chooses n from 0 to gold\nrepeat n times: gold += d2\nif chance(40%): end Draw",
    b'choose:\n\t"A: b" if round < 2: discard Bag\n\tWait\nwhile Bag.left > gold: draw Bag # x',
    b"if gold is at least 3 then you win\nelif 4d6kh3 / gold: lose Poor\nelse: end turn",
]


def turn(content: bytes) -> None:
    text = content.decode("utf-8", "surrogateescape")
    for remark in box_look(_GAME, text)["remarks"]:
        if not remark["words"] or (remark["line"] or 0) > max(1, len(text.splitlines())):
            raise AssertionError(f"A remark must have words, and a line of the text: {remark}")
    try:
        rules = _GAME.replace(turn=text)
    except ValueError:
        return
    rule = rules.declared["turn"]
    if rule.read(rule.from_link(rule.text(rules.turn))) != rules.turn:
        raise AssertionError(f"A link changes {rules.turn!r}")
    OwnSolution(rules).cost_of(Request("no_winner"))  # which solves it, if it is small
