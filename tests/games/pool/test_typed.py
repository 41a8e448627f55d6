"""From typed dice to rules, and the scores that are offered for a pool."""

from fractions import Fraction

import pytest
from hypothesis import given, settings

from solvers.core.errors import RuleError
from solvers.dice.die import die_of
from solvers.games import solve
from solvers.pool import PRESETS, DicePool
from solvers.pool.fitting import is_meaningless, refitted, rescored
from solvers.pool.formula_help import formula_examples
from solvers.pool.typed import from_dice
from solvers.pool.usual_scores import usual_scores
from tests.games.pool.examples import RANDOM_RULES

ATTACK = PRESETS["Attack against defence"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("3d6", {}),
        ("5D10", {"faces": "d10", "count": 5, "need": 28}),
        ("4d6kh3", {"count": 4, "score": "highest(3)", "need": 13}),
        (
            "5d10>=7",
            {"faces": "d10", "count": 5, "score": "count(>=threshold)", "threshold": 7, "need": 3},
        ),
        ("d20+5", {"faces": "d20", "count": 1, "score": "total + bonus", "bonus": 5, "need": 16}),
        ("2d6+d8", {"dice": ["d6", "d8"], "faces": ["d6", "d8"], "count": [2, 1], "need": 12}),
        (
            "{d6,d8}kh1",
            {
                "dice": ["d6", "d8"],
                "faces": ["d6", "d8"],
                "count": 1,
                "score": "highest",
                "need": 6,
            },
        ),
        ("3x hit, 3x -", {"faces": "3x hit, 3x -", "count": 1, "score": "hit", "need": 1}),
        ("3d{hit,-}", {"faces": "hit, -", "score": "hit", "need": 2}),
        ("3 dice of hit, -", {"faces": "hit, -", "score": "hit", "need": 2}),
        (
            "Draw 3 from a deck of 4x ace, 48x -",
            {"dice": "Deck", "faces": "4x ace, 48x -", "role": "deck", "score": "ace", "need": 1},
        ),
        ("2d6/2", {"faces": "2d6/2", "count": 1, "need": 4}),
    ],
)
def test_typed_dice_become_rows_and_a_score(text, rules):
    assert from_dice(text) == DicePool(**rules)


@pytest.mark.parametrize(
    "text",
    [
        *("2d20kl1-3", "d8-d4+500", "2d6-2d6", "-3d4", "10-4d4kh2", "4d4kh3+2d6kl1", "3d6!", "4dF"),
        *("2d6ro1+1", "d6*10+d6", "{d20,10}kh1", "(d20+5)>=15", "{(2d6),d8}kl1", "5d6kh3>=5"),
        *("(3d6>=5)-(2d6>=5)", "{d6,2d8}<3", "{d4,d6}kh1+d4", "2d200>150", "d{0,0,1}", "2*d6+1"),
        *("d2+d3+d4+d5+d6+d7+d8+d9+d10", "{d6+1,d6+1,d4}kh2", "d{1..3}+d{5:2,7}", "3d4!>=6"),
        *("4dFdl1", "2dFrr1+d4", "2W6", "3 dice", "advantage", "d66", "3d4>=3!", "3d4!!>=3"),
    ],
)
def test_the_score_has_the_distribution_of_the_notation(text):
    die, table = die_of(text), solve(from_dice(text), exact=True).tables["scores"]
    assert list(table["score"]) == list(die.faces)
    assert list(table["chance"]) == [Fraction(weight, die.total) for weight in die.weights]


def test_the_best_three_of_four_fudge_dice_reach_1_in_49_of_81_throws():
    assert solve(from_dice("4dFkh3").replace(need=1), True).figures["success"] == Fraction(49, 81)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("6", ["d6"]),
        ("2d6r1", ["2d6ro1", "2d6rr1"]),
        ("hit x3, miss x2", ["3x hit, 2x miss", "3 hit, 2 miss"]),
        ("3 hit, 3 miss", ["3x hit, 3x miss", "1x 3 hit, 3 miss"]),
        ("5 cards from 4 ace, 48 -", ["5 cards from 4x ace, 48x -"]),
        ("4x ace, 48x -", ["deck of 4x ace, 48x -", "die of 4x ace, 48x -"]),
        ("banana", []),
        ("60 cards from 4x ace, 48x -", []),
    ],
)
def test_a_refusal_speaks_of_the_box_and_offers_each_reading(text, readings):
    with pytest.raises(RuleError, match=r"^“Type any dice” takes") as refusal:
        from_dice(text)
    assert [each.meant for each in refusal.value.readings] == readings


ODD_NAMES = DicePool(
    dice=['Red "A" dice', "and"], faces=["⚔️, run, 2, or", "⚔️, 3, total"], count=2, score="0"
)


def assert_offers_can_be_typed(rules):
    for usual in usual_scores(rules):
        assert rules.replace(score=usual.score).score == usual.score
    for name in formula_examples(rules):
        assert rules.replace(score=name.written).score == name.written


@settings(max_examples=10)
@given(RANDOM_RULES)
def test_every_usual_score_and_name_can_be_typed(rules):
    assert_offers_can_be_typed(rules)


def test_odd_names_are_offered_in_a_form_that_can_be_typed():
    assert_offers_can_be_typed(ODD_NAMES)
    assert "Longest run" not in dict(usual_scores(ODD_NAMES))


def test_usual_scores_have_the_pools_own_symbols_and_rows():
    assert [each.score for each in usual_scores(ATTACK)][:3] == [ATTACK.score, "hit", "block"]
    same_dice = ATTACK.replace(faces="hit, -", score="hit")
    assert usual_scores(same_dice)[0].score == "max(0, Attack.hit - Defence.hit)"
    numbered = {each.score for each in usual_scores(ATTACK.replace(faces="d6", score="total"))}
    assert numbered >= {"total", "count(>=threshold)", "highest(3)", "beats(Attack, Defence)"}


@pytest.mark.parametrize(
    ("faces", "score"),
    [
        (["miss, miss, hit"], "hit"),
        (["Fail, crit"], "crit"),
        (["surge, hit, -"], "hit"),
        (["miss, hit", "fail, block"], "max(0, hit - block)"),
        (["miss, hit", "fail, hit"], "max(0, A.hit - B.hit)"),
    ],
)
def test_the_first_score_offered_never_counts_misses(faces, score):
    assert usual_scores(DicePool(dice=[*"AB"][: len(faces)], faces=faces))[0].score == score


def test_a_score_that_fits_follows_a_change_of_faces():
    assert is_meaningless(DicePool(faces="hit, -"))
    assert not is_meaningless(DicePool())
    assert refitted(DicePool(), faces="hit, -") == DicePool(faces="hit, -", score="hit", need=2)
    assert refitted(DicePool(), faces="d8") == DicePool(faces="d8")
    numbered = refitted(PRESETS["Locked skulls"], faces="d6")
    assert (numbered.score, numbered.locked) == ("total", "")
    with pytest.raises(RuleError, match="faces must be"):
        refitted(DicePool(), faces="hit,,")


def test_a_score_follows_a_renamed_row():
    rules = DicePool(dice=["A", "B"], score="beats(A, B) + a.total")
    renamed = refitted(rules, dice=["Red dice", "B"])
    assert renamed.score == 'beats("Red dice", B) + "Red dice".total'


def test_a_new_score_keeps_a_need_that_it_can_meet_and_miss():
    assert rescored(DicePool(), "highest(2)").need == 11
    assert rescored(DicePool(), "count(>=threshold)").need == 2
