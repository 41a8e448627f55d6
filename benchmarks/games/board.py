"""Board races against icepool, and the boards on which their estimates are checked."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

import icepool

from benchmarks import peer
from benchmarks.measure import Line, peak, ratio, seconds
from benchmarks.solving import EIGHT_DICE, figures
from solvers.board import CLASSIC, PRESETS
from solvers.board.rules import BoardRace
from solvers.board.squares import read_jumps
from solvers.core.errors import TooLarge
from solvers.core.rules import Rules
from solvers.games import solve
from tabletop_odds.files.design import stored_rules


def scattered(squares: int, jumps: int, **more: Any) -> BoardRace:
    """With evenly spaced jumps, which lead all over the board."""
    starts = range(squares - 1, 0, -(squares // jumps))[:jumps]
    ends = {start: (start * 37 + 11) % squares for start in starts}
    return BoardRace(squares=squares, jumps={a: b for a, b in ends.items() if a != b}, **more)


def back_to_start(squares: int, **more: Any) -> BoardRace:
    """Only a run of twos gets through, so a game takes about 2^(squares ÷ 2 + 1) turns."""
    jumps = dict.fromkeys(range(1, squares, 2), 0)
    return BoardRace(dice="d2", squares=squares, jumps=jumps, **more)


LARGEST = scattered(500, 50, players=8)
_EVERY_RULE: dict[str, Any] = {"miss": "50, 99, 250, 333", "again_on": 6, "finish": "bounce"}
SPREAD: list[Rules] = [
    *PRESETS.values(),
    BoardRace(players=4, rounds=30),
    CLASSIC.replace(players=3, rounds=100, again_on=6),
    CLASSIC.replace(players=8, rounds=1000),
    scattered(200, 20, players=3, dice="2d6", finish="exact"),
    LARGEST,
    LARGEST.replace(**_EVERY_RULE),
    LARGEST.replace(dice=EIGHT_DICE, head_start=[*range(8)]),
    LARGEST.replace(dice="d100", finish="bounce", players=2),
    scattered(500, 250, players=2, miss=[*range(0, 500, 2)]),
    scattered(500, 50, rounds=20),
    BoardRace(squares=500, jumps="", dice="d{0,0,0,1}"),
    BoardRace(squares=500, jumps="", dice="d1000", finish="exact", players=4),
    back_to_start(20, players=8),
    back_to_start(24, players=8, head_start=[*range(0, 16, 2)]),
    back_to_start(44),
    back_to_start(500, rounds=1000),
]


def view_arguments(rules: BoardRace) -> dict[str, tuple[int, int]]:
    return {"position": (0, rules.rounds or 1000)}


def classic_mean() -> Fraction:
    """One player's mean turns on the classic board, in icepool."""
    ends = dict(read_jumps(CLASSIC.jumps))

    def turn(square: int, roll: int) -> int:
        ahead = square + roll
        return square if ahead > 100 else ends.get(ahead, ahead)

    return Fraction(icepool.mean_time_to_absorb(turn, 0, icepool.d6))


def everything(rules: BoardRace) -> None:
    result = solve(rules)
    dict(result.figures), dict(result.tables)


def answer_or_refuse(rules: BoardRace) -> None:
    result = solve(rules)
    for found in (result.figures, result.tables):
        for name in found:
            with suppress(TooLarge):
                found[name]


def _same_answer() -> Iterator[Line]:
    answer, theirs = peer.timed(classic_mean)
    mean = partial(figures, CLASSIC, ["expected_turns_1"])
    if mean(True) != [answer] or abs(mean(False)[0] - answer) > 1e-12 * answer:
        raise AssertionError("The classic board: the mean length differs from icepool's")
    floats, fractions = (seconds(partial(mean, exact), 21) for exact in (False, True))
    yield ratio("The classic board's mean length: icepool ÷ floats", theirs, floats, at_least=100)
    yield ratio("The classic board's mean length: icepool ÷ fractions", theirs, fractions)


def run() -> Iterator[Line]:
    yield from _same_answer()
    race = peer.timed(peer.race)[1]
    for what, rules in (
        ("Eight players, 500 squares, 50 jumps", LARGEST),
        ("The same with every rule", LARGEST.replace(**_EVERY_RULE)),
        ("The same with eight unlike dice", LARGEST.replace(dice=EIGHT_DICE)),
    ):
        taken = seconds(partial(everything, rules))
        yield ratio(f"{what}: all figures and tables ÷ icepool's race", taken, race, at_most=0.1)
        made = f"result = solve(BoardRace(**{stored_rules(rules)}))"
        yield peak(what, f"{made}; dict(result.figures), dict(result.tables)")
    for what, rules in (
        ("thousands", back_to_start(24)),
        ("a hundred thousand", back_to_start(32)),
        ("millions", back_to_start(44)),
        ("10^75", back_to_start(500)),
    ):
        taken = seconds(partial(answer_or_refuse, rules), 3)
        what = f"Games of {what} of turns, answered or refused ÷ icepool's race"
        yield ratio(what, taken, race, at_most=0.1)
