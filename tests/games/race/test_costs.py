"""What a race is expected to take, and what its searches hold on to."""

import weakref

import pytest

from solvers.core.arithmetic import FLOATS
from solvers.core.cost import Cost
from solvers.core.declarations import Request
from solvers.games import solution_of
from solvers.race.clock import Clock
from solvers.race.costs import guessed_over_by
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


@pytest.mark.parametrize("die", ["d{0,0,0,5000}", "d{0,3000}", "2d{0,0,0,0,0,2000}", "20d100"])
def test_the_guessed_length_allows_for_dice_that_often_give_nothing(die):
    rules = DiceRace(dice=[die, "d2"], target=1000, rounds=None, scoring="turns")
    bound = Clock(rules, rounds_of(rules), FLOATS, stops_early=False).all_over_by(1e-20)
    assert bound / 2 <= guessed_over_by(rules, 1e-20) <= bound * 8


@pytest.mark.parametrize("asked", ["no_winner", "scores"])
def test_scores_that_a_die_skips_do_not_get_an_exact_race_refused(asked):
    solution = solution_of(JACKPOT.replace(scoring="roll"), exact=True)
    assert solution.cost_of(Request(asked)).fits()


def test_a_pace_with_too_many_scores_to_sort_is_refused_though_its_mean_is_not():
    solution = solution_of(JACKPOT.replace(scoring="roll", rounds=1000))
    assert solution.cost_of(Request("points_per_round")).fits()
    assert not solution.cost_of(Request("pace")).fits()
