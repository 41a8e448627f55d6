"""Is it a real choice? The single changes that bring rolling and paying level."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from solvers.core.kinds import Chance
from solvers.retry import moments
from solvers.retry.rules import Action, RetryCost

ABOUT_EVEN = Fraction(1, 20)  # of the sure cost
LEVERS = ("success", "wound", "adventure", "sure_extra", "morale_value")


@dataclass(frozen=True)
class Change:
    rule: str
    value: Any
    steps: float
    expected_cost: float
    sure_cost: int
    even: bool


def imbalance(action: Action) -> Fraction | None:
    """How much dearer rolling is, as a share of the sure cost."""
    cost = moments.expected_cost(action)
    return None if cost is None else cost / action.sure_cost - 1


def is_even(action: Action) -> bool:
    gap = imbalance(action)
    return gap is not None and abs(gap) <= ABOUT_EVEN


def changes(action: Action, faces: int) -> list[Change]:
    """For each lever that helps, its smallest change to about even, or else its nearest miss.

    The best comes first: even before uneven, then the fewest steps, then the smallest gap.
    """
    now, ranked = imbalance(action), []
    for name in LEVERS:
        rule: Any = RetryCost.declared[name]
        options = []
        for value in rule.allowed(faces):
            if isinstance(rule, Chance) and value in (0, 1):  # that would take the die away
                continue
            changed = replace(action, **{name: value})
            gap = imbalance(changed)
            if gap is not None and (now is None or abs(gap) < abs(now)):
                steps = float(abs(value - getattr(action, name)) / rule.step(faces))
                cost, even = float((gap + 1) * changed.sure_cost), is_even(changed)
                rank = (0, steps, float(abs(gap))) if even else (1, float(abs(gap)), steps)
                options.append((rank, Change(name, value, steps, cost, changed.sure_cost, even)))
        ranked += sorted(options, key=lambda option: option[0])[:1]
    return [change for _, change in sorted(ranked, key=lambda option: option[0])]
