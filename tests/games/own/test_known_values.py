"""Values from plain exact models, from the Storm model checker, and from print."""

import pytest

from solvers.own.rules import OwnGame
from tabletop_odds import Risk, solve
from tests.agreement import assert_known
from tests.games.own.examples import BAG, RISK, game, pig

SAVES = (
    "throw 4 Shot / throw Shot.count(>=4) Save / losses = Save.count(<4) / if losses >= 2: win"
    " / lose"
)
STORMS = "draw 2 Events / wounds += Events.storm / if wounds >= 2: lose / if Events.harbour: win"
BETS = (
    "choose stake from 0 to gold / if chance(2/5): gold += stake / else: gold -= stake"
    " / if gold >= 8: win / if gold = 0: lose"
)
DUEL = (
    "throw 3 Sword / throw 2 Shield / other.health -= max(0, Sword.hit - Shield.block)"
    " / if other.health <= 0: win"
)
WEAPONS = {"Sword": "3x hit, 2 hit, 2x -", "Shield": "2x block, 4x -"}
CHIPS = "4x 1 + white, 2x 2 + 2 white, 3 + 3 white, 1 + orange, 1 + green"
ARMIES = {"attackers": 3, "defenders": 2}
KNOWN = {
    "default": (
        OwnGame(),
        {"win_1": "0.7280830718", "expected_rounds": "3.3652002822", "mean_score": "24.5262083234"},
    ),
    "for score": (OwnGame(aim="score"), {"win_1": "0.6459761754", "mean_score": "25.7905656620"}),
    "pig": (pig(30, aim="speed"), {"expected_rounds": "4.0984023843"}),
    "pig for two": (pig(10, players=2), {"win_1": "0.7094243226"}),
    "saves": (
        game(SAVES, {"losses": 0}, {"Shot": "d6", "Save": "d6"}),
        {"win_1": "67/256", "mean_score": "1"},
    ),
    "storms": (
        game(STORMS, {"wounds": 0}, decks={"Events": "2x storm, 3x calm, harbour"}),
        {"win_1": "17/30", "expected_rounds": "26/15"},
    ),
    "bets": (game(BETS, {"gold": 3}, rounds=4), {"win_1": "32/125", "expected_rounds": "91/25"}),
    "duel": (
        game(DUEL, {"health": 10}, WEAPONS, players=2),
        {"win_1": "0.5912591438", "expected_rounds": "4.9098013080"},
    ),
    "bag": (
        game(BAG, {"points": 0}, decks={"Bag": CHIPS}, aim="score"),
        {"win_1": "617/630", "mean_score": "712/105"},
    ),
    "risk": (
        game(RISK, ARMIES, {"Attack": "d6", "Defence": "d6"}, players=2, shared=True),
        {"win_1": "0.6390998808"},
    ),
}


@pytest.mark.parametrize("name", KNOWN)
def test_known_values_in_floats_and_fractions(name):
    rules, known = KNOWN[name]
    assert_known(rules, **known)


def test_risk_written_as_a_turn_is_exactly_risk():
    conquest = solve(Risk(**ARMIES, defence="optimal"), exact=True).figures["conquest"]
    assert solve(KNOWN["risk"][0], exact=True).figures["win_1"] == conquest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "figure", "value"),
    [
        (pig(100, aim="speed"), "expected_rounds", 12.5452323520),
        (pig(100, players=2), "win_1", 0.530592725),  # Neller and Presser's optimal Pig
        (pig(200, rounds=25), "win_1", 0.6586224702),
    ],
    ids=["alone", "for two", "against time"],
)
def test_full_sized_pig(rules, figure, value):
    assert solve(rules).figures[figure] == pytest.approx(value, abs=6e-10)
