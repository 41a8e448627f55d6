"""What a race is expected to take, and what its searches hold on to."""

import weakref

from solvers.core.cost import Cost
from solvers.core.declarations import Request
from solvers.games import solution_of
from solvers.race.fairness import FairSearch
from solvers.race.round import rounds_of
from solvers.race.rules import DiceRace

JACKPOT = DiceRace(dice=["d{0,0,0,5000}", "d{0,1,2}"], target=500, rounds=400)


def test_the_search_for_head_starts_lets_go_of_each_race_that_it_has_solved():
    rules = DiceRace(players=6, dice=["d4", "d6", "d6", "d6", "d6", "d8"], target=20)
    alive, counts = weakref.WeakSet(), []

    def race_with(starts):
        counts.append(len(alive))
        race = solution_of(rules.replace(head_start=starts))
        alive.add(race)
        return race

    FairSearch(rules, rules.rounds, Cost(1e8)).run(rounds_of(rules), race_with)
    assert len(counts) > 10
    assert max(counts) == 0


def test_a_pace_with_too_many_scores_to_sort_is_refused_though_its_mean_is_not():
    solution = solution_of(JACKPOT.replace(scoring="roll", rounds=1000))
    assert solution.cost_of(Request("points_per_round")).fits()
    assert not solution.cost_of(Request("pace")).fits()
