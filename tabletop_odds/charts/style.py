"""Colours that suit light and dark pages and colour-blind eyes, and the styles of exports."""

from dataclasses import dataclass
from typing import Any

Spec = dict[str, Any]  # a part of a Plotly figure
Scale = list[list[Any]]

BLUE, ORANGE, GREEN, PINK = "#2f7fd1", "#e8802a", "#14a07a", "#cc79a7"
SERIES = (BLUE, ORANGE, GREEN, PINK, "#56b4e9", "#c9a800", "#7d62c9", "#9c6644")
GREY, PALE, ON_PALE = "#858b95", "#f4f1ea", "#1c2128"
MARK = "#c0269b"  # shows on any cell of a heatmap, and in a legend on any page
SYSTEM_FONT = "Segoe UI, Helvetica, Arial, sans-serif"
FONT = f"Source Sans, Source Sans Pro, {SYSTEM_FONT}"

_GREYS = ("#3d3d3d", "#b5b5b5", "#777777", "#dddddd")
_PATTERNS = ("", "/", ".", "x", "\\", "-", "+", "|")
_DASHES = ("solid", "dash", "dashdot", "longdash", "longdashdot", "solid", "dash", "dashdot")


def towards(colour: str) -> Scale:
    return [[0, PALE], [1, colour]]


def between(low: str, high: str) -> Scale:
    return [[0, low], [0.5, PALE], [1, high]]


def faded(colour: str, opacity: float) -> str:
    return f"rgba({','.join(map(str, bytes.fromhex(colour[1:])))},{opacity})"


@dataclass(frozen=True)
class Style:
    paper: str
    ink: str
    soft: str
    grid: str
    greyscale: bool = False


STYLES = {
    "light": Style("#ffffff", "#1c2128", "#59616d", "#e3e5e8"),
    "dark": Style("#14181f", "#eceef1", "#a6adb8", "#2e343e"),
    "print": Style("#ffffff", "#000000", "#444444", "#d9d9d9", greyscale=True),
}


def _shadow(faded_colour: str) -> str:
    """A grey through which what lies beneath still shows."""
    opacity = float(faded_colour.rstrip(")").rpartition(",")[2])
    return faded("#000000", round(0.6 * opacity, 3))


def _grey_cells(trace: Spec) -> Spec:
    """Kinds of cell are told apart by their text, or else by a band of greys for each."""
    colour = trace["colorscale"][-1][1]
    if "text" in trace or not trace["showlegend"]:
        return {"colorscale": [[0, "#fafafa"], [1, "#8c8c8c"]], "showlegend": False}
    if colour.startswith("rgba"):
        return {"colorscale": [[n, _shadow(colour)] for n in (0, 1)]}
    light = 245 - 45 * (SERIES.index(colour) % 4 if colour in SERIES else 4)
    return {"colorscale": [[n, "#" + f"{light - 25 * n:02x}" * 3] for n in (0, 1)]}


def in_grey(trace: Spec) -> Spec:
    """The trace with patterns and dashes in place of its colours."""
    trace = {key: dict(value) if isinstance(value, dict) else value for key, value in trace.items()}
    marker, line = trace.get("marker", {}), trace.get("line", {})
    if "colorscale" in trace:
        trace |= _grey_cells(trace)
    if "fillcolor" in trace:
        trace["fillcolor"] = _shadow(trace["fillcolor"])
    if line.get("color") in SERIES:
        number = SERIES.index(line["color"])
        line |= {"color": "#000000" if number < 5 else "#888888"}
        line.setdefault("dash", _DASHES[number])
    if line.get("color") == MARK:
        line["color"] = "#000000"
    colours = marker.get("color")
    if isinstance(colours, list) and all(each.startswith("rgba") for each in colours):
        marker["color"] = [*map(_shadow, colours)]
    elif trace["type"] == "bar" and isinstance(colours, str) and colours in SERIES:
        number = SERIES.index(colours)
        pattern = {"shape": _PATTERNS[number], "fillmode": "overlay", "fgcolor": "#000000"}
        marker |= {"color": _GREYS[number % len(_GREYS)], "pattern": pattern}
    elif colours:
        marker["color"] = "#888888" if trace["type"] == "bar" else "#000000"
    return trace
