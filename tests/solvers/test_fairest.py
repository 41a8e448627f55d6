"""`fairest` against trying every set of head starts with the game's own solver."""

import json
from itertools import product

import pytest

from solvers.chains import every_start
from solvers.race import fairness
from tabletop_odds import BoardRace, DiceRace, Risk, fairest, solve
from tabletop_odds.cli import main
from tabletop_odds.words import fair_seats

UNLIKE = ["d4", "d6", "d{0,2,5}"]
SMALL = [
    *(
        DiceRace(players=3, dice=UNLIKE, target=5, scoring=scoring, rounds=rounds, time_up=time_up)
        for scoring in DiceRace.scoring.options
        for rounds, time_up in [(None, "no_winner"), (2, "no_winner"), (1, "leader")]
    ),
    *(
        DiceRace(
            dice=["d4", "d6"], target=7, scoring=scoring, catch_up=1, rounds=3, time_up="leader"
        )
        for scoring in DiceRace.scoring.options
    ),
    DiceRace(scoring="turns", target=12, head_start=[3, 0]),
    DiceRace(dice=["d6", "d8"], target=12, rounds=None),
    DiceRace(dice=["d{0}", "d3"], scoring="together", target=6, rounds=None),
    DiceRace(dice=["d{1}", "d{2}"], catch_up=1, target=4, rounds=None),
    DiceRace(players=4, scoring="turns", target=4),
    BoardRace(squares=10, jumps="2>7, 9>3"),
    BoardRace(squares=10, jumps="4>1", dice=["d3", "d4"], rounds=3),
]


def every_gap(rules):
    size = rules.target if isinstance(rules, DiceRace) else rules.squares
    sets = product(range(size), repeat=rules.players)
    return {each: solve(rules.replace(head_start=each)).figures["seat_gap"] for each in sets}


def assert_smallest_near_best(start, gaps):
    near = [each for each, gap in gaps.items() if gap <= min(gaps.values()) + 0.005]
    assert start.head_start in near
    assert sum(start.head_start) == min(map(sum, near))
    assert start.gap == pytest.approx(gaps[start.head_start], abs=1e-12)


@pytest.mark.parametrize("rules", SMALL, ids=range(len(SMALL)))
def test_the_fairest_head_starts_are_the_smallest_near_the_best_of_all(rules):
    fair, gaps = fairest(rules), every_gap(rules)
    assert fair.proven
    assert fair.best_gap == pytest.approx(min(gaps.values()), abs=1e-8)
    assert_smallest_near_best(fair, gaps)
    assert_smallest_near_best(fair.from_zero, {k: gap for k, gap in gaps.items() if 0 in k})
    assert fair.rules == rules.replace(head_start=fair.head_start)
    assert fair.expected_rounds == solve(fair.rules).figures["expected_rounds"]
    assert fair.before.gap == solve(rules).figures["seat_gap"]


def test_four_players_taking_turns_to_8_all_get_a_head_start():
    rules = DiceRace(players=4, scoring="turns", target=8)
    fair = fairest(rules)
    assert fair.proven
    assert fair.gap <= solve(rules.replace(head_start=[2, 3, 4, 6])).figures["seat_gap"] < 0.0925
    assert fair.from_zero.gap == pytest.approx(0.120, abs=5e-4)


@pytest.mark.parametrize("scoring", ["turns", "difference"])
def test_a_search_that_leaves_sets_out_says_so(scoring, monkeypatch):
    rules = DiceRace(players=3, dice=["d6", "d7", "d5"], scoring=scoring, target=14, rounds=None)
    whole = fairest(rules)
    monkeypatch.setattr(every_start if scoring == "turns" else fairness, "SEARCH_OPERATIONS", 0)
    part = fairest(rules)
    assert whole.proven
    assert not part.proven
    assert whole.best_gap <= part.gap <= whole.from_zero.gap + 0.02
    assert "a fairer one may exist" in fair_seats.search(part)


def test_like_seats_need_no_search_however_many():
    fair = fairest(DiceRace(players=8, target=200, rounds=200, head_start=[5, *[0] * 7]))
    assert (fair.head_start, fair.proven) == ((0,) * 8, True)


def test_a_game_without_seats_is_refused():
    with pytest.raises(ValueError, match=r"Risk.* has no head starts"):
        fairest(Risk())


def test_the_command_gives_the_head_starts_and_what_they_cost(capsys):
    words = ["fairest", "dice-race", "--players", "4", "--scoring", "turns", "--target", "8"]
    assert main([*words, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["rules"]["head_start"], found["proven"]) == ([2, 3, 4, 6], True)
    assert main(words) == 0
    said = capsys.readouterr().out
    assert "Starting on 2, 3, 4 and 6 narrows the gap between seats from 41.6% to 9.2%" in said
    assert "That cuts the mean game from" in said
