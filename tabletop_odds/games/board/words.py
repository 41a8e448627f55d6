"""The board race in words: its rules, and the verdict on them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.views import layout
from solvers.core.errors import Refused
from solvers.core.result import Result
from solvers.dice.notation import parse
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words import winners
from tabletop_odds.words.numbers import counted, listed, rough, span
from tabletop_odds.words.rules import rule_words

SELDOM_UNWON = 0.1
_MOST_RUNS = 8
_PAST_THE_FINISH = {
    "pass": "the first to reach or pass the finish wins",
    "exact": "the finish needs an exact roll",
    "bounce": "a roll past the finish bounces back",
}
_SHORT_FINISH = {"pass": "", "exact": "exact finish", "bounce": "bouncing finish"}


def any_square(numbers: Sequence[int]) -> str:
    """Such as “square 3, 4 or 9 to 15”."""
    runs = []
    for _, group in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
        run = [number for _, number in group]
        runs += [run] if len(run) > 2 else [[number] for number in run]
    named = [span(run[0], run[-1]) for run in runs]
    if len(runs) > _MOST_RUNS:
        named[_MOST_RUNS - 1 :] = [f"{sum(map(len, runs[_MOST_RUNS - 1 :]))} more"]
    return f"square {listed(named, 'or')}"


def jump_kind(start: int, end: int) -> str:
    return "ladder" if end > start else "slide"


def jump_name(start: int, end: int) -> str:
    return f"the {jump_kind(start, end)} from {start} to {end}"


def _jumps(rules: BoardRace) -> list[str]:
    kinds = [jump_kind(*jump) for jump in layout(rules).jumps]
    return [counted(kinds.count(kind), kind) for kind in ("ladder", "slide") if kind in kinds]


def _finish(rules: BoardRace) -> str:
    return "pass" if "finish" in rules.idle() else rules.finish


def can_roll_again(rules: BoardRace) -> bool:
    total, rolls = rules.again_on, map(parse, rules.each("dice"))
    return total is not None and any(roll.lowest <= total <= roll.highest for roll in rolls)


def sentence(rules: BoardRace) -> str:
    dice = rules.each("dice")
    rolling = f"{rules.players} players take turns to roll"
    if rules.players == 1:
        rolling = "One player rolls"
    track = f"{rolling} {listed(dice[:1] if len(set(dice)) == 1 else dice)}"
    track += f" along {rules.squares} squares with {listed(_jumps(rules)) or 'no jumps'}"
    clauses = [track]
    if any(starts := rules.each("head_start")):
        clauses.append(f"play starts on {listed(starts[:1] if len(set(starts)) == 1 else starts)}")
    if misses := layout(rules).misses:
        clauses.append(f"stopping on {any_square(misses)} loses a turn")
    if can_roll_again(rules):
        clauses.append(f"a roll of {rules.again_on} earns another")
    clauses.append(_PAST_THE_FINISH[_finish(rules)])
    if rules.rounds:
        clauses.append(f"after {counted(rules.rounds, 'round')} nobody wins")
    return "; ".join(clauses) + "."


def caption(rules: BoardRace) -> str:
    parts = [counted(rules.players, "player"), rule_words(rules, "dice")]
    parts += [f"{rules.squares} squares", *_jumps(rules), _SHORT_FINISH[_finish(rules)]]
    if misses := layout(rules).misses:
        parts.append(f"miss a turn on {listed(misses, most=5)}")
    if can_roll_again(rules):
        parts.append(f"roll again on {rules.again_on}")
    if any(rules.each("head_start")):
        parts.append(f"start on {rule_words(rules, 'head_start')}")
    if rules.rounds:
        parts.append(f"at most {counted(rules.rounds, 'round')}")
    return " · ".join(filter(None, parts))


def trap(result: Result[BoardRace]) -> str:
    reach = result.view(BoardSolution.reach)
    if not reach.traps:
        return ""
    who = "A player"
    if len(reach.trapped_seats) < result.rules.players:
        who = f"Player {listed((seat + 1 for seat in reach.trapped_seats), 'or')}"
    return f"{who} can be trapped on {any_square(reach.traps)}, and then never finishes."


def verdict(solved: SolvedDesign[BoardRace]) -> str:
    result, limit = solved.result, solved.rules.rounds
    if result.view(BoardSolution.shortest_game) is None:
        within = f" within {counted(limit, 'round')}" if limit else ""
        return f"Nobody can reach the finish{within}."
    unwon: Any = result.figures["no_winner"]
    no_winner = f"{rough(unwon)} of games {'end with no winner' if limit else 'never end'}."
    if trapped := trap(result):
        return f"{trapped} {no_winner}" if unwon else trapped
    if unwon >= SELDOM_UNWON:
        return no_winner
    if solved.rules.players == 1:
        return f"{winners.usual_length(result)}."
    return f"{winners.usual_length(result)}. {winners.fairness(result)}."


def headline(solved: SolvedDesign[BoardRace]) -> list[str]:
    seats = winners.seat_figures(solved.rules.players)
    with suppress(Refused):
        if solved.result.view(BoardSolution.reach).traps:
            return [*seats, "no_winner", "median_rounds"]
    unwon = "no_winner" if solved.rules.rounds else "rounds_90"
    return [*seats, "expected_rounds", unwon, "expected_turns_1"]
