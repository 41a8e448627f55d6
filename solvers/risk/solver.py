"""A Risk battle's figures, tables and views."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO, FRACTIONS, Array, Number
from solvers.core.columns import Columns
from solvers.core.cost import Cost
from solvers.core.declarations import Figure, Table, View
from solvers.core.solution import Solution
from solvers.risk import battle, cost, views
from solvers.risk.battle import Battle
from solvers.risk.exchange import Exchanges
from solvers.risk.rulebook import Rulebook, rulebook
from solvers.risk.rules import Risk
from solvers.risk.standstill import battle_of
from solvers.risk.strategy import Strategy, Stretch, strategy, stretches

_FIRST = "In the first exchange."
_ALIVE = "On average, over won and lost battles."
_STRATEGY_NOTE = (
    "For the first exchange, in territory 1. The lead is in armies, or in the chance of holding "
    "where the defence is best for the battle."
)
_BATTLES_NOTE = (
    "This varies the defenders of territory 1. In a chain, the later territories keep their "
    "armies, and a conquest counts only if the whole chain is taken."
)
_OF_BATTLE = {
    "conquest": battle.CONQUEST,
    "expected_exchanges": battle.EXCHANGES,
    "attackers_left": battle.ATTACKERS_LEFT,
    "defenders_left": battle.DEFENDERS_LEFT,
}
MOST_ATTACKERS, _HIGHEST_RATIO = (int(vars(Risk)[name].high) for name in ("attackers", "ratio"))


class RiskSolution(Solution[Risk]):
    @cached_property
    def _exchanges(self) -> Exchanges:
        return Exchanges(self.rules)

    @cached_property
    def _battle(self) -> Battle:
        return battle_of(self._exchanges, self.arithmetic)

    @cached_property
    def _start(self) -> tuple[int, int]:
        return self.rules.attackers, self.rules.each("defenders")[0]

    @cached_property
    def _battle_cost(self) -> Cost:
        return cost.battle(self._battle)

    def _whole_cost(self, *arguments: int) -> Cost:
        return self._battle_cost

    def _listing_cost(self) -> Cost:
        return cost.battle(self._battle, self._start[0] * self._start[1])

    def _endings_cost(self, *side: str) -> Cost:
        return cost.battle(self._battle, len(self._battle.field.endings()[0]))

    def _exchange_cost(self, *state: int) -> Cost:
        if self.rules.defence == "optimal":
            return self._battle_cost
        return cost.exchanges(self.rules, [self._exchanges.clash(*state or self._start)])

    def _advice_cost(self, *state: int) -> Cost:
        return self._exchange_cost(*state) + cost.advice(self.rules, self._exchanges.clash(*state))

    def _needed_cost(self, attackers: int) -> Cost:
        larger = self._larger_battle(attackers)
        return cost.battle(larger, larger.rules.attackers * self._start[1])

    def simulation_cost(self, games: int) -> Cost:
        return cost.playing(self._battle, games) + self._battle_cost

    def nested(self) -> tuple[str, ...]:
        if self.rules.is_chain:
            return ("attackers", "defenders_1")
        return ("attackers", "defenders_1", "defenders")

    def nested_cost(self) -> Cost:
        return self._battle_cost

    def smaller(self, figures: Sequence[str], values: Mapping[str, Array]) -> dict[str, Array]:
        attackers, defenders = np.broadcast_arrays(
            values.get("attackers", self._start[0]),
            values.get("defenders_1", values.get("defenders", self._start[1])),
        )
        valid = (attackers > self.rules.retreat_at) & (defenders >= self.rules.fewest_defenders(0))
        places = self._battle.field.place(0, np.where(valid, defenders, self._start[1]))
        state = np.where(valid, attackers, self._start[0]), places
        found = {
            name: self._battle.value(_OF_BATTLE[name], *state)
            for name in figures
            if name in _OF_BATTLE
        }
        if "expected_exchanges" in found:
            endless = self._battle.may_never_end(*state)
            found["expected_exchanges"] = np.where(endless, np.nan, found["expected_exchanges"])
        if len(found) < len(figures):
            found |= self._exchange_figures(self._battle.mix(*state))
        return {name: np.where(valid, found[name], np.nan) for name in figures}

    @cached_property
    def _strategy(self) -> Strategy:
        return strategy(self._battle, *self._start)

    @cached_property
    def _outcomes(self) -> Array:
        """[outcome]: chances in the first exchange, as fractions: an even trade is then just 0."""
        exchange = self._exchanges[self._exchanges.clash(*self._start)]
        return FRACTIONS.ratios(exchange.outcomes(self._strategy.dice - 1), exchange.total)

    def _exchange_figures(self, chances: Array) -> dict[str, Any]:
        attacker, defender = self._battle.field.losses[:, : len(chances)].astype(chances.dtype)

        def variance(losses: Array) -> Any:
            return abs(losses**2 @ chances - (losses @ chances) ** 2)

        return {
            "attacker_loss": attacker @ chances,
            "defender_loss": defender @ chances,
            "loss_difference": (attacker - defender) @ chances,
            "difference_variance": variance(attacker - defender),
            "variance_sum": variance(attacker) + variance(defender),
        }

    @cached_property
    def _first_exchange(self) -> dict[str, Any]:
        return self._exchange_figures(self._outcomes)

    def _of_exchange(self, name: str) -> Number:
        return self.arithmetic.number(self._first_exchange[name])

    @cached_property
    def _opening(self) -> tuple[Array, Array]:
        return np.array([self.rules.attackers]), np.array([self._battle.field.places - 1])

    def _of_battle(self, quantity: int) -> Number:
        return self.arithmetic.number(self._battle.value(quantity, *self._opening)[0])

    @Figure("Attacker's mean loss", "armies", _FIRST, cost=_exchange_cost)
    def attacker_loss(self) -> Number:
        return self._of_exchange("attacker_loss")

    @Figure("Defender's mean loss", "armies", _FIRST, cost=_exchange_cost)
    def defender_loss(self) -> Number:
        return self._of_exchange("defender_loss")

    @Figure(
        "Mean loss difference",
        "armies",
        "The attacker's loss less the defender's.",
        cost=_exchange_cost,
    )
    def loss_difference(self) -> Number:
        return self._of_exchange("loss_difference")

    @Figure("Variance of the difference", "armies²", "How much it swings.", cost=_exchange_cost)
    def difference_variance(self) -> Number:
        return self._of_exchange("difference_variance")

    @Figure(
        "Sum of the two variances",
        "armies²",
        "Ignores that the losses are linked.",
        cost=_exchange_cost,
    )
    def variance_sum(self) -> Number:
        return self._of_exchange("variance_sum")

    @Figure("Conquest", "chance", "The attack succeeds in every territory.", cost=_whole_cost)
    def conquest(self) -> Number:
        return self._of_battle(battle.CONQUEST)

    @Figure(
        "Mean length",
        "throws",
        "Exchanges at the table.",
        cost=_whole_cost,
        undefined="The battle can come to where nobody can be hurt.",
    )
    def expected_exchanges(self) -> Number | None:
        if self._battle.may_never_end(*self._opening)[0]:
            return None
        return self._of_battle(battle.EXCHANGES)

    @Figure("Attackers left", "armies", _ALIVE, cost=_whole_cost)
    def attackers_left(self) -> Number:
        return self._of_battle(battle.ATTACKERS_LEFT)

    @Figure("Defenders left", "armies", _ALIVE, cost=_whole_cost)
    def defenders_left(self) -> Number:
        return self._of_battle(battle.DEFENDERS_LEFT)

    @Table(
        "Losses in the first exchange",
        cost=_exchange_cost,
        headings={
            "attacker_loss": "Attacker loses (armies)",
            "defender_loss": "Defender loses (armies)",
        },
    )
    def outcomes(self) -> Columns:
        seen = np.flatnonzero(self._outcomes)
        attacker, defender = self._exchanges.losses[:, seen]
        return {
            "attacker_loss": attacker,
            "defender_loss": defender,
            "chance": self.arithmetic.numbers(self._outcomes[seen]),
        }

    @Table(
        "The defender's dice against each throw",
        cost=_exchange_cost,
        headings={
            "throw": "Attacker's highest dice, after any bonus",
            "dice": "Dice to throw",
            "margin": "Lead over the next best",
        },
        note=_STRATEGY_NOTE,
    )
    def strategy(self) -> Columns:
        table = self._strategy
        margins = None if self.rules.defence == "classic" else table.margins
        blanks = [None if self.arithmetic.exact else np.nan] * len(table.throws)
        columns = {"throw": table.throws, "chance": table.chances, "dice": table.dice}
        return columns | {"margin": blanks if margins is None else margins}

    @Table(
        "Conquest chance by army sizes",
        cost=_listing_cost,
        headings={"defenders": "Defenders in territory 1", "conquest": "Conquest chance"},
        note=_BATTLES_NOTE,
    )
    def battles(self) -> Columns:
        attackers, defenders = (np.arange(1, size + 1) for size in self._start)
        return {
            "attackers": np.repeat(attackers, len(defenders)),
            "defenders": np.tile(defenders, len(attackers)),
            "conquest": views.conquest_grid(self._battle, attackers, defenders).T.ravel(),
        }

    @Table("Armies left at the end", cost=_endings_cost)
    def endings(self) -> Columns:
        field, (attackers, places, weights) = self._battle.field, self._battle.endings
        seen = np.flatnonzero(weights)
        armies = [attackers + field.territory[places], field.defenders_in_all[places]]
        ends, same = np.unique(np.array(armies)[:, seen], axis=1, return_inverse=True)
        summed = self.arithmetic.zeros(ends.shape[1])
        np.add.at(summed, same.ravel(), weights[seen])
        chances = self.arithmetic.ratios(summed, self._battle.whole)
        return {"attackers_left": ends[0], "defenders_left": ends[1], "chance": chances}

    @Table(
        "The chance of taking each territory",
        cost=_whole_cost,
        chances=("taken",),
        headings={"taken": "Chance of taking it"},
    )
    def territories(self) -> Columns:
        field, (attackers, places, weights) = self._battle.field, self._battle.endings
        conquest, chances = self.conquest(), []
        for territory in range(len(field.armies) - 1):
            taken = field.has_taken(territory, attackers, places)
            chance = self.arithmetic.chance(weights[taken].sum(), weights[~taken].sum())
            # Where a float has run out, the chance of taking them all still knows the truth.
            unsure = not self.arithmetic.exact and chance == 1 and conquest == ALMOST_ONE
            chances.append(conquest if unsure else max(chance, conquest))
        numbers = np.arange(1, len(field.armies) + 1)
        return {"territory": numbers, "defenders": [*field.armies], "taken": [*chances, conquest]}

    @View(cost=_exchange_cost)
    def strategy_at(self, attackers: int, defenders: int, territory: int) -> Strategy:
        return strategy(self._battle, attackers, defenders, territory)

    @View(cost=_advice_cost)
    def rulebook(self, attackers: int, defenders: int, territory: int) -> Rulebook:
        return rulebook(self.strategy_at(attackers, defenders, territory))

    @View(cost=_advice_cost)
    def stretches(self, attackers: int, defenders: int, territory: int) -> list[Stretch]:
        clash = self._exchanges.clash(attackers, defenders, territory)
        return stretches(self._exchanges[clash], _HIGHEST_RATIO)

    @View(cost=_whole_cost)
    def conquest_map(self, most: int, territory: int) -> views.ConquestMap:
        return views.conquest_map(self._battle, most, territory)

    @View(cost=_endings_cost)
    def survivors(self, side: str) -> Array:
        """[armies]: the chance that "attackers" or "defenders" end with that many."""
        table = self.endings()
        chances = table["chance"].astype(float)
        return np.bincount(table[f"{side}_left"], chances, minlength=2).clip(max=1)

    @View(cost=_endings_cost)
    def standstill(self) -> float:
        """The chance that the battle comes to where nobody can be hurt."""
        if not self._battle.may_never_end(*self._opening)[0]:
            return 0.0
        attackers, places, weights = self._battle.endings
        still = self._battle.stands_still(attackers, places)
        chance = self.arithmetic.chance(weights[still].sum(), weights[~still].sum())
        return max(float(chance), ALMOST_ZERO)

    @View(cost=_whole_cost)
    def median_conquests(self) -> int:
        return sum(views.reaches(chance, 0.5) for chance in self.territories()["taken"])

    def _larger_battle(self, attackers: int) -> Battle:
        rules = self.rules.replace(attackers=min(attackers, MOST_ATTACKERS))
        return battle_of(Exchanges(rules), self.arithmetic)

    @View(cost=_needed_cost)
    def needed(self, attackers: int) -> views.Needed:
        return views.needed(self._larger_battle(attackers))
