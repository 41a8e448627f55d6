"""Charts for the tools that work on any game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from solvers.analysis.sensitivity import Effect
from solvers.analysis.wishes import Wish
from solvers.core.arithmetic import Array
from solvers.core.columns import pd
from solvers.core.declarations import Figure
from solvers.core.kinds import Chance, Numeric, Rule
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart, as_text
from tabletop_odds.charts.marks import axis, bars, chance_axis, hover
from tabletop_odds.charts.style import BLUE, GREY, ORANGE, Spec, faded, towards
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import (
    counted,
    figure_shift,
    figure_value,
    unit_of,
    wish_value,
)
from tabletop_odds.words.rules import value_words
from tabletop_odds.words.tools import (
    extent,
    gaps_left_out,
    largest_step,
    steps_left_out,
    values_words,
)

_CLOSE_UP = {"rangemode": "normal", "autorangeoptions": {"clipmin": 0, "clipmax": 1}}
_MOST_EFFECTS = 14
_UNSEEN = 1e-5  # a smaller difference does not show in words


@dataclass(frozen=True)
class Varied:
    """A rule that a sweep varies, laid out along an axis."""

    solved: SolvedDesign[Any]
    name: str
    values: Sequence[Any]
    stride: int = 1  # one value in so many is drawn
    by_name: bool = False  # numbers too stand evenly apart

    @property
    def rule(self) -> Rule[Any]:
        return self.solved.rules.locate(self.name)[0]

    @property
    def label(self) -> str:
        return self.solved.rules.label_of(self.name)

    @property
    def numeric(self) -> bool:
        return (
            isinstance(self.rule, Numeric)
            and not self.by_name
            and not any(value is None or isinstance(value, tuple) for value in self.values)
        )

    def words(self) -> list[str]:
        rule = self.rule
        return [values_words(rule, value, self.solved.faces) for value in self.values]

    def places(self) -> Array:
        return np.array(self.values, float) if self.numeric else np.arange(len(self.values))

    def now(self) -> float | None:
        value = self.solved.rules.value_of(self.name)
        if self.numeric and value is not None and not isinstance(value, tuple):
            return float(value) if self.values[0] <= value <= self.values[-1] else None
        return self.values.index(value) if value in self.values else None

    def axis(self, **more: Any) -> Spec:
        title = self.label if self.stride == 1 else f"{self.label} (one value in {self.stride})"
        if not self.numeric:
            return marks.named_axis(title, self.words(), 12, **more)
        if len(self.values) <= 9 or (isinstance(self.rule, Chance) and len(self.values) <= 13):
            more |= {"tickvals": marks.plain(self.places()), "ticktext": self.words()}
        if isinstance(self.rule, Chance) and "tickvals" not in more:
            more["tickformat"] = ".0%"
        return axis(title, **more)


def varied(solved: SolvedDesign[Any], name: str, values: Sequence[Any], most: int) -> Varied:
    """About `most` of the values, evenly spaced, with the present one unless it is out of range."""
    now, stride = solved.rules.value_of(name), -(-len(values) // most)
    is_number = isinstance(solved.rules.locate(name)[0], Numeric)
    if now in values:
        kept = values[values.index(now) % stride :: stride]
    elif not is_number or now is None or isinstance(now, tuple):
        kept = [*marks.thinned([*values], most), now]
    else:
        kept = marks.thinned([*values], most)
        if values[0] < now < values[-1]:
            kept = sorted([*kept, now])
    return Varied(solved, name, kept, stride)


def figure_axis(figure: Figure) -> Spec:
    return (chance_axis if figure.unit == "chance" else axis)(_with_unit(figure))


def _with_unit(figure: Figure) -> str:
    return f"{figure.label} ({unit})" if (unit := unit_of(figure)) else figure.label


def _range_words(figure: Figure, values: Array, gaps: Array) -> str:
    if np.isnan(values).all():
        why = figure.undefined if (gaps == "").any() else gaps[-1]
        raise NoChart(f"No value here gives this figure. {why}")
    return extent(figure, float(np.nanmin(values)), float(np.nanmax(values))) + gaps_left_out(gaps)


def _flat_range(figure: Figure, values: Array) -> list[float]:
    """For an axis, where Plotly would blow up differences too small for the words to show."""
    low, high = np.nanmin(values), np.nanmax(values)
    if low < 0 or high - low >= _UNSEEN:
        return []
    return [0, 1 if figure.unit == "chance" else max(2 * float(high), 1)]


def _gaps(table: pd.DataFrame) -> Array:
    return np.array(table["gap"] if "gap" in table else [""] * len(table), object)


def _gap_marks(x: Array, y: Array, gaps: Array) -> list[Spec]:
    missing = gaps != ""
    hovers = [as_text(gap, 50) for gap in gaps[missing]]
    crosses = marks.points(
        x[missing], y[missing], GREY, hovers, "Invalid or too large", symbol="x", size=7
    )
    return [crosses] if missing.any() else []


def sweep_line(
    table: pd.DataFrame, figure: Figure, across: Varied, wish: Wish | None = None
) -> Chart:
    """A clicked point gives its row of the table."""
    x, y, now = across.places(), table[figure.name].to_numpy(float), across.now()
    title = _range_words(figure, y, _gaps(table))
    pairs = zip(across.words(), y.tolist(), strict=True)
    hovers = [
        hover(f"{across.label}: {value}", figure_value(figure, each)) for value, each in pairs
    ]
    trace = (marks.line if across.numeric else bars)(x, y, BLUE, hovers)
    trace |= {marks.CLICKED: [*range(len(x))]} | (
        {"mode": "lines+markers"} if across.numeric else {}
    )
    traces = [trace, *_gap_marks(x, np.full(len(x), np.nanmin(y)), _gaps(table))]
    flat = _flat_range(figure, np.append(y, wish.value if wish else np.nan))
    if wish is not None:
        traces.append(
            marks.line(
                x[[0, -1]],
                [wish.value] * 2,
                ORANGE,
                None,
                " ".join(filter(None, ["Wish:", wish.bound, wish_value(figure, wish.value)])),
                dash="dash",
            )
        )
    return Chart(
        title,
        f"{figure.label} against {across.label}, with the current value marked.",
        traces,
        across.axis(),
        figure_axis(figure) | ({"range": flat} if flat else {}),
        marks.upright([] if now is None else [(now, "Now")]),
        height=340,
    )


def sweep_map(
    table: pd.DataFrame, figure: Figure, across: Varied, up: Varied, wishes: Mapping[str, Array]
) -> Chart:
    """The table's rows run through `across` first. A clicked cell gives its row. `wishes` has
    each wish in words, and the rows that meet it."""
    x, y = across.places(), up.places()
    z = table[figure.name].to_numpy(float).reshape(len(y), len(x))
    gaps = _gaps(table)
    title = _range_words(figure, z, gaps)
    places = [
        (f"{across.label}: {a}", f"{up.label}: {b}") for b in up.words() for a in across.words()
    ]
    hovers = np.array(
        [
            hover(*place, figure_value(figure, each))
            for place, each in zip(places, z.ravel().tolist(), strict=True)
        ]
    )
    chances = figure.unit == "chance"
    traces = [
        marks.cells(
            x,
            y,
            z,
            towards(BLUE),
            None,
            xgap=0,
            ygap=0,
            **marks.colour_bar(_with_unit(figure), chances),
        )
    ]
    if flat := _flat_range(figure, z):
        traces[0] |= {"zmin": flat[0], "zmax": flat[1]}
    elif across.numeric and up.numeric:
        traces += marks.contours(x, y, z, ".3~%" if chances else ".3~g")
    if wishes:
        meets = np.all([*wishes.values()], axis=0)
        shade = [[0, faded(ORANGE, 0.6)], [1, faded(ORANGE, 0.6)]]
        met = np.where(meets, 1, np.nan).reshape(z.shape)
        if meets.any():
            traces.append(
                marks.cells(x, y, met, shade, None, None, "Meets the wishes", xgap=0, ygap=0)
            )
        # In print the shading alone would pass for one more grey of the scale.
        traces += marks.border(x, y, meets.reshape(z.shape), "")
        have = "has" if meets.sum() == 1 else "have"
        title = f"{meets.sum()} of {counted(meets.size, 'combination')} {have} "
        title += " and ".join(wishes) + gaps_left_out(gaps)
    if across.now() is not None and up.now() is not None:
        traces.append(marks.rings([across.now()], [up.now()], "Now", 14))
    every_x, every_y, rows = np.tile(x, len(y)), np.repeat(y, len(x)), np.flatnonzero(gaps == "")
    traces += _gap_marks(every_x, every_y, gaps)
    traces.append(marks.targets(every_x[rows], every_y[rows], rows.tolist(), hovers[rows].tolist()))
    return Chart(
        title,
        f"A heatmap of {figure.label} by {across.label} and {up.label}.",
        traces,
        across.axis(range=marks.cell_range(x)),
        up.axis(range=marks.cell_range(y)) | {"showgrid": False},
        height=420,
    )


def sensitivity(solved: SolvedDesign[Any], figure: Figure, effects: Sequence[Effect]) -> Chart:
    if not effects:
        raise NoChart(figure.undefined)
    noticed = [effect for effect in effects if effect.size >= _UNSEEN]
    moving, left_out = noticed[:_MOST_EFFECTS], steps_left_out(solved.rules, effects)
    if not moving:
        how = "noticeably " if any(effect.size for effect in effects) else ""
        raise NoChart(f"No single step of a number {how}changes this figure{left_out}.")
    some = f" (the top {len(moving)} of {len(noticed)} rules)" if moving != noticed else ""
    names, traces = [solved.rules.label_of(effect.rule) for effect in moving], []
    scale = 100 if figure.unit == "chance" else 1
    for side, (label, colour) in enumerate((("One step down", BLUE), ("One step up", ORANGE))):
        rows = [n for n, effect in enumerate(moving) if effect.changes[side] is not None]
        changes = [moving[n].changes[side] or 0 for n in rows]
        values = [
            value_words(
                solved.rules.locate(moving[n].rule)[0], moving[n].values[side], solved.faces
            )
            for n in rows
        ]
        hovers = [
            hover(f"{names[n]} at {v}: {figure_shift(figure, c)}")
            for n, v, c in zip(rows, values, changes, strict=True)
        ]
        traces.append(
            bars(np.multiply(changes, scale), rows, colour, hovers, label, orientation="h")
        )
    unit = "percentage points" if scale > 1 else figure.unit or "its own units"
    return Chart(
        largest_step(solved.rules, figure, noticed) + left_out,
        "Bars of the change in the figure when each rule goes one step down and one step up.",
        traces,
        axis(f"Change, in {unit}{some}", zeroline=True, showgrid=True),
        marks.rows_axis(names, 22),
        height=marks.rows_height(names, 34, 22),
    )


def convergence(course: pd.DataFrame, figure: Figure, exact: float | None) -> Chart:
    course = course.replace([np.inf, -np.inf], np.nan).dropna()
    if course.empty:
        raise NoChart(f"Too few simulated games gave this figure. {figure.undefined}")
    if figure.unit == "chance":
        course = course.clip(0, 1)
    games, (estimate, low, high) = course.index.to_numpy(), course.to_numpy().T
    hovers = [
        hover(f"{n:,} games: {figure_value(figure, each, 1)}")
        for n, each in zip(games, estimate, strict=True)
    ]
    traces = [
        marks.band(games, low, high, BLUE, 0.18, "99% interval"),
        marks.line(games, estimate, BLUE, hovers, "Simulated"),
    ]
    title = f"{games[-1]:,} games give {figure_value(figure, estimate[-1], 1)}"
    if exact is not None:
        traces.append(marks.line(games[[0, -1]], [exact] * 2, ORANGE, None, "Exact", dash="dash"))
        title += f"; exactly, {figure_value(figure, exact, 1)}"
    return Chart(
        title,
        "The simulated estimate and its 99% interval closing in on the exact figure.",
        traces,
        axis("Games played", type="log", dtick=1),
        figure_axis(figure) | (_CLOSE_UP if figure.unit == "chance" else {}),
    )
