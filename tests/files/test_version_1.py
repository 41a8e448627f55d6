"""A design of version 1, or of no version, opens with the dice and numbers that it had."""

import io
import json
from fractions import Fraction
from urllib.parse import urlencode

import pytest

from solvers.dice.die import die_of
from solvers.games import GAMES
from tabletop_odds.files.links import query_of, read_query
from tabletop_odds.files.saved import read_design, write_design

# A game, a rule, its text in version 1, and what that meant, in version 2.
CHANGED = [
    ("dice-race", "dice", "d66", "d{1..66}"),
    ("dice-race", "dice", ["2W066+1", "d666"], ["2d{1..66}+1", "d{1..666}"]),
    ("dice-race", "dice", "70d2d66", "70d2kh4"),
    ("dice-race", "dice", "d6x+2", "d6*2"),
    ("board-race", "dice", "10d10!>=6", "10d10!!>=6"),
    ("risk", "attack_die", "{3d6!}=6", "{3d6!!}=6"),
    ("risk", "defend_die", "d{100, 1,000}", "d{0,1,100}"),
    ("risk", "attack_die", "2d6+d8", "(2d6+d8)"),
    ("risk", "defend_die", "d8 + W6", "(d8+d6)"),
    ("risk", "ratio", "1,125", "9/8"),
    ("retry-cost", "success", "30+ on d66", "37/66"),
    ("retry-cost", "success", "2+ on 3d10!>=6", "1/2"),
    ("skirmish", "cost", ["1,000", "1.000", "2,500"], [1, 1, 2.5]),
    ("dice-pool", "faces", "d66", "d{1..66}"),
    ("dice-pool", "faces", "W6", '"w6"'),
    ("dice-pool", "faces", "W6, W8", '"w6", "w8"'),
    ("dice-pool", "faces", "advantage", '"advantage"'),
    ("dice-pool", "faces", "4dFkh3", '4 "dfkh3"'),
    ("dice-pool", "faces", "3 dice", '3 "dice"'),
    ("dice-pool", "faces", "2 coins", '2 "coins"'),
    ("dice-pool", "faces", "100, 500, 1,000", "100, 500, 1, 0"),
]


@pytest.mark.parametrize(("slug", "rule", "stored", "meant"), CHANGED)
def test_text_keeps_its_meaning_in_rules_and_baselines(slug, rule, stored, meant):
    game, designs = GAMES[slug], []
    for version in ({}, {"v": 1}):
        query = urlencode(version | {rule: stored, f"base.{rule}": stored}, doseq=True)
        designs.append(read_query(game, query).design)
    for version in ({}, {"format": 1}):
        saved = version | {"game": slug, "rules": {rule: stored}, "baseline": {rule: stored}}
        designs.append(read_design(io.StringIO(json.dumps(saved))))
    designs.append(read_query(game, query_of(designs[0])).design)
    designs.append(read_design(io.StringIO(write_design(designs[0]))))
    assert {rules for each in designs for rules in (each.rules, each.baseline)} == {
        game.rules(**{rule: meant})
    }


def test_a_lost_plus_is_put_back_as_the_dice_of_version_1_need():
    opened = read_query(GAMES["risk"], "attack_die=d66ro<3kh+2")
    assert (opened.design.rules.attack_die, opened.problems) == ("d{1..66}ro<3+2", ())


def test_version_2_reads_the_same_text_anew():
    def opened(slug, query):
        return read_query(GAMES[slug], query).design.rules

    assert [die_of(opened("dice-race", f"v={v}&dice=d66").dice).total for v in "12"] == [66, 36]
    assert opened("retry-cost", "v=2&success=30%2B+on+d66").success == Fraction(2, 3)
    assert opened("dice-pool", "v=2&faces=advantage").faces == "2d20kh1"
    assert opened("dice-race", "v=1&dice=4d6+drop+lowest").dice == "4d6kh3"  # it was refused
