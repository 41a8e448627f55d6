"""Every tab of every page on awkward rules, without a browser."""

import json
from urllib.parse import parse_qs

import pytest
from streamlit.testing.v1 import AppTest

from scripts.harness import ROOT
from solvers.games import GAMES
from tabletop_odds.ui.channel import CHANNEL
from tabletop_odds.ui.shell import page_file
from tests.random_rules import examples_of

TOOLS = ["compare", "method"]
DESIGNS = [(game, *each) for game in GAMES.values() for each in examples_of(game).AWKWARD_LINKS]
FOR_TOOLS = [(game, each) for game in GAMES.values() for each in examples_of(game).LINKS_FOR_TOOLS]


def slug(value):
    return getattr(value, "slug", None)


def opened(game, query):
    app = AppTest.from_file(str(ROOT / page_file(game)), default_timeout=120)
    for name, values in parse_qs(query, keep_blank_values=True).items():
        app.query_params[name] = values
    return app.run()


def parts_of(block, module):
    """The data of each of the components that js/<module>.js draws."""
    mounted = [each.proto for each in block.get("bidi_component")]
    return [json.loads(each.bytes) for each in mounted if each.component_name == module]


def text_of(app):
    assert [each.value for each in app.exception] == []
    texts = [each.proto.body for each in app.get("html")]
    for top in parts_of(app, "summary"):
        texts += [top["problems"], *top["summary"].values()]
        texts += [offer["label"] for offer in top["offers"]]
    cards = [chart["card"] for chart in parts_of(app, "chart")]
    return " ".join(texts + [card.get("title") or card["html"] for card in cards])


def slide(app, label, value):
    """As the browser does when the slider with this label is released."""
    [control] = [each for each in parts_of(app, "control") if each["label"] == label]
    move = control["move"] | {"to": "move", "number": control["heard"] + 1, "value": value}
    app.session_state[CHANNEL] = {"sent": {"line": control["line"], "messages": [move]}}
    return app.run()


@pytest.mark.parametrize(("game", "query", "expected"), DESIGNS, ids=slug)
@pytest.mark.slow
def test_every_tab_is_drawn(game, query, expected):
    texts = [text_of(opened(game, f"{query}&tab={tab}")) for tab in examples_of(game).TABS + TOOLS]
    assert expected in " ".join(texts)


@pytest.mark.parametrize(("game", "query"), FOR_TOOLS, ids=slug)
@pytest.mark.parametrize(
    ("tab", "tools"),
    [
        ("explore", ["Sweep", "Find a value", "Sensitivity"]),
        ("check", ["Simulate", "Sample game", "Playtests"]),
    ],
)
def test_every_tool_gives_a_chart_a_table_or_a_reason(game, query, tab, tools):
    app = opened(game, f"{query}&tab={tab}")
    for tool in tools:
        editor = next(iter(app.session_state["editors"].values()))
        editor.picks |= {tab: tool, "wish": "0.5"}
        text_of(app.run())
        panel = next(each for each in app.tabs if each.label.lower() == tab)
        assert parts_of(panel, "chart") or panel.get("html"), tool


@pytest.mark.parametrize("game", GAMES.values(), ids=slug)
def test_both_menus_open(game):
    app = opened(game, "")
    for label in ("Save and share", "Export"):
        app.session_state[f"{game.slug}.{label}"] = True
    text_of(app.run())
    assert "design_words" in [each.proto.component_name for each in app.get("bidi_component")]
    assert "What to export" in [each.label for each in app.selectbox]
