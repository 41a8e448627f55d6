"""Every form of notation, against a listing of every throw, icepool, and real rolls."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

from solvers.dice.describe import describe
from solvers.dice.die import die_of
from solvers.dice.mean import quick_mean
from solvers.dice.notation import parse
from solvers.dice.rolling import effort, roll
from solvers.dice.sizes import size_of
from tabletop_odds import DiceRace, Risk, simulate, solve
from tests.solvers.plain_dice import expressions

ROLLS = 4000


def chances(notation):
    die = die_of(notation)
    return {face: Fraction(w, die.total) for face, w in zip(die.faces, die.weights, strict=True)}


@settings(max_examples=3 * settings.default.max_examples)
@given(expressions)
def test_any_expression(meant):
    text, plain, peer = meant
    assert chances(text) == plain
    assert plain == {face: peer.probability(face) for face in peer.outcomes()}

    tidy = parse(text)
    assert parse(str(tidy)) == tidy
    assert (tidy.lowest, tidy.highest) == (min(plain), max(plain))
    assert quick_mean(text) in (None, peer.mean())
    assert describe(text) == describe(str(tidy))

    size = size_of(text)
    assert size.faces >= len(plain)
    assert size.bits >= math.log2(die_of(text).total) - 1e-9

    rolls = roll(text, ROLLS, np.random.default_rng(1))
    assert set(rolls.tolist()) <= set(plain)
    faces = sorted(plain)
    at_most = np.cumsum([float(plain[face]) for face in faces])
    seen = np.sort(rolls).searchsorted(faces, "right") / ROLLS
    assert abs(seen - at_most).max() < 3 / ROLLS**0.5  # chance alone passes this once in 10⁷ times


@pytest.mark.parametrize(
    ("notation", "mean"),
    [
        ("4d6dl1", Fraction(15869, 1296)),
        ("2d20dl", Fraction(553, 40)),
        ("2d6ro<3", Fraction(25, 3)),
        ("d6rr1", 4),
        ("d6!", Fraction(21, 5) * (1 - Fraction(1, 6**10))),
        ("{d6,d8}kh1", Fraction(251, 48)),
        ("{d20,10}kh1", Fraction(51, 4)),
        ("5d10>=7", 2),
        ("5d10>7", Fraction(3, 2)),
        ("(2d6)>=7", Fraction(7, 12)),
        ("d6/2", Fraction(3, 2)),
        ("d6*10+d6", Fraction(77, 2)),
        ("100d20-50", 1000),
    ],
)
def test_known_means(notation, mean):
    assert sum(face * chance for face, chance in chances(notation).items()) == mean
    assert quick_mean(notation) == mean


def test_a_large_keep_has_no_quick_mean():
    assert quick_mean("20d20kh10+1") is None


def test_twice_one_roll_is_not_two_rolls():
    assert list(chances("2*d6")) == [2, 4, 6, 8, 10, 12]


def test_division_rounds_down_below_zero_too():
    assert chances("dF/2") == {-1: Fraction(1, 3), 0: Fraction(2, 3)}


def test_several_dice_in_a_group_are_kept_one_by_one_unless_in_brackets():
    assert parse("{2d6,d4}kh1").highest == 6
    assert parse("{(2d6),d4}kh1").highest == 12


def test_a_real_die_stops_exploding_after_nine_more_throws():
    assert set(roll("d{1,2:9}!", 2000, np.random.default_rng(1))) == {*range(1, 20, 2), 20}


def test_effort_counts_every_throw():
    assert [effort(dice) for dice in ("d6", "3d6+1", "4d6kh3")] == [1, 3, 12]
    assert effort("d6") < effort("d6!") < effort("d{1,2:9}!")


@pytest.mark.parametrize(
    ("notation", "faces"),
    [
        ("d2*10+d2", [11, 12, 21, 22]),
        ("3d2>=2", [0, 1, 1, 1, 2, 2, 2, 3]),
        ("{d2,d3}kh1", [1, 2, 2, 2, 3, 3]),
        ("d3ro1/2", [0, 1, 1, 1, 1, 1, 1, 1, 1]),
        ("d2!/6", "d{0:448,1:56,2:7,3}"),
    ],
)
def test_games_play_an_expression_as_the_die_of_its_totals(notation, faces):
    for game, figure in (
        (lambda dice: DiceRace(dice=[dice, "d3"], target=6, time_up="leader"), "win_1"),
        (lambda dice: Risk(attackers=3, attack_die=dice, attack_bonus=1), "defenders_left"),
    ):
        exact = solve(game(faces), exact=True).figures[figure]
        assert solve(game(notation), exact=True).figures[figure] == exact
        _, low, high = simulate(game(notation), games=2000, seed=1).loc[figure]
        assert low <= exact <= high
