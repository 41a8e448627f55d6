"""The rules of a Risk battle."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from solvers.core.kinds import Amount, Choice, Count, Per, Rule, Switch
from solvers.core.rules import Rules
from solvers.dice.leaders import LeaderDie, TroopDie
from solvers.risk.side import Side

TERRITORY = Per("territory", "defenders", most=20)
_BONUS = "Added after sorting, highest die first; the dice are then sorted again."
_LEADER = "One die of every throw is this one, such as a d8 among d6s."
_SPARE = "So many more dice are thrown, and as many of the lowest are dropped, before any bonus."
# What an equal pair costs the attacker and the defender.
TIE_LOSSES = {"defender": (1, 0), "attacker": (0, 1), "nobody": (0, 0), "both": (1, 1)}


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
    attack_die = TroopDie(
        "d6",
        label="Attack die",
        help="What each attack die is. Type any dice: d8, 2d4, d{0,1,1,2}.",
        leader="attack_leader",
    )
    attack_leader = LeaderDie(None, label="Attack leader", help=_LEADER)
    defend_die = TroopDie(
        "d6",
        label="Defence die",
        help="What each defence die is. Type any dice.",
        per=TERRITORY,
        leader="defend_leader",
        headings=("die", "dice"),
    )
    defend_leader = LeaderDie(
        None, label="Defence leader", help=_LEADER, per=TERRITORY, headings=("leader", "commander")
    )
    fort: Rule[Any] = Count(
        0,
        -5,
        5,
        label="Fort",
        help="Added to the defender's highest die in that territory, on top of any defence bonus.",
        per=TERRITORY,
        pad=0,
    )
    ties = Choice(
        "defender",
        {
            "defender": "Defender",
            "attacker": "Attacker",
            "nobody": "Nobody (no army is lost)",
            "both": "Both (each loses an army)",
        },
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
    goal = Count(
        0,
        0,
        999,
        30,
        label="Win at defenders left",
        help="The attack has succeeded once this many defenders or fewer are left in the last "
        "territory.",
    )
    attack_spare = Count(0, 0, 2, label="Spare attack dice", help=_SPARE)
    defend_spare = Count(0, 0, 2, label="Spare defence dice", help=_SPARE)
    attack_bonus: Rule[Any] = Count(
        0, -5, 5, label="Attack bonus", help=_BONUS, per=Per("die", "max_attack_dice", 5), pad=0
    )
    defend_bonus: Rule[Any] = Count(
        0, -5, 5, label="Defence bonus", help=_BONUS, per=Per("die", "max_defend_dice", 5), pad=0
    )
    clamp = Switch(
        True,
        label="Keep bonuses on the die",
        help="A changed die stays within the lowest and highest face of that side's dice.",
    )

    @property
    def is_chain(self) -> bool:
        return self.how_many(TERRITORY) > 1

    @cached_property
    def attack_side(self) -> Side:
        bonuses = self.each("attack_bonus")
        return Side(self.attack_die, self.attack_leader, self.attack_spare, bonuses, self.clamp)

    @cached_property
    def defend_sides(self) -> tuple[Side, ...]:
        """One for each territory."""
        highest, *lower = self.each("defend_bonus")
        rows = zip(*map(self.each, ("defend_die", "defend_leader", "fort")), strict=True)
        return tuple(
            Side(die, leader, self.defend_spare, (highest + fort, *lower), self.clamp)
            for die, leader, fort in rows
        )

    def fewest_defenders(self, territory: int) -> int:
        """With fewer left there, the attacker has won that territory."""
        return self.goal + 1 if territory == self.how_many(TERRITORY) - 1 else 1

    def check(self) -> None:
        if self.retreat_at >= self.attackers:
            message = "{retreat_at} must be below the {} {attackers}; got {}."
            raise self.error(message, self.attackers, self.retreat_at)
        if self.goal >= (last := self.each("defenders")[-1]):
            where = " of the last territory" if self.is_chain else ""
            message = "{goal} must be below the {} {defenders}{}; got {}."
            raise self.error(message, last, where, self.goal)

    def idle(self) -> dict[str, str]:
        if any(self.each("attack_bonus") + self.each("defend_bonus") + self.each("fort")):
            return {}
        return {"clamp": "No die has a bonus."}
