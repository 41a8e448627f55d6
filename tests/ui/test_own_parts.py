"""What a game's page may draw for itself."""

from dataclasses import replace

import plotly.graph_objects as go
from streamlit.testing.v1 import AppTest

from tabletop_odds.charts.chart import Chart, hidden_axis, plotly_spec
from tabletop_odds.charts.style import STYLES
from tests.ui.test_pages import parts_of, slide


def own_page():
    from solvers.retry import GAME
    from tabletop_odds.ui.controls import rule_control
    from tabletop_odds.ui.layout import game_page
    from tabletop_odds.ui.widgets import show

    game_page(
        GAME,
        above_summary=lambda page: show("text", "Above"),
        below_summary=lambda page: show("text", f"Below {page.rules.each('pawns')}"),
        sidebar_rules=lambda editor: rule_control(editor, "pawns_2", label="Gatherers"),
    )


def test_a_page_has_its_own_parts_and_a_slider_for_one_entry():
    page = AppTest.from_function(own_page, default_timeout=60).run()
    assert [each["label"] for each in parts_of(page.sidebar, "control")] == ["Gatherers"]
    slide(page, "Gatherers", 4)
    text = " ".join(str(each.proto) for each in page.main if not hasattr(each, "children"))
    assert text.index("Above") < text.index("odds-verdict") < text.index("Below (1, 4, 1, 1)")


def test_a_picture_has_no_room_for_axes_and_a_height_that_suits_its_width():
    board = Chart("A board", "Squares.", [], hidden_axis(), hidden_axis(), height=560, aspect=0.5)

    def plot_size(chart, width):
        layout = go.Figure(plotly_spec(chart, "", STYLES["light"], width)).layout
        margin = layout.margin
        return width - margin.l - margin.r, layout.height - margin.t - margin.b

    assert plot_size(board, 428) == (400, 200)
    assert plot_size(board, 828) == (800, 400)
    assert plot_size(board, 2000) == plot_size(replace(board, aspect=None), 2000)
