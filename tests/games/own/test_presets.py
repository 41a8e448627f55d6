"""Each preset against the plain interpreter, and against the game that its name promises."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

import pytest

from solvers.core.cost import LIGHT_SECONDS
from solvers.core.declarations import Request
from solvers.own import PRESETS, OwnGame, OwnSolution
from tabletop_odds import solve
from tests.agreement import assert_figures, close
from tests.games.own.plain import Model

D6 = range(1, 7)
# The plain interpreter forgets nothing, so it gets smaller numbers.
SMALLER = {
    "Push your luck": {"start": [0, 9, 2]},
    "Pig for two": {"start": [0, 7, 2]},
    "A bag that explodes": {"start": [0, 3]},
    "Brains and shotguns": {"start": [0, 2, 2], "faces_1": "green, yellow, red"},
    "Stop before a duplicate": {"start": [0, 3, 10]},
    "Hero, monster and potion": {"start": [7, 6, 1, 6, 8]},
    "Hit, wound and save": {"start": [0, 2, 3, 4, 5, 1]},
    "A looped board with rents": {"start": [2, 4, 3, 4, 0]},
    "A race with bumping": {"start": [0, 4, 2]},
    "Saving for a city": {"start": [0, 0, 2, 1, 0, 1]},
    "A danger in each pile": {"start": [0, 2, 3, 2, 9, 0, 1]},
    "Betting to a goal": {"rounds": 3},
}
every_preset = pytest.mark.parametrize("name", PRESETS)


def figure(name, figure):
    return solve(PRESETS[name]).figures[figure]


def test_there_are_twelve_and_the_default_is_first():
    assert len(PRESETS) == 12
    assert next(iter(PRESETS.values())) == OwnGame()


@every_preset
def test_a_small_version_matches_the_plain_interpreter(name):
    rules = PRESETS[name].replace(**SMALLER[name])
    assert_figures(rules, Model(rules).figures())


@every_preset
def test_nothing_in_it_looks_like_a_slip_and_every_choice_is_real(name):
    assert PRESETS[name].remarks == []
    appraisals = solve(PRESETS[name]).view(OwnSolution.appraisals)
    assert bool(appraisals) == bool(PRESETS[name].read.choices)
    assert all(each.matters and not each.never_right for each in appraisals)


@every_preset
def test_every_counters_slider_moves_the_odds(name):
    def odds(rules):
        figures = solve(rules).figures
        return [close(figures[each]) for each in ("win_1", "mean_score", "expected_rounds")]

    rules = PRESETS[name].replace(**SMALLER[name])
    for number, start in enumerate(rules.each("start"), 1):
        moved = (rules.replace(**{f"start_{number}": start + step}) for step in (1, -1))
        assert any(odds(each) != [n.expected for n in odds(rules)] for each in moved), number


@every_preset
def test_it_is_light_enough_to_follow_a_drag(name):
    """By the work that is counted, which is the same on every machine."""
    assert solve(PRESETS[name]).cost(Request("expected_rounds")).seconds <= LIGHT_SECONDS


def test_the_hero_drinks_when_it_helps():
    @cache
    def wins(health, monster, potions):
        def struck(health, monster, potions):
            if monster <= 0:
                return 1
            return sum(wins(health - n, monster, potions) for n in D6 if n < health) / 6

        attack = sum(struck(health, monster - n, potions) for n in D6) / 6
        return max(attack, struck(min(12, health + 7), monster, potions - 1) if potions else 0)

    assert figure("Hero, monster and potion", "win_1") == close(wins(12, 14, 1))


def test_each_shot_kills_if_it_hits_wounds_and_is_not_saved():
    kills = Fraction(4, 6) * Fraction(3, 6) * Fraction(4, 6)
    three_or_more = sum(comb(10, n) * kills**n * (1 - kills) ** (10 - n) for n in range(3, 11))
    assert figure("Hit, wound and save", "win_1") == close(three_or_more)


def test_the_third_danger_lies_anywhere_in_the_third_pile():
    @cache
    def done_within(turns, work):
        if work <= 0 or not turns:
            return work <= 0
        return sum(done_within(turns - 1, work - n) for n in D6) / 6

    # Cards 13 to 18 are drawn in turns 7 to 9, before that turn's work.
    wins = sum(done_within(turn - 1, 25) for turn in (7, 8, 9)) / 3
    assert figure("A danger in each pile", "win_1") == close(wins)


def test_a_duplicate_is_likelier_for_high_cards():
    @cache
    def points(hand):
        if len(hand) == 4:
            return sum(hand) + 10
        new = set(range(1, 8)) - hand
        return max(sum(hand), sum(n * points(hand | {n}) for n in new) / (28 - len(hand)))

    assert figure("Stop before a duplicate", "mean_score") == close(points(frozenset()))


def test_dice_that_show_feet_are_thrown_again_with_new_ones_from_the_cup():
    faces = {"g": "bbbffs", "y": "bbffss", "r": "bffsss"}

    @cache
    def throws(hand):
        found = {}
        for shown in product(*map(faces.get, hand)):
            feet = "".join(die for die, face in zip(hand, shown, strict=True) if face == "f")
            key = shown.count("b"), shown.count("s"), feet
            found[key] = found.get(key, 0) + 1 / 216
        return found.items()

    @cache
    def rolling(brains, lives, feet, cup):
        draws, total = list(combinations(range(len(cup)), 3 - len(feet))), 0
        for drawn in draws:
            left = "".join(die for place, die in enumerate(cup) if place not in drawn)
            hand = "".join(sorted(feet + "".join(cup[place] for place in drawn)))
            for (eaten, shots, running), chance in throws(hand):
                if shots < lives:
                    now = brains + eaten
                    may_roll = len(left) + len(running) >= 3
                    # Three feet could come up for ever, so those throws are made again.
                    if len(running) < 3:
                        again = rolling(now, lives - shots, running, left) if may_roll else 0
                        total += chance * max(now, again)
                    elif drawn:
                        total += chance * max(now, rolling(now, lives, running, left))
        return total / len(draws) if len(feet) < 3 else total / (1 - 1 / 27)

    assert figure("Brains and shotguns", "mean_score") == close(rolling(0, 3, "", "ggggrryyy"))
