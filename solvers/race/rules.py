"""The rules of a dice race."""

from typing import Any

from solvers.chains.seats import PLAYER
from solvers.core.kinds import Choice, Count, CountOrNone, Rule, Switch
from solvers.core.rules import Rules
from solvers.dice.notation import parse
from solvers.dice.rule import Dice

ONE_SCORER = ("difference", "roll", "point")


class DiceRace(Rules):
    """Players roll every round and race to a target score."""

    players = Count(2, 2, 8, label="Players", help="How many seats.", common=True)
    dice = Dice(
        "d6",
        label="Dice",
        help="What a player rolls every round. Type any dice: 2d6+1, 4d6kh3, d{0,0,1,2}.",
        per=PLAYER,
        common=True,
    )
    target = Count(
        20, 1, 1000, 100, label="Target", help="Reaching this score ends the game.", common=True
    )
    rounds = CountOrNone(
        10, 1, 1000, 100, label="Round limit", help="The last round that is played.", common=True
    )
    scoring = Choice(
        "difference",
        {
            "difference": "Highest roll scores its lead",
            "roll": "Highest roll scores its value",
            "point": "Highest roll scores 1",
            "together": "All add their roll at once",
            "turns": "All add their roll in turn",
        },
        label="Scoring",
        help="How a round's rolls become points. A tied highest roll scores nothing.",
        common=True,
    )
    capped = Switch(
        False,
        label="Cap scores at the target",
        help="Final scores count as at most the target. It never changes who wins.",
    )
    head_start: Rule[Any] = Count(
        0, 0, 999, 20, label="Head start", help="Points before the first round.", per=PLAYER, pad=0
    )
    time_up = Choice(
        "no_winner",
        {"no_winner": "Nobody wins", "leader": "A sole leader wins"},
        label="At the round limit",
        help="Who wins if nobody has reached the target.",
    )
    catch_up = Count(
        0, 0, 10, label="Catch-up bonus", help="Added to the roll of the player who is behind."
    )

    @property
    def leader_wins(self) -> bool:
        return self.time_up == "leader" and self.rounds is not None

    def check(self) -> None:
        for seat, start in enumerate(self.each("head_start"), 1):
            if start >= self.target:
                message = "{head_start} must be below the {target} of {}; player {} has {}."
                raise self.error(message, self.target, seat, start)
        if self.catch_up and self.players != 2:
            message = "{catch_up} must be 0 unless {players} is 2; got {} with {} players."
            raise self.error(message, self.catch_up, self.players)
        for seat, dice in enumerate(self.each("dice"), 1):
            if self.scoring not in ("difference", "point") and parse(dice).lowest < 0:
                raise self.error(
                    "{dice} must have no negative face when {scoring} is {}, as scores never "
                    "fall; player {} has {}.",
                    vars(DiceRace)["scoring"].mention_option(self.scoring),
                    seat,
                    dice,
                )

    def idle(self) -> dict[str, str]:
        reasons = {}
        if self.rounds is None:
            reasons["time_up"] = "There is no round limit."
        if self.players != 2:
            reasons["catch_up"] = "Catch-up is for two players."
        if self.scoring == "point":
            reasons["capped"] = "One point at a time never passes the target."
        return reasons
