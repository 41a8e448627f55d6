"""`fairest` and its words, against trying every set of head starts in fractions."""

import json
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.chains import every_start
from solvers.race import fairness
from tabletop_odds import BoardRace, DiceRace, Risk, fairest, solve
from tabletop_odds.cli import main
from tabletop_odds.words import fair_seats
from tabletop_odds.words.winners import wins_of
from tests.games.board import plain
from tests.games.board.examples import boards
from tests.games.race.claims import check, numbers_in
from tests.games.race.examples import races

HALF_A_POINT = Fraction(1, 200)
ROUNDING = 1e-11  # a board with no round limit has no fractions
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
    BoardRace(squares=9, jumps="3>7", miss=2, dice="d{2,3,3,4}", finish="exact"),
    DiceRace(target=6, rounds=3, head_start=[4, 2]),
]


def squares_allowed(rules, seat):
    """Plain squares, from which the seat is in no more danger of a trap than it was."""

    def outlook(start):
        """Whether the seat may be trapped, and whether it may finish."""
        moved = rules.replace(head_start=start)
        finishes = (rules.squares, False) in plain.reachable(moved, seat, (start, False))
        return plain.expected_turns(moved, seat) is None, finishes

    special = {*plain.jumps_of(rules), *numbers_in(rules.miss)} - {0}
    was_at_risk, _ = outlook(rules.each("head_start")[seat])
    plain_squares = {n: outlook(n) for n in range(rules.squares) if n not in special}
    return [n for n, (risk, finishes) in plain_squares.items() if finishes and risk <= was_at_risk]


def allowed_wins(rules):
    """{head starts: each seat's chance}"""
    if isinstance(rules, BoardRace):
        options, kept = [squares_allowed(rules, seat) for seat in range(rules.players)], 1
    else:
        options = [range(rules.target)] * rules.players
        kept = Fraction(9, 10) if rules.scoring == "together" or rules.leader_wins else 1
    sets = {*product(*options), rules.each("head_start")}
    wins = {each: wins_of(solve(rules.replace(head_start=each), exact=True)) for each in sets}
    least = kept * sum(wins[rules.each("head_start")]) - ROUNDING
    return {starts: each for starts, each in wins.items() if sum(each) >= least}


def choice_among(gaps):
    """The least total near the least gap; then the least gap; then the first in order."""
    near = [each for each in gaps if gaps[each] <= min(gaps.values()) + HALF_A_POINT + ROUNDING]
    smallest = [each for each in near if sum(each) == min(map(sum, near))]
    least = min(map(gaps.get, smallest))
    return min(each for each in smallest if gaps[each] <= least + ROUNDING)


def check_words(fair, wins, gaps):
    before, chosen = fair.before.head_start, fair.head_start

    def is_gap(said, starts):
        return said.is_about(gaps[starts] if gaps[starts] > ROUNDING else 0)

    def narrows(starts, old, new):
        named = (0,) * len(chosen) if starts == "everybody on 0" else tuple(numbers_in(starts))
        is_named = named == chosen
        return (
            is_named and is_gap(old, before) and is_gap(new, chosen) and gaps[chosen] < gaps[before]
        )

    findings = {
        "Every seat has the same chance.": lambda: gaps[before] <= ROUNDING and all(wins[before]),
        "No seat can win.": lambda: not any(wins[before]),
        "Starting * narrows the gap between seats from % to %.": narrows,
        "The seats are only % apart, which is too little to mend.": lambda n: is_gap(n, before),
        "No head starts that were tried narrow the gap of % by more than half a point. Sets .+": (
            lambda n: is_gap(n, before) and gaps[before] - min(gaps.values()) <= 0.005 + ROUNDING
        ),
    }
    check(fair_seats.finding(fair), findings)
    fewer_winners = sum(wins[chosen]) < sum(wins[before]) - 1e-8
    assert ("no winner go up" in fair_seats.warning(fair)) == fewer_winners
    if other := fair_seats.alternative(fair):
        assert 0 not in chosen
        assert gaps[other.head_start] < gaps[before]
        wording = r"To keep somebody on 0, start on *\. That leaves a gap of % and .+"
        check(
            fair_seats.alternative_finding(fair),
            {wording: lambda named, gap: is_gap(gap, tuple(numbers_in(named)))},
        )


def check_search(rules):
    fair, wins = fairest(rules), allowed_wins(rules)
    gaps = {starts: max(each) - min(each) for starts, each in wins.items()}
    assert fair.proven
    assert fair.best_gap == pytest.approx(float(min(gaps.values())), abs=1e-8)
    assert fair.head_start == choice_among(gaps)
    assert fair.wins == pytest.approx([*map(float, wins[fair.head_start])], abs=1e-12)
    from_zero = {starts: gap for starts, gap in gaps.items() if 0 in starts}
    if 0 in fair.head_start:
        assert fair.from_zero.head_start == fair.head_start
    elif from_zero:
        assert fair.from_zero.head_start == choice_among(from_zero)
    else:
        assert fair.from_zero is None
    assert fair.rules == rules.replace(head_start=fair.head_start)
    assert fair.expected_rounds == solve(fair.rules).figures["expected_rounds"]
    assert fair.before.gap == solve(rules).figures["seat_gap"]
    check_words(fair, wins, gaps)


@pytest.mark.parametrize("rules", SMALL, ids=range(len(SMALL)))
def test_the_fairest_head_starts_are_the_smallest_near_the_best_of_all(rules):
    check_search(rules)


@settings(max_examples=settings.default.max_examples // 2)
@given(
    races(st.none() | st.integers(1, 4), st.just(2))
    | boards(st.none() | st.integers(1, 4), st.sampled_from([1, 2, 2]), most_squares=6)
)
def test_random_races_full_of_ties_and_zeros_get_the_head_starts_that_fractions_choose(rules):
    check_search(rules)


def test_seats_are_not_evened_out_by_trapping_them_all():
    rules = BoardRace(players=4, dice="2d6", squares=15, finish="exact")
    fair = fairest(rules)
    assert fair.head_start == (0, 4, 5, 6)
    assert fair.no_winner <= solve(rules).figures["no_winner"] < 0.01


def test_a_search_in_part_keeps_off_ladders_and_slides_too():
    fair = fairest(BoardRace(players=6, squares=29))
    assert not fair.proven
    assert fair.gap < fair.before.gap / 2
    assert not {*fair.head_start} & plain.jumps_of(fair.rules).keys()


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
    fair = fairest(DiceRace(players=8, target=200, rounds=None, head_start=[5, *[0] * 7]))
    assert (fair.head_start, fair.proven) == ((0,) * 8, True)


def test_like_seats_all_move_up_where_taking_a_head_start_away_would_leave_games_unwon():
    rules = DiceRace(players=8, target=12, rounds=100, head_start=[6, *[0] * 7])
    fair = fairest(rules)
    [level] = {*fair.head_start}
    one_lower = solve(rules.replace(head_start=level - 1)).figures["no_winner"]
    assert fair.no_winner <= fair.before.no_winner < one_lower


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
