from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.dice.die import die_of
from solvers.dice.rolling import roll
from solvers.dice.sizes import size_of
from tabletop_odds import DiceRace, RetryCost


def chances(notation):
    die = die_of(notation)
    return {face: Fraction(w, die.total) for face, w in zip(die.faces, die.weights, strict=True)}


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        (" 2 W6 ", "2d6"),
        ("D8 − d4", "d8-d4"),
        ("1d6+1", "d6+1"),
        ("d%", "d100"),
        ("4df", "4dF"),
        ("2d20KL", "2d20kl1"),
        ("3d{1, 0}", "3d{0,1}"),
        ((2, 0, 0, 1), "d{0,0,1,2}"),
        ([1, 2], "d2"),
        (np.arange(1, 7), "d6"),
    ],
)
def test_notation_is_tidied(typed, tidy):
    assert DiceRace(dice=typed).dice == tidy


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        (6, "did you mean d6"),
        ("6", "did you mean d6"),
        ("d0", "1 to 1000 sides"),
        ("2d6kh3", "keep 1 to 2"),
        ("d6 1", "only a space"),
        ("d6d6", "cannot read"),
        ("d{}", "whole numbers"),
        ([1.5, 2], "whole numbers"),
        ("100d1000", "limit"),
        ("60d100", "steps"),
    ],
)
def test_bad_dice_get_a_hint(typed, hint):
    with pytest.raises(ValueError, match=f"dice must be .*{hint}"):
        DiceRace(dice=typed)


@st.composite
def terms(draw):
    faces, count = (
        draw(st.lists(st.integers(-3, 6), min_size=1, max_size=4)),
        draw(st.integers(1, 4)),
    )
    keep, end, sign = (
        draw(st.integers(1, count)),
        draw(st.sampled_from("hl")),
        draw(st.sampled_from("+-")),
    )
    rolls = (sorted(dice, reverse=end == "h")[:keep] for dice in product(faces, repeat=count))
    totals = Counter(sum(dice) * (1 if sign == "+" else -1) for dice in rolls)
    return f"{sign}{count}d{{{','.join(map(str, faces))}}}k{end}{keep}", totals


@given(terms(), terms(), st.integers(-3, 3))
def test_weights_match_listing_every_roll(first, second, constant):
    totals = Counter()
    for (a, x), (b, y) in product(first[1].items(), second[1].items()):
        totals[a + b + constant] += Fraction(x * y, first[1].total() * second[1].total())
    notation = f"{first[0]}{second[0]}{constant:+}"
    assert chances(notation) == totals
    assert chances(DiceRace(dice=notation).dice) == totals


def test_an_exploding_die_is_thrown_at_most_nine_more_times():
    assert chances("d6!")[8] == Fraction(1, 36)
    assert max(chances("d6!!").items()) == (60, Fraction(1, 6**10))


@pytest.mark.parametrize("notation", ["d6", "d6!", "4d6kh3-d{0,0,5}", "3d{-2,-1}!kl2"])
def test_a_size_bounds_its_die(notation):
    size, die = size_of(notation), die_of(notation)
    assert (size.lowest, size.highest) == (die.faces[0], die.faces[-1])
    assert size.faces >= len(die.faces)
    assert size.bits >= np.log2(float(die.total)) - 1e-9


def test_four_d6_drop_lowest():
    assert chances("4d6kh3")[18] == Fraction(21, 1296)


@pytest.mark.parametrize(
    "notation", ["4d6kh3", "2d20kl1-d{0,0,3}+2", "100d20", "20d100", "20d20kh10", "3d4!kh2"]
)
def test_real_rolls_have_the_exact_mean(notation):
    rolls = roll(notation, 40_000, np.random.default_rng(1))
    mean = sum(face * chance for face, chance in chances(notation).items())
    assert abs(rolls.mean() - mean) < 4 * rolls.std() / 200


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("5/6", "5/6"),
        (5 / 6, "5/6"),
        ("0,5", "1/2"),
        (" 50 % ", "1/2"),
        (0.1, "1/10"),
        (1, "1"),
        ("⅚", "5/6"),
    ],
)
def test_chances_are_exact(typed, meant):
    assert RetryCost(success=typed).success == Fraction(meant)


@pytest.mark.parametrize("typed", ["7/6", "1/0", -0.1, "half", "", None, True, float("nan"), "83"])
def test_bad_chances_name_the_rule(typed):
    with pytest.raises(ValueError, match="success must be a chance"):
        RetryCost(success=typed)
