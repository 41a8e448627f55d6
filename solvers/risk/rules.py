"""The rules of a Risk battle."""

from fractions import Fraction
from typing import Any

from solvers.core.kinds import Amount, Choice, Count, Per, Rule, Switch
from solvers.core.rules import Rules
from solvers.dice.rule import Dice

TERRITORY = Per("territory", "defenders", most=20)
_BONUS = "Added after sorting, highest die first; the dice are then sorted again."


class Risk(Rules):
    """A battle in which the defender picks how many dice to throw after seeing the attack."""

    attackers = Count(
        10,
        1,
        1000,
        50,
        label="Attackers",
        note="Fighters only: leave out the army that must stay home.",
        common=True,
    )
    defenders: Rule[Any] = Count(
        10,
        1,
        1000,
        50,
        label="Defenders",
        help="In a chain, one army stays in each conquered territory but the last.",
        per=TERRITORY,
        common=True,
    )
    defence = Choice(
        "ratio",
        {
            "classic": "Always the most dice",
            "ratio": "Best for the exchange",
            "optimal": "Best for the battle",
        },
        label="Defence",
        help="How the defender picks the number of dice after seeing the attack.",
        common=True,
    )
    ratio = Amount(
        Fraction(1),
        0,
        10,
        3,
        unit=Fraction(1, 20),
        between_steps=True,
        label="Ratio",
        help="What killing an attacker is worth to the defender, in the defender's own armies. "
        "Only “Best for the exchange” uses it, which is also shown beside the other defences.",
        common=True,
    )
    max_attack_dice = Count(3, 1, 5, label="Most attack dice", help="At most one per army.")
    max_defend_dice = Count(2, 1, 5, label="Most defence dice", help="At most one per army.")
    attack_die = Dice("d6", label="Attack die", help="Type any dice: d8, 2d4, d{0,1,1,2}.")
    defend_die = Dice("d6", label="Defence die", help="Type any dice.", per=TERRITORY)
    ties = Choice(
        "defender",
        {"defender": "Defender", "attacker": "Attacker"},
        label="Ties go to",
        help="Who wins an equal pair of dice.",
    )
    retreat_at = Count(
        0,
        0,
        999,
        30,
        label="Retreat at",
        help="The attacker stops with this many fighters or fewer.",
    )
    attack_bonus: Rule[Any] = Count(
        0, -5, 5, label="Attack bonus", help=_BONUS, per=Per("die", "max_attack_dice", 5), pad=0
    )
    defend_bonus: Rule[Any] = Count(
        0, -5, 5, label="Defence bonus", help=_BONUS, per=Per("die", "max_defend_dice", 5), pad=0
    )
    clamp = Switch(
        True,
        label="Keep bonuses on the die",
        help="A changed die stays within its lowest and highest face.",
    )

    @property
    def is_chain(self) -> bool:
        return self.how_many(TERRITORY) > 1

    def check(self) -> None:
        if self.retreat_at >= self.attackers:
            message = "{retreat_at} must be below the {} {attackers}; got {}."
            raise self.error(message, self.attackers, self.retreat_at)

    def idle(self) -> dict[str, str]:
        if any(self.each("attack_bonus") + self.each("defend_bonus")):
            return {}
        return {"clamp": "No die has a bonus."}
