"""Which seat wins a race, in words."""

from collections.abc import Sequence
from typing import Any

from solvers.core.result import Result
from tabletop_odds.words.numbers import listed, percent

FAIR_WITHIN = 0.01


def players(seats: Sequence[int], of: int) -> str:
    if len(seats) == 1:
        return f"Player {seats[0] + 1}"
    return "Each player" if len(seats) == of else f"Players {listed(seat + 1 for seat in seats)}"


def wins_of(result: Result[Any]) -> list[Any]:
    return [result.figures[f"win_{seat + 1}"] for seat in range(result.rules.players)]


def seat_figures(seats: int) -> list[str]:
    """Those that tell, in a headline, how fair the seats are."""
    if seats == 1:
        return ["win_1"]
    return ["win_1", "win_2" if seats == 2 else "seat_gap"]


def fairness(result: Result[Any]) -> str:
    wins, gap = wins_of(result), result.figures["seat_gap"] or 0
    if not max(wins):
        return "Nobody can win"
    if len(wins) == 1:
        return f"The lone player finishes {percent(wins[0])} of games"
    if gap <= FAIR_WITHIN * max(wins):
        each = f"about {percent(sum(wins) / len(wins))}" if gap else percent(wins[0])
        return f"Each seat wins {each}"
    best, worst = wins.index(max(wins)), wins.index(min(wins))
    return (
        f"Player {best + 1} wins {percent(wins[best])} to "
        f"player {worst + 1}'s {percent(wins[worst])}"
    )
