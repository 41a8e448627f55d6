"""Which seat wins a race, and how long it takes, in words."""

from collections.abc import Sequence
from typing import Any

from solvers.core.arithmetic import highest
from solvers.core.result import Result
from tabletop_odds.words.numbers import counted, listed, percent, rough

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
    best, worst = highest(wins)[0], highest([-each for each in wins])[0]
    return (
        f"Player {best + 1} wins {percent(wins[best])} to "
        f"player {worst + 1}'s {percent(wins[worst])}"
    )


def usual_ends(result: Result[Any]) -> dict[int, float]:
    """The median round and the 90% one, each with the share of games that are over by then.

    Rounds are whole, so those shares can be far above a half and nine tenths.
    """
    over_by = result.columns("length")["over_by"]
    ends = [int(result.figures[name] or 0) for name in ("median_rounds", "rounds_90")]
    return {end: over_by[end - 1] for end in ends if end}


def over_in(rounds: int, share: float) -> str:
    games = "every game is" if share == 1 else f"{rough(share)} of games are"
    return f"{games} over in {counted(rounds, 'round')}"


def usual_length(result: Result[Any]) -> str:
    median, *later = usual_ends(result).items()
    rest = [f"{'all' if share == 1 else rough(share)} in {end:,}" for end, share in later]
    return ", and ".join([over_in(*median).capitalize(), *rest])
