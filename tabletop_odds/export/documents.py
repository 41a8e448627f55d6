"""A chart, a one-page sheet, an interactive report and a player aid, each as a file's bytes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import plotly.io
from plotly.offline import get_plotlyjs

from solvers.core.errors import Refused
from tabletop_odds import markup
from tabletop_odds.charts.chart import Chart, NoChart, camera_layout, plotly_spec, report_spec
from tabletop_odds.charts.printing import for_print, needs_a_full_line
from tabletop_odds.charts.style import FONT, STYLES, Spec, Style, in_grey
from tabletop_odds.export.links import TOO_LONG, public_host, working_link
from tabletop_odds.export.names import file_stem
from tabletop_odds.export.renderer import RENDERER
from tabletop_odds.files.design import Design
from tabletop_odds.markup import faces
from tabletop_odds.presentation import MAIN_CHARTS, caption_of, presentation_of, summary
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.variants.cards import CHARTS, charts_of, printed_tables
from tabletop_odds.words.components import components_of, custom_dice
from tabletop_odds.words.figures import changes_table, figures_table
from tabletop_odds.words.rules import MOST_IN_A_LINE, baseline_parts, differences
from tabletop_odds.words.table import TextTable

CHART_WIDTH, SHEET_WIDTH, SHEET_CHART_WIDTH = 760, 1200, 559
_FULL_CHART_WIDTH, _MOST_STRETCH = 1134, 2
_AID_WIDTH, _AID_CHART_WIDTH = 794, 690


@dataclass(frozen=True)
class _Panel:
    alt: str = ""
    svg: str = ""
    title: str = ""
    json: str = ""
    refusal: str = ""
    is_wide: bool = False


def chart_label(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _named(solved: SolvedDesign[Any], chart: Chart | str) -> Chart:
    return (CHARTS | charts_of(solved.design))[chart](solved) if isinstance(chart, str) else chart


def chart_image(
    solved: SolvedDesign[Any], chart: Chart | str, format: str, style: str = "light"
) -> bytes:
    """Of a chart, or of the game's own chart with that name."""
    chart = _named(solved, chart)
    roomy = replace(chart, height=max(chart.height, 380))
    drawn = _spec(roomy, caption_of(chart, solved), STYLES[style], CHART_WIDTH)
    if format != "pdf":
        return RENDERER.images([drawn], format)[0]
    # Kaleido's own PDF has a white border, which spoils the dark style.
    [svg] = RENDERER.images([drawn], "svg")
    html = markup.render("one_chart.html", paper=STYLES[style].paper, svg=svg.decode())
    return RENDERER.page(html, "pdf", CHART_WIDTH)


def first_charts(
    solved: SolvedDesign[Any], most: int | None = None
) -> tuple[dict[str, Chart], list[_Panel]]:
    """The first that have something to show. Each that is refused gets a panel with the reason."""
    charts, refusals, tried = {}, {}, 0
    for name, draw in charts_of(solved.design).items():
        try:
            charts[name] = draw(solved)
        except NoChart:
            continue
        except Refused as refusal:
            refusals[str(refusal)] = _Panel(refusal=str(refusal))
        if (tried := tried + 1) == most:
            break
    return charts, [*refusals.values()]


def _document(
    solved: SolvedDesign[Any],
    kind: str,
    format: str,
    style: Style,
    site: str,
    charts: Sequence[_Panel] = (),
    tables: Sequence[TextTable] = (),
    tables_first: bool = False,
) -> str:
    shown, host = presentation_of(solved.design.game), public_host(site)
    dice = shown.dice(solved.rules) or custom_dice(solved.rules)
    return markup.render(
        "document.html",
        kind=kind,
        design=solved.design,
        subtitle=(shown.subtitle or shown.sentence)(solved.rules),
        dice=faces.drawn(faces.strips_of(dice)) if dice else "",
        summary=summary(solved),
        charts=charts,
        tables=tables,
        tables_first=tables_first,
        components=components_of(solved.rules, solved.faces),
        host=host,
        link=working_link(solved.design, site) if host else "",
        format=format,
        no_link=TOO_LONG,
        style=style,
        font=FONT,
        width=_AID_WIDTH if kind == "aid" else SHEET_WIDTH,
        plotly=get_plotlyjs() if kind == "report" else "",
    )


def _spec(chart: Chart, caption: str, style: Style, width: int) -> Spec:
    return plotly_spec(for_print(chart, style, width), caption, style, width)


def _lines_of(charts: Sequence[Chart]) -> list[list[Chart]]:
    """Two to a line, but for those with long names. One left alone waits for the next."""
    lines: list[list[Chart]] = []
    waiting: list[Chart] = []
    for chart in charts:
        if needs_a_full_line(chart, SHEET_CHART_WIDTH):
            lines.append([chart])
        elif len(waiting) == 1:
            waiting.append(chart)
        else:
            lines.append(waiting := [chart])
    return lines


def sheet_specs(charts: Sequence[Chart], style: Style) -> list[tuple[Chart, Spec]]:
    """In the sheet's order. The rules stand once on a sheet, not under every title."""
    specs = []
    for line in _lines_of(charts):
        width = SHEET_CHART_WIDTH if len(line) == 2 else _FULL_CHART_WIDTH
        tallest = max(chart.height for chart in line)
        for chart in line:
            even = replace(chart, height=min(tallest, _MOST_STRETCH * chart.height))
            specs.append((chart, _spec(even, "", style, width)))
    return specs


def _drawn(specs: Sequence[tuple[Chart, Spec]]) -> list[_Panel]:
    svgs = RENDERER.images([spec for _, spec in specs], "svg")
    return [
        _Panel(chart.alt, svg.decode(), is_wide=spec["layout"]["width"] > SHEET_CHART_WIDTH)
        for (chart, spec), svg in zip(specs, svgs, strict=True)
    ]


def _differences(design: Design) -> list[TextTable]:
    """Where the line under the figures cannot hold them all."""
    before, after = design.baseline, design.rules
    are_many = before and len(baseline_parts(before, after)) > MOST_IN_A_LINE
    return [differences(before, after)] if before and are_many else []


def _picked(solved: SolvedDesign[Any], chart: Chart | str) -> Chart:
    try:
        return _named(solved, chart)
    except Refused as refusal:
        raise Refused(f"The chart “{chart_label(str(chart))}” cannot be drawn. {refusal}") from None


def sheet(
    solved: SolvedDesign[Any],
    format: str,
    site: str,
    style: str = "light",
    charts: Sequence[Chart | str] = (),
) -> bytes:
    """With these charts, or those with these names, in order. If none, with the main ones."""
    html = sheet_html(solved, format, site, style, charts)
    return RENDERER.page(html, format, SHEET_WIDTH)


def sheet_html(
    solved: SolvedDesign[Any], format: str, site: str, style: str, charts: Sequence[Chart | str]
) -> str:
    shown: list[Chart] = [_picked(solved, chart) for chart in charts]
    refusals: list[_Panel] = []
    if not shown:
        main, refusals = first_charts(solved, MAIN_CHARTS)
        shown = [*main.values()]
    if not shown:
        raise Refused(refusals[0].refusal if refusals else "These rules leave nothing to draw.")
    panels = _drawn(sheet_specs(shown, STYLES[style]))
    tables = [*printed_tables(solved), *_differences(solved.design)]
    return _document(solved, "sheet", format, STYLES[style], site, panels + refusals, tables)


def _interactive(solved: SolvedDesign[Any], name: str, chart: Chart, style: Style) -> _Panel:
    """As on the page, the title wraps to its card, and only a picture repeats the rules."""
    if style.greyscale:
        chart = replace(chart, traces=[*map(in_grey, chart.traces)])
    drawn = {
        "figure": report_spec(chart, style),
        "camera": camera_layout(chart, caption_of(chart, solved), style),
        "file": file_stem(solved.design, name),
    }
    json = plotly.io.json.to_json_plotly(drawn)
    return _Panel(chart.alt, title=chart.title, json=json)


def report(solved: SolvedDesign[Any], site: str, style: str = "light") -> bytes:
    design = solved.design
    charts, refusals = first_charts(solved)
    # A chart of the picked state repeats the plain one while that state is the opening.
    distinct = {(chart.alt, chart.caption): (name, chart) for name, chart in charts.items()}
    panels = [_interactive(solved, *each, STYLES[style]) for each in distinct.values()]
    figures = (
        changes_table(solved.baseline, solved.result)
        if solved.baseline
        else figures_table(solved.result, solved.result.declared)
    )
    tables = [*printed_tables(solved), figures, *_differences(design)]
    return _document(
        solved, "report", "html", STYLES[style], site, panels + refusals, tables
    ).encode()


def aid(solved: SolvedDesign[Any], format: str, site: str, style: str = "print") -> bytes:
    parts: Sequence[TextTable | Chart] = presentation_of(solved.design.game).aid(solved)
    charts = [part for part in parts if isinstance(part, Chart)]
    specs = [(chart, _spec(chart, "", STYLES[style], _AID_CHART_WIDTH)) for chart in charts]
    tables = [part for part in parts if isinstance(part, TextTable)]
    panels = _drawn(specs) if charts else []
    tables_first = bool(parts) and isinstance(parts[0], TextTable)
    html = _document(solved, "aid", format, STYLES[style], site, panels, tables, tables_first)
    return html.encode() if format == "html" else RENDERER.page(html, format, _AID_WIDTH, a4=True)
