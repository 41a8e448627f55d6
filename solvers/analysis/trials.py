"""What the tools share: their time limit, and one trial of changed rules.

A tool adds up the bounds of its trials and reads no clock, so it stops alike on every machine.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from solvers.core.cost import CALL, Cost
from solvers.core.declarations import Figure
from solvers.core.errors import Refused, TooLarge, shown
from solvers.core.rules import Rules
from solvers.core.solution import Solution
from solvers.games import solution_of

TOOL_SECONDS = 30  # for all the solves of one sweep, search or simulation
_CHANGING = Cost(250 * CALL)  # to change the rules and price them


@dataclass(frozen=True)
class Trial:
    """Figures under changed rules. `gap` says why any are missing, other than being undefined."""

    figures: dict[str, float | None]
    gap: str
    seconds: float  # its bound


def trial(
    rules: Rules, changes: Mapping[str, Any], names: Sequence[str] | None, limit: bool
) -> Trial:
    try:
        solution = solution_of(rules.replace(**changes))
    except ValueError as error:
        return Trial({}, str(error), _CHANGING.seconds)
    figures, gap, solution.limit = {}, "", limit
    for figure in _figures(solution, names):
        try:
            if limit:
                solution.require(figure.request)
            figures[figure.name] = solution.answer(figure.request)
        except Refused as error:
            gap = gap or str(error)
    return Trial(figures, gap, _cost(solution, names).seconds)


def refusal(rules: Rules, changes: Mapping[str, Any], name: str) -> str:
    """Why that figure is too large under the changed rules, if it is."""
    try:
        solution = solution_of(rules.replace(**changes))
        for figure in _figures(solution, [name]):
            solution.require(figure.request)
    except ValueError as error:
        return str(error) if isinstance(error, TooLarge) else ""
    return ""


def trial_cost(rules: Rules, changes: Mapping[str, Any], names: Sequence[str] | None) -> Cost:
    try:
        return _cost(solution_of(rules.replace(**changes)), names)
    except ValueError:
        return _CHANGING


def _cost(solution: Solution[Any], names: Sequence[str] | None) -> Cost:
    """Of the figures that fit the limits; the others will be gaps, which cost nothing."""
    # Figures with the very same cost come from one solve, unless they say otherwise.
    costs = {
        (solution.cost_of(figure.request), figure.name if figure.solved_apart else "")
        for figure in _figures(solution, names)
        if solution.lets_in(figure.request)
    }
    return Cost(sum(cost.operations for cost, _ in costs)) + _CHANGING


def _figures(solution: Solution[Any], names: Sequence[str] | None) -> list[Figure]:
    known = solution.figures
    return [known[name] for name in names or known if name in known]


def known_figure(name: str, among: Iterable[Rules]) -> Figure:
    known = {key: figure for rules in among for key, figure in solution_of(rules).figures.items()}
    if not isinstance(name, str) or name not in known:
        raise ValueError(
            f"{shown(name)} is not a figure of this game, which has {', '.join(known)}."
        )
    return known[name]


def variants(rules: Rules, name: str, values: Iterable[Any]) -> list[Rules]:
    """These rules, and those of the values that change how many players or actions there are."""
    found = [rules]
    if any(rule.per and rule.per.counted_by == name for rule in rules.declared.values()):
        for value in values:
            try:
                found.append(rules.replace(**{name: value}))
            except ValueError:
                continue
    return found


def variable_rules(rules: Rules) -> list[str]:
    """Every rule that a tool can vary: each for all entries at once, then entry by entry."""
    names = []
    for name, rule in rules.declared.items():
        if rule.allowed():
            count = len(rules.each(name))
            if count == 1 or (count and not (rule.counts_itself or rule.unlike)):
                names.append(name)
            names += [f"{name}_{n + 1}" for n in range(count) if count > 1]
    return names
