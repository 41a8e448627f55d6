"""What docs/limits.md says fits: rules, and whether their figures are wanted as fractions."""

from benchmarks.games.risk import HOUSE_RULES, battle
from solvers.core.rules import Rules
from tabletop_odds import BoardRace, Cards, DicePool, DiceRace, RetryCost, Risk


def _thirty_a_side(count: int, die: str) -> Risk:
    dice = {"max_attack_dice": count, "max_defend_dice": count}
    return Risk(
        attackers=30, defenders=30, defence="optimal", attack_die=die, defend_die=die, **dice
    )


_SURGES = "2x hit, hit + surge!, 2 hit, surge, -"
_WITH_WILDS = Cards(
    cards=[*"ABCDE", "Wild"],
    copies=[*[2] * 5, 15],
    values=[*["1..10"] * 5, ""],
    wild=[*[False] * 5, True],
    hand=10,
    score="Wild",
)
EVERY_READING = [
    _WITH_WILDS.replace(score=score)
    for score in (
        *("total", "highest(3)", "lowest(3)", "count(>=7)", "alike", "suited"),
        *("run", "suited_run", "sets(2)", "different"),
    )
]

FITS: list[tuple[Rules, bool]] = [
    *((rules, False) for rules in EVERY_READING),
    (DicePool(faces="d6!", count=5, need=25, rerolls=1), False),
    (DicePool(faces="d10!", count=4, score="highest(2)", need=20, rerolls=1), False),
    (DicePool(faces=_SURGES, count=5, score="hit + min(surge, 2)", need=5, rerolls=1), False),
    (DiceRace(players=8, target=1000, rounds=1000), False),
    (DiceRace(target=250, rounds=250, catch_up=2), False),
    (DiceRace(target=100, rounds=None, dice="2d6", scoring="turns"), False),
    (DiceRace(target=50, rounds=50), True),
    (BoardRace(players=8, squares=500), False),
    (BoardRace(players=4, squares=100, rounds=100), True),
    (Risk(attackers=1000, defenders=1000, defence="optimal"), False),
    (battle(1000, "optimal", attack_die="d30", defend_die="d30"), False),
    (Risk(attackers=1000, defenders=[50] * 20, defence="optimal"), False),
    *(
        (battle(1000, "optimal", ties=ties, **more), False)
        for ties in ("nobody", "both")
        for more in (HOUSE_RULES, {"max_defend_dice": 3})
    ),
    (_thirty_a_side(3, "d20"), False),
    (_thirty_a_side(5, "d8"), False),
    (Risk(attackers=100, defenders=100, defence="optimal"), True),
    (RetryCost(tasks=30, turns=20, budget=12, success="1/1000"), False),
]
