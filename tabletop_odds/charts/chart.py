"""A chart apart from where it is shown, and the Plotly figure for a page or a file."""

import html
import textwrap
from dataclasses import dataclass, field
from typing import Any

from solvers.core.errors import Refused
from tabletop_odds.charts.style import Spec, Style, in_grey

NARROW = 340  # pixels of chart on a phone, which text on a page must fit
_TITLE_SIZE, _CAPTION_SIZE, _LEADING = 16, 11, 1.3


class NoChart(Refused):
    """Under these rules there is nothing to draw; the message says why."""


@dataclass(frozen=True)
class Chart:
    title: str  # states the finding
    shows: str  # what is drawn, for those who cannot see it
    traces: list[Spec]
    xaxis: Spec
    yaxis: Spec
    layout: Spec = field(default_factory=dict)
    caption: str = ""  # the rules, where the game's usual caption does not say the right ones
    height: int = 290  # below the title

    @property
    def alt(self) -> str:
        return f"{self.title}. {self.shows}"


def as_text(text: str, width: int = 0) -> str:
    """Plotly reads tags in text, and never wraps it."""
    if width and any(letter > "\u2e7f" for letter in text):  # such letters are twice as wide
        width = round(width * len(text) / sum(1 + (letter > "\u2e7f") for letter in text))
    lines = textwrap.wrap(text, width, break_on_hyphens=False) if 0 < width < len(text) else [text]
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def figure(chart: Chart, caption: str, style: Style | None = None, width: int = NARROW) -> Spec:
    """With no style, the page's theme gives the colours of text, lines and paper."""
    title = as_text(chart.title, int(width / (8.9 if style else 8.2)))
    subtitle = as_text(caption, int(width / (5.6 if style else 4.8)))
    top = (title.count("<br>") + 1) * _TITLE_SIZE * _LEADING + 30
    top += (subtitle.count("<br>") + 1) * _CAPTION_SIZE * _LEADING * bool(caption)
    top += 12 * bool(chart.layout.get("annotations"))
    legend = sum(trace.get("showlegend", False) for trace in chart.traces)
    height, side = round(chart.height + top + 24 * -(-legend // 3)), 14 if style else 2
    layout: dict[str, Any] = {
        "template": style.template() if style else {"layout": {}},
        "height": height,
        "margin": {"t": round(top), "l": side + 8, "r": side + 8, "b": side, "pad": 0},
        "title": {
            "text": title,
            "font": {"size": _TITLE_SIZE, "weight": 600},
            "subtitle": {"text": subtitle, "font": {"size": _CAPTION_SIZE, "weight": 400}},
            "x": 0,
            "xanchor": "left",
            "pad": {"l": side},
            # Plotly anchors a title of several lines at the foot of its first.
            "y": 1 - (_TITLE_SIZE + 8) / height,
            "yanchor": "bottom",
        },
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 0,
            "yref": "container",
            "yanchor": "bottom",
            "traceorder": "normal",
        },
        "showlegend": legend > 0,
        "hovermode": "closest",
        "hoverlabel": {"align": "left"},
        "dragmode": False,
        "xaxis": chart.xaxis,
        "yaxis": chart.yaxis,
    }
    traces = [*map(in_grey, chart.traces)] if style and style.greyscale else chart.traces
    return {"data": traces, "layout": layout | chart.layout}


def button_config(file_stem: str) -> Spec:
    """Plotly's own toolbar, cut down to its camera button."""
    image = {"format": "png", "filename": file_stem, "scale": 2}
    return {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": image,
    }
