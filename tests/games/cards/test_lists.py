"""Decks as people keep them: lists, spreadsheets, and a list in a box of one line."""

import io

import pytest

from solvers.cards import Cards
from solvers.cards.typed import from_list
from solvers.core.errors import Ambiguous, TooLarge
from tabletop_odds.files.row_tables import write_table
from tabletop_odds.games.cards.deck_box import with_deck

DECK = {"Ultra Ball": 4, "Thalia, Guardian": 2, "Flabébé": 12}


def copies(rules):
    return dict(zip(rules.cards, rules.each("copies"), strict=True))


def read(text, rules=None):
    changed, notes = with_deck(rules or Cards(), io.BytesIO(text.encode()))
    return changed, " ".join(notes)


@pytest.mark.parametrize(
    "text",
    [
        "4 Ultra Ball\n2 Thalia, Guardian\n12 Flabébé",
        "4x Ultra Ball\r\n2 x Thalia, Guardian\r\n\r\n12xFlabébé\r\n",
        "Ultra Ball x4\nThalia, Guardian (x2)\nFlabébé ×12",
        "Ultra Ball: 4\nThalia, Guardian: 2\nFlabébé: 12",
        "4 Ultra Ball (SVI) 196\n2 Thalia, Guardian (dka) 24 *F*\n12 Flabébé SVI 91",
        "```\n- 4 Ultra Ball\n- 2 Thalia, Guardian\n- 12 Flabébé\n```",
        "My deck\n\n4 Ultra Ball, 2 Thalia, Guardian, 12 Flabébé\n\nTotal cards: 18",
        '"Ultra Ball","4"\n"Thalia, Guardian","2"\n"Flabébé","１２"\n,\n,',
        "4\tUltra Ball\n2\tThalia, Guardian\n12\tFlabébé",
        "Name;Count\nUltra Ball;4\nThalia, Guardian;2\nFlabébé;12\nTotal;18",
        'Count,Name,Edition\n4,Ultra Ball,a\n2,"Thalia, Guardian",a\n5,Flabébé,a\n7,Flabébé,b',
        '```\nCard,Qty\nUltra Ball,4\n"Thalia, Guardian",2\nFlabébé,12\n```',
    ],
)
def test_one_deck_however_it_is_written(text):
    assert copies(read(text)[0]) == DECK


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("Deck\n60 Rat\n\nSideboard\n2 Duress", "Sideboard"),
        ("60 Rat\nSB: 2 Duress", "Sideboard"),
        ("60 Rat\n\n2 Duress", "Sideboard"),
        ("Commander\n2 Duress\n\n60 Rat", "Commander"),
        ("2x Duress (m21) 96 [Maybeboard{noDeck}]\n60x Rat (m21) 1 [Ramp]", "Maybeboard"),
        ("Name,Count\nRat,60\n\nSideboard\nDuress,2", "Sideboard"),
        ("Name,Count,Board\nDuress,2,side\nRat,60,main", "side"),
    ],
)
def test_what_is_not_in_the_deck_is_left_out_and_named(text, section):
    rules, notes = read(text)
    assert copies(rules) == {"Rat": 60}
    assert f"Left out as '{section}', 2 cards: 'Duress'." in notes


def test_headings_become_tags_and_a_formula_that_still_fits_stays():
    rules, notes = read("Land (24)\n20 Forest\n4 Island\n\nCreatures: 36\n36 Rat")
    assert (rules.tags, rules.score, rules.need) == (("Land", "Land", "Creatures"), "Land", 3)
    assert "Read 60 cards of 3 kinds. Read as headings, not cards: 'Land', 'Creatures'." in notes


def test_a_formula_that_names_a_card_which_has_gone_gives_way_and_says_so():
    rules, notes = read("4 Ultra Ball\n56 Rat")
    assert (rules.score, rules.need) == ('"Ultra Ball"', 1)
    assert '“Score” is now "Ultra Ball"' in notes


def test_only_a_column_of_counts_is_read_as_copies():
    rules, notes = read("Name,Cost\nRat,3\nBat,9\nRat,3")
    assert copies(rules) == {"Rat": 2, "Bat": 1}
    assert "ignored: 'Cost'" in notes


def test_a_downloaded_table_keeps_rows_that_a_list_would_pass_over():
    names = ["4 Aces", "Sideboard", "Rat (M21) 12", "Lands", "Total"]
    rules = Cards(cards=names, copies=[1, 2, 3, 4, 5], score="Lands")
    assert read(write_table(rules, rules.row_tables["cards"]).decode(), rules)[0] == rules


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Rat\nBat", "No line has a card and its count"),
        ("9 Rat\n300 Bat", "Row 2: copies must be a whole number from 0 to 200"),
        ("2.5 Rat\n9 Bat", "Line 1: '2.5 Rat' needs a whole count"),
        ("Rat,1,3\nBat,2,9", "Line 1 has several numbers"),
        ("Red 1-5\nRed 6-9", "Line 2: 'Red' is listed above with other values"),
        ("Sideboard\n2 Rat", "no cards in its main deck"),
        ("Name,Count,Value\nRat,4,1\nRat,4,2", "Row 3: the card 'Rat' is already in row 2"),
    ],
)
def test_a_list_that_cannot_be_taken_says_why(text, reason):
    with pytest.raises(ValueError, match=reason):
        read(text)


@pytest.mark.parametrize(
    "text", ["1 Rat\n" * 1001, "1 Rat, " * 1001, "".join(f"1 Rat{n}\n" for n in range(101))]
)
def test_a_list_past_a_limit_is_refused(text):
    with pytest.raises(TooLarge, match="the limit is"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "4 Zorua, 4 Zoroark",
        "4 Zorua and 4 Zoroark",
        "4x Zorua, 4x Zoroark",
        "Zorua x4; Zoroark x4",
        "Zorua x4 Zoroark x4",
        "Pokémon: 8 4 Zorua SFA 31 4 Zoroark SFA 32",
        "Deck 4 Zorua (SFA) 31 4 Zoroark (SFA) 32 Sideboard 2 Duress",
    ],
)
def test_a_list_typed_or_pasted_in_one_line_is_a_deck(text):
    rules, notes = from_list(text)
    assert copies(rules) == {"Zorua": 4, "Zoroark": 4}
    assert ("Duress" in text) == ("Duress" in " ".join(notes))


@pytest.mark.parametrize(
    "text",
    [
        *("3d6", "4d6 drop lowest", "2 d6, 1 d8", "1, 2, 3", "hit, hit, miss", "3x axe, 3x bow"),
        *("1 Crit, 2 Hits, 3 Misses", "3x Hit, 2x Miss", "2 Wood, Ore, 1 Brick", "4x ace, 48x -"),
        *("2 Red dice, 3 Blue dice", "5 cards from 4x ace, 48x other", "3 dice of 9x a, 20x b"),
        *("roll 3 dice keep 2 highest", "4 six-sided dice drop 1 lowest", "", ","),
    ],
)
def test_dice_are_not_taken_for_a_deck(text):
    assert from_list(text) is None


@pytest.mark.parametrize(
    ("text", "size"), [("3x Axe, 3x Bow", 6), ("5x Axe, 3x Bow", 8), ("2 wood, 1 ore", 3)]
)
def test_what_could_be_a_die_or_a_deck_is_offered_as_each(text, size):
    with pytest.raises(Ambiguous) as refusal:
        from_list(text)
    deck, die, *others = refusal.value.readings
    assert from_list(deck.meant)[0].deck.size == size
    assert [from_list(each.meant) for each in (die, *others)] == [None] * (1 + len(others))


@pytest.mark.parametrize(
    "text",
    [
        "Acorns 1-9\n2x Bells 1..12\n2 Fool",
        "Acorns: 1 to 9\nBells x2 (1–12)\nFool x2",
        "Acorns 1-9, 2x Bells 1-12, 2 Fool",
    ],
)
def test_a_suit_in_a_list_has_its_values(text):
    rules, _ = read(text)
    assert copies(rules) == {"Acorns": 1, "Bells": 2, "Fool": 2}
    assert rules.each("values") == ("1..9", "1..12", "")


def test_jokers_beside_suits_are_wild():
    rules, notes = read("Acorns 1-9\n2 Jokers")
    assert rules.each("wild") == (False, True)
    assert "Read as wild: 'Jokers'" in notes
