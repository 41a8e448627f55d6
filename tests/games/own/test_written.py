"""A game that is written as a turn must get the same odds from the engine as from its solver."""

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from solvers.core.errors import Refused
from solvers.games import GAMES, as_own_game, solve
from tabletop_odds import BoardRace, DicePool, DiceRace, RetryCost, Risk
from tests.games.board.examples import boards
from tests.games.race.examples import races
from tests.games.retry.examples import retries, scenarios
from tests.games.risk.examples import battles

FEWER = settings(max_examples=settings.default.max_examples // 2)
ROUNDS = st.none() | st.integers(1, 5)
PRESETS = {
    f"{game.slug}: {name}": rules
    for game in GAMES.values()
    if game.written
    for name, rules in game.presets.items()
    if getattr(rules, "players", 1) <= 2
}


def own_figures(rules, may_never_end=False, row=0):
    figures = solve(as_own_game(rules, row), exact=True).figures
    try:
        figures["win_1"]
    except Refused as refusal:
        assert "for ever" in str(refusal)
        assert may_never_end
        reject()
    return figures


def check_a_race(rules):
    theirs = solve(rules, exact=True).figures
    ours = own_figures(rules, may_never_end=rules.rounds is None and theirs["no_winner"] > 0)
    names = [f"win_{seat + 1}" for seat in range(rules.players)] + ["no_winner", "expected_rounds"]
    for name in names:
        # With no round limit, a board for two is summed in floats.
        is_float = isinstance(theirs[name], float)
        assert ours[name] == (pytest.approx(theirs[name], rel=1e-11) if is_float else theirs[name])


@FEWER
@given(races(rounds=ROUNDS, players=st.just(2)))
def test_a_dice_race(rules):
    check_a_race(rules)


@FEWER
@given(boards(rounds=ROUNDS, players=st.integers(1, 2), most_squares=6))
def test_a_board_race(rules):
    check_a_race(rules)


@FEWER
@given(battles())
def test_a_battle(rules):
    theirs = solve(rules, exact=True).figures
    ours = own_figures(rules, may_never_end=rules.ties == "nobody")
    assert ours["win_1"] == theirs["conquest"]
    if not rules.is_chain:
        assert ours["expected_rounds"] == theirs["expected_exchanges"]
        assert ours["final_1"] == theirs["attackers_left"]
        assert ours["final_2"] == theirs["defenders_left"]


@FEWER
@given(retries(), st.integers(0, 1))
def test_a_retry_plan(rules, row):
    rules, row = rules.replace(needed=0), row % len(rules.actions)
    theirs = solve(rules, exact=True).figures[f"finish_best_{row + 1}"]
    assert own_figures(rules, row=row)["win_1"] == theirs


@FEWER
@given(scenarios())
def test_a_retry_scenario(rules):
    assert own_figures(rules)["win_1"] == solve(rules, exact=True).figures["finish_scenario"]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_preset_for_two_is_written_with_no_slip(rules):
    assert not as_own_game(rules).remarks


def test_actions_may_have_any_names():
    names = ["Pick a lock", "pick-a-lock", "2d6", '"if"', "…", "Пехота"]
    rules = RetryCost(actions=names, needed=1, budget=2, turns=4, wound_word="d6")
    expected = solve(rules).figures["finish_scenario"]
    assert solve(as_own_game(rules)).figures["win_1"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (DiceRace(players=3), "one or two players, and this has 3"),
        (BoardRace(players=8), "one or two players, and this has 8"),
        (Risk(defenders=[2] * 20, defend_die=[f"d{n}" for n in range(2, 22)]), "too much"),
        (DicePool(), "cannot be written"),
    ],
)
def test_what_does_not_fit_says_why(rules, reason):
    with pytest.raises(Refused, match=reason):
        as_own_game(rules)
