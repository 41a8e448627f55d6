"""One figure for each variant against each of the second list."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.declarations import Figure
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart, as_text, extent
from tabletop_odds.charts.style import PALE
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.comparison import Comparison, Value
from tabletop_odds.variants.words import quoted
from tabletop_odds.words.numbers import amount, axis_title, figure_value, percent, unit_of

_TIED_WITHIN = 1e-9
_ROOMY = 7  # columns; more get shorter numbers
_DEEPEST = "#7fb2e5"  # of the blue, under dark numbers


def chart(solved: SolvedDesign[Any]) -> Chart:
    comparison = Comparison(solved)
    if not comparison.against:
        raise NoChart("A grid needs a second list of variants.")
    figure, best = comparison.grid_figure, comparison.best.lower()
    values = [[comparison.value(who, figure) for who in row] for row in comparison.grid]
    numbers = np.array([[each.number for each in row] for row in values], float)
    if np.isnan(numbers).all():
        why = next((each.gap for row in values for each in row if each.gap), figure.undefined)
        raise NoChart(f"No pair has “{figure.label}”. {why}")
    rows, columns = (
        [each.name for each in side] for side in (comparison.variants, comparison.against)
    )
    merits = -numbers if best == "lowest" else numbers
    is_best = _best_in_each_column(merits)
    across, down = np.nonzero(is_best.T)
    is_crowded = len(columns) > _ROOMY
    unit = "%" if is_crowded and figure.unit == "chance" else unit_of(figure)
    return Chart(
        _finding(figure, rows, is_best, values),
        f"A grid of “{figure.label}”: a row for each variant, and a column for each of the second "
        f"list. The {best} of each column is framed.",
        [
            _cells(figure, rows, columns, values, merits),
            *([marks.outlines(across, down, f"The {best}")] if rows[1:] else []),
        ],
        marks.named_axis(
            axis_title(figure.label, unit),
            columns,
            0 if is_crowded else 12,  # names that are turned overlap unless each is one line
            range=marks.cell_range(range(len(columns))),
        ),
        marks.rows_axis(rows),
        height=marks.rows_height(rows)
        + (int(extent(map(as_text, columns))[0]) if is_crowded else 0),
    )


def _cells(
    figure: Figure,
    rows: Sequence[str],
    columns: Sequence[str],
    values: Sequence[Sequence[Value]],
    merits: Array,
) -> dict[str, Any]:
    """The better a number, the deeper its shade. A missing one has the palest."""
    hovers = [
        [
            _hover(figure, f"{name} against {other}", each)
            for other, each in zip(columns, row, strict=True)
        ]
        for name, row in zip(rows, values, strict=True)
    ]
    texts = [[_number(each, is_crowded=len(columns) > _ROOMY) for each in row] for row in values]
    ranks = np.unique(np.nan_to_num(merits, nan=-np.inf).round(9), return_inverse=True)[1]
    x, y, scale = range(len(columns)), range(len(rows)), [[0, PALE], [1, _DEEPEST]]
    shades = ranks.reshape(merits.shape) / max(1, ranks.max())
    return marks.cells(x, y, shades, scale, hovers, texts, zmin=0, zmax=1)


def _number(value: Value, is_crowded: bool) -> str:
    if value.number is None or value.figure is None:
        return "×" if value.gap else "–"
    if value.figure.unit == "chance":
        short = percent(value.number, 0, 0).removesuffix("%")
        return as_text(short if is_crowded else percent(value.number, 1, 1))
    return amount(value.number, 1 if is_crowded or abs(value.number) >= 10 else 2)


def _hover(figure: Figure, pair: str, value: Value) -> str:
    if value.number is None:
        return f"{as_text(pair)}<br>{as_text(value.gap or figure.undefined, 50)}"
    return marks.hover(pair, figure_value(value.figure or figure, value.number))


def _best_in_each_column(merits: Array) -> Array:
    """Ties count for all who share them."""
    top = np.nan_to_num(merits, nan=-np.inf).max(axis=0)
    return np.isclose(merits, top, rtol=_TIED_WITHIN, atol=0)


def _finding(
    figure: Figure, rows: Sequence[str], is_best: Array, values: Sequence[Sequence[Value]]
) -> str:
    """A variant with a gap might be the best there, so nothing is claimed of it."""
    lead, gaps = f"{figure.label}: ", np.array([[bool(each.gap) for each in row] for row in values])
    rest = " (× is invalid or too large)" if gaps.any() else ""
    if len(rows) == 1:
        return f"{lead}{quoted(rows)} against each{rest}"
    names, judged = np.array(rows, object), is_best[:, is_best.any(axis=0)]
    if not rest and judged.all():
        return f"{lead}the variants are all alike"
    never, always = names[~judged.any(axis=1) & ~gaps.any(axis=1)], names[is_best.all(axis=1)]
    if not rest and len(always) and len(always) + len(never) == len(rows):
        return f"{lead}{_is(always)} the best against every one"
    if len(never):
        return f"{lead}{_is(never)} nowhere the best{rest}"
    if rest:
        return f"{lead}some pairs are missing{rest}"
    return f"{lead}each variant is the best somewhere"


def _is(names: Array) -> str:
    return f"{quoted(names)} {'are' if len(names) > 1 else 'is'}"
