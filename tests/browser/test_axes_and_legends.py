"""The page letters a card's axes and makes its legend, in Plotly's stead."""

import pytest
from playwright.sync_api import expect

from scripts.harness import settle, slider_of
from solvers.core.errors import Refused
from solvers.games import GAMES
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, page_spec
from tabletop_odds.charts.legend import legend_of
from tabletop_odds.charts.style import BLUE, GREY, MARK, STYLES
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui.live.parts import as_json

_BOTH_WAYS = """async ([figure, width]) => {
  const loaded = performance.getEntriesByType("resource").map(each => each.name);
  const {drawingOn} = await import(loaded.find(it => it.endsWith("/drawing.js")));
  const {data, layout: own, sizes} = JSON.parse(figure);
  const layout = {...own, width, height: sizes[0].height};
  const [ours, plotlys] = [0, 1].map(() => document.body.appendChild(document.createElement("p")));
  await drawingOn(ours)(Plotly, structuredClone(data), layout, false);
  // Plotly would widen the axis for a name near its end, which the page moves instead.
  const range = ours._fullLayout.xaxis.range;
  const xaxis = layout.annotations ? {...layout.xaxis, range} : layout.xaxis;
  const lettered = [...ours.querySelectorAll(".odds-axes tspan")];
  const margin = {...layout.margin, autoexpand: !lettered.length};
  await Plotly.newPlot(plotlys, data, {...layout, xaxis, margin});
  const whole = ours.querySelector(".main-svg").getBoundingClientRect();
  const sticksOut = ({left, right, top, bottom}) =>
    Math.max(whole.left - left, right - whole.right, whole.top - top, bottom - whole.bottom) > 2;
  const lines = (plot, kind) => [...plot.querySelectorAll(`.${kind}, .${kind} *`)]
    .filter(line => line.textContent && !line.childElementCount)
    .map(line => {
      const {x, y} = line.getStartPositionOfChar(0).matrixTransform(line.getCTM());
      return [line.textContent, x, y];
    });
  const kinds = ["xtick", "ytick", "xtitle", "ytitle", "annotation-text"];
  const found = {
    lettered: lettered.length > 0,
    clipped: lettered.filter(it => sticksOut(it.getBoundingClientRect())).map(it => it.textContent),
    ours: kinds.flatMap(kind => lines(ours, kind)),
    plotlys: kinds.flatMap(kind => lines(plotlys, kind)),
  };
  [ours, plotlys].forEach(plot => plot.remove());
  return found;
}"""


def every_chart():
    for game in GAMES.values():
        solved = SolvedDesign(Design(game.rules()))
        for make in presentation_of(game).charts.values():
            try:
                yield make(solved)
            except Refused:
                continue


def is_lettered_like_plotlys(page, chart, width):
    """Whether the page lettered it itself. Either way, it must be like Plotly's."""
    spec = page_spec(chart, STYLES["light"])
    found = page.evaluate(_BOTH_WAYS, [as_json(spec).decode(), width])
    ours, plotlys = found["ours"], found["plotlys"]
    assert [text for text, *_ in ours] == [text for text, *_ in plotlys], chart.title
    for (text, *own), (_, *other) in zip(ours, plotlys, strict=True):
        assert own == pytest.approx(other, abs=3), (chart.title, text)
    assert found["clipped"] == [], chart.title
    return found["lettered"]


def bars_on(x, xaxis):
    return Chart("", "", [marks.bars(x, [0.2] * len(x), BLUE, [])], xaxis, marks.chance_axis())


def test_axes_read_as_plotlys_would(visit):
    page = visit(f"/{next(iter(GAMES))}").page
    charts = [chart for chart in every_chart() if chart.xaxis.get("visible", True)]
    lettered = [is_lettered_like_plotlys(page, chart, 480) for chart in charts]
    assert sum(lettered) > 0.9 * len(lettered) > 20

    tagged = bars_on([0, 1], marks.named_axis("<i>&amp;", ["<b>x</b>", "two lines of it"], 10))
    negative = bars_on([-0.3, 0.3], marks.axis("Score"))
    assert all(is_lettered_like_plotlys(page, chart, 330) for chart in (tagged, negative))
    crowded = bars_on(range(12), marks.named_axis("Unit", ["Infantry"] * 12))
    large = bars_on([0, 50_000], marks.axis("Score"))
    by_powers = bars_on([1, 1000], marks.axis("Games", type="log"))
    for chart in (crowded, large, by_powers):
        assert not is_lettered_like_plotlys(page, chart, 330)


def test_a_legend_has_each_named_series_with_its_name_as_it_was_typed():
    traces = [
        marks.bars([0], [1], BLUE, [], "<b>R&D</b> &lt;"),
        marks.bars([1], [1], BLUE, []),
        marks.baseline_line([0], [1], "{}"),
        marks.rings([0], [1], "Now"),
    ]
    assert [(each["label"], each["shape"], each["paint"]) for each in legend_of(traces)] == [
        ("<b>R&D</b> &lt;", "box", BLUE),
        ("Baseline", "dot line", GREY),
        ("Now", "circle-open", MARK),
    ]


def test_a_click_in_the_legend_hides_a_series_until_the_next_click(visit):
    page = visit("/dice-race?target=8").page
    card = page.locator(".odds-chart", has=page.get_by_role("button", name="Uncapped"))
    series = card.locator(".barlayer .trace")
    expect(series).to_have_count(2)
    card.get_by_role("button", name="Uncapped", pressed=True).click()
    expect(series).to_have_count(1)

    title = card.locator("h3").inner_text()
    slider_of(page, "Target").press("ArrowRight")
    settle(page)
    expect(card.locator("h3")).not_to_have_text(title)
    expect(series).to_have_count(1)
    card.get_by_role("button", name="Uncapped", pressed=False).press("Enter")
    expect(series).to_have_count(2)
