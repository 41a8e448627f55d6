"""What each jump does to the game, and what is odd about a board."""

import math

from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.views import JumpEffect, layout
from solvers.core.result import Result
from tabletop_odds.games.board.words import any_square, jump_kind, jump_name, trap
from tabletop_odds.words.numbers import amount, counted, listed
from tabletop_odds.words.table import TextTable

_MOST_NAMED = 3


def jump_label(jump: JumpEffect) -> str:
    return f"{jump_kind(jump.start, jump.end).capitalize()} {jump.start}\xa0→\xa0{jump.end}"


def times(mean: float) -> str:
    return "endlessly" if math.isinf(mean) else f"{counted(mean, 'time')} a game"


def effect(jump: JumpEffect) -> str:
    """As in “it saves 2 turns”."""
    added = jump.turns_added
    if math.isinf(added):
        return "makes a trap" if added > 0 else "prevents a trap"
    if added:
        return f"{'adds' if added > 0 else 'saves'} {counted(abs(added), 'turn')}"
    if not jump.taken:
        return "is never taken"
    return "leaves the trap as it is" if math.isinf(jump.turns_with) else "changes nothing"


def off_board(rules: BoardRace) -> str:
    board = layout(rules)
    parts = [f"{start}>{end}" for start, end in board.jumps_off_board]
    parts += [f"the missed turn on {square}" for square in board.misses_off_board]
    if not parts:
        return ""
    return f"No effect, for lack of room on {rules.squares} squares: {listed(parts)}."


def _backfiring(jumps: list[JumpEffect]) -> list[str]:
    said = [
        f"{jump_name(each.start, each.end).capitalize()} makes the game "
        f"{'longer' if each.is_ladder else 'shorter'}: it {effect(each)}."
        for each in jumps[:_MOST_NAMED]
    ]
    if len(jumps) > _MOST_NAMED:
        said.append(f"In all, {len(jumps)} jumps work the wrong way; the table marks them.")
    return said


def oddities(result: Result[BoardRace]) -> list[str]:
    """One sentence each, the gravest first."""
    effects = result.view(BoardSolution.jump_effects)
    said = [trap(result), *_backfiring([each for each in effects if each.backfires])]
    if unreachable := result.view(BoardSolution.reach).unreachable:
        said.append(f"Nobody can ever land on {any_square(unreachable)}.")
    fine = "Every square can be reached, there is no trap, and no jump works the wrong way."
    return [*filter(None, said)] or [fine]


def jumps_table(result: Result[BoardRace]) -> TextTable:
    effects = result.view(BoardSolution.jump_effects)
    rows = [
        [
            jump_label(each),
            "endless" if math.isinf(each.taken) else amount(each.taken),
            effect(each).capitalize(),
            "may never finish" if math.isinf(each.turns_without) else amount(each.turns_without),
        ]
        for each in effects
    ]
    return TextTable(
        "Every jump, the largest effect first",
        ["Jump", "Uses a game", "Effect", "Turns without it"],
        rows,
        "Means for player 1, playing alone to the finish. A marked jump works the wrong way.",
        frozenset((row, 2) for row, each in enumerate(effects) if each.backfires),
    )
