"""One throw of any dice, or one draw of any cards, with the best rerolls."""

from solvers.core.game import Game, Log, Outcome
from solvers.pool import simulator
from solvers.pool.presets import PRESETS
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.pool.typed import from_dice

__all__ = ["GAME", "PRESETS", "DicePool", "PoolSolution"]

_LOG = Log(
    ("result", "outcome", "success"),
    {
        "": (
            Outcome("Succeeded", ("Success", "succeeded", "pass", "hit", "yes", "win"), "success"),
            Outcome(
                "Failed",
                ("Failure", "failed", "fail", "miss", "no", "loss"),
                "success",
                opposite=True,
            ),
        )
    },
)

GAME = Game(
    slug="dice-pool",
    title="Dice pool",
    blurb="Throw any dice or draw any cards. See the odds of each score, and the best rerolls.",
    rules=DicePool,
    solution=PoolSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=lambda rules: _LOG,
    focus=("success", "need"),
    from_dice=from_dice,
)
