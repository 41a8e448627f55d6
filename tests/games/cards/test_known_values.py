"""Values from plain exact models, and the published counts of poker hands."""

import math
from fractions import Fraction

import pytest

from solvers.cards import PRESETS, Cards, CardsSolution
from tabletop_odds import solve
from tests.agreement import assert_known, close

ACES = {"cards": ["Ace", "Other"], "copies": [4, 48], "hand": 5, "rival": 5, "need": 1}
WITH_WILDS = {
    "cards": ["A", "B", "C", "Wild"],
    "copies": [1, 1, 1, 2],
    "values": ["1..5", "1..5", "1..5", ""],
    "wild": [False, False, False, True],
    "hand": 5,
}
POKER = PRESETS["Playing cards"]
HANDS_OF_FIVE = math.comb(52, 5)


@pytest.mark.parametrize(
    ("given", "success", "mean"),
    [
        ({}, "19113/32509", "14/5"),
        ({"turns": 3, "need": 4}, "3265655/5168931", "4"),
        ({"turns": 2, "mulligans": 2, "keep": "2 <= Land <= 5"}, "0.877216609", "3.799927367"),
        ({"mulligans": 1}, "819766069/1056835081", "25862/8265"),
        (
            {"mulligans": None, "mulligan_cost": 0, "keep": "Land >= 1"},
            "57339/95419",
            "1365378/477095",
        ),
        (ACES | {"score": "Rival.Ace", "given": "Ace >= 1"}, "5185/18472", "5645/18472"),
        (WITH_WILDS | {"score": "alike", "need": 3}, "2705/6188", "541/221"),
        (WITH_WILDS | {"score": "suited", "need": 4}, "159/884", "4560/1547"),
        (WITH_WILDS | {"score": "run", "need": 4}, "3267/6188", "5445/1547"),
        (WITH_WILDS | {"score": "suited_run", "need": 3}, "3209/6188", "465/182"),
        (WITH_WILDS | {"score": "sets(2)", "need": 2}, "75/442", "65/68"),
    ],
)
def test_success_and_mean(given, success, mean):
    assert_known(Cards(**given), success=success, mean=mean)


def test_the_chance_of_a_mulligan():
    assert_known(Cards(turns=2, mulligans=2, keep="2 <= Land <= 5"), mulligan_chance="25373/162545")


def test_a_pair_in_seven_cards():
    assert_known(POKER.replace(hand=7), success="508027/643195")


def test_the_published_counts_of_poker_hands():
    ranking = """
        royal = alike = 1 and count(=1) = 1 and count(>=10) = 4
        straight = run = 5 or royal
        flush = suited = 5
        by_sets = pick(alike, 0, sets(2), if(sets(2) = 2, 6, 3), 7)
        if(straight and flush, 8 + royal, max(by_sets, 4 * straight, 5 * flush))
    """
    published = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4]
    rules = POKER.replace(score=ranking)
    assert [*solve(rules, exact=True).tables["scores"]["chance"] * HANDS_OF_FIVE] == published
    assert [*solve(rules).tables["scores"]["chance"]] == [
        close(Fraction(count, HANDS_OF_FIVE)) for count in published
    ]


def test_the_ranked_hands_agree_with_the_counts_of_poker():
    """A ranked hand includes all that hold it, and a run has its ace low."""
    result, found = solve(POKER), {}
    for family in "alike", "sets", "run", "suited", "suited_run":
        for each in result.view(CardsSolution.holdings, family):
            found[each.kind, each.size] = round(each.chance * HANDS_OF_FIVE)
    counts = {
        ("alike", 4): 624,
        ("alike", 3): 54_912 + 3_744 + 624,
        ("full house", 5): 3_744,
        ("pairs", 2): 123_552 + 3_744,
        ("run", 5): 9 * 4**5,
        ("suited", 5): 5_108 + 40,
        ("suited_run", 5): 36,
    }
    assert {hand: found[hand] for hand in counts} == counts
    assert ("alike", 5) not in found
