"""What one more die, or one more reroll, would give. It is worked out in floats."""

from contextlib import suppress
from typing import NamedTuple

from solvers.core.errors import Refused, RuleError
from solvers.dice.totals import sketch_of
from solvers.pool.plan import Plan, in_turn
from solvers.pool.rules import DicePool
from solvers.throws.model import Pool
from solvers.throws.rows import Row

_SECONDS = 3  # shared equally among the additions


class Addition(NamedTuple):
    """The pool with one more die or reroll. Its figures are None if it cannot be solved."""

    row: int | None  # which has one more die; None for one more reroll
    success: float | None
    mean: float | None


class Additions:
    """One more reroll if any die is the player's, and one more die or card in each row."""

    def __init__(self, rules: DicePool, sketch: Pool) -> None:
        rows = [n for n, row in enumerate(rules.rows) if not _is_drawn_whole(row)]
        self._rows: list[int | None] = [None, *rows] if rules.own_dice else [*rows]
        self._plans: dict[int | None, Plan] = {}
        now, seconds = Plan(rules, sketch), _SECONDS / max(2, len(self._rows))
        for row in self._rows:
            with suppress(RuleError):  # more dice or rerolls than a pool may have
                if row is None:
                    plan = _with_a_reroll(rules)
                else:
                    plan = now.with_count(row, rules.rows[row].dice + 1)
                if plan.cost.fits(seconds):
                    self._plans[row] = plan
        self.cost = in_turn([each.cost for each in (now, *self._plans.values())])

    def run(self) -> list[Addition]:
        return [self._solved(row) for row in self._rows]

    def _solved(self, row: int | None) -> Addition:
        if row in self._plans:
            rules = self._plans[row].rules
            with suppress(Refused):  # what is given never holds
                scores = Plan(rules, rules.pool()).distribution
                mean = scores.success(1) if rules.is_yes_or_no else scores.mean()
                return Addition(row, float(scores.success(rules.need)), float(mean))
        return Addition(row, None, None)


def _is_drawn_whole(row: Row) -> bool:
    return row.role == "deck" and row.dice == row.die.weights.sum()


def _with_a_reroll(rules: DicePool) -> Plan:
    """A first reroll is a free one, since rules that are idle must not show in what it is worth."""
    usual = {name: rules.declared[name].default for name in rules.idle()}
    more = rules.replace(**usual, rerolls=rules.rerolls + 1)
    return Plan(more, more.pool(sketch_of))
