"""Figures for named variants of some rules, or for each against each of a second list."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from solvers.analysis.trials import TOOL_SECONDS, Trial, known_figure, trial
from solvers.analysis.variants import require_apart
from solvers.core.columns import pd
from solvers.core.errors import shown
from solvers.core.game import Named
from solvers.core.rules import Rules
from solvers.games import solution_of

Row = tuple[dict[str, str], Mapping[str, Any]]  # its names, by column, and its changes
OUT_OF_TIME = f"Too large: the limit of {TOOL_SECONDS} seconds was reached."


def compare(
    rules: Rules,
    variants: Named,
    figures: Sequence[str] | None = None,
    against: Named | None = None,
    *,
    limit: bool = True,
) -> pd.DataFrame:
    """A row for each variant, or for each pair of a variant and one of `against`.

    Both map a name to the changes that `rules.replace` takes. A figure that is undefined is NaN.
    So is one whose rules are invalid or too large; a last column, `gap`, then has the reason.
    """
    solution_of(rules)  # which refuses what is no game's rules
    return figures_by_row(rules, rows_of(rules, variants, against), figures, limit)


def figures_by_row(
    rules: Rules, rows: Sequence[Row], figures: Sequence[str] | None, limit: bool
) -> pd.DataFrame:
    among = [rules, *valid_rules(rules, [changes for _, changes in rows])]
    if isinstance(figures, str):
        figures = [figures]
    named = [known_figure(name, among).name for name in figures or ()] or None
    columns = named or [*dict.fromkeys(n for each in among for n in solution_of(each).figures)]
    trials, left = [], TOOL_SECONDS if limit else math.inf
    for _, changes in rows:
        trials.append(
            trial(rules, changes, named, limit) if left > 0 else Trial({}, OUT_OF_TIME, 0)
        )
        left -= trials[-1].seconds
    table = pd.DataFrame([names for names, _ in rows])
    for name in columns:
        table[name] = pd.Series([each.figures.get(name) for each in trials], dtype=float)
    if any(each.gap for each in trials):
        table["gap"] = [each.gap for each in trials]
    return table


def rows_of(rules: Rules, variants: Named, against: Named | None) -> list[Row]:
    _require_named("variants", variants)
    if against is None or against == {}:
        return [({"variant": name}, changes) for name, changes in variants.items()]
    _require_named("against", against)
    first, second = ({rule: 0 for c in each.values() for rule in c} for each in (variants, against))
    require_apart(type(rules), first, second)
    return [
        ({"variant": name, "against": other}, {**changes, **its_changes})
        for name, changes in variants.items()
        for other, its_changes in against.items()
    ]


def _require_named(argument: str, named: object) -> None:
    def are_changes(each: object) -> bool:
        return isinstance(each, Mapping) and all(isinstance(name, str) for name in each)

    if not (isinstance(named, Mapping) and named and all(map(are_changes, named.values()))):
        raise ValueError(
            f"{argument} must map at least one name to its changed rules, as in "
            f"{{'Axe': {{'count': 4}}}}; got {shown(named)}."
        )


def valid_rules(rules: Rules, every_changes: Sequence[Mapping[str, Any]]) -> list[Rules]:
    found = []
    for changes in every_changes:
        with suppress(ValueError):
            found.append(rules.replace(**changes))
    return found
