"""What the page and the aid say, and that their advice holds."""

from fractions import Fraction

import pytest

from solvers.skirmish import PRESETS
from solvers.skirmish.best_order import BestOrders
from tabletop_odds import Skirmish, solve
from tabletop_odds.files.design import Design
from tabletop_odds.games.skirmish import (
    aid,
    balance,
    balance_charts,
    best_play,
    charts,
    retreat,
    verdict,
    words,
)
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import rough
from tests.agreement import close

SPACE, ARCHERS = PRESETS["Space fleet on d10s"], PRESETS["Archers, pikes and cavalry"]
DUEL = Skirmish(units="Guard", attackers=1, defenders=1, attack="1/2", defence="1/2")


def solved(rules, **picks):
    return SolvedDesign(Design(rules), picks)


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (Skirmish(), "The attacker wins 54% of battles, and the defender 42%."),
        (Skirmish(rounds=2), "The attacker withdraws from 84% of battles."),
        (DUEL, "An even fight: each side wins 33% of battles."),
        (DUEL.replace(attack=0), "The defender wins 100% of battles, and the attacker 0%."),
        (DUEL.replace(attack=1, defence=1), "Both armies are destroyed in 100% of battles."),
        (
            DUEL.replace(attack=0, defence=0),
            "Nobody can hit, so the attacker withdraws before the first round.",
        ),
        (
            DUEL.replace(attack="6+", defence=0, shots=0, volley=1),
            "The attacker withdraws from 83% of battles, because nobody is left who can hit.",
        ),
    ],
)
def test_verdicts(rules, said):
    assert verdict.verdict(solved(rules)) == said


@pytest.mark.parametrize("rules", [SPACE, ARCHERS, Skirmish(defenders=[8, 0, 0])])
def test_an_offer_gives_the_chance_that_it_names(rules):
    offers = verdict.offers(solved(rules))
    assert len(offers) == 2
    for offer, side in zip(offers, ("attacker", "defender"), strict=True):
        figures = solve(rules.replace(**{offer.rule: offer.value})).figures
        assert offer.label.endswith(f"{side}, who then wins {rough(figures[f'{side}_wins'])}")
        assert abs(figures["attacker_wins"] - figures["defender_wins"]) < 0.3


def test_a_close_fight_gets_no_offer_and_a_withdrawal_gets_its_cause():
    assert verdict.offers(solved(Skirmish())) == []
    [offer] = verdict.offers(solved(Skirmish(rounds=2)))
    assert (offer.rule, offer.value) == ("rounds", None)


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (
            Skirmish(),
            "At an equal budget, every other unit loses to Infantry. "
            "Never worth buying: Tank, outclassed by Infantry in every matchup.",
        ),
        (
            ARCHERS,
            "The units form a cycle: "
            "Archers over Pikes, Pikes over Cavalry and Cavalry over Archers.",
        ),
        (
            Skirmish(attack="5+", defence="5+", cost=[3, 3, 25]),
            "The prices are fair: no unit clearly beats another. The budget is too small for Tank.",
        ),
    ],
)
def test_what_balance_says(rules, said):
    assert " ".join(balance.findings(balance.balance_of(solved(rules)))) == said


def test_the_heatmap_has_attackers_in_rows_and_marks_what_is_unspent():
    rules = Skirmish(budget=25, cost=[3, 5, 6])
    chart = balance_charts.matchups(solved(rules))
    fought = solve(rules.replace(attackers=[0, 0, 4], defenders=[0, 5, 0])).figures
    assert f"wins {rough(fought['attacker_wins'])}" in chart.traces[0]["text"][2][1]
    assert ["unspent" in each for each in chart.yaxis["ticktext"]] == [True, False, True]


def test_advice_on_a_cost_is_settled_once_it_is_taken():
    rules = Skirmish()
    tank = balance.break_evens(solved(rules))[1]
    assert balance.advice(rules, tank) == "Tank: lower the cost from 6 to 4."
    again = balance.break_evens(solved(tank.price.rules))[1]
    assert balance.advice(tank.price.rules, again) == "Tank: keep the cost at 4."
    against_tanks = balance.break_evens(solved(rules, yardstick="Tank"))
    assert balance.advice(rules, against_tanks[0]).startswith("Infantry: raise the cost from 3")


def test_the_bars_of_who_wins_are_all_the_battles():
    chart = charts.outcomes(solved(Skirmish(rounds=3)))
    figures = solve(Skirmish(rounds=3)).figures
    assert [sum(each["y"]) for each in chart.traces] == [
        close(figures[name]) for name in verdict.OUTCOMES
    ]


def test_a_chance_is_printed_as_the_roll_that_gives_it():
    assert aid.tables(solved(SPACE))[0].rows[3] == [
        "Dreadnought",
        "4",
        "5+",
        "5+",
        "health 2, volley of 1",
    ]
    assert words.die_of(Skirmish(attack="1/7")) is None
    assert words.roll(Fraction(1, 7), None) == "14%"


def test_the_aid_says_to_fight_just_where_a_duel_gains():
    """One against one at equal cost, the better shot gains and the worse loses."""
    for attack, advice in ("2/3", "Always fight on"), ("1/3", "Always leave"):
        assert retreat.table(solved(DUEL.replace(attack=attack))).rows == [["1", advice]]


def test_the_aid_and_the_map_agree_and_a_round_limit_withholds_the_advice():
    gains = retreat.chart(solved(Skirmish())).traces[0]["z"]  # [defenders left][attackers left]
    assert [gain > 0 for gain in (row[2] for row in gains)] == [True] * 2 + [False] * 4
    assert ["3", "Fight on against 1 to 2"] in aid.tables(solved(Skirmish()))[2].rows
    assert len(aid.tables(solved(Skirmish(rounds=3)))) == 2


def test_a_better_order_of_loss_is_named_beside_the_tables():
    rules = Skirmish(attack=["3/6", "2/6", "1/6"])
    found = BestOrders(rules, "attacker", 3).run()
    assert best_play.order_finding(found, "attacker").endswith("Tank → Artillery → Infantry.")
    last = best_play.orders_table(found, "attacker").rows[-1]
    assert last[0] == "Infantry → Artillery → Tank (the table's)"
