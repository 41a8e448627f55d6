"""Summaries of one action that only the charts need, in floats."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN, FLOATS, Array
from solvers.retry import moments
from solvers.retry.balance import is_even
from solvers.retry.distribution import CostDistribution
from solvers.retry.rules import QUARTERS, Action

LUCK_LEFT = 1e-3  # the charts stop at the 99.9% point
_MOST_BARS = 60


@dataclass(frozen=True)
class RollOrPay:
    """Where an action stands in the choice between rolling and paying."""

    better: str  # "roll", "pay" or "same", on average
    about_even: bool
    mishap_cost: float
    frontier: tuple[float, float]  # the affordable mishap cost at success chances 0 and 1
    sources: dict[str, float]  # empty if the action cannot succeed


def roll_or_pay(action: Action) -> RollOrPay:
    cost = moments.expected_cost(action)
    better = "pay" if cost is None or cost > action.sure_cost else "roll"
    never, always = (float(moments.affordable_mishap(action, Fraction(end))) for end in (0, 1))
    return RollOrPay(
        "same" if cost == action.sure_cost else better,
        is_even(action),
        float(moments.mishap_cost(action)),
        (never, always),
        {name: float(part) for name, part in moments.sources(action).items()} if cost else {},
    )


@dataclass(frozen=True)
class Bars:
    """A distribution in bars; each holds the values from its start up to the next start."""

    starts: Array
    width: float  # 0 where each bar is a single value
    chances: Array
    at_90: float
    at_99: float


def cost_bars(action: Action) -> Bars | None:
    if not action.success:
        return None
    costs, chances = CostDistribution(action, FLOATS).table(LUCK_LEFT)
    points = costs[np.searchsorted(np.cumsum(chances), np.array([0.9, 0.99]) - EQUAL_WITHIN)]
    if len(costs) <= _MOST_BARS:
        return Bars(costs, 0, chances, *points)
    width = _round_width(costs[-1] * QUARTERS / _MOST_BARS, (1, 2, 4)) / QUARTERS
    # One edge falls on the sure cost, so that no bar is partly cheaper and partly dearer.
    bins = ((costs - action.sure_cost) // width).astype(int)
    starts = np.arange(bins[0], bins[-1] + 1) * width + action.sure_cost
    return Bars(starts, width, np.bincount(bins - bins[0], chances), *points)


def roll_bars(action: Action) -> Bars | None:
    if not action.success:
        return None
    if float(action.success) == 1:
        return Bars(np.ones(1), 0, np.ones(1), 1, 1)
    decay = math.log1p(-float(action.success))
    at_90, at_99, last = (
        math.ceil(math.log(left) / decay - 1e-9) for left in (0.1, 0.01, LUCK_LEFT)
    )
    width = _round_width(last / _MOST_BARS, (1, 2, 5))
    starts = np.arange(1, last + 1, width, dtype=float)
    chances = np.exp((starts - 1) * decay) * -math.expm1(width * decay)
    return Bars(starts, width if width > 1 else 0, chances, at_90, at_99)


def _round_width(least: float, leads: tuple[int, ...]) -> float:
    return next(float(lead * 10**n) for n in range(40) for lead in leads if lead * 10**n >= least)
