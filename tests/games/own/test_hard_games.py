"""Games that test the limits, the digits of a float, and each way of solving a circle."""

import pickle
import re
from fractions import Fraction

import pytest

from solvers.core.cost import LIGHT_SECONDS
from solvers.core.declarations import Request
from solvers.core.errors import Refused, TooLarge
from solvers.own import GAME, OwnGame, counted
from solvers.process import equations
from tabletop_odds import solve
from tests.agreement import assert_figures, close
from tests.games.own.examples import game, pig
from tests.games.own.plain import Model

WALK = "if chance(1/2): gold += 1 / else: gold -= 1 / if gold = 0: lose / if gold = goal: win"
BOARD = (
    "choose: /  Walk: at = mod(at + 1, 3) /  Run: at = mod(at + d2, 3) / if at = 0: gold += d2 - 1"
    " / if at = 2: other.gold = max(0, other.gold - 1) / if gold >= 2: win / if chance(1/9): end"
)


@pytest.mark.parametrize(
    "limits",
    [{}, {"_DENSE": 0}, {"_DENSE": 0, "_SMALL_CIRCLE": 0}],
    ids=["inverted", "factored", "in a narrow order"],
)
def test_each_way_of_solving_a_circle_matches_the_plain_model(limits, monkeypatch):
    rules = game(BOARD, {"gold": 0, "at": 0}, players=2)
    for name, value in limits.items():
        monkeypatch.setattr(equations, name, value)
    assert_figures(rules, Model(rules).figures())


def test_sweeps_match_the_plain_model(monkeypatch):
    for name in "_DENSE", "_SMALL_CIRCLE", "_WIDEST_PROFILE":
        monkeypatch.setattr(equations, name, 0)
    rules = game(BOARD, {"gold": 0, "at": 0}, players=2)
    assert_figures(rules, Model(rules).figures())


def test_a_long_walk_keeps_its_digits():
    """The gambler's ruin: 100 in 1000 wins a tenth of the time, in 100 · 900 bets."""
    figures = solve(game(WALK, {"gold": 100, "goal": 1000})).figures
    assert figures["win_1"] == pytest.approx(0.1, rel=1e-11)
    assert figures["expected_rounds"] == pytest.approx(90_000, rel=1e-11)


def test_a_circle_that_is_left_once_in_ten_to_the_twenty_turns():
    rules = game("if d10 = 1: gold += 1 / else: gold = 0 / if gold = 20: win")
    assert_figures(rules, {"win_1": 1, "expected_rounds": (10**21 - 10) // 9})


@pytest.mark.parametrize("ending", ["win", "lose", "end"])
def test_a_choice_is_made_rightly_when_the_result_is_all_but_certain(ending):
    """Either option changes the chance of winning by less than a float near 1 can show."""
    rare = "chance(1/999999999) and chance(1/999999999)"
    good, bad = ("end turn", "lose") if ending == "win" else ("win", "end turn")
    turn = f"choose: /  Bad: if {rare}: {bad} /  Good: if {rare}: {good}"
    rules = game(f"if gold: {ending} / gold = 1 / {turn}", players=2 if ending == "end" else 1)
    assert set(solve(rules).tables["choices"]["best"]) == {"Good"}


def test_the_table_of_choices_in_pig():
    table = solve(pig(10, aim="speed"), exact=True).tables["choices"].set_index("position")
    # A pot of 2 comes of a first 2, in any turn until the game is won.
    again = 1 - 1 / solve(pig(10, aim="speed"), exact=True).figures["expected_rounds"]
    first = table.loc["banked 0, pot 2"]
    assert (first["line"], first["best"]) == (6, "Roll again")
    assert Fraction(1, 6) < first["chance"] < Fraction(1, 6) / (1 - again)
    assert table.loc["banked 2, pot 2", "chance"] == 0


def test_the_chance_of_meeting_a_position_is_not_its_mean_number_of_visits():
    turn = "if d2 = 1: win / choose: /  Stay /  Leave: lose"
    for exact in False, True:
        assert solve(game(turn), exact).tables["choices"].values.tolist() == [
            [2, "", close(1 / 2), "Stay", close(1)]
        ]


def test_endings_have_their_names():
    turn = "roll = d4 / if roll = 1: win / if roll = 2: lose Starved / if roll = 3: end Draw"
    alone = solve(game(turn, rounds=1), exact=True).tables["endings"]
    assert dict(alone.values) == dict.fromkeys(["Win", "Draw", "Starved", "Time up"], 0.25)
    assert list(solve(game(turn, players=2)).tables["endings"]["ending"]) == [
        *("Player 1 wins", "Starved (Player 1 wins)"),
        *("Player 2 wins", "Starved (Player 2 wins)", "Draw"),
    ]


@pytest.mark.parametrize(
    ("turn", "said"),
    [
        ("choose: /  Wait /  Go: gold = 1; win", "a turn can begin with gold 0 again and again"),
        ("while gold = 0: gold = 0 / win", "come back to line 1 with gold 0 for ever"),
        ("gold += 1 / if d6 = 6: win", "no end to them. The most values are taken by gold (2,0"),
        ("gold = 2 * gold + 1 / if d6 = 6: win", "Line 1 can take gold beyond ±1,000,000,000"),
        ("gold = 6/(d6 - 1) / win", "Line 1 can divide by 0"),
        ("gold = 99999 / gold = gold*gold*gold*gold / win", "Line 2 can reach a number beyond"),
        ("throw 101 Red / gold = Red.total / win", "can throw 101 dice. The limit is 100"),
        ("choose gold from 0 to 99999999 / win", "too many ways to go on"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(turn, said):
    with pytest.raises(Refused, match=re.escape(said)) as refusal:
        solve(game(turn, dice={"Red": "d6"})).figures["win_1"]
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_too_many_positions_are_refused_with_what_to_cap(monkeypatch):
    monkeypatch.setattr(counted, "_ROOM", 1e6)
    rules = game("gold += d20 / wood += d2 / if d6 = 6: win", {"wood": 0, "gold": 0}, rounds=20)
    with pytest.raises(TooLarge, match=r"[0-9,]+ positions were found.* by gold \(\d+\), .*wood"):
        solve(rules).figures["win_1"]
    assert solve(rules, limit=False).figures["win_1"] == close(1 - (5 / 6) ** 20)


def test_the_default_is_light_and_a_large_game_is_known_to_be_heavy():
    light, heavy = (GAME.solution(n).cost_of(Request("course")) for n in (OwnGame(), pig(400)))
    assert light.seconds <= LIGHT_SECONDS < heavy.seconds
