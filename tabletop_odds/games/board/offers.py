"""The ways out of a trap, of a round limit that is too tight, and of a game that is too long."""

import math

from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.squares import without_jump
from solvers.board.views import JumpEffect
from solvers.core.arithmetic import highest
from solvers.core.errors import TooLarge
from tabletop_odds.games.board.words import SELDOM_UNWON, jump_name
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted, rough


def offers(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    if solved.result.view(BoardSolution.reach).traps:
        return [*_easier_finish(solved), *_without_the_trap(solved)]
    try:
        unwon = solved.result.figures["no_winner"] or 0
        return _later_limit(solved) if unwon >= SELDOM_UNWON else []
    except TooLarge:
        return _without_worst_jump(solved)


def _easier_finish(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    for finish, label in ("bounce", "bounce back"), ("pass", "win"):
        eased = solved.result_of(solved.rules.replace(finish=finish))
        if not eased.view(BoardSolution.reach).traps:
            return [Offer(f"Let a roll past the finish {label}: no trap", "finish", finish)]
    return []


def _without_the_trap(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    """Only player 1's trap, since each jump's effect is known for that seat alone."""
    worst = _worst_jump(solved)
    if not worst or math.isfinite(worst.turns_added):
        return []
    return [_removing(solved.rules, worst, "player 1 can no longer be trapped")]


def _without_worst_jump(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    if not (worst := _worst_jump(solved)):
        return []
    turns = counted(round(worst.turns_without), "turn")
    return [_removing(solved.rules, worst, f"player 1 then takes about {turns}")]


def _worst_jump(solved: SolvedDesign[BoardRace]) -> JumpEffect | None:
    """The one without which player 1 is soonest home, if any slows them."""
    slowing = [n for n in solved.result.view(BoardSolution.jump_effects) if n.turns_added > 0]
    return slowing[highest([-each.turns_without for each in slowing])[0]] if slowing else None


def _removing(rules: BoardRace, jump: JumpEffect, outcome: str) -> Offer:
    label = f"Remove {jump_name(jump.start, jump.end)}: {outcome}"
    return Offer(label, "jumps", without_jump(rules.jumps, jump.start))


def _later_limit(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    unlimited = Offer("Remove the round limit", "rounds", None)
    enough = int(solved.result_of(solved.rules.replace(rounds=None)).figures["rounds_90"] or 0)
    if not (solved.rules.rounds or 0) < enough <= vars(BoardRace)["rounds"].high:
        return [unlimited]
    unwon = solved.result_of(solved.rules.replace(rounds=enough)).figures["no_winner"]
    label = f"Allow {enough} rounds: {rough(unwon)} end with no winner"
    return [Offer(label, "rounds", enough), unlimited]
