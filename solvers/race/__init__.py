"""The dice race."""

from solvers.core.game import Game, Log, Outcome
from solvers.race import simulator
from solvers.race.rules import DiceRace
from solvers.race.solver import RaceSolution

PRESETS = {
    "Difference duel": DiceRace(),
    "Roll and move for four": DiceRace(players=4, scoring="turns", target=30, rounds=None),
    "Swingy against steady": DiceRace(dice=["d12", "2d6"], target=20, rounds=None),
    "Rubber band": DiceRace(target=15, rounds=20, catch_up=1, time_up="leader"),
}


def _log(rules: DiceRace) -> Log:
    wins = [
        Outcome(f"Player {n} won", (f"Player {n}", str(n), f"P{n}", f"Seat {n}"), f"win_{n}")
        for n in range(1, rules.players + 1)
    ]
    nobody = ("Nobody", "none", "no winner", "no one", "draw", "tie", "0", "-")
    return Log(
        ("winner", "won by", "result"), {"": (*wins, Outcome("Nobody won", nobody, "no_winner"))}
    )


GAME = Game(
    slug="dice-race",
    title="Dice race",
    blurb="Roll and race to a target. Who wins, how long it takes, and whether it is close.",
    rules=DiceRace,
    solution=RaceSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=_log,
    focus=("no_winner", "target"),
)
