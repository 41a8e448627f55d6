"""The page places the numbers on cells and squares itself. They must stand where Plotly's would."""

import pytest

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


def labelled_charts(game):
    solved = SolvedDesign(read_query(game, "").design)
    charts = [*presentation_of(game).charts.values()][:2]
    for chart in (make(solved) for make in charts):
        if any("texttemplate" in each or each.get("mode") == "text" for each in chart.traces):
            yield pytest.param(game.slug, chart, id=game.slug)


@pytest.mark.parametrize(
    ("slug", "chart"), [each for game in GAMES.values() for each in labelled_charts(game)]
)
def test_labels_stand_where_plotly_would_put_them(visit, slug, chart):
    figure = as_json(page_spec(chart, STYLES["light"])).decode()
    ours, plotlys = visit(f"/{slug}").page.evaluate(_OURS_AND_PLOTLYS, [chart.alt, figure])
    assert len(ours) > 10
    assert [text for text, *_ in ours] == [text for text, *_ in plotlys]
    for (_, *own), (_, *other) in zip(ours, plotlys, strict=True):
        assert own == pytest.approx(other, abs=1.5)
