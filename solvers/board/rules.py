"""The rules of a board race."""

from typing import Any

from solvers.board.squares import MOST_CHARACTERS, Jumps, Misses
from solvers.chains.seats import PLAYER
from solvers.core.kinds import Choice, Count, CountOrNone, Rule
from solvers.core.rules import Rules
from solvers.dice.notation import LARGEST_ROLL, parse
from solvers.dice.rule import Dice

MOST_ROLLS_A_TURN = 10


class TotalOrNone(CountOrNone):
    @property
    def accepts(self) -> str:
        return f"a total from {self.low} to {self.high}, or none for no extra roll"


class BoardRace(Rules):
    """Players take turns to roll and move along a track with special squares."""

    players = Count(2, 1, 8, label="Players", help="How many seats.", common=True)
    dice = Dice(
        "d6",
        label="Dice",
        help="What a player rolls to move. Type any dice: 2d6, d{1,1,2,3}.",
        per=PLAYER,
        common=True,
    )
    squares = Count(
        30,
        2,
        500,
        120,
        label="Squares",
        help="The number of the finish. Everybody starts on 0, just off the board.",
        common=True,
    )
    jumps = Jumps(
        "3>11, 6>17, 9>18, 14>4, 19>8, 21>27, 24>16, 28>12",
        MOST_CHARACTERS,
        label="Jumps",
        help="Ladders and slides: landing on 3 with 3>11 moves you to 11. One jump a roll.",
        common=True,
    )
    miss = Misses(
        "",
        MOST_CHARACTERS,
        label="Miss a turn on",
        help="Ending a move on one of these squares ends the turn and loses the next.",
    )
    finish = Choice(
        "pass",
        {"pass": "Wins", "exact": "Is lost", "bounce": "Bounces back"},
        label="A roll past the finish",
        help="A roll that bounces goes back by the excess, and takes any jump there.",
        common=True,
    )
    again_on = TotalOrNone(
        None,
        0,
        LARGEST_ROLL,
        6,
        label="Total that rolls again",
        help=f"This total moves and then rolls again, up to {MOST_ROLLS_A_TURN} rolls in a turn.",
    )
    head_start: Rule[Any] = Count(
        0,
        0,
        499,
        20,
        label="Head start",
        help="The square to start on. Its jump or missed turn does not apply.",
        per=PLAYER,
        pad=0,
    )
    rounds = CountOrNone(
        None, 1, 1000, 100, label="Round limit", help="After this round, nobody wins."
    )

    def check(self) -> None:
        for seat, start in enumerate(self.each("head_start"), 1):
            if start >= self.squares:
                message = "{head_start} must be below the {squares} of {}; player {} has {}."
                raise self.error(message, self.squares, seat, start)
        for seat, dice in enumerate(self.each("dice"), 1):
            if parse(dice).lowest < 0:
                message = "{dice} must have no negative face; player {} has {}."
                raise self.error(message, seat, dice)

    def idle(self) -> dict[str, str]:
        if all(parse(dice).highest <= 1 for dice in self.each("dice")):
            return {"finish": "No roll is high enough to pass the finish."}
        return {}
