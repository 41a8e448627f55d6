"""One throw of any dice, or one draw of any cards, with the best rerolls."""

from solvers.core.game import SUCCESS_OR_FAILURE, Game
from solvers.pool import simulator
from solvers.pool.presets import PRESET_VARIANTS, PRESETS
from solvers.pool.rules import DicePool
from solvers.pool.solver import PoolSolution
from solvers.pool.typed import from_dice

__all__ = ["GAME", "PRESETS", "DicePool", "PoolSolution"]

GAME = Game(
    slug="dice-pool",
    title="Dice pool",
    blurb="Throw any handful of dice. See the odds of each score, and the best rerolls.",
    rules=DicePool,
    solution=PoolSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=lambda rules: SUCCESS_OR_FAILURE,
    focus=("success", "need"),
    from_dice=from_dice,
    preset_variants=PRESET_VARIANTS,
)
