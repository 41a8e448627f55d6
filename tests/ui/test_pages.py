"""Every tab of every page on awkward rules, without a browser."""

from urllib.parse import parse_qs

import pytest
from streamlit.testing.v1 import AppTest

from scripts.harness import ROOT

TOOLS = ["compare", "method"]
TABS = {
    "dice_race": ["odds", "fairness", "length", "drama", "dice"],
    "retry_cost": ["odds", "actions", "plan", "real-choice"],
    "risk": ["odds", "strategy", "battle"],
}
DESIGNS = [
    ("dice_race", "dice=d1&rounds=none&base.rounds=5", "Nobody can ever score"),
    ("dice_race", "target=1&rounds=1&base.dice=d1&base.rounds=none", "1 round"),
    ("dice_race", "players=8&target=1000&rounds=1000&scoring=turns&base.players=2", "8 players"),
    ("dice_race", "target=1000&rounds=1000&catch_up=1", "Too large"),
    ("dice_race", "dice=d8-d4&dice=dF&rounds=none&base.players=5", "d8-d4 and dF"),
    ("retry_cost", "success=0&base.success=1", "cannot succeed"),
    (
        "retry_cost",
        "success=1&wound=0&adventure=0&budget=1&turns=1&tasks=1&base.success=0",
        "rolling beats",
    ),
    ("retry_cost", "actions=Dig&success=1/1000&pawns=10&base.actions=Fly", "11,000"),
    ("retry_cost", "success=1e-20&tasks=30&turns=20&budget=12", "Too large"),
    ("risk", "attackers=1&defenders=1&base.attackers=3", "42% of battles"),
    ("risk", "attackers=2&defenders=1000&defence=optimal&base.max_defend_dice=5", "&lt;0.001%"),
    (
        "risk",
        "attackers=30&defenders=3&defenders=2&max_defend_dice=4&attack_die=dF&retreat_at=29",
        "all 2",
    ),
    ("risk", "max_attack_dice=5&max_defend_dice=5&attack_die=d100&defend_die=d100", "Too large"),
]


def opened(page, query):
    app = AppTest.from_file(str(ROOT / "pages" / f"{page}.py"), default_timeout=120)
    for name, values in parse_qs(query).items():
        app.query_params[name] = values
    return app.run()


def text_of(app):
    assert [each.value for each in app.exception] == []
    return " ".join(each.proto.body for each in app.get("html"))


@pytest.mark.parametrize(("page", "query", "expected"), DESIGNS)
def test_every_tab_is_drawn(page, query, expected):
    texts = [text_of(opened(page, f"{query}&tab={tab}")) for tab in TABS[page] + TOOLS]
    assert expected in " ".join(texts)


@pytest.mark.parametrize(("page", "query", "expected"), [DESIGNS[n] for n in (0, 1, 5, 6, 9, 12)])
@pytest.mark.parametrize(
    ("tab", "tools"),
    [
        ("explore", ["Sweep", "Find a value", "Sensitivity"]),
        ("check", ["Simulate", "Sample game", "Playtests"]),
    ],
)
def test_every_tool_gives_a_chart_a_table_or_a_reason(page, query, expected, tab, tools):
    app = opened(page, f"{query}&tab={tab}")
    for tool in tools:
        editor = next(iter(app.session_state["editors"].values()))
        editor.picks |= {tab: tool, "wish": "0.5"}
        text_of(app.run())
        panel = next(each for each in app.tabs if each.label.lower() == tab)
        assert panel.get("plotly_chart") or panel.get("html"), tool
