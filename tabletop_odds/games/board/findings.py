"""What each jump does to the game, and what is odd about a board."""

import math

from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.views import JumpEffect, layout
from solvers.core.result import Result
from tabletop_odds.games.board.words import any_square, can_roll_again, jump_kind, jump_name, trap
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


def without_effect(rules: BoardRace) -> str:
    """The rules that were entered, but can never come into play."""
    board, said = layout(rules), []
    off_board = [f"{start}>{end}" for start, end in board.jumps_off_board]
    off_board += [f"the missed turn on {square}" for square in board.misses_off_board]
    if off_board:
        said.append(f"No effect, for lack of room on {rules.squares} squares: {listed(off_board)}.")
    if passed := board.misses_never_stopped_on:
        said.append(f"No turn is missed on {any_square(passed)}, because no move ends there.")
        if any(passed):
            said.append("To lose a turn after a jump, mark the square that it leads to.")
    if rules.again_on is not None and not can_roll_again(rules):
        said.append(f"Nobody rolls again, because no roll makes {rules.again_on}.")
    return " ".join(said)


def seats_differ(rules: BoardRace) -> bool:
    return len(set(zip(rules.each("dice"), rules.each("head_start"), strict=True))) > 1


def whose_game(rules: BoardRace) -> str:
    """A jump's effect is worked out for the first seat."""
    return "player 1's game" if seats_differ(rules) else "the game"


def _backfiring(jumps: list[JumpEffect], game: str) -> list[str]:
    said = [
        f"{jump_name(each.start, each.end).capitalize()} makes {game} "
        f"{'longer' if each.is_ladder else 'shorter'}: it {effect(each)}."
        for each in jumps[:_MOST_NAMED]
    ]
    if len(jumps) > _MOST_NAMED:
        said.append(f"In all, {len(jumps)} jumps work the wrong way; the table marks them.")
    return said


def oddities(result: Result[BoardRace]) -> list[str]:
    """One sentence each, the gravest first."""
    effects, game = result.view(BoardSolution.jump_effects), whose_game(result.rules)
    said = [trap(result), *_backfiring([each for each in effects if each.backfires], game)]
    if unreachable := result.view(BoardSolution.reach).unreachable:
        said.append(f"Nobody can ever land on {any_square(unreachable)}.")
    fine = "Every square can be reached, there is no trap, and no jump works the wrong way"
    if seats_differ(result.rules):
        fine += " for player 1"
    return [*filter(None, said)] or [f"{fine}."]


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
