"""The legend of a card. The page draws it as buttons, and markup/chart.css has their shapes."""

import html
from collections.abc import Iterable

from tabletop_odds.charts.style import Spec, faded


def _swatch(trace: Spec) -> tuple[str, str]:
    """Its shape, and a CSS colour or gradient."""
    if "colorscale" in trace:
        colours = ",".join(colour for _, colour in trace["colorscale"])
        return "box", f"linear-gradient(90deg,{colours})"
    if "fillcolor" in trace and not trace["line"]["width"]:
        return "box", trace["fillcolor"]
    if "lines" in trace.get("mode", ""):
        return f"{trace['line'].get('dash', 'solid')} line", trace["line"]["color"]
    marker = trace["marker"]
    colour = marker["color"] if isinstance(marker["color"], str) else marker["color"][0]
    if trace["type"] != "bar":
        return marker.get("symbol", "circle"), colour
    return "box", faded(colour, marker["opacity"]) if "opacity" in marker else colour


def legend_of(traces: Iterable[Spec]) -> list[Spec]:
    def entry(trace: Spec) -> Spec:
        shape, paint = _swatch(trace)
        return {
            "label": html.unescape(trace["name"].replace("<br>", "\n")),
            "group": trace.get("legendgroup", trace["name"]),  # what a click hides
            "shape": shape,
            "paint": paint,
        }

    return [entry(trace) for trace in traces if trace["showlegend"]]
