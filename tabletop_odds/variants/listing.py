"""Every figure of every variant on show, as numbers for a spreadsheet."""

from __future__ import annotations

from collections.abc import Sequence

from solvers.analysis.compare import Row, figures_by_row, rows_of
from solvers.analysis.variants import Variant
from solvers.core.columns import pd
from solvers.core.declarations import Figure
from solvers.core.game import Named
from solvers.core.rules import Rules
from solvers.games import solution_of
from tabletop_odds.files.design import Design, Pinned
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.comparison import Comparison, has_variants


def every_rules(design: Design) -> list[Rules]:
    """Those of each variant or pair that is valid, and last the design's own."""
    comparison = Comparison(SolvedDesign(design))
    others: Sequence[Variant | None] = comparison.against
    every = [
        comparison.laid_over(variant, other).rules
        for variant in comparison.variants
        for other in others or [None]
    ]
    return [*filter(None, every), design.rules]


def listing(design: Design, limit: bool) -> tuple[pd.DataFrame, dict[str, Figure]]:
    """The table of `compare`, and the figure in each of its columns."""
    if not has_variants(design):
        raise ValueError("This design has no variants.")
    comparison = Comparison(SolvedDesign(design))
    against = {each.name: each.changes for each in comparison.against}
    figures: dict[str, Figure] = {}
    for rules in every_rules(design):
        figures |= solution_of(rules).figures
    rows = crossed(design, comparison.variants, against)
    return figures_by_row(design.rules, rows, None, limit), figures


def crossed(design: Design, variants: Sequence[Variant], against: Named) -> list[Row]:
    """The second list is laid over the baseline too, even where that differs in the same rules."""
    rows: list[Row] = []
    for each in variants:
        fixed = design.baseline.as_dict() if design.baseline and isinstance(each, Pinned) else {}
        own = rows_of(design.rules, {each.name: {} if fixed else each.changes}, against)
        rows += [(names, {**fixed, **changes}) for names, changes in own]
    return rows
