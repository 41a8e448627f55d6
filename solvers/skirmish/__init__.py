"""Battles between armies of mixed units, and what a unit should cost."""

from solvers.core.game import Game, Log, Outcome
from solvers.skirmish import simulator
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.solver import SkirmishSolution

PRESETS = {
    "Infantry, artillery and tanks": Skirmish(),
    "Submarines and battleships": Skirmish(
        units=["Submarine", "Destroyer", "Cruiser", "Battleship"],
        attackers=[4, 0, 1, 1],
        defenders=[0, 3, 1, 1],
        attack=["2/6", "2/6", "3/6", "4/6"],
        defence=["1/6", "2/6", "3/6", "4/6"],
        health=[1, 1, 1, 2],
        cost=[6, 8, 12, 20],
        first_strike=[True, False, False, False],
        budget=60,
    ),
    "Space fleet on d10s": Skirmish(
        units=["Fighter", "Frigate", "Cruiser", "Dreadnought", "Orbital gun"],
        attackers=[4, 0, 2, 2, 0],
        defenders=[2, 2, 1, 1, 2],
        attack=["2/10", "3/10", "4/10", "6/10", "5/10"],
        defence=["2/10", "3/10", "4/10", "6/10", "5/10"],
        shots=[1, 1, 1, 1, 0],
        health=[1, 1, 1, 2, 0],
        cost=[1, "1.5", 2, 4, 2],
        volley=[0, 0, 0, 1, 3],
        budget=16,
    ),
    "A hero against a horde": Skirmish(
        units=["Goblin", "Ogre", "Hero"],
        attackers=[0, 0, 1],
        defenders=[10, 1, 0],
        attack=["1/6", "3/6", "4/6"],
        defence=["1/6", "3/6", "4/6"],
        shots=[1, 1, 4],
        health=[1, 3, 6],
        cost=[1, 3, 12],
        first_strike=[False, False, True],
        damage="focus",
    ),
    # Archers beat pikes, pikes beat cavalry, and cavalry beat archers.
    "Archers, pikes and cavalry": Skirmish(
        units=["Archers", "Pikes", "Cavalry"],
        attackers=[3, 5, 5],
        defenders=[6, 6, 2],
        attack="3/6",
        defence=["3/6", "3/6", "2/6"],
        health=[1, 1, 3],
        cost=[5, 3, 6],
        first_strike=[False, True, False],
        volley=[2, 0, 0],
        budget=60,
    ),
}

_LOG = Log(
    ("winner", "won by", "result"),
    {
        "": (
            Outcome("The attacker won", ("Attacker", "attack", "a"), "attacker_wins"),
            Outcome("The defender won", ("Defender", "defence", "defense", "d"), "defender_wins"),
            Outcome(
                "Both were destroyed",
                ("Both destroyed", "both", "draw", "tie", "nobody", "none"),
                "both_destroyed",
            ),
            Outcome(
                "The attacker withdrew",
                ("Withdrawn", "withdrew", "withdrawal", "retreat", "retreated"),
                "withdrawn",
            ),
        )
    },
)

GAME = Game(
    slug="skirmish",
    title="Skirmish",
    blurb="Two armies of your own units fight it out. See who wins, and what a unit should cost.",
    rules=Skirmish,
    solution=SkirmishSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=lambda rules: _LOG,
    focus=("attacker_wins", "attackers_1"),
)
