"""`compare`, against solving each variant on its own."""

import math
from itertools import permutations

import pytest

from solvers.analysis.variants import changes_between
from solvers.games import GAMES
from tabletop_odds import DicePool, DiceRace, Risk, compare, solve

FIGHT = DicePool(
    dice=["Attack", "Defence"],
    faces=["3x hit, 2 hit, 2x -", "2x block, 4x -"],
    score="max(0, hit - block)",
)
WEAPONS = {"Sword": {"count_1": 3}, "Axe": {"count_1": 4}}
MONSTERS = {"Rat": {"count_2": 0, "goal": 3}, "Ogre": {"count_2": 2, "goal": 9}}


def test_each_weapon_meets_each_monster():
    table = compare(FIGHT, WEAPONS, figures=["expected_throws"], against=MONSTERS)
    assert [*table.columns] == ["variant", "against", "expected_throws"]
    assert table.to_numpy().tolist() == [
        [weapon, monster, solve(FIGHT.replace(**arms, **hide)).figures["expected_throws"]]
        for weapon, arms in WEAPONS.items()
        for monster, hide in MONSTERS.items()
    ]


def test_every_figure_is_given_unless_some_are_named():
    table = compare(DicePool(), {"3d6": {}, "d20": {"faces": "d20", "count": 1}})
    assert [*table.columns] == ["variant", *solve(DicePool()).figures]
    assert table["variance"].tolist() == pytest.approx([35 / 4, 399 / 12])
    assert table["expected_throws"].isna().all()


def test_a_figure_that_only_one_variant_has_is_missing_for_the_others():
    table = compare(DiceRace(), {"Two": {}, "Three": {"players": 3}}, "win_3")
    assert [math.isnan(each) for each in table["win_3"]] == [True, False]


def test_a_variant_that_is_invalid_or_too_large_is_a_gap_with_its_reason():
    table = compare(DiceRace(), {"Fine": {}, "Bad": {"target": -1}, "Odd": {"dice_3": "d4"}})
    assert table["no_winner"].isna().tolist() == [False, True, True]
    assert [gap.split(" ")[0] for gap in table["gap"]] == ["", "target", "'dice_3'"]
    huge = {"count": 100, "faces": "d100", "score": "alike", "rerolls": 5}
    assert compare(DicePool(), {"Huge": huge}, ["mean"])["gap"][0].startswith("Too large")


@pytest.mark.parametrize("second", ["count_1", "count"])
def test_two_lists_may_not_change_one_rule(second):
    with pytest.raises(ValueError, match=f"{second} is changed by both lists"):
        compare(FIGHT, WEAPONS, against={"Rat": {second: 1}})


@pytest.mark.parametrize("variants", [{}, ["Axe"], {"Axe": 4}, {"Axe": {1: 2}}])
def test_what_is_no_list_of_variants_is_refused(variants):
    with pytest.raises(ValueError, match="variants must map at least one name"):
        compare(Risk(), variants)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_changes_between_two_presets_lead_from_one_to_the_other(game):
    for before, after in permutations([*game.presets.values()][:6], 2):
        assert before.replace(**changes_between(before, after)) == after


def test_a_change_fixes_no_more_than_it_must():
    assert changes_between(FIGHT, FIGHT.replace(count_2=1, need=2)) == {"count_2": 1, "need": 2}
    assert changes_between(DiceRace(), DiceRace(players=3, dice="d8")) == {
        "players": 3,
        "dice": "d8",
    }
