"""The seats of a race, the gap between them, and a log of which one won."""

from collections.abc import Sequence
from typing import Any

from solvers.core.arithmetic import Number
from solvers.core.game import Log, Outcome
from solvers.core.kinds import Per

PLAYER = Per("player", "players", most=8)


def gap_between(wins: Sequence[Any]) -> Number:
    """The highest win chance less the lowest."""
    gap = max(wins) - min(wins)
    # Like seats can differ in the last digits of a float.
    return 0.0 if isinstance(gap, float) and gap <= 1e-13 * max(wins) else gap


def winners_log(players: int) -> Log:
    wins = [
        Outcome(f"Player {n} won", (f"Player {n}", str(n), f"P{n}", f"Seat {n}"), f"win_{n}")
        for n in range(1, players + 1)
    ]
    nobody = ("Nobody", "none", "no winner", "no one", "draw", "tie", "0", "-")
    return Log(
        ("winner", "won by", "result"), {"": (*wins, Outcome("Nobody won", nobody, "no_winner"))}
    )
