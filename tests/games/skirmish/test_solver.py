from fractions import Fraction

import pytest
from hypothesis import given

from benchmarks.games.skirmish import four_kinds, mixed
from solvers.analysis.trials import TOOL_SECONDS
from solvers.core.arithmetic import ALMOST_ONE, ALMOST_ZERO
from solvers.core.declarations import Request
from solvers.skirmish import PRESETS, course, salvo
from solvers.skirmish.best_army import BestArmies
from solvers.skirmish.best_order import BestOrders
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds import solve
from tests.agreement import as_dict, assert_figures, assert_known, assert_table, close
from tests.games.skirmish import plain
from tests.games.skirmish.examples import RANDOM_RULES

SIDES = ("attacker", "defender")
OUTCOMES = ("attacker_wins", "defender_wins", "both_destroyed", "withdrawn")


def one_kind(attackers=1, defenders=1, **rules):
    return Skirmish(units="Guard", attackers=attackers, defenders=defenders, **rules)


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        ({}, "0.544477550 0 3.659030570 17.397589714"),
        ({"rounds": 2}, "7310797519/111577100832 0.844772030 471977/236196 164684756/14348907"),
        ({"retreat_at": 2}, "0.360027212 0.583393506 2.623673417 13.047134259"),
        ({"health": [1, 1, 2]}, "0.832857127 0 3.806248812 9.860214288"),
        ({"health": [1, 1, 2], "damage": "focus"}, "0.734290314 0 4.328592866 15.433922240"),
        ({"first_strike": [False, True, False]}, "0.588391871 0 3.695001853 16.209323288"),
        ({"volley": [0, 2, 0], "shots": [1, 0, 2]}, "0.881602809 0 2.620942771 10.679163652"),
    ],
)
def test_known_values(rules, values):
    names = ("attacker_wins", "withdrawn", "expected_rounds", "attacker_cost_lost")
    assert_known(Skirmish(**rules), **dict(zip(names, values.split(), strict=True)))


def test_both_are_destroyed_in_three_default_battles_of_a_hundred():
    assert_known(Skirmish(), both_destroyed="0.030825779")


def test_one_infantry_against_one():
    # Of the 16 throws in 36 with a hit, 4 are the attacker's alone and 10 the defender's.
    assert_known(
        one_kind(),
        attacker_wins="4/16",
        defender_wins="10/16",
        both_destroyed="2/16",
        expected_rounds="36/16",
    )


@given(RANDOM_RULES)
def test_figures_and_endings_match_the_plain_model(rules):
    battle = plain.Battle.of(rules)
    assert_figures(rules, battle.figures())
    assert_table(rules, "endings", battle.spread(battle.left))


@given(RANDOM_RULES)
def test_tiles_of_any_size_kept_or_not_give_the_same(rules):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(course, "tile_size", lambda arithmetic: 2)
        patch.setattr(salvo, "KEPT_NUMBERS", 40)
        assert_figures(rules, plain.Battle.of(rules).figures())


@given(RANDOM_RULES)
def test_survivors_and_losses_match_the_plain_model(rules):
    battle, means, counts, losses = plain.Battle.of(rules), {}, {}, {}
    for number, side in enumerate(SIDES):
        for name, health in zip(rules.units, rules.each("health"), strict=True):

            def left(state, number=number, name=name):
                return sum(unit.name == name for unit in battle.standing(state, number))

            if health:
                means[side, name] = battle.mean(left)
                counts |= {(side, name, n): chance for n, chance in battle.spread(left).items()}
        lost = battle.spread(lambda state, number=number: battle.cost_lost(state, number))
        losses |= {(side, cost): chance for cost, chance in lost.items()}
    for exact, expected in (True, means), (False, {k: close(v) for k, v in means.items()}):
        table = solve(rules, exact).tables["survivors"]
        assert table.set_index(["side", "unit"])["mean"].to_dict() == expected
    assert_table(rules, "survivor_counts", counts)
    assert_table(rules, "losses", losses)
    for side in SIDES:
        own = sorted((cost, chance) for (whose, cost), chance in losses.items() if whose == side)
        tails = [(cost, close(sum(p for more, p in own if more >= cost))) for cost, _ in own]
        assert solve(rules).view(SkirmishSolution.losing_at_least, side) == tails


@given(RANDOM_RULES)
def test_the_length_matches_the_plain_model(rules):
    expected = plain.Battle.of(rules).lengths(4)
    exact, floats = (solve(rules, mode).tables["length"] for mode in (True, False))
    for rounds, chance, longer in exact[exact.rounds <= 4].itertuples(index=False):
        assert (chance, longer) == (expected[rounds], 1 - sum(expected[: rounds + 1]))
    assert exact.chance.sum() == 1 - exact.longer.iloc[-1] > 1 - 1e-12
    assert floats.to_numpy() == pytest.approx(exact.to_numpy(float), abs=1e-12)
    mean = solve(rules).figures["expected_rounds"]
    assert floats.rounds @ floats.chance == pytest.approx(mean, abs=1e-8)


def test_the_length_of_a_very_slow_battle_says_what_is_left_out():
    table = solve(one_kind(attack="1/1000", defence=0)).tables["length"]
    assert (table.rounds.iloc[-1], table.longer.iloc[-1]) == (1000, close(0.999**1000))


def test_the_attacker_withdraws_at_once_when_nobody_can_hit():
    for rules in one_kind(attack=0, defence=0), one_kind(shots=0, rounds=3):
        assert_figures(rules, {"withdrawn": 1, "expected_rounds": 0, "attacker_cost_lost": 0})


def test_the_attacker_withdraws_when_the_last_who_could_hit_are_lost():
    rules = Skirmish(units=["Gun", "Cart"], attackers=1, defenders=1, attack=[1, 0], defence=[1, 0])
    assert_figures(rules, {"withdrawn": 1, "expected_rounds": 1, "attackers_left": 1})


def test_a_side_that_cannot_hit_is_sure_to_lose():
    assert_figures(one_kind(5, 1, attack=0), {"defender_wins": 1, "expected_rounds": 15})
    assert_figures(one_kind(1, 5, defence=0), {"attacker_wins": 1, "expected_rounds": 30})


def test_sure_hits():
    sure = {"attack": 1, "defence": 1}
    assert_figures(one_kind(3, 3, **sure), {"both_destroyed": 1, "expected_rounds": 1})
    assert_figures(one_kind(5, 3, **sure), {"attacker_wins": 1, "attackers_left": 2})
    duel = Skirmish(
        units=["Quick", "Slow"], attackers=[1, 0], defenders=[0, 1], first_strike=[1, 0], **sure
    )
    assert_figures(duel, {"attacker_wins": 1, "expected_rounds": 1})


def test_a_volley_that_ends_the_battle_is_no_round():
    rules = one_kind(1, 2, attack=1, defence="1/2", volley=2)
    assert_known(rules, attacker_wins="1/16", both_destroyed="15/16", expected_rounds="0")
    assert as_dict(solve(rules).tables["length"][["rounds", "chance"]]) == {(0,): 1}


def test_support_fires_its_volley_and_is_in_no_figure():
    rules = Skirmish(
        units=["Gun", "Guard"],
        attackers=[3, 1],
        defenders=[0, 2],
        attack=[1, 0],
        defence=1,
        health=[0, 1],
        volley=[1, 0],
    )
    assert_figures(rules, {"attacker_wins": 1, "attackers_left": 1, "attacker_cost_lost": 0})
    assert set(solve(rules).tables["survivors"].unit) == {"Guard"}


def test_destroying_the_last_defender_wins_even_at_the_retreat():
    rules = one_kind(2, 1, attack=1, defence=1, retreat_at=1, rounds=1)
    assert_figures(rules, {"attacker_wins": 1, "attackers_left": 1})


@pytest.mark.parametrize(
    "rules",
    [
        one_kind(200, 1),
        one_kind(200, 2, shots=10, attack="5/6", rounds=3),
        one_kind(40, 3, attack=Fraction(10**30 - 1, 10**30), defence="1e-30", shots=3),
        Skirmish(attackers=[60, 60, 0], defenders=[1, 1, 0], first_strike=[1, 0, 0], shots=10),
    ],
)
def test_an_ending_too_rare_for_a_float_is_still_possible(rules):
    result = solve(rules)
    assert result.figures["attacker_wins"] == ALMOST_ONE
    assert result.figures["withdrawn"] == (ALMOST_ZERO if rules.rounds else 0)
    if not rules.rounds:
        assert result.figures["defender_wins"] == ALMOST_ZERO
        endings = result.tables["endings"]
        assert len(endings) == sum(rules.each("attackers") + rules.each("defenders")) + 1
    for name in ("endings", "losses", "length"):
        assert result.tables[name].chance.between(ALMOST_ZERO, ALMOST_ONE).all()


def test_a_rare_hit_is_not_rounded_away():
    rules = one_kind(2, 2, attack="1e-30", defence="3e-30", first_strike=True)
    assert_figures(rules, plain.Battle.of(rules).figures())


@pytest.mark.parametrize("more", [{}, {"rounds": 3}, {"first_strike": [0, 1, 0], "retreat_at": 5}])
def test_floats_match_fractions_beyond_one_tile(more):
    rules = Skirmish(attackers=[4, 2, 2], defenders=[1, 0, 2], health=[1, 2, 17], **more)
    assert_figures(rules, dict(solve(rules, exact=True).figures))


def test_a_large_battle_is_the_same_from_both_sides():
    rules = Skirmish(attackers=[50, 25, 25], defenders=[50, 25, 25], defence=["1/6", "2/6", "3/6"])
    figures = solve(rules).figures
    assert figures["attacker_wins"] == close(figures["defender_wins"])
    assert figures["attacker_cost_lost"] == close(figures["defender_cost_lost"])
    assert sum(figures[name] for name in OUTCOMES) == close(1)


@given(RANDOM_RULES)
def test_reinforcements_are_the_changed_rules(rules):
    row, expected = len(rules.units) - 1, []
    for side in SIDES:
        for change in range(-3, 4):
            count = rules.each(f"{side}s")[row] + change
            try:
                changed = rules.replace(**{f"{side}s_{row + 1}": count})
            except ValueError:
                continue
            figures = solve(changed).figures
            expected.append((side, change, count, *(close(figures[n]) for n in OUTCOMES[:2])))
    found = solve(rules).view(SkirmishSolution.reinforcements, row)
    assert [tuple(vars(each).values()) for each in found] == expected


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"attackers": 0}, "attackers must include a unit with a health of 1 or more"),
        ({"health": [0, 1, 1]}, "defenders must include a unit"),
        ({"retreat_at": 4, "health": [1, 1, 0]}, "retreat_at must be below the 4 attackers"),
        ({"attackers": 201}, "attackers must be a whole number from 0 to 200"),
        ({"cost": "0.1"}, "cost must be a number from 0 to 1000, in steps of 0.25"),
    ],
)
def test_bad_rules_are_named(rules, message):
    with pytest.raises(ValueError, match=message):
        Skirmish(**rules)


def test_a_file_of_units_needs_the_two_chances():
    columns = Skirmish.row_tables["units"].columns
    assert [rule.name for rule in columns if rule.required] == ["attack", "defence"]


def test_idle_rules_change_nothing():
    rules = Skirmish(cost=0)
    assert set(rules.idle()) == {"damage", "budget"}
    assert PRESETS["A hero against a horde"].idle() == {}
    one, other = solve(rules, True), solve(rules.replace(damage="focus", budget=7), True)
    assert dict(one.figures) == dict(other.figures)
    assert all(table.equals(other.tables[name]) for name, table in one.tables.items())


@pytest.mark.parametrize(
    ("rules", "exact", "part", "message"),
    [
        (Skirmish(attackers=200, defenders=200, health=20), False, "endings", "Lower the numbers"),
        (Skirmish(attackers=40, defenders=40), True, "endings", "leave exact mode"),
        (Skirmish(budget=1000, cost="0.25"), False, "matchups", "Lower the budget"),
    ],
)
def test_too_large_is_refused(rules, exact, part, message):
    with pytest.raises(ValueError, match=f"Too large.*{message}"):
        solve(rules, exact).tables[part]


def test_what_the_manual_says_fits_does_and_what_it_says_is_refused_is():
    def fits(rules, stem, *arguments, exact=False):
        return solve(rules, exact).cost(Request(stem, arguments)).fits()

    def armies(budget):
        return BestArmies(four_kinds([3, 4, 6, 10]).replace(budget=budget), "attacker").cost()

    def orders(kinds):
        rules = Skirmish(units=[*"ABCDEFGHI"[:kinds]], attackers=2, defenders=2)
        return BestOrders(rules, "attacker").cost()

    assert fits(Skirmish(budget=1000), "matchups")
    for pair in (
        [fits(each, "attacker_wins") for each in (mixed(600), mixed(200, health=20))],
        [fits(mixed(size), "attacker_wins", exact=True) for size in (30, 40)],
        [fits(mixed(size), "length") for size in (200, 300)],
        [fits(mixed(size), "reinforcements", 0) for size in (300, 400)],
        [fits(mixed(size), "retreat_map") for size in (300, 400)],
        [fits(Skirmish(budget=budget), "break_evens", 0) for budget in (800, 900)],
        [armies(budget).fits(TOOL_SECONDS) for budget in (225, 250)],
        [orders(kinds).fits(TOOL_SECONDS) for kinds in (8, 9)],
    ):
        assert pair == [True, False]
