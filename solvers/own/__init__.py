"""Any game whose turn can be written down: its exact odds, and its best play."""

from solvers.chains.seats import winners_log
from solvers.core.game import Game, Log, Outcome
from solvers.own import simulator
from solvers.own.presets import PRESETS
from solvers.own.rules import OwnGame
from solvers.own.solver import OwnSolution

__all__ = ["GAME", "PRESETS", "OwnGame", "OwnSolution"]


def _log(rules: OwnGame) -> Log:
    if rules.players == 1:
        won = Outcome("Won", ("Win", "won", "yes", "1", "player 1"), "win_1")
        lost = Outcome("Not won", ("Lose", "lost", "loss", "no", "0", "time up"), "no_winner")
        return Log(("result", "winner", "outcome"), {"": (won, lost)})
    return winners_log(rules.players)


GAME = Game(
    slug="own-game",
    title="Your own game",
    blurb="Write what happens in one turn. Get the exact odds, and the best play.",
    rules=OwnGame,
    solution=OwnSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=_log,
    focus=("win_1", "start_1"),
)
