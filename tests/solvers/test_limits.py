"""Past a limit, work is refused; what designers really bring fits."""

import math
from contextlib import suppress
from functools import partial

import pytest

from benchmarks.promised import FITS
from solvers.core import cost
from solvers.core.declarations import Request
from solvers.core.errors import Refused
from solvers.dice.die import die_of
from solvers.games import GAMES, solution_of
from solvers.retry import simulator as retry_simulator
from solvers.risk import simulator as risk_simulator
from tabletop_odds import DiceRace, RetryCost, Risk, simulate, solve, sweep
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import presentation_of, summary
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.work.results import QuickResult

HUGE = {"attackers": 1000, "defenders": 1000}
FIVE_D100 = {"max_attack_dice": 5, "max_defend_dice": 5, "attack_die": "d100", "defend_die": "d100"}
# Each solves other rules for every row or cell.
AFTER_RELEASE = {"success-table", "copies", "copies-needed"}


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: DiceRace(dice="999999d999999"), "the limit is 1 to 100 dice"),
        (lambda: DiceRace(dice="+".join(["d6"] * 1000)), "the limit is 1000 characters"),
        (lambda: DiceRace(dice="+".join(["d6"] * 21)), "the limit is 20 terms"),
        (lambda: DiceRace(target=10**5000), "from 1 to 1000"),
        (lambda: RetryCost(success="1e-999999999"), "the limit is 30 digits"),
        (lambda: RetryCost(success=float("nan")), "success must be a chance from 0 to 1"),
        (lambda: Risk(ratio="NaN"), "ratio must be a number from 0 to 10"),
        (
            lambda: solve(Risk(**HUGE), exact=True).figures["conquest"],
            "limit is 5.*Lower the attackers",
        ),
        (lambda: solve(Risk(**FIVE_D100)).figures["attacker_loss"], "limit is 5.*fewer dice"),
        (lambda: solve(DiceRace(target=1000, rounds=1000)).figures["comeback"], "Lower the target"),
        (
            lambda: solve(RetryCost(success="1e-20")).tables["distribution"],
            "Raise the lowest success",
        ),
        (
            lambda: sweep(DiceRace(), dict.fromkeys(["target", "rounds"], range(1, 1001))),
            "limit is 30",
        ),
        (lambda: sweep(DiceRace(), {"target": range(10**12)}), "limit is 1,000,000 rows"),
        (lambda: simulate(Risk(), 10**9), "limit is 30.*fewer"),
    ],
)
def test_refusals_name_the_limit(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_a_figure_that_is_too_large_leaves_the_others():
    assert (
        solve(Risk(**HUGE), exact=True).figures["attacker_loss"]
        == solve(Risk(), True).figures["attacker_loss"]
    )


def test_python_can_lift_the_limit(monkeypatch):
    monkeypatch.setattr(cost, "OPERATIONS_A_SECOND", 1)
    with pytest.raises(ValueError, match="Too large"):
        solve(Risk()).figures["conquest"]
    assert solve(Risk(), limit=False).figures["conquest"] == pytest.approx(0.456533968)


@pytest.mark.parametrize(("rules", "exact"), FITS)
def test_large_designs_are_within_the_limits(rules, exact):
    result = solve(rules, exact)
    assert [each for each in result.declared.values() if not result.cost(each.request).fits()] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_default_and_the_presets_are_light_enough_to_follow_a_drag(game):
    shown = presentation_of(game)
    parts = {"summary": summary, **shown.charts, **shown.tables}
    for rules in {game.rules(), *game.presets.values()}:
        solved = SolvedDesign(Design(rules), solver=partial(QuickResult, until=math.inf))
        for name in parts.keys() - AFTER_RELEASE:
            with suppress(Refused):  # what is too slow raises NotQuick
                assert parts[name](solved)


@pytest.mark.parametrize("exact", [False, True])
def test_pricing_a_battle_tabulates_no_die(exact):
    solution = solution_of(Risk(attack_die="20d100", defend_die="100d20"), exact)
    die_of.cache_clear()
    requests = [each.request for each in solution.figures.values()]
    requests += [*map(Request, solution.TABLES), Request("rulebook", (3, 2, 0))]
    costs = [*map(solution.cost_of, requests), solution.simulation_cost(1)]
    assert not any(each.fits() for each in costs)
    assert die_of.cache_info().misses == 0


def test_the_chart_of_a_plan_is_priced_in_the_floats_that_it_uses():
    rules = RetryCost(success="0.1415926535897932384626433832", tasks=30, turns=20, budget=12)
    solution = solution_of(rules, exact=True)
    assert not solution.cost_of(Request("finish_best", (0,))).fits()
    assert solution.cost_of(Request("best_play", (0,))).fits()


@pytest.mark.parametrize(
    ("rules", "simulator"), [(Risk(), risk_simulator), (RetryCost(actions="Dig"), retry_simulator)]
)
def test_games_played_in_batches_agree_with_the_solver(rules, simulator, monkeypatch):
    monkeypatch.setattr(simulator, "BATCH", 3000)
    played, figures = simulate(rules, 10_000, seed=1).dropna(), solve(rules).figures
    outside = [
        name
        for name, (_, low, high) in played.iterrows()
        if figures[name] is not None and not low <= figures[name] <= high
    ]
    assert (outside, len(played) >= 8) == ([], True)
