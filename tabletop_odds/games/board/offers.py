"""The ways out of a trap, of a round limit that is too tight, and of a game that is too long."""

import math

from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.squares import without_jump
from solvers.core.errors import TooLarge
from tabletop_odds.games.board.words import SELDOM_UNWON, jump_name
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import counted, rough


def offers(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    if solved.result.view(BoardSolution.reach).traps:
        return [*_easier_finish(solved), *_without_worst_jump(solved)]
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


def _without_worst_jump(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    effects = solved.result.view(BoardSolution.jump_effects)
    worst = min(effects, key=lambda each: each.turns_without, default=None)
    if worst is None or worst.turns_added <= 0:
        return []
    outcome = f"player 1 then takes {counted(round(worst.turns_without), 'turn')}"
    if math.isinf(worst.turns_added):
        outcome = "player 1 always finishes"
    label = f"Remove {jump_name(worst.start, worst.end)}: {outcome}"
    return [Offer(label, "jumps", without_jump(solved.rules.jumps, worst.start))]


def _later_limit(solved: SolvedDesign[BoardRace]) -> list[Offer]:
    unlimited = Offer("Remove the round limit", "rounds", None)
    enough = int(solved.result_of(solved.rules.replace(rounds=None)).figures["rounds_90"] or 0)
    if not (solved.rules.rounds or 0) < enough <= vars(BoardRace)["rounds"].high:
        return [unlimited]
    unwon = solved.result_of(solved.rules.replace(rounds=enough)).figures["no_winner"]
    label = f"Allow {enough} rounds: {rough(unwon)} end with no winner"
    return [Offer(label, "rounds", enough), unlimited]
