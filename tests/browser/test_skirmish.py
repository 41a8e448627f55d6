from playwright.sync_api import expect

from tabletop_odds import Skirmish, solve
from tabletop_odds.words.numbers import percent

UNITS = b"Unit,Attackers,Defenders,Attack,Defence,Cost\nInfantry,3,5,5+,5+,3\nTank,1,0,4+,4+,6\n"


def test_a_designer_invents_a_tank_prices_it_and_buys_the_best_army(visit):
    screen = visit("/skirmish")
    screen.sees("The attacker wins 54% of battles")

    screen.slide("Defenders", 1)
    screen.press("Even it up: take 1 × Infantry from the defender")
    screen.sees("The attacker wins 54% of battles")

    screen.tick("Edit the table of units")
    screen.upload("units.csv", UNITS)
    screen.sees("3 × Infantry and 1 × Tank (15 points) against 5 × Infantry (15 points)")
    screen.box("Health, Tank").fill("2")
    screen.box("Attack, Tank").fill("3+")
    rules = Skirmish(
        units=["Infantry", "Tank"],
        attackers=[3, 1],
        defenders=[5, 0],
        attack=["2/6", "4/6"],
        defence=["2/6", "3/6"],
        health=[1, 2],
        cost=[3, 6],
    )
    screen.press("Balance", "tab")
    screen.sees(percent(solve(rules).figures["attacker_wins"]))

    screen.slide("Defenders", 1)
    screen.sees("against 6 × Infantry")

    screen.type("Cost, Tank", "12")
    screen.sees("Never worth buying: Tank")
    screen.sees("Tank: lower the cost from 12 to 6.")
    screen.sees("Infantry: raise the cost from 3 to")
    screen.press("Apply")
    screen.sees("Tank: keep the cost at 6.")
    expect(screen.box("Cost, Tank")).to_have_value("6")

    screen.press("Best play", "tab")
    screen.sees("The best defence for 24 points")
    screen.press("Apply")
    screen.sees("(24 points) against 6 × Infantry")
    screen.page.reload()
    screen.sees("(24 points) against 6 × Infantry")
    screen.sees("In use")
