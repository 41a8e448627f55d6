"""One shuffled deck or bag, and what a player has drawn from it by some turn."""

from solvers.cards import simulator
from solvers.cards.presets import PRESETS
from solvers.cards.rules import Cards
from solvers.cards.solver import CardsSolution
from solvers.cards.typed import from_list
from solvers.core.game import SUCCESS_OR_FAILURE, Game

__all__ = ["GAME", "PRESETS", "Cards", "CardsSolution"]

GAME = Game(
    slug="cards",
    title="Cards",
    blurb="Paste a deck list or fill a bag. See the odds by turn, the rarest hands and mulligans.",
    rules=Cards,
    solution=CardsSolution,
    presets=PRESETS,
    play=simulator.play,
    story=simulator.story,
    log=lambda rules: SUCCESS_OR_FAILURE,
    focus=("success", "copies_1"),
    from_list=from_list,
)
