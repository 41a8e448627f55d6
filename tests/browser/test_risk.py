from playwright.sync_api import expect

from tabletop_odds import Risk, solve
from tabletop_odds.words.numbers import percent


def sees_conquest(screen, rules):
    screen.sees(f"in {percent(solve(rules).figures['conquest'])} of battles")


def test_a_designer_adds_a_commander_harmless_ties_and_a_fort_on_the_way(visit):
    screen = visit("/risk")
    screen.tick("More rules")
    screen.type("Attack die", "2d6+d8")
    screen.sees("Was a leader meant?")
    screen.press("d6 with one d8 leader")
    screen.sees(
        "in 72.0% of battles. Against the classic defence, always the most dice, it is 80.5%"
    )
    expect(screen.box("Attack die")).to_have_value("d6")
    expect(screen.box("Attack leader")).to_have_value("d8")

    screen.pick("Ties go to", "Nobody")
    rules = Risk(attack_leader="d8", ties="nobody")
    sees_conquest(screen, rules)

    screen.tick("Edit the territories")
    screen.page.get_by_role("button", name="Add territory").click()
    screen.page.keyboard.type("3")
    screen.box("Fort, territory 2").fill("+1")
    screen.box("Defence die, territory 2").fill("d4+d10")
    screen.press("d4 with one d10 leader")
    rules = rules.replace(
        defenders=[10, 3], fort=[0, 1], defend_die=["d6", "d4"], defend_leader=[None, "d10"]
    )
    sees_conquest(screen, rules)

    screen.press("Strategy", "tab")
    screen.slide("In territory", 1)
    screen.sees("One of the defender's dice is always the leader's d10.")
    screen.page.reload()
    screen.sees("a fort gives the highest defence die +1 in territory 2")
    sees_conquest(screen, rules)
