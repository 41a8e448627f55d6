import io

from playwright.sync_api import expect
from pypdf import PdfReader

from scripts.harness import settle


def test_from_dice_typed_on_home_to_the_best_keep(visit):
    screen = visit("/")
    screen.box("Type any dice").fill("2d6r1")
    screen.press("See the odds")
    screen.sees("“Type any dice” takes")
    screen.press("2d6ro1 to reroll once")
    screen.sees("rerolled once on 1")
    screen.type("Type any dice", "10d10!>=6")
    screen.press("to count explosions as further successes")
    screen.sees("5.56")
    screen.type("Type any dice", "4d6 drop lowest")
    screen.sees("the score is the total of the highest 3 dice")
    assert (screen.link["count"], screen.link["score"]) == (["4"], ["highest(3)"])

    screen.box("Type any dice").fill("5d6")
    screen.pick("Score by", "Most of a kind")
    screen.type("Score needed, typed", "5")
    screen.box("Rerolls, typed").fill("2")
    screen.press("Rerolls", "tab")
    screen.sees("you score 5 or more in 4.6% of tries")  # five of a kind, as in OEIS A096256
    screen.type("Your throw", "3 3 6 3 1")
    screen.sees("Keep 3, 3, 3, and reroll 2 dice")
    screen.type("Type any dice", "5d")
    screen.type("Type any dice", "5d6+")
    expect(screen.page.get_by_role("alert").first).to_contain_text("5d6+")
    expect(screen.box("Type any dice")).to_have_value("5d6+")
    screen.pick("Preset", "Locked skulls")
    expect(screen.page.get_by_role("alert")).to_have_count(0)


def test_a_worked_question_and_own_faces_on_a_phone(visit):
    screen = visit("/", width=390)
    screen.press("What is advantage on a d20 worth?", "link")
    screen.sees("79.8% of throws")  # 1 − 0.45²
    screen.sees("Baseline: how many was 1")
    screen.page.go_back()
    settle(screen.page)
    screen.press("Dice pool", "link")
    screen.press("Rules")
    screen.tick("Edit faces and kinds")
    screen.box("Faces, Dice").fill("hit, hit, 2 hit, -")
    screen.press("Done")
    screen.press("Rerolls", "tab")
    screen.sees("the score is the number of “hit”")
    screen.page.reload()
    screen.sees("Throw 2 dice of “hit, hit, 2 hit, -”")
    assert screen.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_charts_of_a_sheet_are_picked_in_the_export_menu(visit):
    screen = visit("/dice-pool")
    screen.press("Export")
    screen.pick("Charts on the sheet", "At most")
    screen.page.get_by_text("What to export").click()  # closes the list
    _, sheet = screen.download("PDF")
    text = "".join(PdfReader(io.BytesIO(sheet)).pages[0].extract_text().split())
    assert ("Chanceofatmost" in text, "Chanceofexactly" in text) == (True, False)
    assert text.endswith("ExactoddsbyTabletopOdds.")  # the server is on this machine
