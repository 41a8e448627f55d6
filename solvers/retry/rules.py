"""The rules of paying for a sure success against rolling and retrying."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from solvers.core.kinds import Amount, Chance, Count, Names, Per, Rule
from solvers.core.rules import Rules

ACTION = Per("action", "actions", most=12)
QUARTERS = 4  # every cost is a whole number of quarter pawns


def sixths(*faces: int) -> tuple[Fraction, ...]:
    return tuple(Fraction(count, 6) for count in faces)


@dataclass(frozen=True)
class Action:
    """Everything that decides what one action costs."""

    success: Fraction
    wound: Fraction
    adventure: Fraction
    pawns: int
    sure_extra: int
    wound_cost: Fraction
    adventure_cost: Fraction
    morale_value: Fraction

    @property
    def sure_cost(self) -> int:
        return self.pawns + self.sure_extra


class RetryCost(Rules):
    """Roll for an action until it succeeds, or commit more pawns and be sure."""

    actions = Names(
        ("Explore", "Gather", "Research", "Build"),
        label="Action",
        per=ACTION,
        common=True,
        headings=("action name",),
        inherits=True,
    )
    success: Rule[Any] = Chance(
        sixths(5, 5, 4, 4),
        label="Success chance",
        help="A roll succeeds.",
        per=ACTION,
        common=True,
        required=True,
        blank=Fraction(4, 6),
    )
    wound: Rule[Any] = Chance(
        sixths(3, 2, 2, 2),
        label="Wound chance",
        help="A roll wounds, whether it succeeds or not.",
        required=True,
        headings=("wounds",),
        blank=Fraction(2, 6),
        per=ACTION,
        common=True,
    )
    adventure: Rule[Any] = Chance(
        Fraction(1, 2),
        label="Adventure chance",
        help="A roll brings an adventure, whether it succeeds or not.",
        required=True,
        headings=("adventures",),
        per=ACTION,
        common=True,
    )
    pawns: Rule[Any] = Count(
        1,
        1,
        10,
        label="Pawns a roll",
        help="Committed to each roll.",
        headings=("pawn", "pawns per roll"),
        per=ACTION,
    )
    sure_extra: Rule[Any] = Count(
        1,
        0,
        10,
        label="Extra pawns to be sure",
        help="The price of certainty: this many more pawns succeed with no roll.",
        headings=("sureextra", "extra pawns"),
        per=ACTION,
        common=True,
    )
    wound_cost = Amount(
        Fraction(1), 0, 5, label="Wound cost", help="In pawns; 2 with four players.", common=True
    )
    adventure_cost = Amount(Fraction(1), 0, 5, label="Adventure cost", help="In pawns.")
    morale_value = Amount(
        Fraction(0), 0, Fraction(3, 4), label="Morale value", help="Pawns a failed roll gives back."
    )
    tasks = Count(5, 1, 30, label="Tasks", help="The plan: successes needed, all of one action.")
    turns = Count(3, 1, 20, label="Turns", help="The plan: turns before the deadline.")
    budget = Count(3, 1, 12, label="Pawns a turn", help="The plan: pawns to spend each turn.")

    def action(self, index: int) -> Action:
        own = ("success", "wound", "adventure", "pawns", "sure_extra")
        success, wound, adventure, pawns, sure_extra = (self.each(name)[index] for name in own)
        shared = self.wound_cost, self.adventure_cost, self.morale_value
        return Action(success, wound, adventure, pawns, sure_extra, *shared)

    def turns_to_pay(self, index: int) -> int | None:
        """How long the plan takes by only paying; None if a turn's pawns do not cover one task."""
        a_turn = self.budget // self.action(index).sure_cost
        return math.ceil(self.tasks / a_turn) if a_turn else None

    def can_pay(self, index: int) -> bool:
        """Only paying finishes the plan in time."""
        turns = self.turns_to_pay(index)
        return turns is not None and turns <= self.turns
