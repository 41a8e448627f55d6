"""The rules of a battle between two armies of mixed units."""

from fractions import Fraction
from typing import Any

from solvers.core.kinds import Amount, Chance, Choice, Count, CountOrNone, Names, Per, Rule, Switch
from solvers.core.rules import Rules

UNIT = Per("unit", "units", most=12)
MOST_OF_A_UNIT = 200
HIGHEST_COST = 1000
QUARTERS = 4  # every cost is a whole number of quarters
_HOW_MANY = ("qty", "quantity", "count", "amount")  # headings that do not say of which side


class Skirmish(Rules):
    """Two armies fire at each other, round after round, until one is destroyed or withdraws."""

    units = Names(
        ("Infantry", "Artillery", "Tank"),
        label="Unit",
        help="Both sides lose their units in this order, from the top.",
        per=UNIT,
        common=True,
        headings=("unit name", "type", "unit type"),
        inherits=True,
    )
    attackers: Rule[Any] = Count(
        (3, 1, 2),
        0,
        MOST_OF_A_UNIT,
        20,
        label="Attackers",
        help="How many of this unit the attacker brings.",
        per=UNIT,
        common=True,
        headings=("attacker", "attacking", *_HOW_MANY),
        blank=0,
        if_lacking=1,
    )
    defenders: Rule[Any] = Count(
        (6, 0, 0),
        0,
        MOST_OF_A_UNIT,
        20,
        label="Defenders",
        help="How many of this unit the defender has.",
        per=UNIT,
        common=True,
        headings=("defender", "defending", *_HOW_MANY),
        blank=0,
        if_lacking=1,
    )
    attack: Rule[Any] = Chance(
        (Fraction(1, 6), Fraction(2, 6), Fraction(3, 6)),
        label="Attack",
        help="The chance that a shot hits when this unit is attacking.",
        per=UNIT,
        common=True,
        required=True,
        headings=("attack chance", "att", "atk"),
        blank=Fraction(2, 6),
    )
    defence: Rule[Any] = Chance(
        (Fraction(2, 6), Fraction(2, 6), Fraction(3, 6)),
        label="Defence",
        help="The chance that a shot hits when this unit is defending.",
        per=UNIT,
        common=True,
        required=True,
        headings=("defense", "defence chance", "defense chance", "def"),
        blank=Fraction(2, 6),
    )
    shots: Rule[Any] = Count(
        1,
        0,
        10,
        label="Shots",
        help="How many dice it throws each round.",
        per=UNIT,
        headings=("dice", "attacks"),
    )
    health: Rule[Any] = Count(
        1,
        0,
        20,
        10,
        label="Health",
        help="The hits that destroy it; until then it fires in full. "
        "0 is support from off the field, which only fires its volley.",
        per=UNIT,
        common=True,
        headings=("lives", "hp", "hit points", "wounds"),
    )
    cost: Rule[Any] = Amount(
        (Fraction(3), Fraction(4), Fraction(6)),
        0,
        HIGHEST_COST,
        20,
        unit=Fraction(1, QUARTERS),
        label="Cost",
        help="The price of one. A unit that costs 0 cannot be bought.",
        per=UNIT,
        common=True,
        headings=("price", "points"),
        blank=Fraction(0),
    )
    first_strike: Rule[Any] = Switch(
        False,
        label="First strike",
        help="It fires before the others each round, and what it destroys cannot fire back.",
        per=UNIT,
    )
    volley: Rule[Any] = Count(
        0,
        0,
        10,
        label="Opening volley",
        help="Shots that it fires once, before the first round.",
        per=UNIT,
        headings=("bombardment",),
    )
    damage = Choice(
        "spread",
        {"spread": "Damage before losses", "focus": "One unit at a time"},
        label="Hits are taken",
        help="Either every unit soaks up what it can survive before any is lost, "
        "or the first unit takes every hit until it is destroyed.",
    )
    rounds = CountOrNone(
        None, 1, 100, 10, label="Round limit", help="The attacker withdraws after this many rounds."
    )
    retreat_at = Count(
        0,
        0,
        UNIT.most * MOST_OF_A_UNIT - 1,
        20,
        label="Retreat at",
        help="Before any round, the attacker withdraws with this many units or fewer.",
    )
    budget = Count(
        24,
        1,
        1000,
        100,
        label="Budget",
        help="What each side may spend, in the matchups and on the best army.",
        common=True,
    )

    def on_the_field(self, side: str) -> int:
        """How many units "attackers" or "defenders" have, leaving out support."""
        rows = zip(self.each(side), self.each("health"), strict=True)
        return sum(count for count, health in rows if health)

    def check(self) -> None:
        if not self.on_the_field("attackers"):
            raise self.error("{attackers} must include a unit with a {health} of 1 or more.")
        if not self.on_the_field("defenders"):
            raise self.error("{defenders} must include a unit with a {health} of 1 or more.")
        if self.retreat_at >= self.on_the_field("attackers"):
            message = "{retreat_at} must be below the {} {attackers} with any {health}; got {}."
            raise self.error(message, self.on_the_field("attackers"), self.retreat_at)

    def idle(self) -> dict[str, str]:
        reasons = {}
        if max(self.each("health")) == 1:
            reasons["damage"] = "No unit survives a hit."
        if not any(self.each("cost")):
            reasons["budget"] = "No unit has a cost."
        return reasons
