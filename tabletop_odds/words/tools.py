"""What the tools that work on any game found, in words."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from solvers.analysis import playtest
from solvers.analysis.playtest import LEVEL, POWER, Check
from solvers.analysis.seek import Found
from solvers.analysis.sensitivity import Effect
from solvers.core.arithmetic import ALMOST_ZERO, EQUAL_WITHIN
from solvers.core.columns import pd
from solvers.core.declarations import Figure
from solvers.core.errors import Refused
from solvers.core.game import Outcome
from solvers.core.kinds import USUAL_FACES, Numeric, Rule
from solvers.core.result import Result
from solvers.core.rules import Rules
from solvers.games import game_of
from tabletop_odds.words.numbers import (
    MISSING,
    amount,
    bare_value,
    counted,
    figure_value,
    listed,
    percent,
    wish_value,
)
from tabletop_odds.words.rules import value_words
from tabletop_odds.words.table import TextTable

_VERY_SURPRISING = 0.005


def sought(found: Found[Any], figure: Figure, vary: str, faces: int = USUAL_FACES) -> list[str]:
    """In sentences, the finding first."""
    rule, label = found.rules.locate(vary)[0], found.rules.label_of(vary)
    value = value_words(rule, found.rules.value_of(vary), faces)
    said = [f"“{label}” at {value} makes “{figure.label}” {figure_value(figure, found.value, 1)}."]
    if not found.reachable:
        figures = [each for _, each in found.curve]
        reach = extent(figure, min(figures), max(figures))
        said = [
            f"That wish cannot be reached with “{label}” {_tried(found, rule, faces)}: {reach}.",
            _obstacle(found, figure, vary, faces),
            f"The nearest: {said[0]}",
        ]
    if found.skipped:
        first = value_words(rule, found.skipped[0], faces)
        said.append(f"Too large to try: {counted(len(found.skipped), 'value')}, from {first}.")
    return [*filter(None, said)]


def _tried(found: Found[Any], rule: Rule[Any], faces: int) -> str:
    """A search covers a range or a list, and says nothing of the rule's other values."""
    values = [value for value, _ in found.curve]
    if isinstance(rule, Numeric) and values == [*rule.allowed(faces)]:
        return "alone"
    return f"at the {counted(len(values), 'value')} tried"


def _obstacle(found: Found[Any], figure: Figure, vary: str, faces: int) -> str:
    if not (obstacle := found.obstacle):
        return ""
    rule, label = found.rules.locate(obstacle.rule)[0], found.rules.label_of(obstacle.rule)
    other, reached = value_words(rule, obstacle.value, faces), figure_value(figure, obstacle.figure)
    if obstacle.rule == vary:
        return f"Widen the range: “{label}” at {other} gives {reached}."
    now = values_words(rule, found.rules.value_of(obstacle.rule), faces)
    return f"“{label}” at {now} is in the way: at {other}, it can be {reached}."


def values_words(rule: Rule[Any], value: Any, faces: int) -> str:
    """Also of a list whose entries differ."""
    entries = value if isinstance(value, tuple) else [value]
    return ", ".join(value_words(rule, each, faces) for each in entries)


def extent(figure: Figure, low: float, high: float) -> str:
    """From what to what a figure runs."""
    name = f"“{figure.label}”"
    least, most = figure_value(figure, low), figure_value(figure, high)
    if most.startswith("<"):
        return f"{name} stays under {most[1:]}"
    if least.startswith(">"):
        return f"{name} stays above {least[1:]}"
    if least == most or (figure.unit != "chance" and round(low, 2) == round(high, 2) != 0):
        return f"{name} stays at {most}"
    start = bare_value(figure, low).replace("<", "under ")
    return f"{name} runs from {start} to {most.replace('>', 'over ')}"


def gaps_left_out(gaps: Iterable[str]) -> str:
    """For the end of a finding about a sweep. Invalid rules are no game, so they need no word."""
    count = sum(gap.startswith("Too large") for gap in gaps)
    return f", leaving out {count:,} too large to work out" if count else ""


def largest_step(rules: Rules, figure: Figure, effects: Sequence[Effect]) -> str:
    """`effects` are ranked. Rules that only rounding tells apart are all named."""
    top = [each for each in effects if math.isclose(each.size, effects[0].size, rel_tol=1e-9)]
    names = listed((f"“{rules.label_of(each.rule)}”" for each in top), "or", most=3)
    return f"Of all the numbers, a step in {names} moves “{figure.label}” most"


def steps_left_out(rules: Rules, effects: Sequence[Effect]) -> str:
    """For the end of a finding about the steps."""
    names = [f"“{rules.label_of(each.rule)}”" for each in effects if each.too_large]
    return f", but a step in {listed(names, 'or', 3)} is too large to try" if names else ""


def wish(figure: Figure, bound: str, value: float) -> str:
    return " ".join(filter(None, [f"“{figure.label}”", bound, wish_value(figure, value)]))


def neighbours(found: Found[Any], figure: Figure, vary: str, faces: int = USUAL_FACES) -> TextTable:
    rule, best = found.rules.locate(vary)[0], found.rules.value_of(vary)
    rows = [
        [value_words(rule, v, faces), figure_value(figure, each, 1)] for v, each in found.neighbours
    ]
    marked = frozenset((row, 1) for row, (value, _) in enumerate(found.neighbours) if value == best)
    return TextTable(
        "The nearest value and its neighbours",
        [found.rules.label_of(vary), figure.label],
        rows,
        marked=marked,
    )


def exact_value(result: Result[Any], name: str) -> Any:
    try:
        return result.figures[name]
    except Refused:
        return None


def simulated(estimates: pd.DataFrame, result: Result[Any]) -> TextTable:
    rows = []
    for name, estimate, low, high in estimates.itertuples():
        figure, exact = result.declared[name], exact_value(result, name)
        interval, inside = MISSING, MISSING
        if figure.unit == "chance":
            estimate, low, high = np.clip([estimate, low, high], 0, 1)
        if math.isfinite(low):
            interval = f"{bare_value(figure, low, 1)} to {bare_value(figure, high, 1)}"
            inside = (
                MISSING if exact is None else "yes" if low - 1e-9 <= exact <= high + 1e-9 else "no"
            )
        rows.append(
            [
                figure.label,
                figure_value(figure, exact, 1),
                bare_value(figure, estimate, 1),
                interval,
                inside,
            ]
        )
    return TextTable(
        "Exact against simulated",
        ["Figure", "Exact", "Simulated", "99% interval", "Inside"],
        rows,
        "About one interval in a hundred misses by chance.",
        frozenset((number, 4) for number, row in enumerate(rows) if row[4] == "no"),
    )


def _luck(p_value: float) -> str:
    """Never 0%, which would mean impossible, and 100% despite rounding."""
    return percent(max(p_value, ALMOST_ZERO) if p_value < 1 - EQUAL_WITHIN else 1)


def surprise(p_value: float, checks: Sequence[Check]) -> str:
    """A p-value that allows for several tests is only a bound."""
    if any(each.impossible for each in checks):
        return "Impossible under these rules: check the rules, or the log."
    bound = "up to " if p_value > min(each.p_value for each in checks) * (1 + 1e-9) else ""
    often = f"luck alone gives a result as unlikely as this {bound}{_luck(p_value)} of the time."
    if p_value > LEVEL:
        return f"Not surprising: {often}"
    return f"{'Very surprising' if p_value < _VERY_SURPRISING else 'Surprising'}: {often}"


def checked(check: Check) -> str:
    expected = f"the rules expect {amount(check.expected, 1)} ({percent(check.chance)} a game)"
    seen = f"{check.outcome.label} in {check.hits} of {check.games}"
    return f"{seen}; {expected}. {surprise(check.p_value, [check])}"


def checks_table(checks: Sequence[Check]) -> TextTable:
    rows = [
        [
            c.outcome.label,
            f"{c.hits} of {c.games}",
            amount(c.expected, 1),
            "impossible" if c.impossible else _luck(c.p_value),
        ]
        for c in checks
    ]
    note = "Exact two-sided binomial tests. The verdict allows for there being several."
    return TextTable(
        "Your playtests", ["Outcome", "Seen", "Expected", "As unlikely by luck"], rows, note
    )


def needed(outcomes: Sequence[Outcome], result: Result[Any], baseline: Result[Any] | None) -> str:
    """By the one of these outcomes that tells the two designs apart soonest."""
    if baseline is None:
        return "Pin a baseline under Compare to learn how many playtests would tell the two apart."
    old = playtest_outcomes(baseline)
    chances = {
        each.label: (
            playtest.chance_of(each, result),
            playtest.chance_of(old[each.label], baseline),
        )
        for each in outcomes
        if each.label in old
    }
    if not chances:
        return "The baseline has no such outcome."
    label = min(chances, key=lambda each: playtest.roughly_needed(*chances[each]))
    now, before = chances[label]
    found = playtest.playtests_needed(now, before)
    if found is None:
        which = "This" if len(outcomes) == 1 else "Each"
        return f"{which} outcome is as likely as in the baseline, so no playtests tell them apart."
    games = (
        counted(found[0], "playtest")
        if found[1]
        else f"about {counted(float(f'{found[0]:.2g}'), 'playtest')}"
    )
    return (
        f"Going by “{label}”, it takes {games} to tell these rules ({percent(now)}) from the "
        f"baseline ({percent(before)}) {POWER:.0%} of the time, with a {LEVEL:.0%} risk of a "
        "false alarm."
    )


def playtest_outcomes(result: Result[Any]) -> dict[str, Outcome]:
    log = game_of(result.rules).log(result.rules)
    return {outcome.label: outcome for group in log.outcomes.values() for outcome in group}
