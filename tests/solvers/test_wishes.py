"""Wishes with a bound or many digits, what is in their way, and the tools' limits."""

import numpy as np
import pytest

from solvers.analysis import sweep as sweeps
from solvers.analysis.sensitivity import Sensitivity
from solvers.analysis.wishes import read_wish
from solvers.core.cost import Cost
from solvers.core.numbers import as_fraction
from solvers.core.progress import unwatched
from solvers.race.solver import RaceSolution
from tabletop_odds import DiceRace, Risk, seek, solve, sweep
from tabletop_odds.charts import tools as charts
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.cli import main
from tabletop_odds.files.design import Design
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words import tools as words


def said(rules, figure, wish, vary, **options):
    found = seek(rules, figure, wish, vary, **options)
    return " ".join(words.sought(found, solve(rules).declared[figure], vary))


@pytest.mark.parametrize("wish", ["at least 80%", "At  least 0,8", ">=4/5", "≥ 0.8"])
def test_at_least_takes_the_first_value_that_gets_there(wish):
    found = seek(Risk(), "conquest", wish, "attackers")
    one_fewer = solve(found.rules.replace(attackers=found.rules.attackers - 1))
    assert one_fewer.figures["conquest"] < 0.8 <= found.value
    assert found.reachable


def test_at_most_does_not_take_a_nearer_value_that_is_above():
    targets = [
        seek(DiceRace(), "no_winner", w, "target", among=range(1, 21)) for w in ("4%", "at most 4%")
    ]
    assert [each.rules.target for each in targets] == [8, 7]


@pytest.mark.parametrize(
    ("wish", "allowed"),
    [
        ("<5%", [True, False, False]),
        ("Less than 5%", [True, False, False]),
        ("5% or less", [True, True, False]),
        ("no more than 1/20", [True, True, False]),
        ("5%+", [False, True, True]),
        ("> 0.05", [False, False, True]),
    ],
)
def test_a_strict_bound_leaves_out_its_own_number(wish, allowed):
    assert read_wish(wish).allows(np.array([0.04, 1 - 0.95, 0.06])).tolist() == allowed


def test_a_wish_of_1000_with_a_comma_is_not_taken_for_1():
    with pytest.raises(ValueError, match="write 1000, or 1"):
        read_wish("at most 1,000")


def test_a_bound_that_every_value_meets_is_reachable_and_one_that_none_meets_is_not():
    found = [seek(DiceRace(), "win_1", w, "target", among=[5, 9]) for w in ("<= 0.9", ">= 0.9")]
    assert [(each.reachable, each.rules.target) for each in found] == [(True, 5), (False, 5)]


def test_the_products_own_figure_is_a_wish_however_many_digits_it_has():
    rules = DiceRace(target=45, rounds=60, dice="d20")
    exact = solve(rules, exact=True).figures["no_winner"]
    assert exact.denominator > 10**100
    for wish in (exact, as_fraction(exact), float(exact), repr(float(exact))):
        found = seek(rules.replace(target=5), "no_winner", wish, "target", among=range(43, 48))
        assert (found.rules.target, found.reachable) == (45, True)


@pytest.mark.parametrize("wish", ["at least", "1/0", float("nan"), 10**400, True, "9" * 99 + "x"])
def test_a_wish_that_is_no_number_is_refused(wish):
    with pytest.raises(ValueError, match="The wish must be a number"):
        seek(DiceRace(), "no_winner", wish, "target")


def test_a_wish_out_of_reach_names_what_is_in_its_way():
    everyday = {"among": range(1, 41)}
    assert "“Round limit” at 10 is in the way: at 18, it can be 1" in said(
        DiceRace(), "expected_rounds", 15, "target", **everyday
    )
    assert "Widen the range: “Target” at 48" in said(
        DiceRace(rounds=None), "expected_rounds", 43, "target", **everyday
    )
    assert "“Head start" in said(
        DiceRace(head_start=[0, 9], rounds=None), "expected_rounds", 1.3, "target", **everyday
    )
    assert "in the way" not in said(DiceRace(), "expected_rounds", 0.5, "target", **everyday)


def test_the_command_takes_a_bound_a_range_and_dice_with_commas(capsys):
    line = ["seek", "dice-race", "--figure", "no_winner", "--wish", "at most 4%", "--vary"]
    assert main([*line, "target=5..9"]) == main([*line, "dice=d6,(d20,d12)kh1"]) == 0
    assert "“Target” at 7" in capsys.readouterr().out


def test_a_sweep_that_runs_out_of_time_leaves_gaps(monkeypatch):
    monkeypatch.setattr(RaceSolution, "cost_of", lambda *_: Cost(4e9))
    table = sweeps.Sweep(DiceRace(), {"target": range(1, 11)}, ["no_winner"]).table(unwatched, 22)
    assert list(table.no_winner.isna()) == [False] * 6 + [True] * 4
    assert table.gap.iloc[-1] == "Too large: the limit of 30 seconds was reached."


def test_a_sweep_read_off_one_solve_in_parts_is_the_same(monkeypatch):
    armies = {"attackers": range(9), "ties": ["defender", "attacker"], "defenders": range(1, 6)}
    whole = sweep(Risk(), armies)
    monkeypatch.setattr(sweeps, "_AT_ONCE", 7)
    assert sweep(Risk(), armies).equals(whole)


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (DiceRace(target=21), "target"),
        (DiceRace(rounds=None), "rounds"),
        (DiceRace(head_start=[0, 3]), "head_start"),
        (DiceRace(dice=["d6", "d7"]), "dice"),
        (Risk(ratio=0.13), "ratio"),
    ],
)
def test_a_thinned_sweep_has_the_present_rules_and_says_that_it_is_thinned(rules, name):
    values = rules.usual(name)
    across = charts.varied(SolvedDesign(Design(rules)), name, values, 8)
    assert across.values[[*across.places()].index(across.now())] == rules.value_of(name)
    assert len(across.values) <= 9
    assert f"(one value in {across.stride})" in across.axis()["title"]["text"]
    assert len(across.words()) == len(
        sweep(rules, {name: across.values}, ["no_winner"] if name != "ratio" else ["conquest"])
    )


def test_chances_too_small_to_show_are_not_blown_up():
    solved = SolvedDesign(Design(DiceRace(target=48)))
    figure, values = solved.result.declared["win_1"], [46, 48, 60]
    table = sweep(solved.rules, {"target": values}, ["win_1"])
    chart = charts.sweep_line(table, figure, charts.Varied(solved, "target", values))
    assert np.ptp(table.win_1) > 0
    assert chart.title == "“Player 1 wins” stays under 0.001%"
    assert chart.yaxis["range"] == [0, 1]
    with pytest.raises(NoChart, match="step of a number noticeably changes"):
        charts.sensitivity(solved, figure, Sensitivity(solved.rules, "win_1").run())
