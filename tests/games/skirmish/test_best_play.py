import pickle
from itertools import pairwise, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.core.errors import TooLarge
from solvers.skirmish import PRESETS, outlook
from solvers.skirmish.best_army import BestArmies
from solvers.skirmish.best_order import BestOrders
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds import solve
from tests.agreement import close
from tests.games.skirmish import plain
from tests.games.skirmish.examples import RANDOM_RULES

ROLES = st.sampled_from(["attacker", "defender"])
EVERY = 1000
TWELVE = [f"Unit {n}" for n in range(12)]


def plain_record(rules, role, army):
    figures = plain.Battle.of(rules, **{f"{role}s": army}).figures()
    wins = figures["attacker_wins"]
    return wins if role == "attacker" else 1 - wins, figures[f"{role}_cost_lost"]


def assert_ranked(ranking):
    """Each is an exact chance of success, with what decides between equals: the lower first."""
    for (better, preferred), (worse, other) in pairwise(ranking):
        assert better >= worse - 2e-12
        assert better != worse or preferred <= other


def affordable(rules, role):
    """Each legal army with its cost. Free units stay, and support that does nothing is left."""
    kinds = plain.army(rules, role, [1] * len(rules.units))
    choices = []
    for unit, count in zip(kinds, rules.each(f"{role}s"), strict=True):
        if not unit.cost:
            choices.append([count])
        elif unit.health or unit.volley * unit.chance:
            choices.append(range(rules.budget // unit.cost + 1))
        else:
            choices.append([0])
    for counts in product(*choices):
        army = plain.army(rules, role, counts)
        cost, size = sum(unit.cost for unit in army), sum(unit.health > 0 for unit in army)
        if cost <= rules.budget and size > (rules.retreat_at if role == "attacker" else 0):
            yield counts, cost


@given(RANDOM_RULES, ROLES)
def test_armies_are_ranked_as_by_trying_each_in_the_plain_model(rules, role):
    costs = dict(affordable(rules, role))
    records = {
        counts: plain_record(rules, role, plain.army(rules, role, counts)) for counts in costs
    }
    found = BestArmies(rules, role, EVERY).run()
    assert (sorted(army.counts for army in found.best), found.tried) == (sorted(costs), len(costs))
    assert_ranked([(records[army.counts][0], army.cost) for army in found.best])
    for army in found.best:
        assert (army.success, army.cost_lost) == tuple(map(close, records[army.counts]))
        assert army.cost == costs[army.counts]
        assert army.rules == rules.replace(**{f"{role}s": army.counts})
    assert found.present.rules == rules


@given(RANDOM_RULES, ROLES)
def test_orders_are_ranked_as_by_trying_each_in_the_plain_model(rules, role):
    army = plain.army(rules, role)
    support = tuple(unit for unit in army if not unit.health)
    records = {}
    for order in permutations(dict.fromkeys(unit.name for unit in army if unit.health)):
        lined_up = tuple(unit for name in order for unit in army if unit.name == name)
        records[order] = plain_record(rules, role, lined_up + support)
    found = BestOrders(rules, role, EVERY).run()
    assert sorted(each.units for each in found.best) == sorted(records)
    assert_ranked(
        [(records[each.units][0], list(records).index(each.units)) for each in found.best]
    )
    assert (found.present.units, found.tried) == (next(iter(records)), len(records))
    for each in (*found.best, found.present):
        assert (each.success, each.cost_lost) == tuple(map(close, records[each.units]))


@pytest.mark.parametrize("role", ["attacker", "defender"])
@pytest.mark.parametrize("more", [{}, {"rounds": 2, "damage": "focus"}, {"retreat_at": 2}])
def test_a_larger_search_in_small_batches_ranks_as_solving_does(role, more, monkeypatch):
    monkeypatch.setattr(outlook, "BATCH_NUMBERS", 3000)
    rules = PRESETS["Archers, pikes and cavalry"].replace(
        budget=24, attackers=[1, 2, 2], defenders=[2, 2, 1], **more
    )
    chances = [army.success for army in BestArmies(rules, role, EVERY).run().best]
    assert len(chances) == len(list(affordable(rules, role))) > 40
    assert (np.diff(chances) <= 1e-12).all()


def test_the_weakest_unit_is_best_lost_first():
    rules = Skirmish(units=["Tank", "Artillery", "Infantry"])
    found = BestOrders(rules, "attacker").run()
    assert found.best[0].units == ("Infantry", "Artillery", "Tank")
    assert found.best[0].success == pytest.approx(0.544477550) != found.present.success


def test_of_armies_that_do_as_well_the_cheapest_is_best():
    rules = Skirmish(units="Guard", attackers=1, defenders=2, attack=1, defence=0)
    assert [army.counts for army in BestArmies(rules, "attacker", 2).run().best] == [(1,), (2,)]


def test_no_army_has_more_of_a_unit_than_the_rules_take():
    rules = Skirmish(units="Guard", attackers=1, defenders=1, attack="1/9000", cost=1, budget=500)
    found = BestArmies(rules, "attacker").run()
    assert (found.best[0].counts, found.tried) == ((200,), 200)


@pytest.mark.parametrize("search", [BestArmies, BestOrders])
@pytest.mark.parametrize("rounds", [None, 4])
def test_a_search_reports_progress_and_pickles(search, rounds):
    reports = []
    found = search(Skirmish(rounds=rounds), "attacker").run(reports.append)
    assert reports == sorted(reports)
    assert 0 <= reports[0] < 0.5 < reports[-1] < 1
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("search", "message"), [(BestArmies, "Lower the budget"), (BestOrders, "fewer kinds of unit")]
)
def test_a_search_that_is_too_large_is_refused(search, message):
    with pytest.raises(TooLarge, match=message):
        search(Skirmish(units=TWELVE, budget=1000), "attacker").require()


@given(RANDOM_RULES)
def test_the_retreat_map_matches_the_plain_model(rules):
    found, battle = solve(rules).view(SkirmishSolution.retreat_map), plain.Battle.of(rules)
    whole = [tuple(unit.health for unit in army) for army in battle.armies]
    assert found.gain.shape == (sum(whole[0]), sum(whole[1]))
    for a, d in np.ndindex(found.gain.shape):
        state = battle.hurt(whole[0], a), battle.hurt(whole[1], d)
        gain = battle.gain_of_a_round(state)
        assert (found.gain[a, d], found.leave[a, d]) == (close(gain), gain <= 0)
        for side, counts in enumerate([found.attackers[a], found.defenders[d]]):
            standing = [unit.name for unit in battle.standing(state, side)]
            assert counts.tolist() == [standing.count(name) for name in rules.units]
    starts = battle.after_the_volley().items()
    best = sum(chance * battle.best_gain_from(state, rules.rounds) for state, chance in starts)
    assert (found.best_gain, found.ruled_gain) == (close(best), close(battle.mean(battle.gain)))


def test_an_even_trade_is_not_worth_a_round():
    rules = Skirmish(units="Guard", attackers=2, defenders=2, attack="1/3", cost=7)
    found = solve(rules).view(SkirmishSolution.retreat_map)
    assert found.gain[1, 1] == 0
    assert found.leave.tolist() == [[False, False], [True, True]]


def test_a_retreat_above_every_affordable_army_cannot_make_the_estimate_negative():
    rules = Skirmish(attackers=66, defenders=66, retreat_at=190)
    assert BestArmies(rules, "attacker").cost().seconds > 0
