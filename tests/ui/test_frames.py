"""The route for frames, and the controls that ask for them."""

import asyncio
import gzip
import json
from fractions import Fraction

import pytest
from starlette.requests import Request

from solvers.core.kinds import Count
from solvers.games import GAMES
from tabletop_odds.presentation import presentation_of
from tabletop_odds.ui.controls import dice_reading
from tabletop_odds.ui.live import frames
from tabletop_odds.ui.live.frames import LONGEST_REQUEST, live_routes
from tabletop_odds.work.results import CACHE
from tests.ui.test_pages import opened, parts_of, slide


def answer(body):
    async def receive():
        return {"type": "http.request", "body": body}

    request = Request({"type": "http", "query_string": b""}, receive)
    return asyncio.run(live_routes()[0].endpoint(request))


def asking(game="dice-race", query="", moves=(), **others):
    moves = [{"kind": "rule", "name": name, "value": value} for name, value in moves]
    asked = {"game": game, "query": query, "picks": {}, "theme": "light", "cards": []}
    return json.dumps(asked | {"moves": moves} | others).encode()


def frame(*arguments, **others):
    return json.loads(gzip.decompress(answer(asking(*arguments, **others)).body))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_frame_of_the_usual_page_has_all_that_the_page_has_after_the_release(game):
    page = opened(game, "")
    rules = game.rules()
    control = next(
        each
        for each in parts_of(page.sidebar, "control")
        if each["move"]["kind"] == "rule" and not each["disabled"] and "slider" in each
        if "stops" not in each["slider"]
    )
    name, value = control["move"]["name"], control["slider"]["at"] + control["slider"]["step"]
    [top] = parts_of(page, "summary")
    names = [each["name"] for each in parts_of(page, "chart") if each["live"]]
    CACHE.clear()
    held = frame(**top["design"], moves=[(name, value)], cards=names)
    CACHE.clear()
    slide(page, control["label"], value)
    assert page.session_state["editors"][game.slug].rules == rules.replace(**{name: value})
    assert held["summary"] == parts_of(page, "summary")[0]["summary"] != top["summary"]
    assert held["cards"] == {each["name"]: each["card"] for each in parts_of(page, "chart")}


@pytest.mark.parametrize(
    ("slug", "query", "label", "fewer"),
    [
        ("risk", "defenders=4&defenders=3&defenders=5", "Territories", 1),
        ("dice-race", "players=3&dice=d6&dice=d6&dice=d8", "Players", 2),
        ("board-race", "players=3&head_start=0&head_start=2&head_start=7", "Players", 1),
    ],
)
def test_a_list_that_was_cut_short_comes_back_in_a_frame_and_on_release(slug, query, label, fewer):
    page = opened(GAMES[slug], query)
    [whole] = parts_of(page, "summary")
    [short] = parts_of(slide(page, label, fewer), "summary")
    [move] = [each["move"] for each in parts_of(page, "control") if each["label"] == label]
    held = frames.frame(short["design"] | {"moves": [move | {"value": "3"}], "cards": []})
    [released] = parts_of(slide(page, label, "3"), "summary")
    assert released["design"] == whole["design"] != short["design"]
    assert json.loads(gzip.decompress(held.body))["summary"] == whole["summary"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_card_can_be_asked_for_at_either_end_of_any_slider(game):
    shown = presentation_of(game)
    for name, rule in game.rules.declared.items():
        if isinstance(rule, Count) and rule.common:
            for value in (rule.low, rule.high):
                asked = asking(
                    game.slug, moves=[(name, value)], cards=[*shown.charts, *shown.tables]
                )
                assert answer(asked).status_code == 200


def test_costly_rules_are_left_to_the_release_and_too_large_ones_are_refused():
    costly = frame(
        "risk", "defenders=1000&defence=optimal", [("attackers", 999)], cards=["outcomes"]
    )
    assert (costly["summary"], costly["cards"]) == (None, {})
    too_large = frame("dice-race", "catch_up=1&rounds=1000&dice=d100", [("target", 1000)])
    assert "Too large" in too_large["summary"]["verdict"]


def test_a_move_that_the_rules_refuse_is_named_over_the_odds_without_it():
    refused = frame("dice-race", "head_start=5", [("target", 3)])
    assert "must be below" in refused["problems"]
    assert refused["summary"] == frame("dice-race", "head_start=5")["summary"]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (asking(query="target=5000"), 400, "target must be a whole number from 1 to 1000"),
        (asking(query="title=" + "x" * 30_000), 400, "the limit is 30,000"),
        (asking(moves=[("target", 5)] * 21), 400, "at most 20 moves"),
        (asking(picks={"faces": 0}), 400, "faces must be one of"),
        (asking(game="chess"), 400, "no request"),
        (asking(picks=[]), 400, "no request"),
        (b"[]", 400, "no request"),
        (b"\xff", 400, "no request"),
        (b" " * (LONGEST_REQUEST + 1), 413, "too long"),
    ],
    ids=range(9),
)
def test_a_bad_request_is_told_why(body, status, reason):
    response = answer(body)
    assert (response.status_code, reason in response.body.decode()) == (status, True)


ODD_VALUES = [-1e308, 1e308, 5e-324, 2**64 - 1, -1, 0, 0.5, True, None, "", "nan", "9" * 400]
ODD_VALUES += ["1/0", "²", "\0", [], [[]], [None, 1e308], {}, {"1": 1}]
PICKS = [
    "row of actions",
    "round",
    "seat",
    "square",
    "owed",
    "territory",
    "attackers_left",
    "yardstick",
]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_odd_value_in_a_move_or_a_pick_is_a_fault_of_the_server(game):
    shown, declared = presentation_of(game), game.rules.declared
    for value in ODD_VALUES:
        moves = [[("rule", name) for name in declared], [("pick", "faces")], [(value, value)]]
        moves += [[("count", name)] for name, rule in declared.items() if rule.counts_itself]
        requests = [
            {"moves": [{"kind": kind, "name": name, "value": value} for kind, name in each]}
            for each in moves
        ]
        requests += [{part: value} for part in ("query", "theme", "cards", "moves", "picks", "cut")]
        if isinstance(value, int) or value == []:  # any other pick is text
            requests.append({"picks": dict.fromkeys(PICKS, value), "cards": [*shown.charts]})
        for changes in requests:
            asked = json.loads(asking(game.slug)) | changes
            assert frames.frame(asked).status_code in (200, 400), changes


@pytest.mark.parametrize(
    ("typed", "chance"), [("5+", Fraction(1, 3)), ("7+ on d10", Fraction(2, 5))]
)
def test_a_chance_box_takes_the_roll_that_is_needed(typed, chance):
    game = GAMES["retry-cost"]
    page = slide(opened(game, ""), game.rules.success.label, typed)
    assert page.session_state["editors"][game.slug].rules.each("success")[0] == chance


@pytest.mark.parametrize(
    ("notation", "end"),
    [("2d6+1", "From 3 to 13, on average 8."), ("20d100", "From 20 to 2000, on average 1,010.")],
)
def test_dice_are_read_back_with_their_range_and_mean(notation, end):
    assert dice_reading(notation).endswith(end)
    assert dice_reading("d20") == ""
