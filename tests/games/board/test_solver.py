import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.board import CLASSIC, PRESETS, views
from solvers.board.rules import BoardRace
from solvers.board.solver import BoardSolution
from solvers.board.squares import read_jumps, without_jump
from solvers.core.errors import TooLarge
from tabletop_odds import solve, sweep
from tests.agreement import assert_figures, assert_known, close
from tests.games.board import plain
from tests.games.board.examples import boards

KNOWN = [
    ({}, "0.531122978", "10.922655643", "7.549607179"),
    ({"finish": "exact"}, "0.517745774", "16.996309466", "11.510236286"),
    ({"finish": "bounce"}, "0.511823673", "24.204239553", "14.440585217"),
    ({"again_on": 6, "miss": "10, 17"}, "0.532643220", "10.893476168", "7.566178799"),
    ({"head_start": [0, 2]}, "0.524525292", "10.922655643", "7.501824548"),
    ({"rounds": 8}, "4862598577/13060694016", "10.922655643", "1749469871/272097792"),
    ({"players": 4}, "0.291484111", "10.922655643", "5.751600023"),
]
half = settings(max_examples=settings.default.max_examples // 2)


def back_to_start(squares, **changes):
    """With a d2, every other square slides to 0, so only twos in a row get there."""
    jumps = dict.fromkeys(range(1, squares, 2), 0)
    return BoardRace(dice="d2", squares=squares, jumps=jumps, **changes)


def cells(column):
    return [None if cell is None or cell != cell else cell for cell in column]


@pytest.mark.parametrize(("rules", "win", "turns", "rounds"), KNOWN)
def test_known_values(rules, win, turns, rounds):
    assert_known(BoardRace(**rules), win_1=win, expected_turns_1=turns, expected_rounds=rounds)


def test_the_last_of_four_seats_and_the_classic_board():
    assert_known(BoardRace(players=4), win_4="0.211723567")
    assert_known(CLASSIC, expected_turns_1="39.225")
    assert solve(CLASSIC).view(BoardSolution.shortest_game) == 7


def test_only_the_mean_turns_are_fractions_with_no_round_limit():
    figures = solve(BoardRace(), exact=True).figures
    fractions = [name for name, value in figures.items() if not isinstance(value, float)]
    assert fractions == ["expected_turns_1", "expected_turns_2"]


@given(boards(rounds=st.integers(1, 4), most_squares=9))
def test_a_limited_game_matches_the_joint_state_model(rules):
    won, rounds = plain.wins(rules, rules.rounds), range(1, rules.rounds + 1)
    expected = plain.figures(rules, won, rules.rounds)
    assert_figures(rules, expected)
    ends = [sum(won[number, seat] for seat in range(rules.players)) for number in rounds]
    shortest = next((number for number in rounds if ends[number - 1]), None)
    assert solve(rules).view(BoardSolution.shortest_game) == shortest
    ends[-1] += expected["no_winner"]
    columns = {f"win_{n + 1}": [won[number, n] for number in rounds] for n in range(rules.players)}
    columns |= {"chance": ends, "over_by": [sum(ends[:number]) for number in rounds]}
    exact, floats = (
        solve(rules, exact).tables["rounds"].merge(solve(rules, exact).tables["length"])
        for exact in (True, False)
    )
    for name, chances in columns.items():
        assert list(exact[name]) == chances
        assert list(floats[name]) == [*map(close, chances)]
        assert [each in (0, 1) for each in floats[name]] == [each in (0, 1) for each in chances]


@half
@given(boards(most_squares=8))
def test_a_game_with_no_limit_is_one_with_a_distant_limit(rules):
    result = solve(rules)
    rounds = min(2 * len(result.tables["rounds"]) + 20, 1500)
    won = plain.long_run_wins(rules, rounds)
    for row in result.tables["rounds"].head(rounds).itertuples(index=False):
        assert list(row[1:]) == [close(won[row.round, seat]) for seat in range(rules.players)]
    if rounds == 1500:
        return
    expected = plain.figures(rules, won, rounds)
    endless = all(plain.expected_turns(rules, seat) is None for seat in range(rules.players))
    assert (result.figures["no_winner"] > 0) == endless
    if endless:
        expected["expected_rounds"] = None
    for name, left in (("median_rounds", 0.5), ("rounds_90", 0.1)):
        if expected["no_winner"] > left + 1e-9:
            expected[name] = None
        elif result.figures[name] != expected[name]:  # the plain floats may miss an exact tie
            over = sum(c for (n, _), c in won.items() if n <= (result.figures[name] or rounds))
            assert 1 - over == close(left)
            del expected[name]
    assert {name: result.figures[name] for name in expected} == pytest.approx(expected, abs=1e-9)


@given(boards())
def test_mean_turns_match_the_absorbing_chain(rules):
    seats = range(rules.players)
    assert_figures(
        rules, {f"expected_turns_{n + 1}": plain.expected_turns(rules, n) for n in seats}
    )


@given(boards(players=st.just(1)))
def test_landings_and_jumps_match_the_absorbing_chain(rules):
    means = plain.landings(rules)
    assert list(solve(rules).view(BoardSolution.landings)) == [*map(close, means)]
    means = [None if each == math.inf else each for each in means]
    jumps = read_jumps(rules.jumps)
    others = [rules.replace(jumps=without_jump(rules.jumps, start)) for start, _ in jumps]
    expected = {
        ("squares", "square"): range(rules.squares + 1),
        ("squares", "landings"): means,
        ("jumps", "from"): [start for start, _ in jumps],
        ("jumps", "to"): [end for _, end in jumps],
        ("jumps", "taken"): [means[n] if n in plain.jumps_of(rules) else 0 for n, _ in jumps],
        ("jumps", "turns_without"): [plain.expected_turns(each, 0) for each in others],
    }
    exact, floats = solve(rules, exact=True).tables, solve(rules).tables
    for (table, column), values in expected.items():
        assert cells(exact[table][column]) == list(values)
        assert cells(floats[table][column]) == [*map(close, values)]


@half
@given(boards(), st.integers(0, 12), st.data())
def test_where_a_player_stands_after_any_round(rules, rounds, data):
    seat = data.draw(st.integers(0, rules.players - 1))
    players = next(each for n, each in enumerate(plain.positions(rules, seat)) if n == rounds)
    squares = range(rules.squares + 1)
    expected = [sum(c for (square, _), c in players.items() if square == n) for n in squares]
    stands = solve(rules).view(BoardSolution.position, seat, rounds)
    assert sum(expected[: stands.low]) <= 0.1 + 1e-9 < sum(expected[: stands.low + 1])
    assert sum(expected[: stands.high]) < 0.9 - 1e-9 <= sum(expected[: stands.high + 1])
    found = stands.chances
    assert list(found) == [*map(close, expected)]
    assert [each in (0, 1) for each in found] == [each in (0, 1) for each in expected]


@half
@given(boards())
def test_unreachable_squares_and_traps_are_those_of_the_plain_model(rules):
    met, traps, seats = {0}, set(), []
    rules = rules.replace(again_on=None)  # the plain model then stops on every square
    for seat in range(rules.players):
        players = plain.reachable(rules, seat, plain.opening(rules, seat))
        met |= {square for square, _ in players}
        met |= {square for each in players for square in plain.turn(rules, seat, each)[1]}
        lost = [n for n in players if (rules.squares, False) not in plain.reachable(rules, seat, n)]
        traps |= {square for square, _ in lost}
        if lost:
            seats.append(seat)
    reach = solve(rules).view(BoardSolution.reach)
    assert set(reach.unreachable) == set(range(rules.squares + 1)) - met
    assert (set(reach.traps), list(reach.trapped_seats)) == (traps, seats)


def test_a_turn_has_ten_rolls_at_most():
    rules = BoardRace(players=1, dice="d1", again_on=1, jumps="")
    turns = [solve(rules.replace(squares=n)).figures["expected_turns_1"] for n in (10, 11, 30, 31)]
    assert turns == [1, 2, 3, 4]
    rules = rules.replace(dice="d{1,1,1,2}", squares=34, jumps="33>9, 5>20", miss="27")
    assert_figures(rules, {"expected_turns_1": plain.expected_turns(rules, 0)})


def test_a_ladder_that_lengthens_and_a_slide_that_shortens_are_pointed_out():
    rules = BoardRace(jumps="2>9, 8>29, 10>7, 20>12, 40>3")
    effects = solve(rules).view(BoardSolution.jump_effects)
    turns = plain.expected_turns(rules, 0)
    for each in effects:
        without = plain.expected_turns(
            rules.replace(jumps=without_jump(rules.jumps, each.start)), 0
        )
        assert each.turns_added == close(turns - without)
    sizes = [abs(each.turns_added) for each in effects]
    assert (len(sizes), sizes) == (4, sorted(sizes, reverse=True))
    # The ladder skips the long one on 8. The slide gives another try at it, ahead of five pits.
    rules = rules.replace(jumps="2>9, 8>29, 10>7, 11>0, 12>0, 13>0, 14>0, 15>0")
    without = [rules.replace(jumps=without_jump(rules.jumps, start)) for start in (2, 10)]
    no_ladder, no_slide = (plain.expected_turns(each, 0) for each in without)
    assert no_ladder < plain.expected_turns(rules, 0) < no_slide
    backfiring = [n for n in solve(rules).view(BoardSolution.jump_effects) if n.backfires]
    assert {(each.start, each.is_ladder) for each in backfiring} == {(2, True), (10, False)}


def test_a_trap_leaves_the_rest_of_the_board_its_figures():
    wall = dict.fromkeys(range(10, 16), 9)
    result = solve(BoardRace(jumps={1: 20} | wall))
    assert result.figures["no_winner"] == close(Fraction(25, 36))
    assert [result.figures[name] for name in ("expected_turns_1", "median_rounds")] == [None] * 2
    reach = result.view(BoardSolution.reach)
    assert (reach.traps, reach.unreachable) == ((*range(2, 10),), (16, 17, 18, 19))
    landings = result.view(BoardSolution.landings)
    assert (landings[1], landings[12], landings[30]) == (close(1 / 6), math.inf, close(1 / 6))
    effects = {each.start: each for each in result.view(BoardSolution.jump_effects)}
    assert (effects[1].turns_added, effects[12].turns_added) == (0, math.inf)


def test_half_of_games_may_come_ever_closer_to_being_over():
    rules = BoardRace(players=1, dice="d2", squares=6, jumps="1>5, 3>2, 4>2")
    assert solve(rules).figures["median_rounds"] == 2
    assert solve(rules.replace(finish="exact")).figures["median_rounds"] is None


def test_what_does_not_fit_is_listed_and_has_no_effect():
    result = solve(BoardRace(squares=18, miss="10, 18, 25"))
    layout = views.layout(result.rules)
    assert (layout.jumps, layout.misses) == (((3, 11), (6, 17), (9, 18), (14, 4)), (10,))
    assert layout.jumps_off_board == ((19, 8), (21, 27), (24, 16), (28, 12))
    assert layout.misses_off_board == (18, 25)
    fitting = BoardRace(squares=18, miss=10, jumps=layout.jumps)
    assert dict(result.figures) == dict(solve(fitting).figures)
    assert not sweep(BoardRace(), {"squares": range(2, 40)}, ["win_1"])["win_1"].isna().any()


@pytest.mark.parametrize("twos", [10, 22, 100, 250])
def test_floats_keep_their_digits_in_a_game_of_any_length(twos):
    rules = back_to_start(2 * twos)
    # From the last even square, a 1 slides back as well: the mean wait for so many heads in a row.
    assert_figures(rules, {"expected_turns_1": 2 ** (twos + 1) - 2})
    assert solve(rules).tables["squares"]["landings"][2] == close(2 ** (twos - 1))


def test_each_jump_s_effect_keeps_its_digits_too():
    exact, floats = (solve(back_to_start(80), exact).tables["jumps"] for exact in (True, False))
    assert list(floats["turns_without"]) == [*map(close, exact["turns_without"])]


def test_a_game_of_thousands_of_turns_is_followed_to_its_end():
    figures = solve(back_to_start(20, players=1)).figures
    assert figures["expected_rounds"] == close(2**11 - 2)


def test_a_game_of_millions_of_turns_is_refused_unless_it_has_a_round_limit():
    with pytest.raises(TooLarge, match="200,000 rounds, which is the limit"):
        solve(back_to_start(44)).figures["win_1"]
    assert solve(back_to_start(44, rounds=22)).figures["win_1"] == pytest.approx(2**-22, rel=1e-12)


def test_a_mean_beyond_floats_is_refused_and_a_rare_win_is_not_zero():
    rules = back_to_start(500).replace(dice="d{" + "1," * 30 + "2}", rounds=260)
    with pytest.raises(TooLarge, match="exact mode"):
        solve(rules).figures["expected_turns_1"]
    figures, table = solve(rules).figures, solve(rules).tables["rounds"]
    assert 0 < figures["win_2"] < 1e-290
    assert figures["no_winner"] < 1
    assert list(table["round"][table["win_1"] > 0]) == [*range(250, 261)]


def test_eight_players_on_500_squares_agree_with_fractions():
    jumps = {square: (square * 37) % 499 for square in range(7, 500, 10)}
    rules = BoardRace(players=8, squares=500, jumps=jumps, miss="50, 99", again_on=6)
    result, exact = solve(rules), solve(rules, exact=True)
    assert result.figures["expected_turns_1"] == close(exact.figures["expected_turns_1"])
    assert result.tables["length"]["over_by"].iloc[-1] == pytest.approx(1, abs=2e-12)
    for start, turns in result.tables["jumps"][["from", "turns_without"]].values[::12]:
        without = rules.replace(jumps=without_jump(rules.jumps, start))
        assert turns == close(solve(without).figures["expected_turns_1"])


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_preset_fits_its_board_and_can_always_be_finished(rules):
    layout, reach = views.layout(rules), solve(rules).view(BoardSolution.reach)
    assert (layout.jumps_off_board, layout.misses_off_board, reach.traps) == ((), (), ())


def test_the_finish_is_idle_when_no_roll_can_pass_it():
    rules = BoardRace(dice="d{0,1}")
    assert list(rules.idle()) == ["finish"]
    assert dict(solve(rules).figures) == dict(solve(rules.replace(finish="bounce")).figures)
