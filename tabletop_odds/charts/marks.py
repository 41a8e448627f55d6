"""Axes and traces. Hover text is written here, not by Plotly, which would round to 0% or 100%."""

import html
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from solvers.core.arithmetic import Array
from tabletop_odds.charts.chart import as_text
from tabletop_odds.charts.style import GREY, MARK, ON_PALE, Scale, Spec, faded
from tabletop_odds.words.numbers import percent, rough

BASELINE = "Baseline"
CLICKED = "customdata"  # where a clicked point says what it stands for
_UNSEEN = 1e-4  # tails below this share of the highest bar are not drawn
Many = TypeVar("Many", Array, list[Any])


def plain(values: Any) -> list[Any]:
    return np.asarray(values, float).tolist()


def thinned(values: Many, most: int) -> Many:
    """At most that many, evenly spaced, the last included."""
    return values[:: -len(values) // most][::-1]


def visible(values: Array, chances: Array) -> tuple[Array, Array]:
    """Without the tails that are too low to see, and with every whole number in between."""
    kept = values[chances >= _UNSEEN * chances.max()]
    span = np.arange(kept[0], kept[-1] + 1)
    inside = (values >= span[0]) & (values <= span[-1])
    return span, np.bincount(values[inside] - span[0], chances[inside], len(span))


def axis(title: str, **more: Any) -> Spec:
    label = (
        {"text": as_text(title, 50), "standoff": 10, "font": {"size": 13}}
        if title
        else {"text": ""}
    )
    look = {"automargin": True, "zeroline": False, "ticks": "", "ticklabelstandoff": 4}
    return {"title": label, "fixedrange": True, **look, **more}


def chance_axis(title: str = "Chance", **more: Any) -> Spec:
    """It may run a little past 100%, to leave room for labels, but has no tick there."""
    if more.get("range", [0, 1])[1] > 1:
        ticks = [0, 0.25, 0.5, 0.75, 1]
        more = {"tickvals": ticks, "ticktext": [*map(rough, ticks)]} | more
    look = {"tickformat": ".4~%", "rangemode": "tozero", "autorangeoptions": {"clipmax": 1.09}}
    return axis(title, **look | more)


def whole_axis(title: str, values: Any, **more: Any) -> Spec:
    """With no ticks between whole numbers."""
    return axis(title, **({"dtick": 1} if np.ptp(values) <= 12 else {}), **more)


def named_axis(title: str, names: Sequence[str], width: int = 16, **more: Any) -> Spec:
    """Positions 0, 1, 2, …; as categories, Plotly would take some names for numbers or dates."""
    every = len(names) // 25 + 1
    ticks = {
        "tickvals": [*range(0, len(names), every)],
        "ticktext": [as_text(n, width) for n in names[::every]],
    }
    return axis(title, showgrid=False, **ticks | more)


def rows_axis(names: Sequence[str], width: int = 16) -> Spec:
    """Every name, from the top down."""
    ticks = {"tickvals": [*range(len(names))], "ticktext": [as_text(n, width) for n in names]}
    return named_axis("", names, width, range=[len(names) - 0.5, -0.5], **ticks)


def rows_height(names: Sequence[str], least: int = 34, width: int = 16) -> int:
    lines = max(as_text(name, width).count("<br>") for name in names) + 1
    return max(290, 70 + len(names) * max(least, 17 * lines))


def hover(*lines: str) -> str:
    return html.escape("\n".join(filter(None, lines)), quote=False).replace("\n", "<br>")


def one_line_hovers(lines: Iterable[str]) -> list[str]:
    """Many of one line each, escaped at one go."""
    return html.escape("\n".join(lines), quote=False).splitlines()


def _trace(kind: str, x: Any, y: Any, name: str, hovers: Iterable[Any] | None) -> Spec:
    said = (
        {"hoverinfo": "skip"} if hovers is None else {"hoverinfo": "text", "hovertext": [*hovers]}
    )
    return {
        "type": kind,
        "x": plain(x),
        "y": plain(y),
        "name": as_text(name, 40),
        "showlegend": bool(name),
        **said,
    }


def bars(x: Any, y: Any, colour: Any, hovers: Iterable[str], name: str = "", **more: Any) -> Spec:
    return _trace("bar", x, y, name, hovers) | {"marker": {"color": colour}, **more}


def labelled(labels: Iterable[str]) -> Spec:
    """Keywords for `bars` that print a value at the end of each."""
    place = {"textposition": "outside", "cliponaxis": False, "constraintext": "none"}
    return {"text": [*map(as_text, labels)], **place}


def line(
    x: Any, y: Any, colour: str, hovers: Iterable[str] | None, name: str = "", **pen: Any
) -> Spec:
    mode = "lines+markers" if hovers is not None and len(x) <= 30 else "lines"
    look = {"mode": mode, "line": {"color": colour, "width": 2, **pen}, "marker": {"size": 5}}
    return _trace("scatter", x, y, name, hovers) | look


def band(x: Any, low: Any, high: Any, colour: str, opacity: float, name: str = "") -> Spec:
    """The area between two lines."""
    edge = line([*x, *x[::-1]], [*low, *high[::-1]], colour, None, name, width=0)
    return edge | {"fill": "toself", "fillcolor": faded(colour, opacity)}


def points(
    x: Any, y: Any, colour: Any, hovers: Iterable[str] | None, name: str = "", **marker: Any
) -> Spec:
    look = {
        "mode": "markers",
        "marker": {"color": colour, "size": 11, **marker},
        "cliponaxis": False,
    }
    return _trace("scatter", x, y, name, hovers) | look


def rings(x: Any, y: Any, name: str, size: float = 24, symbol: str = "circle-open") -> Spec:
    """Marks cells of a heatmap."""
    return points(x, y, MARK, None, name, symbol=symbol, size=size, line={"width": 2})


def outlines(x: Any, y: Any, name: str) -> Spec:
    """Frames cells of a heatmap that are one unit wide, and leaves their text clear."""
    across, up = np.multiply(0.48, [[-1, 1, 1, -1, -1, np.nan], [-1, -1, 1, 1, -1, np.nan]])
    return line(np.add.outer(x, across).ravel(), np.add.outer(y, up).ravel(), MARK, None, name)


def baseline_points(x: Any, y: Any, values: Iterable[str]) -> Spec:
    hovers = (hover(f"{BASELINE}: {value}") for value in values)
    return points(
        x, y, GREY, hovers, BASELINE, symbol="diamond", line={"width": 1.5, "color": ON_PALE}
    )


def chance_hovers(what: str, values: Any, chances: Any) -> list[str]:
    """`what` has {} for the value."""
    pairs = zip(plain(values), plain(chances), strict=True)
    return [hover(f"{what.format(f'{value:g}')}: {percent(chance)}") for value, chance in pairs]


def baseline_line(
    x: Any, chances: Any, what: str, colour: str = GREY, name: str = BASELINE
) -> Spec:
    return line(
        x, chances, colour, chance_hovers(f"{BASELINE}, {what}", x, chances), name, dash="dot"
    )


def cells(
    x: Any,
    y: Any,
    z: Any,
    scale: Scale,
    hovers: Any,
    texts: Any = None,
    name: str = "",
    **more: Any,
) -> Spec:
    """`z`, `hovers` and `texts` are [y][x]; NaN leaves a cell empty."""
    gap = 2 if max(len(x), len(y)) <= 24 else 0
    trace = _trace("heatmap", x, y, name, hovers) | {"z": plain(z), "colorscale": scale}
    trace |= {"showscale": False, "hoverongaps": False, "xgap": gap, "ygap": gap}
    if texts is not None:
        # Left to itself, Plotly shrinks the text to fit, however small that is.
        font = {"color": ON_PALE, "size": 12 if len(x) <= 8 else 11}
        trace |= {"text": texts, "texttemplate": "%{text}", "textfont": font}
    return trace | more


def colour_bar(title: str, chances: bool = True) -> Spec:
    """Keywords for `cells`."""
    bar = {
        "thickness": 10,
        "outlinewidth": 0,
        "xpad": 4,
        "title": {"text": as_text(title, 36), "side": "right", "font": {"size": 13}},
    }
    return {"showscale": True, "colorbar": bar | ({"tickformat": ".4~%"} if chances else {})}


def contours(x: Any, y: Any, z: Any, number_format: str) -> list[Spec]:
    """Labelled lines over a heatmap; none if it is only one cell wide."""
    if min(len(x), len(y)) < 2:
        return []
    labels = {"showlabels": True, "labelfont": {"color": ON_PALE}, "labelformat": number_format}
    look = {"contours": {"coloring": "none", **labels}, "line": {"color": ON_PALE}, "ncontours": 8}
    return [_trace("contour", x, y, "", None) | {"z": plain(z), "showscale": False, **look}]


def border(x: Any, y: Any, inside: Any, name: str, **pen: Any) -> list[Spec]:
    """The line between the cells of a heatmap that are `inside` [y][x] and those that are not."""
    across, up = (
        np.insert(cell_range(each), 1, np.add(each[1:], each[:-1]) / 2) for each in (x, y)
    )
    strokes = [
        [(across[column + 1], up[row]), (across[column + 1], up[row + 1]), (np.nan, np.nan)]
        for row, column in np.argwhere(np.diff(inside, axis=1))
    ] + [
        [(across[column], up[row + 1]), (across[column + 1], up[row + 1]), (np.nan, np.nan)]
        for row, column in np.argwhere(np.diff(inside, axis=0))
    ]
    xs, ys = np.reshape(strokes, (-1, 2)).T
    return [line(xs, ys, MARK, None, name, width=3, **pen)] if strokes else []


def targets(x: Any, y: Any, meanings: Sequence[Any], hovers: Sequence[str]) -> Spec:
    """Unseen points over a heatmap's cells, since Plotly cannot select a cell itself."""
    trace = points(x, y, GREY, hovers, opacity=0, size=14)
    unseen = {"marker": {"opacity": 0}}
    return trace | {CLICKED: [*meanings], "selected": unseen, "unselected": unseen}


def cell_range(values: Any) -> list[float]:
    """The extent of a heatmap's axis, which points drawn over it would otherwise pad."""
    half = (values[1] - values[0]) / 2 if len(values) > 1 else 0.5
    return plain([values[0] - half, values[-1] + half])


def upright(marks: Sequence[tuple[float, str]]) -> Spec:
    """Layout for one or two labelled vertical lines."""
    pen = {"color": GREY, "width": 1.5, "dash": "dash"}
    above = {"y": 1, "yref": "paper", "yanchor": "bottom", "showarrow": False}
    sides = ("center",) if len(marks) == 1 else ("right", "left")
    return {
        "shapes": [
            {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": pen}
            for x, _ in marks
        ],
        "annotations": [
            {"x": x, "text": as_text(label), "xanchor": side, **above}
            for (x, label), side in zip(marks, sides, strict=False)
        ],
    }
