from playwright.sync_api import expect

DECK = "Deck\n24 Forest (M21) 274\n4x Ramp\nDraw x3\n29 Bear\n\nSideboard\n2 Duress"


def test_from_a_pasted_list_through_the_menus_to_the_copies_for_90_percent(visit):
    screen = visit("/cards")
    screen.tick("Paste a deck list")
    screen.box("Deck list").fill("24 Forest\n300 Bear")
    screen.press("Use this deck")
    screen.sees("from 0 to 200")
    expect(screen.box("Deck list")).to_have_value("24 Forest\n300 Bear")
    screen.box("Deck list").fill(DECK)
    screen.press("Use this deck")
    screen.sees("Left out as 'Sideboard', 2 cards: 'Duress'")
    assert screen.link["copies"] == ["24", "4", "3", "29"]

    screen.page.get_by_role("spinbutton", name="How many").fill("2")
    screen.press("And also…")
    screen.pick("Or of (2)", "Draw")
    screen.sees("at least 2 Forest and at least 1 of Ramp or Draw in 49.2% of opening hands")
    screen.page.reload()
    screen.press("Remove")
    screen.pick("Of", "Draw")
    screen.sees("You hold at least 1 Draw in 31.5%")  # 1 − C(57, 7) / C(60, 7)
    screen.press("How many copies for 90%?")
    screen.press("Use the copies for 90%")
    assert screen.link["copies"] == ["24", "4", "16", "16"]
    screen.hold("Turns", 5)
    screen.sees("By turn 5, you hold at least 1 Draw")
    screen.let_go()
    screen.press("Mulligans", "tab")
    screen.press("Allow one mulligan")
    screen.sees("Throw in a hand with 0 Draw")


def test_a_list_typed_for_dice_opens_as_cards_and_a_phone_uploads_one(visit):
    screen = visit("/dice-pool")
    screen.type("Type any dice", "3x Axe, 3x Bow")
    screen.press("for a die")
    screen.sees("Throw 1 die of “3x axe, 3x bow”")
    screen.type("Type any dice", "4x Zorua, 4x Zoroark")
    screen.press("Fill the deck to 60 cards")
    screen.sees("You hold at least 1 Zorua in 39.9%")  # 1 − C(56, 7) / C(60, 7)

    screen = visit("/", width=390, has_touch=True)
    screen.box("Type any dice").fill(DECK.replace("\n", " ").replace("Draw x3", "3 Draw"))
    screen.press("See the odds")
    screen.sees("Deal 7 from a deck of 60")
    screen.press("Rules")
    screen.sees("Left out as 'Sideboard'")
    screen.tick("Paste a deck list")
    screen.upload("deck.csv", b"Name;Count;Values\nRed;1;1..13\nBlue;3;1..13")
    screen.sees("Read 52 cards of 2 kinds")
    screen.press("Done")
    screen.press("Hands", "tab")
    screen.sees("78.98%")  # a pair in seven cards: 508027/643195
    assert screen.page.evaluate("document.documentElement.scrollWidth") <= 390
