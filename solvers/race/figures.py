"""The figures and tables that a dice race reports."""

from solvers.core.result import Figure
from solvers.race.rules import PLAYER

_NO_WINNER = "Nobody can win under these rules."
_ENDLESS = "The game can go on for ever, because nobody can score."
_NO_DUEL = "It takes two players, one of whom can win."

FIGURES = (
    Figure("win", "{} wins", "chance", per=PLAYER),
    Figure("no_winner", "No winner", "chance", "Time runs out, or the highest totals are equal."),
    Figure(
        "points_per_round",
        "Winner's points per round",
        "points",
        "The winner's final score ÷ rounds played, averaged over the games that are won.",
        _NO_WINNER,
    ),
    Figure("expected_rounds", "Mean length", "rounds", "Over all games.", _ENDLESS),
    Figure("median_rounds", "Median length", "rounds", "Half of games are over by then.", _ENDLESS),
    Figure("rounds_90", "90% over by", "rounds", "Nine games in ten are over by then.", _ENDLESS),
    Figure("seat_gap", "Seat gap", "chance", "The highest win chance less the lowest."),
    Figure(
        "lead_changes",
        "Lead changes",
        "a game",
        "Rounds that end with a sole leader other than the last sole leader.",
        "It takes two players.",
        extra=True,
    ),
    Figure(
        "comeback",
        "Comeback chance",
        "chance",
        "The winner was behind at the start of some round.",
        _NO_DUEL,
        extra=True,
    ),
    Figure(
        "winning_margin",
        "Winning margin",
        "points",
        "The winner's final score less the other's, on average.",
        _NO_DUEL,
        extra=True,
    ),
)

TABLES = {
    "scores": "Each player's final score",
    "rounds": "Who wins in which round",
    "length": "Rounds played",
    "dice": "Each player's roll, and the points that a level round gives",
    "margins": "The winning margin, with two players",
}
