"""A chart made ready for a file, which has more room than a phone and no hover to fall back on."""

from dataclasses import replace

import numpy as np

from tabletop_odds.charts.chart import LINE, Chart, extent, rewrapped
from tabletop_odds.charts.style import Spec, Style

_SHARE_FOR_NAMES = 0.3  # of a chart's width
_LETTER = 7
_MOST_LINES = 2  # in a row's name, on half a sheet
_PLAIN_ROW, _ROOMY_ROW = 34, 58  # pixels: for one bar; for three bars or three lines in a cell
_LABEL = 36  # pixels
_SIDES = 70  # pixels beside the plot, apart from the rows' names
_LONGEST_NUMBER = 6  # letters. Plotly can turn such labels itself
_HALO = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) in (1, 3)]


def for_print(chart: Chart, style: Style, width: int) -> Chart:
    letters = (width - 2 * _SIDES) // _LETTER  # of a name in the legend
    named = [trace | {"name": rewrapped(trace["name"], letters)} for trace in chart.traces]
    widened = _rows_widened(replace(chart, traces=named), width)
    return _labels_on_top(_columns_fitted(widened, width), style, width)


def needs_a_full_line(chart: Chart, half: int) -> bool:
    """Its names are too long for a chart that is `half` pixels wide."""
    widened = _rows_widened(chart, half)
    across, lines = extent(widened.yaxis.get("ticktext", []))
    is_turned = _columns_fitted(widened, half) is not widened
    return lines > _MOST_LINES or across > 1.3 * _SHARE_FOR_NAMES * half or is_turned


def _rows_widened(chart: Chart, width: int) -> Chart:
    """The rows' names on fewer lines, and the rows that much lower."""
    names = chart.yaxis.get("ticktext", [])
    wider = [rewrapped(name, int(_SHARE_FOR_NAMES * width / _LETTER)) for name in names]
    before, after = extent(names)[1], extent(wider)[1]
    if before == 1 or after > before:
        return chart
    least = _PLAIN_ROW if chart.layout.get("barmode") == "overlay" else _ROOMY_ROW
    spare = max(0, LINE * before - max(LINE * after + 8, least))
    height = max(min(chart.height, Chart.height), chart.height - spare * len(names))
    return replace(chart, yaxis=chart.yaxis | {"ticktext": wider}, height=height)


def _columns_fitted(chart: Chart, width: int) -> Chart:
    """Names that are wider than their columns stand on end, on as many lines as fit."""
    names = chart.xaxis.get("ticktext", [])
    room = (width - _SIDES - extent(chart.yaxis.get("ticktext", []))[0]) / max(len(names), 1)
    if extent(names)[0] <= max(room, _LONGEST_NUMBER * _LETTER + 2):
        return chart
    for letters in range(12, 72, 4):
        turned = [rewrapped(name, letters) for name in names]
        if LINE * extent(turned)[1] <= room:
            break
    return replace(chart, xaxis=chart.xaxis | {"ticktext": turned, "tickangle": -90})


def _labels_on_top(chart: Chart, style: Style, width: int) -> Chart:
    """Labels go over all lines and arrows, each with a rim of the paper's colour."""
    shadow = ", ".join(f"{x}px {y}px 0 {style.paper}" for x, y in _HALO)
    is_crossed = any(trace["type"] == "scatter" for trace in chart.traces)
    traces, labels = [], []
    for trace in chart.traces:
        if is_crossed and trace.get("textposition") == "outside":
            labels.append(_bar_labels(trace, chart, width) | {"textfont": {"shadow": shadow}})
            trace = trace | {"textposition": "none"}
        elif "text" in trace.get("mode", ""):
            trace = trace | {"textfont": trace.get("textfont", {}) | {"shadow": shadow}}
        traces.append(trace)
    return replace(chart, traces=traces + labels)


def _bar_labels(bars: Spec, chart: Chart, width: int) -> Spec:
    """At the bars' ends, or past a marker that stands in the way."""
    along, across = "xy" if bars.get("orientation") == "h" else "yx"
    places, ends = np.add(bars[across], _shift_in_group(bars, chart)), np.array(bars[along])
    longest = max(max(map(abs, each[along])) for each in chart.traces if each["type"] == "bar")
    label_length = longest * _LABEL / (width / 2)  # the longest bar takes about half of the width
    for markers in chart.traces:
        if markers.get("mode") == "markers" and along == "x":
            for place, value in zip(markers[across], markers[along], strict=True):
                is_near = (abs(places - place) < 0.2) & (abs(value - ends) < label_length)
                ends = np.where(is_near & (ends >= 0), np.maximum(ends, value), ends)
    sides = ("middle right", "middle left") if along == "x" else ("top center", "bottom center")
    return {
        "type": "scatter",
        "mode": "markers+text",  # an unseen marker keeps the text off the bar
        "marker": {"size": 14 if along == "x" else 2, "opacity": 0},
        along: ends.tolist(),
        across: places.tolist(),
        "text": bars["text"],
        "textposition": [sides[bool(end < 0)] for end in ends],
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _shift_in_group(bars: Spec, chart: Chart) -> float:
    """Bars at the same place stand side by side."""
    across = "y" if bars.get("orientation") == "h" else "x"
    group = [each for each in chart.traces if each["type"] == "bar"]
    places = [place for each in group for place in each[across]]
    if chart.layout.get("barmode", "group") != "group" or len(set(places)) == len(places):
        return 0
    number = next(number for number, each in enumerate(group) if each is bars)
    return (1 - chart.layout.get("bargap", 0.2)) * ((number + 0.5) / len(group) - 0.5)
