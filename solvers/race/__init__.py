"""The dice race."""

from solvers.chains.seats import winners_log
from solvers.core.game import Game
from solvers.race import simulator
from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution
from solvers.race.written import written

PRESETS = {
    "Difference duel": DiceRace(),
    "Roll and move for four": DiceRace(players=4, scoring="turns", target=30, rounds=None),
    "Swingy against steady": DiceRace(dice=["d12", "2d6"], target=20, rounds=None),
    "Rubber band": DiceRace(target=15, rounds=20, catch_up=1, time_up="leader"),
}


GAME = Game(
    slug="dice-race",
    title="Dice race",
    blurb="Roll and race to a target. Who wins, how long it takes, and whether it is close.",
    rules=DiceRace,
    solution=RaceSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=lambda rules: winners_log(rules.players),
    focus=("no_winner", "target"),
    written=written,
)
