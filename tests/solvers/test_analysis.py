import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.analysis import binomial, playtest
from solvers.analysis.changes import ABSENT, figure_changes, rule_changes
from solvers.analysis.sweep import Sweep
from solvers.games import GAMES
from tabletop_odds import DiceRace, RetryCost, Risk, seek, simulate, solve, sweep
from tests.agreement import close
from tests.games.risk.examples import battles


def test_a_sweep_has_a_row_for_each_combination():
    table = sweep(DiceRace(), {"target": range(5, 31), "rounds": [8, 10]}, figures=["no_winner"])
    assert (list(table.columns), len(table)) == (["target", "rounds", "no_winner"], 52)
    assert table.query("target == 8 and rounds == 10").no_winner.item() == pytest.approx(
        0.048674953
    )


def test_invalid_and_too_large_combinations_are_gaps():
    table = sweep(DiceRace(head_start=[0, 5], rounds=1000), {"target": [5, 6, 1000]}, ["comeback"])
    assert list(table.comeback.isna()) == [True, False, True]
    assert [gap[:10] for gap in table.gap] == ["head_start", "", "Too large:"]


def test_a_sweep_of_players_has_a_column_for_every_seat():
    table = sweep(DiceRace(target=8, rounds=7), {"players": [2, 3]})
    assert math.isnan(table.win_3[0])
    assert table.win_3[1] == pytest.approx(0.073454768)


@given(battles())
def test_a_sweep_of_armies_from_one_grid_matches_separate_battles(rules):
    table = sweep(rules, {"attackers": [1, 4, 7], "defenders_1": [5, 1, 2]})
    for row in table.to_dict("records"):
        if row["attackers"] <= rules.retreat_at:
            assert "retreat_at" in row["gap"]
            continue
        if row["defenders_1"] <= rules.goal and not rules.is_chain:
            assert "goal" in row["gap"]
            continue
        figures = solve(
            rules.replace(attackers=row["attackers"], defenders_1=row["defenders_1"])
        ).figures
        found = {name: None if math.isnan(row[name]) else row[name] for name in figures}
        assert found == {name: close(value) for name, value in figures.items()}


def test_a_sweep_reports_its_progress():
    reports = []
    Sweep(DiceRace(), {"target": [1, 2, 3, 4]}, ["no_winner"]).run(reports.append)
    assert reports == [0, 0.25, 0.5, 0.75]


@pytest.mark.parametrize(
    ("vary", "figures", "message"),
    [
        ({"goal": [1]}, None, "'goal' is not a rule"),
        ({"target": [1]}, ["wins"], "'wins' is not a figure"),
    ],
)
def test_a_sweep_names_what_it_does_not_know(vary, figures, message):
    with pytest.raises(ValueError, match=message):
        sweep(DiceRace(), vary, figures)


def test_seek_gives_the_known_target():
    found = seek(DiceRace(), "no_winner", 0.05, vary="target")
    assert (found.rules.target, found.value, found.reachable) == (
        8,
        pytest.approx(0.048674953),
        True,
    )
    assert [target for target, _ in found.neighbours] == [7, 8, 9]


def test_seek_is_right_where_a_figure_rises_and_falls():
    rules = Risk(attackers=5, defenders=5)
    curve = [solve(rules.replace(ratio=Fraction(n, 20))).figures["conquest"] for n in range(201)]
    lowest = curve.index(min(curve))
    assert curve[0] > curve[lowest] < curve[-1]
    found = seek(rules, "conquest", 0, vary="ratio")
    assert (found.rules.ratio, found.reachable) == (Fraction(lowest, 20), False)


def test_seek_says_which_values_were_too_large(monkeypatch):
    monkeypatch.setattr("solvers.analysis.seek.TOOL_SECONDS", 0.2)
    found = seek(DiceRace(rounds=100), "no_winner", 0.05, vary="target")
    assert found.skipped[-1] == 1000
    assert len(found.curve) + len(found.skipped) == 1000


def test_the_same_seed_gives_the_same_games():
    one, again, other = (simulate(Risk(), 500, seed) for seed in (1, 1, 2))
    assert list(one.columns) == ["estimate", "low", "high"]
    assert one.equals(again)
    assert not one.equals(other)


def test_actions_are_compared_by_name():
    before = RetryCost(actions=["Dig", "Swim"], success=["1/2", "5/6"], wound=0)
    after = RetryCost(actions=["Swim", "Fly"], success=["1/2", "1/3"], wound=0)
    changed = {
        (each.rule.name, each.entry): (each.before, each.after)
        for each in rule_changes(before, after)
    }
    assert changed == {
        ("actions", "Fly"): (ABSENT, "Fly"),
        ("actions", "Dig"): ("Dig", ABSENT),
        ("success", "Swim"): (Fraction(5, 6), Fraction(1, 2)),
    }
    rolls = [
        each
        for each in figure_changes(solve(before), solve(after))
        if each.figure.stem == "expected_rolls"
    ]
    assert [(each.figure.entry, each.before, each.after) for each in rolls] == [
        ("Swim", 1.2, 2),
        ("Fly", None, 3),
        ("Dig", 2, None),
    ]


def plain_p_value(hits, games, chance):
    each = [math.comb(games, n) * chance**n * (1 - chance) ** (games - n) for n in range(games + 1)]
    return sum(other for other in each if other <= each[hits])


@given(st.integers(1, 30), st.integers(0, 12), st.data())
def test_the_exact_test_matches_a_sum_of_fractions(games, twelfths, data):
    hits = data.draw(st.integers(0, games))
    expected = plain_p_value(hits, games, Fraction(twelfths, 12))
    assert binomial.p_values(games, twelfths / 12)[hits] == pytest.approx(
        float(expected), abs=1e-12
    )


def test_nine_wins_in_twelve_even_games_are_no_surprise():
    rules = DiceRace(rounds=None)
    first, _, nobody = GAMES["dice-race"].log(rules).outcomes[""]
    assert playtest.check(first, 9, 12, solve(rules)).p_value == pytest.approx(2 * 299 / 4096)
    assert playtest.check(nobody, 1, 12, solve(rules)).impossible


def test_the_playtests_needed_are_the_fewest_with_enough_power():
    def power(games):
        rejected = [n for n in range(games + 1) if plain_p_value(n, games, Fraction(1, 2)) <= 0.05]
        return sum(math.comb(games, n) * 0.75**n * 0.25 ** (games - n) for n in rejected)

    fewest = next(games for games in range(1, 60) if power(games) >= 0.8)
    assert playtest.playtests_needed(0.75, 0.5) == (fewest, True)
    assert playtest.playtests_needed(0.5, 0.5) is None
