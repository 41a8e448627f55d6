"""A skirmish's figures, tables and views."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product

from solvers.core.arithmetic import TABLE_CUT, Array, Number
from solvers.core.columns import Columns, columns_of
from solvers.core.cost import Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.solution import Solution
from solvers.skirmish import length, matchups, reinforcements, retreat, simulator
from solvers.skirmish.break_even import BreakEven, BreakEvens
from solvers.skirmish.cost import ADVICE, battle_cost, in_turn, outlook_cost, rounds_outlasted_by
from solvers.skirmish.course import Course
from solvers.skirmish.endings import Endings
from solvers.skirmish.matchups import Balance, Wins
from solvers.skirmish.reinforcements import Reinforced
from solvers.skirmish.retreat import RetreatMap
from solvers.skirmish.rules import QUARTERS, Skirmish
from solvers.skirmish.sides import ROLES, Battle, Role, battle_of

_LEFT = "On the field at the end, on average over all battles."
_LOST = "Of the destroyed units, on average over all battles."


class SkirmishSolution(Solution[Skirmish]):
    @cached_property
    def _battle(self) -> Battle:
        return battle_of(self.rules)

    @cached_property
    def _course(self) -> Course:
        return Course(self._battle, self.arithmetic)

    @cached_property
    def _endings(self) -> Endings:
        return self._course.endings()

    @cached_property
    def _matchups(self) -> list[Wins]:
        duels = matchups.duels(self._battle, self.rules.budget)
        return [matchups.wins(duel, self.arithmetic) for duel in duels]

    @cached_property
    def _endings_cost(self) -> Cost:
        return battle_cost(self._battle, self.arithmetic)

    def _battle_cost(self) -> Cost:
        return self._endings_cost

    def _listing_cost(self, *side: Role) -> Cost:
        attackers, defenders = self._battle.attacker.size, self._battle.defender.size
        withdrawing = attackers if self.rules.rounds else self.rules.retreat_at
        return battle_cost(self._battle, self.arithmetic, attackers + defenders * (1 + withdrawing))

    def _length_cost(self) -> Cost:
        unlimited = min(rounds_outlasted_by(self._battle, TABLE_CUT), length.MOST_ROUNDS)
        rounds = self.rules.rounds or unlimited
        return battle_cost(self._battle._replace(rounds=rounds), self.arithmetic, rounds)

    def _matchups_cost(self) -> Cost:
        duels = matchups.duels(self._battle, self.rules.budget)
        costs = [battle_cost(duel, self.arithmetic) for duel in duels]
        return in_turn(costs, "Lower the budget, or raise the lowest cost.")

    def _reinforcements_cost(self, row: int) -> Cost:
        changed = reinforcements.changed_battles(self._battle, row)
        return in_turn([battle_cost(battle) for _, _, battle in changed], ADVICE)

    def _break_evens_cost(self, against: int, only: int | None = None) -> Cost:
        return BreakEvens(self.rules, against, only).cost()

    def _retreat_cost(self) -> Cost:
        attacker, defender = self._battle.attacker, self._battle.defender
        looking = outlook_cost(attacker, defender, self.rules.rounds, 1, attacker.health)
        return looking + self._endings_cost

    def simulation_cost(self, games: int) -> Cost:
        return simulator.cost(self._battle, games)

    @Figure("Attacker wins", "chance", "Destroys every defender, and survives.", cost=_battle_cost)
    def attacker_wins(self) -> Number:
        return self._endings.chance("attacker_wins")

    @Figure("Defender wins", "chance", "Destroys every attacker, and survives.", cost=_battle_cost)
    def defender_wins(self) -> Number:
        return self._endings.chance("defender_wins")

    @Figure("Both destroyed", "chance", "The last units fall together.", cost=_battle_cost)
    def both_destroyed(self) -> Number:
        return self._endings.chance("both_destroyed")

    @Figure(
        "Attacker withdraws",
        "chance",
        "At the round limit, with too few units, or because nobody can hit.",
        cost=_battle_cost,
    )
    def withdrawn(self) -> Number:
        return self._endings.chance("withdrawn")

    @Figure("Mean length", "rounds", "The opening volley is not a round.", cost=_battle_cost)
    def expected_rounds(self) -> Number:
        return self._endings.mean_rounds()

    @Figure("Attackers left", "units", _LEFT, cost=_battle_cost)
    def attackers_left(self) -> Number:
        return self._endings.mean_left("attacker")

    @Figure("Defenders left", "units", _LEFT, cost=_battle_cost)
    def defenders_left(self) -> Number:
        return self._endings.mean_left("defender")

    @Figure("Cost the attacker loses", "points", _LOST, cost=_battle_cost)
    def attacker_cost_lost(self) -> Number:
        return self._endings.mean_cost_lost("attacker")

    @Figure("Cost the defender loses", "points", _LOST, cost=_battle_cost)
    def defender_cost_lost(self) -> Number:
        return self._endings.mean_cost_lost("defender")

    @Table("Units left at the end", cost=_listing_cost)
    def endings(self) -> Columns:
        columns = ["attackers_left", "defenders_left", "chance"]
        return dict(zip(columns, self._endings.by_units_left(), strict=True))

    def _field_units(self) -> Iterator[tuple[Role, str, Array]]:
        """Each side's units with health, and how many of each stand by the hits taken."""
        for role in ROLES:
            side = self._battle.side(role)
            for row, unit in enumerate(side.units):
                if unit.health:
                    yield role, unit.name, side.standing_of(row)

    @Table(
        "Mean survivors of each unit",
        cost=_listing_cost,
        headings={"mean": "Mean survivors (units)"},
    )
    def survivors(self) -> Columns:
        rows = [
            (role, name, self._endings.mean(role, standing))
            for role, name, standing in self._field_units()
        ]
        return columns_of(["side", "unit", "mean"], rows)

    @Table(
        "How many of each unit survive", cost=_listing_cost, headings={"left": "Survivors (units)"}
    )
    def survivor_counts(self) -> Columns:
        rows = [
            (role, name, left, chance)
            for role, name, standing in self._field_units()
            for left, chance in self._endings.spread(role, standing)
        ]
        return columns_of(["side", "unit", "left", "chance"], rows)

    @Table(
        "The cost that each side loses",
        cost=_listing_cost,
        headings={"cost_lost": "Cost lost (points)"},
    )
    def losses(self) -> Columns:
        rows = [
            (role, self.arithmetic.number(Fraction(lost, QUARTERS)), chance)
            for role in ROLES
            for lost, chance in self._endings.spread(role, self._battle.side(role).quarters_lost())
        ]
        return columns_of(["side", "cost_lost", "chance"], rows)

    @Table(
        "Rounds fought",
        cost=_length_cost,
        chances=("longer",),
        headings={"chance": "Ends in this round", "longer": "Lasts longer"},
    )
    def length(self) -> Columns:
        return columns_of(["rounds", "chance", "longer"], length.lengths(self._course))

    @Table(
        "Each unit against each, at an equal budget",
        cost=_matchups_cost,
        headings={"attacker": "Attacking unit", "defender": "Defending unit"},
    )
    def matchups(self) -> Columns:
        bought = matchups.bought(self._battle.attacker, self.rules.budget)
        pairs = product([self.rules.units[row] for row in bought], repeat=2)
        rows = [(*pair, *wins) for pair, wins in zip(pairs, self._matchups, strict=True)]
        columns = ["attacker", "defender", "attacker_wins", "defender_wins"]
        return columns_of(columns, rows)

    @View(cost=_listing_cost)
    def losing_at_least(self, role: Role) -> list[tuple[float, float]]:
        """Each cost that the side can lose, and the chance that it loses that much or more."""
        tails = self._endings.tails(role, self._battle.side(role).quarters_lost())
        return [(lost / QUARTERS, float(chance)) for lost, chance in tails]

    @View(cost=_matchups_cost)
    def balance(self) -> Balance:
        return matchups.balance(self._battle, self.rules.budget, self._matchups)

    @View(cost=_break_evens_cost)
    def break_evens(self, against: int, only: int | None = None) -> list[BreakEven]:
        return BreakEvens(self.rules, against, only).run()

    @View(cost=_reinforcements_cost)
    def reinforcements(self, row: int) -> list[Reinforced]:
        return reinforcements.reinforcements(self._battle, row)

    @View(cost=_retreat_cost)
    def retreat_map(self) -> RetreatMap:
        ruled_gain = self.defender_cost_lost() - self.attacker_cost_lost()
        return retreat.retreat_map(self._battle, float(ruled_gain))
