"""Every title, verdict and table, against the plain model's fractions."""

import re
from fractions import Fraction

from hypothesis import example, given

from solvers.risk.solver import RiskSolution
from tabletop_odds import Risk, solve
from tabletop_odds.games.risk import aid, strategy_charts, words
from tabletop_odds.words.numbers import amount, counted, percent, rough
from tests.findings import solved, some, titles_of
from tests.games.risk.examples import RANDOM_RULES
from tests.games.risk.plain import NaiveRisk

DICE = ["one die", "two dice", "three dice", "four dice"]
COINS = Risk(
    attackers=3, defenders=3, attack_die=(0, 3, 3), defend_die=(1, 1, 4), defence="optimal"
)


def conquest(rules, **changes):
    rules = rules.replace(**changes)
    return NaiveRisk(rules).conquest(rules.attackers, rules.each("defenders")[0], 0)


def assert_advice(title, choices, most, spare):
    """Reads a heatmap's title as a player does."""
    advice, says_spare, _ = title.partition(": ")[2].partition(" (plus the spare di")
    advice = advice.removesuffix(", after the bonus")
    if advice.startswith("hold"):
        holding = sum(chance for chance, dice, _ in choices.values() if dice < most)
        assert advice == f"hold dice back against {rough(holding)} of attacks"
        return
    assert bool(says_spare) == bool(spare)
    dice, _, least = advice.partition("throw ")[2].partition(" against ")
    faces = [*map(int, re.findall(r"(?<!\d)-\d+|\d+", least))]
    for throw, (_, best, _) in choices.items():
        is_met = all(face >= low for face, low in zip(throw, faces, strict=False))
        assert (DICE[best - 1] == dice) == is_met


@some
@given(RANDOM_RULES)
@example(COINS)
@example(COINS.replace(ties="nobody", attack_die=(1,), attack_leader=(1, 1), defend_die=(1,)))
@example(COINS.replace(ties="nobody", attack_die=(1,), defenders=[1, 1], defend_die=["d2", (1,)]))
@example(COINS.replace(defenders=[1, 3], goal=1, defend_spare=1, ties="both"))
def test_every_finding_is_true(rules):
    design, naive = solved(rules), NaiveRisk(rules)
    titles, figures, start = titles_of(design), naive.figures(), words.opening(rules)
    chances = {each: conquest(rules, defence=each) for each in ("classic", "ratio", "optimal")}
    now, classic, best = (percent(chances[each]) for each in (rules.defence, "classic", "optimal"))

    said = re.findall(r"[<>\d.]+%", words.verdict(design))
    still = [percent(naive.standstill())] if naive.standstill() else []
    assert said == [*dict.fromkeys([now, classic]), *still]
    assert ("takes" in words.verdict(design)) == (rules.goal == 0)
    for name in ("conquest", "state-conquest"):
        assert titles.pop(name).endswith(f" {now} of the time")
    assert re.findall(r"[<>\d.]+%", titles.pop("defences")) == [*dict.fromkeys([classic, best])]
    for row, chance in zip(words.defences_table(design).rows, chances.values(), strict=True):
        given_away = chance - chances["optimal"]
        assert row[1] == percent(chance)
        assert row[4] == (amount(100 * given_away) if given_away > 1e-13 * chance else "nothing")

    lost, killed = counted(figures["attacker_loss"], "army"), amount(figures["defender_loss"])
    assert titles.pop("outcomes").endswith(f"the attacker {lost} and the defender {killed}")
    left = [counted(figures[f"{side}s_left"], side) for side in ("attacker", "defender")]
    assert titles.pop("survivors") == f"On average {left[0]} and {left[1]} survive"
    median = sum(chance >= Fraction(1, 2) for chance in naive.endings()[2].values())
    campaign = f"The median campaign takes {median} of {len(naive.armies)} territories"
    if rules.goal:
        campaign += f" (the last counts as taken with {rules.goal} or fewer left)"
    assert titles.pop("territories") == (campaign if rules.is_chain else None)

    for name in ("strategy", "state-strategy"):
        most = min(start[1], rules.max_defend_dice)
        assert_advice(titles.pop(name), naive.choices(*start), most, rules.defend_spare)
    ends = [
        NaiveRisk(rules.replace(defence="ratio", ratio=ratio)).choices(*start)
        for ratio in (Fraction(1, 10**9), 10 - Fraction(1, 10**9))
    ]
    flipping = sum(ends[0][throw][1] != ends[1][throw][1] for throw in ends[0])
    flips = titles.pop("ratio-flips")
    assert f" to {flipping} of {len(ends[0])} " in flips if flipping else flips is None

    needed = re.findall(r"takes (over )?(\d+)", titles.pop("attackers-needed"))
    for level, (over, count) in zip(("1/2", "4/5", "19/20"), needed, strict=True):
        if int(count) <= 12:  # the plain model is slow
            enough = [
                naive.conquest(int(count) - n, start[1], 0) >= Fraction(level) for n in (1, 0)
            ]
            assert enough == [False, not over]
    assert not titles, "a chart's title is not checked"

    card = aid.tables(design)[-1]
    for down, (defenders, *cells) in enumerate(card.rows):
        for across, (attackers, cell) in enumerate(zip(card.header[1:], cells, strict=True), 1):
            chance = naive.conquest(int(attackers), int(defenders), 0)
            assert (cell, (down, across) in card.marked) == (percent(chance, 0, 0), 2 * chance >= 1)


def test_an_even_exchange_favours_nobody_at_all():
    rules = Risk(attack_die=(0, 3), defend_die=(1, 2, 2), max_attack_dice=2, defence="classic")
    assert solve(rules).figures["loss_difference"] == 0


def test_with_an_attack_bonus_all_that_names_a_throw_says_that_it_counts_after_it():
    for bonus, says in (0, False), ([1, 0, 0], True):
        design = solved(Risk(attack_bonus=bonus))
        heatmap, flips = strategy_charts.opening_strategy(design), strategy_charts.flips(design)
        axes = [each["title"]["text"] for each in (heatmap.xaxis, heatmap.yaxis, flips.yaxis)]
        assert {"after the bonus" in each.replace("<br>", " ") for each in axes} == {says}
        assert ("highest die gets +1: add that" in aid.tables(design)[0].note) == says
    assert (1, 1) not in design.result.view(RiskSolution.strategy_at, 10, 10, 0).throws
