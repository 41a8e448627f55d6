import pickle
from fractions import Fraction

import pytest

from solvers.core.errors import RuleError, labelled
from tabletop_odds import DiceRace, RetryCost, Risk, solve


def test_rules_are_immutable_hashable_values():
    rules = DiceRace(dice=["2W6", "2d6"], target="20")
    assert {rules: "found"}[DiceRace(dice="2d6")] == "found"
    assert pickle.loads(pickle.dumps(rules)) == rules != DiceRace()
    with pytest.raises(AttributeError, match="replace"):
        rules.target = 3
    assert rules.replace(target=30).target == 30
    assert rules.target == 20


@pytest.mark.parametrize(
    ("game", "given", "message"),
    [
        (
            DiceRace,
            {"head_start": [0, 25]},
            "head_start must be below the target of 20; player 2 has 25",
        ),
        (DiceRace, {"target": 0}, "target must be a whole number from 1 to 1000; got 0"),
        (DiceRace, {"target": True}, "target must be"),
        (DiceRace, {"tagret": 5}, "'tagret' is not a rule.*Did you mean target"),
        (DiceRace, {"dice": 6}, "dice must be.*did you mean d6"),
        (DiceRace, {"dice": ["d6"] * 3}, "dice must be one value for all, or a list of 2"),
        (DiceRace, {"dice": "dF", "scoring": "turns"}, "no negative face"),
        (DiceRace, {"players": 3, "catch_up": 1}, "catch_up must be 0 unless"),
        (RetryCost, {"success": "7/6"}, "success must be a chance from 0 to 1"),
        (RetryCost, {"wound_cost": 0.3}, "wound_cost must be.*in steps of 0.25"),
        (RetryCost, {"actions": ["Dig", "Dig"]}, "'Dig' is there twice"),
        (Risk, {"retreat_at": 10}, "retreat_at must be below the 10 attackers"),
        (Risk, {"defence": "best"}, "defence must be one of classic, ratio, optimal"),
        (Risk, {"defenders": [1] * 21}, "defenders must list 1 to 20"),
    ],
)
def test_a_bad_rule_is_named(game, given, message):
    for make in (game, game().replace):
        with pytest.raises(ValueError, match=message):
            make(**given)


def test_a_carried_list_is_cut_or_extended():
    four = DiceRace(dice=["d6", "d8"], head_start=[1, 2]).replace(players=4)
    assert (four.dice, four.head_start) == (("d6", "d8", "d8", "d8"), (1, 2, 0, 0))
    assert Risk(defend_bonus=[1, 2]).replace(max_defend_dice=1).each("defend_bonus") == (1,)
    assert RetryCost(actions=["A", "B"]).success == (Fraction(5, 6),) * 2


def test_one_entry_of_a_list_can_be_changed():
    assert DiceRace().replace(head_start_2=3) == DiceRace(head_start=[0, 3])
    with pytest.raises(ValueError, match="head_start_1 to head_start_2"):
        DiceRace().replace(head_start_3=3)


@pytest.mark.parametrize("written", ["1/10", "0.1", "0,1", "10%", 0.1, " 10 % ", "０．１"])
def test_a_tenth_is_exactly_a_tenth(written):
    assert RetryCost(success=written).success == Fraction(1, 10)


def test_an_unknown_figure_lists_the_known_ones():
    with pytest.raises(KeyError, match="win_1, win_2, no_winner"):
        solve(DiceRace()).figures["win_3"]


def test_a_row_keeps_its_values_with_its_name():
    assert RetryCost(actions=["Build"]).success == (Fraction(4, 6),)
    moved = RetryCost(pawns=[1, 2, 3, 4]).replace(actions=["Build", "Dig", "Explore"])
    assert moved.pawns == (4, 2, 1)  # Dig is new, and takes the values of its place
    assert RetryCost().replace(actions_4="Craft").success == RetryCost().success


def test_an_error_names_every_rule_in_code_and_by_label():
    with pytest.raises(RuleError) as caught:
        DiceRace(dice="d{-1,1}", scoring="turns")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.rule, error.rules) == ("dice", ("dice", "scoring"))
    assert str(error).startswith("dice must have no negative face when scoring is turns,")
    assert labelled(error).startswith(
        "“Dice” must have no negative face when “Scoring” is “All add their roll in turn”,"
    )
    assert labelled(error).endswith("player 1 has d{-1,1}.")
