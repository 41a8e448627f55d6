from playwright.sync_api import expect

from solvers.retry import PRESETS
from tabletop_odds import RetryCost, solve
from tabletop_odds.words.numbers import percent


def finishing(rules):
    return f"gets everything done {percent(solve(rules).figures['finish_scenario'])} of the time"


def test_a_designer_plans_a_heist_in_their_own_words(visit):
    screen, heist = visit("/retry-cost?tab=scenario"), PRESETS["Heist"]
    screen.sees("Give at least one action some tasks")
    screen.press("Try one task of each action")
    screen.sees(finishing(RetryCost(needed=1)))
    screen.pick("Preset", "Heist")
    screen.sees("Safe is the bottleneck")

    screen.hold("Hack: tasks", 3)
    screen.sees("What to do this turn, with 3 × Hack")
    screen.let_go()
    screen.sees(finishing(heist.replace(needed_1=3)))
    screen.slide("Sneak: tasks left", -1)
    screen.slide("Hours owed from earlier turns", 1)
    screen.sees("with 3 × Hack, 1 × Safe and 2 × Sneak left and 1 hour owed")
    screen.click_point(0, 3, 6)
    screen.sees(finishing(heist.replace(needed_1=3, budget=3, turns=6)))

    screen.press("Actions", "tab")
    screen.tick("Your own words")
    screen.box("Word for one mishap").fill("*noise*")
    screen.box("Word for what is spent").click()
    screen.sees("each *noise* on a failure costs 2 hours")
    expect(screen.box("*noise* chance, Hack")).to_have_value("4/6")
    screen.upload("jobs.csv", b"Action,Success,*noise*,Complications\nBribe,3/6,1/6,0\n")
    expect(screen.box("*noise* chance, Bribe")).to_have_value("1/6")
    screen.page.reload()
    screen.sees("*noise* cost")
