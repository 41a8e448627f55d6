from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.core.errors import Refused, TooLarge
from solvers.skirmish import PRESETS
from solvers.skirmish.break_even import BreakEvens
from solvers.skirmish.matchups import shortest_cycle
from solvers.skirmish.rules import Skirmish
from solvers.skirmish.solver import SkirmishSolution
from tabletop_odds import solve
from tests.agreement import close
from tests.games.skirmish import plain
from tests.games.skirmish.examples import RANDOM_RULES

CLEAR = Fraction(55, 100)


def balance(rules):
    return solve(rules).view(SkirmishSolution.balance)


def bought(rules):
    rows = enumerate(zip(rules.each("cost"), rules.each("health"), strict=True))
    return {row: rules.budget // cost for row, (cost, health) in rows if cost and health}


@given(RANDOM_RULES)
def test_matchups_and_the_verdict_match_the_plain_model(rules):
    counts, names = bought(rules), rules.units
    duels = {(a, d): plain.duel(rules, a, counts[a], d, counts[d]) for a in counts for d in counts}
    expected = [[names[a], names[d], *wins] for (a, d), wins in duels.items()]
    assert solve(rules, exact=True).tables["matchups"].to_numpy().tolist() == expected
    floats = solve(rules).tables["matchups"].to_numpy().tolist()
    assert floats == [[*row[:2], *map(close, row[2:])] for row in expected]

    found = balance(rules)
    lead = {pair: won - lost for pair, (won, lost) in duels.items()}
    shares = {(a, b): Fraction(2 + lead[a, b] - lead[b, a], 4) for a, b in duels}
    assert found.counts == tuple(counts.values())
    assert found.unspent == tuple(
        rules.budget - n * rules.each("cost")[r] for r, n in counts.items()
    )
    assert found.attacker_wins.ravel().tolist() == [close(wins[0]) for wins in duels.values()]
    assert found.shares.ravel().tolist() == list(map(close, shares.values()))

    rivals = [row for row in counts if counts[row]]
    beats = {pair for pair in product(rivals, rivals) if shares[pair] >= CLEAR}
    winners = [a for a in rivals if 0 < sum((a, b) in beats for b in rivals) == len(rivals) - 1]
    losers = [b for b in rivals if 0 < sum((a, b) in beats for a in rivals) == len(rivals) - 1]
    outclassed = {
        (names[b], names[a])
        for a, b in beats
        if all(lead[a, c] >= lead[b, c] and lead[c, a] <= lead[c, b] for c in rivals)
    }
    assert found.too_dear == tuple(names[row] for row in counts if not counts[row])
    assert found.beats_all == next((names[row] for row in winners), None)
    assert found.loses_to_all == next((names[row] for row in losers), None)
    assert set(found.never_worth_buying) == {worse for worse, _ in outclassed}
    assert set(found.never_worth_buying.items()) <= outclassed


def test_archers_beat_pikes_which_beat_cavalry_which_beat_archers():
    rules = PRESETS["Archers, pikes and cavalry"]
    found = balance(rules)
    assert found.cycle == ("Archers", "Pikes", "Cavalry")
    assert (found.beats_all, found.loses_to_all, found.never_worth_buying) == (None, None, {})
    assert (found.counts, found.unspent) == ((12, 20, 10), (0, 0, 0))
    assert balance(rules.replace(cost_3=5)).beats_all == "Cavalry"


def test_a_dearer_copy_of_a_unit_is_never_worth_buying():
    found = balance(Skirmish(attack="1/2", defence="1/2", cost=[3, 5, 25]))
    assert found.never_worth_buying == {"Artillery": "Infantry"}
    assert (found.too_dear, found.unspent) == (("Tank",), (0, 4, 24))


@given(st.lists(st.sampled_from([-1, 0, 1]), min_size=10, max_size=10))
def test_the_cycle_is_a_shortest_one(results):
    lead = np.zeros((5, 5))
    lead[np.triu_indices(5, 1)] = results
    beats = lead - lead.T > 0

    def is_cycle(units):
        return all(beats[units[n - 1], units[n]] for n in range(len(units)))

    lengths = [n for n in (3, 4, 5) if any(map(is_cycle, permutations(range(5), n)))]
    assert len(shortest_cycle(beats)) == min(lengths, default=0)
    assert is_cycle(shortest_cycle(beats))


@given(RANDOM_RULES)
def test_no_cost_is_more_even_than_the_break_even(rules):
    # Every quarter up to a small budget is tried, against two of the first unit.
    rules = rules.replace(budget=2, cost_1=1, health_1=1, retreat_at=0)
    costs = [Fraction(quarters, 4) for quarters in range(1, 9)]
    rows = [row for row, health in enumerate(rules.each("health")) if row and health]
    for row, found in zip(rows, BreakEvens(rules, 0).run(), strict=True):
        by_count = {n: plain.share(rules, row, n, 0, 2) for n in {2 // cost for cost in costs}}
        gap = min(abs(share - Fraction(1, 2)) for share in by_count.values())
        assert found.unit == rules.units[row]
        if found.price is None:
            chances = rules.each("attack")[row], rules.each("defence")[row]
            harmless = not any(chances) or not rules.each("shots")[row] + rules.each("volley")[row]
            assert {
                "too strong": min(by_count.values()) >= CLEAR,
                "too weak": max(by_count.values()) <= 1 - CLEAR,
                "harmless": harmless,
            }[found.why_not]
            continue
        price = found.price
        assert (price.share, abs(price.share - 0.5)) == (close(by_count[price.count]), close(gap))
        assert price.is_even == (gap < CLEAR - Fraction(1, 2))
        buying = [cost for cost in costs if 2 // cost == price.count]
        assert (price.lowest_cost, price.cost) == (buying[0], buying[-1])
        now = bought(rules).get(row)
        assert not now or price.count == now or abs(by_count[now] - Fraction(1, 2)) > gap


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_applying_a_break_even_gives_the_share_that_it_promised(rules):
    for found in BreakEvens(rules, 1).run():
        applied = balance(found.price.rules)
        row = applied.units.index(found.unit)
        assert applied.counts[row] == found.price.count
        assert applied.shares[row, 1] == close(found.price.share)


def test_a_copy_of_a_unit_breaks_even_at_its_cost():
    found = BreakEvens(Skirmish(attack="1/2", defence="1/3", cost=[3, 0, 9]), 0).run()
    assert [(each.price.cost, each.price.share) for each in found] == [(3, close(0.5))] * 2


def test_break_evens_are_refused_without_a_yardstick_or_when_too_large():
    with pytest.raises(Refused, match="Tank needs health and a cost within the budget"):
        solve(Skirmish(budget=5)).view(SkirmishSolution.break_evens, 2)
    with pytest.raises(TooLarge, match="Lower the budget"):
        solve(Skirmish(budget=1000, cost="0.25")).view(SkirmishSolution.break_evens, 0)
