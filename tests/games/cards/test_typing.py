"""What is wanted, typed in plain words, and the card that the page then picks."""

import pytest

from solvers.analysis.variants import Variant
from solvers.cards import Cards
from tabletop_odds.files.design import Design
from tabletop_odds.solved import SolvedDesign, picked_row, row_pick
from tabletop_odds.ui.editor import Editor

DECK = Cards(
    cards=["Land", "Rare Candy", "Boss's Orders", "Squee, Heir and King", "Red"],
    copies=[20, 4, 3, 2, 1],
    values=["", "", "", "", "1..9"],
    tags=["", "item", "item", "", ""],
)


@pytest.mark.parametrize(
    ("said", "formula"),
    [
        ("at least 2 Land and at least 1 of Red or item", "Land >= 2 and either(Red, item) >= 1"),
        ("two lands and a rare candy", 'Land >= 2 and "Rare Candy" >= 1'),
        ("3+ Land, no Red", "Land >= 3 and Red = 0"),
        ("2 or fewer Land and Squee, Heir and King", 'Land <= 2 and "Squee, Heir and King" >= 1'),
        ("You hold exactly 12 Land.", "Land = 12"),
        ("Boss's Orders + Rare Candy >= 2", '"Boss\'s Orders" + "Rare Candy" >= 2'),
        ("between 2 and four lands", "Land >= 2 and Land <= 4"),
        ("a Red and no more than twelve lands", "Red >= 1 and Land <= 12"),
        ("a pair", "alike >= 2"),
        ("two pairs", "sets(2) >= 2"),
        ("three of a kind", "alike >= 3"),
        ("a run of at least 4 in one suit", "suited_run >= 4"),
        ("a flush", "suited >= 5"),
        ("a total of 21 or less", "total <= 21"),
    ],
)
def test_plain_words_are_the_formula_that_they_say(said, formula):
    editor = Editor(Design(DECK))
    editor.change("score", said)
    assert editor.rules == DECK.replace(score=formula, need=1)


@pytest.mark.parametrize("said", ["2 Land or 1 Red", "2 Dragon", "pairs", "2 <9>", "2 <0>", ""])
def test_other_words_are_refused_as_they_were_typed(said):
    editor = Editor(Design(DECK))
    editor.change("score", said)
    assert (editor.rules, editor.refused["score"].entered) == (DECK, said)


def test_the_picked_card_follows_the_question_but_not_other_changes():
    assert SolvedDesign(Design(DECK.replace(score="Red"))).picked_row == 4
    editor = Editor(Design(DECK))
    editor.change("score", "item")
    assert picked_row(editor.rules, editor.picks, "cards") == 1
    editor.picks[row_pick("cards")] = "Red"
    editor.change("hand", 5)
    assert picked_row(editor.rules, editor.picks, "cards") == 4


def test_a_variant_keeps_to_its_card_when_another_list_is_pasted():
    editor = Editor(Design(DECK, variants=(Variant("More", {"copies_1": 24, "copies_2": 9}),)))
    editor.adopt_rows(Cards(cards=["Elf", "Bear", "Land"], copies=20), "cards")
    assert editor.design.variants[0].changes == {"copies_3": 24}
