"""A chart apart from where it is shown, and the Plotly spec for a page or a file."""

import html
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from solvers.core.errors import Refused
from tabletop_odds.charts.legend import legend_of
from tabletop_odds.charts.style import FONT, SYSTEM_FONT, Spec, Style, in_grey

NARROW = 340  # pixels of chart on a phone
_CARD_WIDTHS = (0, 300, 340, 400, 460, 520, 600, 700, 850, 1000, 1200)
_CAMERA_WIDTH = 720
_FILE_SIDE, _CARD_SIDE, _CARD_TOP = 14, 2, 12  # pixels of padding
_TITLE_SIZE, _CAPTION_SIZE, _LEADING = 16, 11, 1.3
_LEAST_SIZE = 11
_LONGEST_WORD, _BREAK = 20, "\N{HYPHEN}"
_LETTER, LINE, _USUAL_FOOT = 7.2, 17, 60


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
    lines = _wrapped(text, width) if 0 < width < _letters(text) else [text]
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def _wrapped(text: str, width: int) -> list[str]:
    """A word stays whole unless no phone could hold it. Chinese and Japanese break anywhere."""
    if _letters(text) > len(text):
        return textwrap.wrap(text, width * len(text) // _letters(text) or 1, break_on_hyphens=False)
    longest = max(width, _LONGEST_WORD)
    text = re.sub(rf"(\S{{{longest - 2}}})(?=\S{{3}})", rf"\1{_BREAK} ", text)
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def rewrapped(label: str, width: int) -> str:
    """What `as_text` made, for a file: at another width, and with every word whole."""
    text = html.unescape(label.replace(f"{_BREAK}<br>", "").replace("<br>", " "))
    return as_text(text, max([width, *map(len, text.split())]))


def extent(texts: Iterable[str]) -> tuple[float, int]:
    """About how many pixels wide, and how many lines high, the largest of these is."""
    blocks = [html.unescape(text).split("<br>") for text in texts]
    widest = max((_letters(line) for block in blocks for line in block), default=0)
    return widest * _LETTER, max(map(len, blocks), default=1)


def _legend_entries(chart: Chart) -> list[float]:
    """The width of each."""
    return [extent([trace["name"]])[0] * 0.85 + 45 for trace in chart.traces if trace["showlegend"]]


def _legend_room(entries: list[float], width: int) -> int:
    if not entries:
        return 0
    rows = 1 if sum(entries) <= width else -(-len(entries) // max(1, int(width / max(entries))))
    return 8 + 20 * rows


def _margins(chart: Chart, side: int) -> dict[str, int]:
    """Room for the axes. Plotly adds what is missing, but then draws it all twice."""

    def title_room(axis: Spec) -> int:
        text = axis["title"]["text"]
        return 14 + LINE * extent([text])[1] if text else 9

    left = below = right = 0.0
    if chart.yaxis.get("visible", True):
        left = extent(chart.yaxis.get("ticktext", ["100%"]))[0] + 10 + title_room(chart.yaxis)
    if chart.xaxis.get("visible", True):
        long, lines = extent(chart.xaxis.get("ticktext", []))
        is_turned = chart.xaxis.get("tickangle") == -90
        below = (long if is_turned else LINE * lines) + 8 + title_room(chart.xaxis)
        right = 16  # for half of the last tick's label
    bars = [trace["colorbar"] for trace in chart.traces if trace.get("showscale")]
    beside = sum(
        36 + extent(bar.get("ticktext", ["100%"]))[0] + title_room(bar) * 0.7 for bar in bars
    )
    return {
        "l": round(side + left),
        "r": round(side + max(right, beside)),
        "b": round(side + below),
    }


def _plot_height(chart: Chart, width: int, margins: dict[str, int]) -> float:
    most = chart.height - _USUAL_FOOT
    return min(most, chart.aspect * (width - margins["l"] - margins["r"])) if chart.aspect else most


def _room_for_labels(chart: Chart) -> int:
    return 12 if chart.layout.get("annotations") else 0


def _legend(y: float) -> Spec:
    return {
        "orientation": "h",
        "x": 0,
        "y": y,
        "yref": "container",
        "yanchor": "bottom",
        "traceorder": "normal",
        # The camera button's PNG has no web fonts, and would clip a wider substitute.
        "font": {"family": SYSTEM_FONT, "size": 12},
    }


def _look(chart: Chart, style: Style, font_size: int) -> Spec:
    return {
        "paper_bgcolor": style.paper,
        "plot_bgcolor": style.paper,
        "font": {"color": style.ink, "family": FONT, "size": font_size},
        "hovermode": "closest",
        "hoverlabel": {
            "align": "left",
            "bgcolor": style.paper,
            "bordercolor": style.soft,
            "font": {"color": style.ink, "family": FONT},
        },
        "dragmode": False,
        "uniformtext": {"mode": "hide", "minsize": _LEAST_SIZE},  # or a bar's label would shrink
        "xaxis": {"gridcolor": style.grid, "showgrid": False} | chart.xaxis,
        "yaxis": {"gridcolor": style.grid} | chart.yaxis,
    }


def _on_its_own(chart: Chart, caption: str, style: Style, width: int) -> Spec:
    """The title, the caption and the size of a chart that stands in a file."""
    title, subtitle = as_text(chart.title, int(width / 9.2)), as_text(caption, int(width / 5.6))
    top = (title.count("<br>") + 1) * _TITLE_SIZE * _LEADING + 30 + _room_for_labels(chart)
    if caption:
        top += (subtitle.count("<br>") + 1) * _CAPTION_SIZE * _LEADING
    margins = _margins(chart, _FILE_SIDE)
    margins["b"] += _legend_room(_legend_entries(chart), width)
    height = round(top + _plot_height(chart, width, margins) + margins["b"])
    return {
        "width": width,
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
            "pad": {"l": _FILE_SIDE},
            # Plotly anchors a title of several lines at the foot of its first.
            "y": 1 - (_TITLE_SIZE + 8) / height,
            "yanchor": "bottom",
        },
        "showlegend": any(trace["showlegend"] for trace in chart.traces),
        "legend": _legend(_FILE_SIDE / 2 / height),
    }


def plotly_spec(chart: Chart, caption: str, style: Style, width: int = NARROW) -> Spec:
    """For a file."""
    if style.greyscale:
        chart = replace(chart, traces=[*map(in_grey, chart.traces)])
    layout = _look(chart, style, 13) | _on_its_own(chart, caption, style, width)
    layout["template"] = {"layout": {}}  # or it would get Streamlit's placeholder colours
    return {"data": chart.traces, "layout": layout | chart.layout}


def _card_layout(chart: Chart, style: Style) -> Spec:
    margins = _margins(chart, _CARD_SIDE) | {"t": _CARD_TOP + _room_for_labels(chart), "pad": 0}
    layout: Spec = _look(chart, style, 12) | {"margin": margins}
    for name in ("xaxis", "yaxis"):  # looking for labels to hide is a fifth of Plotly's time
        layout[name] = {"ticklabeloverflow": "allow"} | layout[name]
    layout["yaxis"]["automargin"] = "left"  # the top label fits, but would cause a second drawing
    return layout | chart.layout


def _card_size(chart: Chart, margins: Spec, legend: list[float], least: int) -> dict[str, int]:
    """For a card that is at least that wide. It takes the last size that fits."""
    width = max(least, 260)
    foot = margins["b"] + _legend_room(legend, max(width - margins["l"] - margins["r"], 1))
    height = margins["t"] + _plot_height(chart, width, margins) + foot
    return {"from": least, "height": round(height), "foot": foot}


def page_spec(chart: Chart, style: Style) -> Spec:
    """For a card on the page, which has the title and the legend."""
    layout = _card_layout(chart, style)
    layout["showlegend"] = False
    widths = _CARD_WIDTHS if chart.aspect else [0]
    sizes = [_card_size(chart, layout["margin"], [], least) for least in widths]
    legend = legend_of(chart.traces)
    return {"data": chart.traces, "layout": layout, "sizes": sizes, "legend": legend}


def report_spec(chart: Chart, style: Style) -> Spec:
    """For a card in a report. Its legend is Plotly's, which has the patterns of the print style."""
    entries = _legend_entries(chart)
    layout = _card_layout(chart, style)
    layout |= {"showlegend": bool(entries), "legend": _legend(0)}
    sizes = [_card_size(chart, layout["margin"], entries, least) for least in _CARD_WIDTHS]
    return {"data": chart.traces, "layout": layout, "sizes": sizes}


def camera_layout(chart: Chart, caption: str, style: Style) -> Spec:
    """What a card's layout needs besides, to stand in a picture."""
    return _on_its_own(chart, caption, style, _CAMERA_WIDTH)
