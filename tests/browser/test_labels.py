"""The page places the numbers on cells and squares itself. They must stand where Plotly's would."""

import pytest

from solvers.core.errors import Refused
from solvers.games import GAMES
from tabletop_odds.charts.chart import page_spec
from tabletop_odds.charts.style import STYLES
from tabletop_odds.files.links import read_query
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui.live.parts import as_json

_OURS_AND_PLOTLYS = """async ([alt, figure]) => {
  const plot = [...document.querySelectorAll(".odds-plot")].find(each => each.ariaLabel == alt);
  const other = document.body.appendChild(document.createElement("div"));
  await Plotly.newPlot(other, JSON.parse(figure).data, structuredClone(plot.layout));
  const placed = (whole, selector) => [...whole.querySelectorAll(selector)].map(line => {
    const {x, y} = line.getStartPositionOfChar(0).matrixTransform(line.getCTM());
    return [line.textContent, x, y];
  });
  const lines = ":is(.heatmap-label, .textpoint) :is(text, tspan):not(:has(*), :empty)";
  return [placed(plot, ".odds-labels tspan"), placed(other, lines)];
}"""
_READ_BOTH_WAYS = """async figure => {
  const loaded = performance.getEntriesByType("resource").map(each => each.name);
  const {drawLabels, withoutLabels} = await import(loaded.find(it => it.endsWith("/labels.js")));
  const {data, layout} = JSON.parse(figure);
  const drawn = traces => Plotly.newPlot(
    document.body.appendChild(document.createElement("div")),
    structuredClone({data: traces, layout}),
  );
  const [ours, plotlys] = [await drawn(withoutLabels(data)), await drawn(data)];
  drawLabels(ours, data);
  const lines = ":is(.odds-labels, .heatmap-label, .textpoint) :not(:has(*), :empty)";
  const read = plot => [...plot.querySelectorAll(lines)].map(line => line.textContent).sort();
  return [read(ours), read(plotlys)];
}"""


def labelled_charts(game, most=None):
    solved = SolvedDesign(read_query(game, "").design)
    for make in [*presentation_of(game).charts.values()][:most]:
        try:
            chart = make(solved)
        except Refused:
            continue
        if any("texttemplate" in each or each.get("mode") == "text" for each in chart.traces):
            yield chart


@pytest.mark.parametrize(
    ("slug", "chart"),
    [
        pytest.param(slug, chart, id=slug)
        for slug, game in GAMES.items()
        for chart in labelled_charts(game, most=2)  # those are on the first tab
    ],
)
def test_labels_stand_where_plotly_would_put_them(visit, slug, chart):
    figure = as_json(page_spec(chart, STYLES["light"])).decode()
    ours, plotlys = visit(f"/{slug}").page.evaluate(_OURS_AND_PLOTLYS, [chart.alt, figure])
    assert len(ours) > 10
    assert [text for text, *_ in ours] == [text for text, *_ in plotlys]
    for (_, *own), (_, *other) in zip(ours, plotlys, strict=True):
        assert own == pytest.approx(other, abs=1.5)


def test_the_labels_of_every_chart_read_as_plotlys_would(visit):
    page = visit(f"/{next(iter(GAMES))}").page
    for game in GAMES.values():
        for chart in labelled_charts(game):
            figure = as_json(page_spec(chart, STYLES["light"])).decode()
            ours, plotlys = page.evaluate(_READ_BOTH_WAYS, figure)
            assert ours == plotlys != [], chart.title
