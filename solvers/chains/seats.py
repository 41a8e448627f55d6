"""The seats of a race: the gap between them, a log of which one won, and how they are written."""

from collections.abc import Sequence
from typing import Any

from solvers.core.arithmetic import Number
from solvers.core.game import Log, Outcome
from solvers.core.kinds import Per
from solvers.core.written import Written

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


def seat_the_players(
    text: Written, counter: str, starts: Sequence[int], dice: Sequence[str], needs_seats: bool
) -> list[str]:
    """Writes where each player starts, and gives the name of each one's die."""
    same_start, same_dice = len(set(starts)) == 1, len(set(dice)) == 1
    text.counter(counter, starts[0] if same_start else 0)
    if needs_seats or not (same_start and same_dice):
        text.tell_the_seats(counter, () if same_start else starts)
    return [text.die("Die" if same_dice else f"Die_{n}", die) for n, die in enumerate(dice, 1)]


def roll_in_turn(text: Written, dice: Sequence[str]) -> None:
    """Writes that the note `roll` is what the player whose turn it is throws."""
    if len(set(dice)) == 1:
        text.add(f"throw {dice[0]}", f"roll = {dice[0]}.total")
    else:
        first, second = (f"throw {die}; roll = {die}.total" for die in dice)
        text.add(f"if seat = 1: {first}", f"else: {second}")
