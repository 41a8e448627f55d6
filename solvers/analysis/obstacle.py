"""The rule that keeps a wish out of reach: one which, changed too, lets the figure get there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from solvers.analysis.trials import trial, trial_cost, variable_rules
from solvers.analysis.wishes import Wish
from solvers.core.errors import RuleError
from solvers.core.kinds import CountOrNone, Numeric
from solvers.core.rules import Rules

SECONDS = 1.5
_LONGEST_TRIAL = 0.3  # seconds
_STRIDES = (1, 2, 4, 8, 20, 100)  # in a rule's steps


@dataclass(frozen=True)
class Obstacle:
    rule: str  # the varied one itself, if its range was too narrow
    value: Any
    figure: float  # with that value, and some value of the varied rule


def find_obstacle(
    best: Rules, figure: str, nearest: float, wish: Wish, vary: str, values: Sequence[Any]
) -> Obstacle | None:
    """`best` gave the `nearest` figure of all `values` of `vary`. None if none is found soon."""
    left = SECONDS
    own = dict.fromkeys([best.value_of(vary), values[0], values[-1]])
    for name, value in _changes(best, vary, values):
        for each in [value] if name == vary else own:
            if left <= 0:
                return None
            changes = {vary: each, name: value}
            seconds = trial_cost(best, changes, [figure]).seconds
            if seconds > _LONGEST_TRIAL:
                continue
            left -= seconds
            found = trial(best, changes, [figure], limit=True).figures.get(figure)
            if found is not None and wish.is_within(min(found, nearest), max(found, nearest)):
                return Obstacle(name, value, found)
    return None


def _changes(rules: Rules, vary: str, values: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    """The likeliest first: the range, limits and cross-checks, then ever larger changes."""
    varied, idle = rules.locate(vary)[0], rules.idle()
    if isinstance(varied, Numeric):
        numbers = [value for value in values if value is not None] or [varied.low]
        low, high = min(numbers), max(numbers)
        yield from ((vary, value) for value in _away(rules, vary, high) if value > high)
        yield from ((vary, value) for value in _away(rules, vary, low) if value < low)
    others = {name: rules.locate(name)[0] for name in variable_rules(rules)}
    others = {k: rule for k, rule in others.items() if rule is not varied and rule.name not in idle}
    tries = {name: _away(rules, name, rules.value_of(name)) for name in others}
    barring = _barring(rules, vary, values)
    for name, rule in others.items():
        is_limit = isinstance(rule, CountOrNone) and rules.value_of(name) is not None
        if is_limit or rule.name in barring:
            yield from ((name, value) for value in tries.pop(name))
    for place in range(max(map(len, tries.values()), default=0)):
        yield from ((name, each[place]) for name, each in tries.items() if place < len(each))


def _away(rules: Rules, name: str, now: Any) -> list[Any]:
    """Other values of a rule, the nearest first."""
    rule = rules.locate(name)[0]
    if not isinstance(rule, Numeric):
        return [value for value in rule.allowed() if value != now]
    if now is None or isinstance(now, tuple):
        return [rules.everyday(name)[1], rule.low]
    moved = [now + sign * stride * rule.step() for stride in _STRIDES for sign in (1, -1)]
    allowed = (min(max(value, rule.low), rule.high) for value in (*moved, rule.high, rule.low))
    return [value for value in dict.fromkeys(allowed) if value != now]


def _barring(rules: Rules, vary: str, values: Sequence[Any]) -> set[str]:
    """The rules that make the ends of the range invalid."""
    named: set[str] = set()
    for value in values[0], values[-1]:
        try:
            rules.replace(**{vary: value})
        except RuleError as error:
            named.update(error.rules)
    return named
