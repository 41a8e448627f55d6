"""The rules of paying for a sure success against rolling and retrying."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from solvers.core.kinds import Amount, Chance, Choice, Count, Names, Per, Rule
from solvers.core.nouns import NounRule, forms_of
from solvers.core.wording import WordedRules

ACTION = Per("action", "actions", most=12)
QUARTERS = 4  # every cost is a whole number of quarter pawns
MOST_NEEDED = 20
_ROLLS = {"any": "Any roll", "failure": "Failure", "success": "Success"}

Style = Literal["best", "sure", "roll"]  # the best play, only paying, and only rolling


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
    wound_on: str = "any"
    adventure_on: str = "any"

    @property
    def sure_cost(self) -> int:
        return self.pawns + self.sure_extra

    def mishap_dice(self, succeeds: bool) -> tuple[tuple[Fraction, Fraction], ...]:
        """The chance and the cost of a wound, and of an adventure, on such a roll."""
        ignored, never = "failure" if succeeds else "success", Fraction(0)
        return (
            (never if self.wound_on == ignored else self.wound, self.wound_cost),
            (never if self.adventure_on == ignored else self.adventure, self.adventure_cost),
        )


class RetryCost(WordedRules):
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
        help="A second die, rolled with the first. Each wound costs pawns later.",
        required=True,
        headings=("wounds",),
        blank=Fraction(2, 6),
        per=ACTION,
        common=True,
    )
    adventure: Rule[Any] = Chance(
        Fraction(1, 2),
        label="Adventure chance",
        help="A third die, rolled with the others. Each adventure costs pawns later.",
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
    wound_on: Rule[Any] = Choice(
        "any",
        _ROLLS,
        label="Wound on",
        help="The rolls on which the wound die counts.",
        headings=("wounds on",),
        per=ACTION,
    )
    adventure_on: Rule[Any] = Choice(
        "any",
        _ROLLS,
        label="Adventure on",
        help="The rolls on which the adventure die counts.",
        headings=("adventures on",),
        per=ACTION,
    )
    needed: Rule[Any] = Count(
        0,
        0,
        10,
        label="Tasks in the scenario",
        help=f"Successes needed of this action, up to {MOST_NEEDED} of all actions together.",
        headings=("tasks needed",),
        pad=0,
        per=ACTION,
    )
    wound_cost = Amount(
        Fraction(1), 0, 20, 5, label="Wound cost", help="Pawns lost to each wound.", common=True
    )
    adventure_cost = Amount(
        Fraction(1), 0, 20, 5, label="Adventure cost", help="Pawns lost to each adventure."
    )
    morale_value = Amount(
        Fraction(0),
        0,
        Fraction(3, 4),
        label="Morale value",
        help="Pawns a failed roll gives back. A plan or the scenario does not count them.",
    )
    tasks = Count(5, 1, 30, label="Tasks", help="The plan: successes needed, all of one action.")
    turns = Count(3, 1, 20, label="Turns", help="Before the deadline of a plan or the scenario.")
    budget = Count(
        3, 1, 30, 12, label="Pawns a turn", help="To spend each turn of a plan or the scenario."
    )
    pawn_word = NounRule(
        "pawn", label="Word for what is spent", help="Such as worker, hour or die/dice."
    )
    wound_word = NounRule("wound", label="Word for one mishap", help="Such as alarm or damage.")
    adventure_word = NounRule(
        "adventure", label="Word for the other mishap", help="Such as complication or event."
    )
    morale_word = NounRule(
        "morale", label="Word for what a failure earns", help="Such as experience or insight."
    )

    def check(self) -> None:
        if (tasks := sum(self.each("needed"))) > MOST_NEEDED:
            raise self.error("{needed} must add up to at most {}; got {}.", MOST_NEEDED, tasks)
        if forms_of(self.wound_word).one.casefold() == forms_of(self.adventure_word).one.casefold():
            raise self.error("{wound_word} must differ from {adventure_word}.")

    def action(self, index: int) -> Action:
        own = ("success", "wound", "adventure", "pawns", "sure_extra", "wound_on", "adventure_on")
        return Action(
            wound_cost=self.wound_cost,
            adventure_cost=self.adventure_cost,
            morale_value=self.morale_value,
            **{name: self.each(name)[index] for name in own},
        )

    @property
    def has_scenario(self) -> bool:
        return any(self.each("needed"))

    def scenario(self) -> list[tuple[Action, int]]:
        """Every action, with its tasks in the scenario."""
        return [(self.action(index), tasks) for index, tasks in enumerate(self.each("needed"))]

    def turns_to_pay(self, index: int) -> int | None:
        """How long the plan takes by only paying; None if a turn's pawns do not cover one task."""
        a_turn = self.budget // self.action(index).sure_cost
        return math.ceil(self.tasks / a_turn) if a_turn else None

    def can_pay(self, index: int) -> bool:
        """Only paying finishes the plan in time."""
        turns = self.turns_to_pay(index)
        return turns is not None and turns <= self.turns
