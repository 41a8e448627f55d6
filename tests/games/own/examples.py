"""Games with known values, and small random ones, for this game's tests and the shared ones."""

from solvers.own.rules import DEFAULT_TURN, OwnGame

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
