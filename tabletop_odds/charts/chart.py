"""A chart apart from where it is shown, and the Plotly spec for a page or a file."""

import html
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from solvers.core.errors import Refused
from tabletop_odds.charts.style import FONT, SYSTEM_FONT, Spec, Style, in_grey

NARROW = 340  # pixels of chart on a phone, which text on a page must fit
_TITLE_SIZE, _CAPTION_SIZE, _LEADING = 16, 11, 1.3
_LETTER, _LINE, _USUAL_FOOT = 7.2, 17, 60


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
    aspect: float | None = None  # the plot's height ÷ its width; `height` is then the most

    @property
    def alt(self) -> str:
        return f"{self.title}. {self.shows}"


def hidden_axis(**more: Any) -> Spec:
    """For a picture, such as a board: it has no title, ticks or grid, and takes no room."""
    return {"visible": False, "fixedrange": True, "title": {"text": ""}, **more}


def _letters(text: str) -> int:
    """Chinese, Japanese and Korean ones count twice."""
    return len(text) + (not text.isascii() and sum(letter > "\u2e7f" for letter in text))


@lru_cache(maxsize=512)
def as_text(text: str, width: int = 0) -> str:
    """Plotly reads tags in text, and never wraps it."""
    width = width * len(text) // (_letters(text) or 1)
    lines = textwrap.wrap(text, width, break_on_hyphens=False) if 0 < width < len(text) else [text]
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def _extent(texts: Iterable[str]) -> tuple[float, int]:
    """About how many pixels wide, and how many lines high, the largest of these is."""
    blocks = [html.unescape(text).split("<br>") for text in texts]
    widest = max((_letters(line) for block in blocks for line in block), default=0)
    return widest * _LETTER, max(map(len, blocks), default=1)


def _legend_rows(chart: Chart, width: int) -> int:
    names = [trace["name"] for trace in chart.traces if trace["showlegend"]]
    entries = [_extent([name])[0] * 0.85 + 45 for name in names]
    if sum(entries) <= width:
        return int(bool(entries))
    return -(-len(entries) // max(1, int(width / max(entries))))


def _margins(chart: Chart, side: int, legend_rows: int) -> dict[str, int]:
    """Room for the axes and legend. Plotly adds what is missing, but then draws it all twice."""

    def title_room(axis: Spec) -> int:
        text = axis["title"]["text"]
        return 14 + _LINE * _extent([text])[1] if text else 9

    left = below = right = 0.0
    if chart.yaxis.get("visible", True):
        left = _extent(chart.yaxis.get("ticktext", ["100%"]))[0] + 10 + title_room(chart.yaxis)
    if chart.xaxis.get("visible", True):
        below = _LINE * _extent(chart.xaxis.get("ticktext", []))[1] + 8 + title_room(chart.xaxis)
        right = 16  # for half of the last tick's label
    if legend_rows:
        below += 8 + 20 * legend_rows
    bars = [trace["colorbar"] for trace in chart.traces if trace.get("showscale")]
    beside = sum(
        36 + _extent(bar.get("ticktext", ["100%"]))[0] + title_room(bar) * 0.7 for bar in bars
    )
    return {
        "l": round(side + left),
        "r": round(side + max(right, beside)),
        "b": round(side + below),
    }


def plotly_spec(
    chart: Chart, caption: str, style: Style, width: int = NARROW, on_page: bool = False
) -> Spec:
    """On a page, a card gives the padding and the font is narrower."""
    if style.greyscale:
        chart = replace(chart, traces=[*map(in_grey, chart.traces)])
    title = as_text(chart.title, int(width / 8.9))
    subtitle = as_text(caption, int(width / (4.9 if on_page else 5.6)))
    top = (title.count("<br>") + 1) * _TITLE_SIZE * _LEADING + 30
    if caption:
        top += (subtitle.count("<br>") + 1) * _CAPTION_SIZE * _LEADING
    if chart.layout.get("annotations"):
        top += 12
    side, legend = 6 if on_page else 14, _legend_rows(chart, width)
    margins = _margins(chart, side, legend)
    plot: float = chart.height - _USUAL_FOOT
    if chart.aspect:
        plot = min(plot, chart.aspect * (width - margins["l"] - margins["r"]))
    height = round(top + plot + margins["b"])
    layout: dict[str, Any] = {
        "paper_bgcolor": style.paper,
        "plot_bgcolor": style.paper,
        "font": {"color": style.ink, "family": FONT, "size": 12 if on_page else 13},
        "height": height,
        "margin": {"t": round(top), **margins, "pad": 0},
        "title": {
            "text": title,
            "font": {"size": _TITLE_SIZE, "weight": 600},
            "subtitle": {
                "text": subtitle,
                "font": {"size": _CAPTION_SIZE, "weight": 400, "color": style.soft},
            },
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
            "y": side / 2 / height,
            "yref": "container",
            "yanchor": "bottom",
            "traceorder": "normal",
            # The camera button's PNG has no web fonts, and would clip a wider substitute.
            "font": {"family": SYSTEM_FONT},
        },
        "showlegend": bool(legend),
        "hovermode": "closest",
        "hoverlabel": {
            "align": "left",
            "bgcolor": style.paper,
            "bordercolor": style.soft,
            "font": {"color": style.ink, "family": FONT},
        },
        "dragmode": False,
        "xaxis": {"gridcolor": style.grid, "showgrid": False} | chart.xaxis,
        "yaxis": {"gridcolor": style.grid} | chart.yaxis,
    }
    # Streamlit hands Plotly each new spec and then a copy of it. Plotly draws that copy too,
    # if it has a template or no revision. Files need one, or they get Streamlit's placeholders.
    if on_page:
        layout["datarevision"] = 1
    else:
        layout["template"] = {"layout": {}}
    return {"data": chart.traces, "layout": layout | chart.layout}


def button_config(file_stem: str) -> Spec:
    """Plotly's own toolbar, cut down to its camera button."""
    image = {"format": "png", "filename": file_stem, "scale": 2}
    return {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": image,
    }
