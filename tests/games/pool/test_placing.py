"""Dice typed into a pool that has several kinds."""

from solvers.pool import GAME, PRESETS
from solvers.pool.typed import from_dice
from tabletop_odds import DicePool
from tabletop_odds.games.pool.placing import must_ask, placings
from tests.ui.test_pages import opened, text_of

TWO = DicePool(dice=["Red", "Blue"], faces=["d6", "d8"], count=[4, 3], role=["own", "after"])


def test_the_page_asks_only_if_typing_would_lose_what_the_box_does_not_show():
    for rules in (TWO, PRESETS["Attack against defence"], PRESETS["An exploding wild die"]):
        assert must_ask(rules, "")
    assert not must_ask(PRESETS["Locked skulls"], "")
    assert not must_ask(from_dice("2d6+d8"), "")
    assert not must_ask(from_dice("2d6-d4"), "2d6-d4")


def test_typed_dice_replace_one_kind_or_join_the_others():
    pools = placings(TWO, "2d10")
    assert [*pools] == ["Replace “Red”", "Replace “Blue”", "Add as another kind", "Replace both"]
    assert pools["Replace “Blue”"] == TWO.replace(faces_2="d10", count_2=2)
    added = pools["Add as another kind"]
    assert (added.dice, added.each("count")) == (("Red", "Blue", "d10"), (4, 3, 2))
    assert pools["Replace both"].each("faces") == ("d10",)
    assert placings(TWO, "1, 1, 2")["Replace “Red”"] == TWO.replace(faces_1="1, 1, 2")
    assert placings(TWO, "4d6kh3")["Replace “Red”"] == TWO.replace(faces_1="4d6kh3", count_1=1)
    assert placings(from_dice("d6+d8"), "d4")["Replace “d6”"].dice == ("d4", "d8")
    assert "Add as another kind" not in placings(DicePool(dice=[*"ABCDEFGH"], count=1), "d4")


def test_a_deck_among_dice_stays_a_deck_until_dice_are_typed_in_its_place():
    mixed = TWO.replace(role_2="deck")
    assert placings(mixed, "a, b, c, d")["Replace “Blue”"].rows[1][1:] == ("a, b, c, d", 3, "deck")
    assert placings(mixed, "2d10")["Replace “Blue”"].rows[1][1:] == ("d10", 2, "own")
    assert placings(TWO, "2 cards from a, b, c")["Add as another kind"].rows[2].role == "deck"


def test_the_pool_stays_until_a_button_is_pressed():
    app = opened(GAME, "dice=Red&dice=Blue&faces=d6&faces=d8")
    editor = app.session_state["editors"][GAME.slug]

    def box():
        return next(each for each in app.text_input if each.label == "Type any dice")

    def press(label):
        next(each for each in app.button if each.label == label).click().run()

    box().input("2d10").run()
    assert "Where does “2d10” go?" in text_of(app)
    assert (box().value, editor.rules.faces) == ("2d10", ("d6", "d8"))
    press("Undo")
    assert (box().value, "Where does" in text_of(app)) == ("3d6+3d8", False)
    box().input("2d10").run()
    press("Replace “Blue”")
    assert (box().value, editor.rules.dice) == ("3d6+2d10", ("Red", "Blue"))
