from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from solvers.risk.solver import RiskSolution
from tabletop_odds import Risk, solve
from tests.agreement import as_dict, assert_figures, assert_known, assert_table, close
from tests.games.risk.examples import battles
from tests.games.risk.plain import NaiveRisk

THREE, TWO = {"attackers": 3, "defenders": 2}, {"attackers": 2, "defenders": 2}
THIRTY, CLASSIC, OPTIMAL = (
    {"attackers": 30, "defenders": 30},
    {"defence": "classic"},
    {"defence": "optimal"},
)
KNOWN = [
    (THREE, {"attacker_loss": "2005/2592", "defender_loss": "2003/2592", "conquest": "0.642812"}),
    (THREE, {"variance_sum": "1.053197576", "difference_variance": "1.858538499"}),
    (TWO, {"attacker_loss": "371/324", "defender_loss": "205/324", "variance_sum": "1.112578113"}),
    (
        THREE | {"ratio": 0.1},
        {"attacker_loss": "1409/2592", "defender_loss": "1699/2592", "variance_sum": "0.755561688"},
    ),
    (
        TWO | {"ratio": 0.1},
        {"attacker_loss": "101/108", "defender_loss": "29/54", "variance_sum": "0.985168038"},
    ),
    (THREE | CLASSIC, {"conquest": "0.655954"}),
    (THREE | OPTIMAL, {"conquest": "0.639100"}),
    (CLASSIC, {"conquest": "0.567592872"}),
    (
        {},
        {
            "conquest": "0.456533968",
            "attackers_left": "1.985184054",
            "defenders_left": "2.290551685",
        },
    ),
    (OPTIMAL, {"conquest": "0.452924426"}),
    (THIRTY | CLASSIC, {"conquest": "0.676114"}),
    (THIRTY, {"conquest": "0.474974"}),
    (THIRTY | OPTIMAL, {"conquest": "0.472520"}),
    (CLASSIC | {"max_defend_dice": 3}, {"conquest": "0.190247583"}),
    (OPTIMAL | {"max_defend_dice": 3}, {"conquest": "0.086708513"}),
    ({"ties": "attacker"}, {"conquest": "0.956057344"}),
    (OPTIMAL | {"attack_die": "d8"}, {"conquest": "0.936036293"}),
    (OPTIMAL | {"defenders": 1000}, {"defenders_left": "990.902474389"}),
    (
        CLASSIC | {"attackers": 11, "defenders": 5, "retreat_at": 7},
        {"conquest": "0.507141119", "attackers_left": "8.042215189"},
    ),
    (
        CLASSIC | {"attackers": 4, "defenders": [3, 2, 1], "defend_die": ["d6", "d8", "d6"]},
        {
            "conquest": "0.065073490",
            "attackers_left": "0.894701799",
            "defenders_left": "3.286703103",
        },
    ),
    (OPTIMAL | {"attackers": 12, "defenders": [3, 2, 4]}, {"conquest": "0.615325108"}),
]
NEW_RULES = [  # conquest under the classic, ratio and optimal defences
    ({"attack_leader": "d8"}, "0.805183423 0.720349289 0.710180213"),
    ({"defend_leader": "d8"}, "0.314072992 0.169893362 0.159151270"),
    ({"ties": "nobody"}, "0.888495764 0.812204287 0.808351141"),
    ({"ties": "both"}, "0.831755794 0.758681894 0.753491023"),
    ({"defend_spare": 1}, "0.145425694 0.076327610 0.061513690"),
    ({"goal": 4}, "0.832485919 0.772390509 0.768036168"),
    (
        {"attackers": 20, "defenders": [4, 3, 5], "fort": [0, 1, 0]},
        "0.867742336 0.796912581 0.787295746",
    ),
]
KNOWN += [
    (rules | {"defence": defence}, {"conquest": conquest})
    for rules, known in NEW_RULES
    for defence, conquest in zip(Risk.defence.options, known.split(), strict=True)
]
LOSSES = [(2, 0), (1, 1), (0, 2), (0, 1), (1, 0)]


def one_die_against(rules):
    table = solve(rules).tables["strategy"]
    return set(table["throw"][table["dice"] == 1])


@pytest.mark.parametrize(("rules", "known"), KNOWN)
def test_known_values(rules, known):
    assert_known(Risk(**rules), **known)


@pytest.mark.parametrize(
    ("rules", "chances"),
    [
        (THREE, "1853/7776 1517/7776 439/3888 19/54 11/108"),
        (TWO, "34/81 55/216 67/648 37/216 11/216"),
        (THREE | CLASSIC, "2275/7776 2611/7776 2890/7776"),
        (THREE | CLASSIC | {"defend_bonus": [1, 0]}, "2740/7776 3176/7776 1860/7776"),
        (THREE | CLASSIC | {"defend_bonus": 1}, "3870/7776 2436/7776 1470/7776"),
        (THREE | CLASSIC | {"defend_bonus": [-1, 0]}, "1595/7776 2061/7776 4120/7776"),
    ],
)
def test_known_outcomes(rules, chances):
    assert_table(
        Risk(**rules), "outcomes", dict(zip(LOSSES, map(Fraction, chances.split()), strict=False))
    )


@pytest.mark.parametrize("armies", [THREE, TWO])
def test_known_strategies(armies):
    assert one_die_against(Risk(**armies)) == {(5, 4), (5, 5), (6, 4), (6, 5), (6, 6)}
    threes = {(high, second) for high in range(3, 7) for second in range(3, high + 1)}
    assert one_die_against(Risk(ratio=0.1, **armies)) == threes | {(2, 2), (6, 2)}


@given(battles())
def test_figures_and_tables_match_the_recursive_model(rules):
    naive, start = NaiveRisk(rules), (rules.attackers, rules.each("defenders")[0], 0)
    assert_figures(rules, naive.figures())
    assert_table(rules, "outcomes", naive.exchange(*start))
    ended, _, taken = naive.endings()
    assert_table(rules, "endings", ended)
    tables = solve(rules, exact=True).tables
    assert list(tables["territories"]["taken"]) == [taken[t] for t in range(len(naive.armies))]
    for attackers, defenders, conquest in tables["battles"].itertuples(index=False):
        assert conquest == naive.conquest(attackers, defenders, 0)
    expected = {}
    for throw, (chance, dice, worth) in naive.choices(*start).items():
        ranked = sorted(worth.values())
        expected[throw] = (chance, dice, ranked[-1] - ranked[-2] if len(ranked) > 1 else None)
    assert {row[0]: row[1:] for row in tables["strategy"].itertuples(index=False)} == expected
    for throw, _, dice, margin in solve(rules).tables["strategy"].itertuples(index=False):
        assert (dice, None if np.isnan(margin) else margin) == (
            expected[throw][1],
            close(expected[throw][2]),
        )


@settings(max_examples=settings.default.max_examples // 3)
@given(battles().filter(lambda rules: rules.defence != "classic"))
def test_floats_choose_and_tie_as_fractions_do_in_every_state(rules):
    naive, result = NaiveRisk(rules), solve(rules)
    for territory, armies in enumerate(naive.armies):
        attackers = range(rules.retreat_at + 1, rules.attackers + 1)
        for state in product(
            attackers, range(max(2, rules.fewest_defenders(territory)), armies + 1), [territory]
        ):
            found, choices = result.view(RiskSolution.strategy_at, *state), naive.choices(*state)
            for throw, dice, regrets in zip(found.throws, found.dice, found.regrets.T, strict=True):
                _, best, worth = choices[throw]
                assert dice == best
                assert list(regrets == 0) == [worth[each] == worth[best] for each in sorted(worth)]


@pytest.mark.parametrize(
    "rules", [Risk(attackers=200, defenders=3), Risk(attackers=2, defenders=1000)]
)
@pytest.mark.parametrize("house", [{}, {"defend_bonus": [1, 0], "ties": "attacker"}])
@pytest.mark.slow
def test_lopsided_battles_keep_their_strategy(rules, house):
    rules = rules.replace(defence="optimal", **house)
    naive = NaiveRisk(rules)
    for a in range(1, rules.attackers + 1):  # bottom up, to keep the recursion shallow
        for d in range(1, rules.defenders + 1):
            naive.conquest(a, d, 0)
    assert_figures(rules, {"conquest": naive.conquest(rules.attackers, rules.defenders, 0)})
    assert_figures(rules, dict(solve(rules, exact=True).figures))
    choices = naive.choices(rules.attackers, rules.defenders, 0)
    assert one_die_against(rules) == {throw for throw, choice in choices.items() if choice[1] == 1}
    assert 0 < solve(rules).figures["conquest"] < 1


@given(battles())
def test_the_rulebook_and_its_exceptions_give_back_the_strategy(rules):
    result, start = solve(rules), (rules.attackers, rules.each("defenders")[0], 0)
    book, table = (
        result.view(RiskSolution.rulebook, *start),
        result.view(RiskSolution.strategy_at, *start),
    )
    for throw, dice in zip(table.throws, table.dice, strict=True):
        met = (count for least, count in book.clauses if np.all(np.array(throw) >= least))
        assert dict(book.exceptions).get(throw, next(met, book.otherwise)) == dice


@given(battles())
def test_each_stretch_of_ratios_has_the_reply_that_solving_gives(rules):
    start = rules.attackers, rules.each("defenders")[0], 0
    for stretch in solve(rules).view(RiskSolution.stretches, *start)[::5]:
        for ratio in (
            (stretch.low * 99 + stretch.high) / 100,
            (stretch.low + stretch.high * 99) / 100,
        ):
            table = solve(rules.replace(defence="ratio", ratio=ratio)).tables["strategy"]
            assert as_dict(table[["throw", "dice"]], "dice")[stretch.throw,] == stretch.dice


def test_the_usual_rulebook_is_one_clause_and_the_cautious_one_is_not_monotone():
    usual, cautious = (
        solve(Risk(ratio=ratio)).view(RiskSolution.rulebook, 10, 10, 0) for ratio in (1, 0.1)
    )
    assert (usual.clauses, usual.otherwise, usual.exceptions) == ([((5, 4), 1)], 2, [])
    assert usual.non_monotone is None
    assert cautious.non_monotone == (((2, 2), 1), ((3, 2), 2))


def test_the_attackers_needed_are_the_fewest_that_reach_each_chance():
    needed = solve(Risk(defenders=6)).view(RiskSolution.needed, 40).attackers
    for level, fewest in zip((0.5, 0.8, 0.95), needed[:, -1].astype(int), strict=True):
        chances = [
            solve(Risk(attackers=n, defenders=6)).figures["conquest"] for n in (fewest - 1, fewest)
        ]
        assert chances[0] < level <= chances[1]


@pytest.mark.parametrize(("dice", "die"), [(3, "d20"), (5, "d8")])
def test_large_dice_work_at_30_v_30(dice, die):
    rules = Risk(
        max_attack_dice=dice, max_defend_dice=dice, attack_die=die, defend_die=die, **THIRTY
    )
    classic, ratio, optimal = (
        solve(rules.replace(defence=defence)).figures["conquest"]
        for defence in Risk.defence.options
    )
    assert 0 < optimal < min(classic, ratio)
