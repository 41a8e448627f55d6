"""Every title, verdict, offer and table, against the plain model's fractions."""

import re
from fractions import Fraction
from functools import cache
from math import sqrt

from hypothesis import example, given, settings

from solvers.pool import PRESETS, PoolSolution
from solvers.pool.showing import example_throw
from tabletop_odds import DicePool, solve
from tabletop_odds.games.pool import aid, one_more, rerolls, success_table, words
from tabletop_odds.words.numbers import amount, percent, rough
from tests.findings import highest, solved, titles_of
from tests.games.pool.examples import pools, whole_pools
from tests.games.pool.plain import Model, chance_of, goal_figures

few = settings(max_examples=settings.default.max_examples // 5)
PLAIN_DICE = 4  # the plain model is slow with more


@cache
def figures_of(rules):
    """None if what is given never holds."""
    if solve(rules).figures["given_chance"] == 0:
        return None
    if sum(rules.each("count")) <= PLAIN_DICE:
        return Model(rules).figures()
    return solve(rules, exact=True).figures


def scores_of(rules):
    """Keeps that tie can differ in their scores, so with rerolls these are the solver's."""
    if not rules.usable_rerolls:
        return dict(sorted(Model(rules).unaided_scores().items()))
    table = solve(rules, exact=True).tables["scores"]
    return dict(zip(table["score"], table["chance"], strict=True))


def number(text):
    return int(text.replace("−", "-").replace(",", ""))


def success_with(rules, count, need):
    return figures_of(rules.replace(count_1=count, need=need))["success"]


def in_units(rules, score):
    words = {"point": ("", ""), "damage": (" damage",) * 2}.get(
        rules.unit, (" success", " successes")
    )
    return amount(score) + words[amount(abs(score)) != "1"]


def bands_of(rules, scores):
    lows = [band.low for band in rules.named_results]
    ends = zip(rules.named_results, [*lows[1:], 10**15], strict=False)
    return {band.name: chance_of(scores, band.low, end - 1) for band, end in ends}


def assert_verdict(verdict, rules, scores):
    figures, need = figures_of(rules), in_units(rules, rules.need)
    chances = [figures["success"], figures["success_unaided"]][: 1 + bool(rules.usable_rerolls)]
    if len(scores) == 1:
        [score], chances = scores, []
        assert f"always {['no', 'yes'][score] if rules.is_yes_or_no else amount(score)}" in verdict
    elif rules.is_yes_or_no:
        chances = [scores[1], Model(rules).unaided_scores()[1]][: len(chances)]
        assert "the answer is yes in" in verdict.lower()
    elif bands := bands_of(rules, scores):
        chances = [*filter(None, [max(bands.values())])]
        assert [name for name in bands if name in verdict] == (highest(bands) if chances else [])
    elif figures["success"] == 0:
        assert f"{need} cannot be reached: the highest is {amount(max(scores))}" in verdict
        chances = []
    elif figures["success"] == 1:
        assert f"cannot fail: the lowest score is {amount(min(scores))}" in verdict
        chances = []
    else:
        assert f" {need} or more" in verdict
    chances += [figures["given_chance"]] if rules.given else []
    assert re.findall(r"[<>\d.]+%", verdict) == [*map(percent, chances)]
    if mean := goal_figures(scores, rules.goal)["expected_throws"]:
        assert re.search(f"takes {amount(mean)} .* reach {in_units(rules, rules.goal)}", verdict)
    else:
        assert ("never reached" in verdict) == bool(rules.goal)


def assert_throws(title, rules, scores):
    _, half, most = goal_figures(scores, rules.goal).values()
    if most is None:
        assert title is None
        return
    said = [*dict.fromkeys([most, half])]
    assert [*map(number, re.findall(r"\d[\d,]*", title))] == [most, rules.goal, 9, 10, *said[1:]]


def assert_offers(offers, rules):
    for offer in offers:
        changed = rules.replace(**{offer.rule: offer.value})
        if offer.rule == "need":
            success = figures_of(changed)["success"]
            assert 0 < success < 1
            asked = f"Ask for {in_units(rules, offer.value)}, which succeeds {rough(success)}"
            assert offer.label == ("Count a yes as a success" if rules.is_yes_or_no else asked)
        else:
            assert len(scores_of(rules)) == 1 < len(scores_of(changed))


def assert_tail(title, rules, scores, end):
    if rules.is_yes_or_no:
        assert title is None
    elif len(scores) == 1:
        assert title == f"The score is always {in_units(rules, *scores)}"
    else:
        said, score = re.match(r"(\S+) of scores are (\S+) ", title).groups()
        chance = chance_of(scores, **{end: number(score)})
        assert (said, 0 < chance < 1) == (rough(chance), True)


def assert_dice_needed(title, rules):
    if found := re.search(r"reaches (\d+)% with (\d+) .*: (\S+), up from (\S+) with (\d+)", title):
        level, need = Fraction(int(found[1]), 100), 1 if rules.is_yes_or_no else rules.need
        after, before = (success_with(rules, int(found[n]), need) for n in (2, 5))
        assert before < level <= after
        assert (found[3], found[4]) == (rough(after), rough(before))
    else:
        assert not re.search(r"\d", title)


def additions_to(rules):
    """The figures of each, by what a title calls it. None for one that cannot be worked out."""
    found = {}
    if rules.own_dice and rules.given:
        found["a free reroll"] = None
    elif rules.own_dice and rules.rerolls:
        found["one more reroll"] = rules.replace(rerolls=rules.rerolls + 1)
    elif rules.own_dice:
        free = {"reroll_most": None, "keeping": "free", "locked": "", "aim": "need"}
        found["a free reroll"] = rules.replace(rerolls=1, **free)
    for place, row in enumerate(rules.rows, 1):
        if row.role != "deck" or row.dice < row.die.weights.sum():
            name = f"one more {'card' if row.role == 'deck' else 'die'}"
            name += f" in {row.name.lower()}" if rules.rows[1:] else ""
            found[name] = rules.replace(**{f"count_{place}": row.dice + 1})
    return {name: each and figures_of(each) for name, each in found.items()}


def assert_one_more(title, rules):
    by_mean = rules.usable_rerolls and rules.aim == "mean"
    figure, say = ("mean", amount) if by_mean else ("success", percent)
    figure, say = ("mean", percent) if rules.is_yes_or_no else (figure, say)
    now, additions = figures_of(rules)[figure], additions_to(rules)
    then = {name: figures[figure] for name, figures in additions.items() if figures}
    if not then:
        assert title is None
        return
    title, _, left_out = title.partition(". ")
    assert {name for name in additions if name in left_out.lower()} == additions.keys() - then
    named = [name for name in then if name in title.lower()]
    if "next to nothing" in title:
        assert (named, {say(value) for value in then.values()}) == ([*then], {say(now)})
        return
    best, worst = max(then.values()), min(then.values())
    assert ("lowers" in title) == (best <= now or say(best) == say(now))
    extreme = say(worst if "lowers" in title else best)
    assert title.endswith(f"from {say(now)} to {extreme}")
    assert named == [name for name, value in then.items() if say(value) == extreme]


def assert_success_table(table, rules):
    for down, (count, *cells) in enumerate(table.rows[:2]):
        for across, (need, cell) in enumerate(zip(table.header[1:5], cells, strict=False), 1):
            chance = success_with(rules, int(count), 1 if need == "Yes" else number(need))
            assert (cell, (down, across) in table.marked) == (
                percent(chance, 0, 0),
                2 * chance >= 1,
            )


@few
@given(whole_pools(most_rerolls=2))
@example(DicePool(count=2, faces="d4", score="lowest", need=3))  # a further die only harms
@example(DicePool(count=1, faces="d10", score="count(>=7)", need=1))  # most throws score 0
@example(DicePool(count=3, faces="d3", role="fixed", score="total = 4", need=1, goal=2))
@example(DicePool(count=2, bands="Miss, Partial from 7, Hit from 10", given="lowest < 6", goal=9))
@example(DicePool(faces="hit, 3", role="deck", count=2, score="hit"))  # no score can vary
def test_every_finding_is_true(rules):
    design, scores, figures = solved(rules), scores_of(rules), figures_of(rules)
    titles, mean = titles_of(design), figures["mean"]
    spread = sqrt(sum(chance * (score - mean) ** 2 for score, chance in scores.items()))

    assert_verdict(words.verdict(design), rules, scores)
    assert_offers(words.offers(design), rules)
    if rules.is_yes_or_no:
        assert titles.pop("scores") == f"The answer is yes {percent(mean)} of the time"
    else:
        assert re.fullmatch(
            f".* {in_units(rules, mean)}, .* {amount(spread)}", titles.pop("scores")
        )
    assert_tail(titles.pop("at-least"), rules, scores, "low")
    assert_tail(titles.pop("at-most"), rules, scores, "high")
    assert_throws(titles.pop("throws"), rules, scores)
    assert_dice_needed(titles.pop("success-table"), rules)
    assert_one_more(titles.pop("one-more"), rules)
    assert not titles, "a chart's title is not checked"

    assert_success_table(success_table.table(design), rules)
    assert [(name, chance) for name, _, chance in aid.results(design).rows] == [
        (name, percent(chance)) for name, chance in bands_of(rules, scores).items()
    ]
    for row, (score, chance) in zip(aid.scores(design).rows, scores.items(), strict=True):
        chances = chance, chance_of(scores, low=score), chance_of(scores, high=score)
        expected = [amount(score), *(percent(each, 2) for each in chances)]
        assert row[:4] == ([["No", "Yes"][score], expected[1]] if rules.is_yes_or_no else expected)


@few
@given(pools(most_rerolls=2).filter(lambda rules: rules.usable_rerolls))
def test_the_crib_and_the_next_best_say_what_fractions_say(rules):
    """The fractions themselves are held to the plain model in `test_views.py`."""
    exact, design, throw = solve(rules, exact=True), solved(rules), example_throw(rules)
    assert aid.crib(design).rows == [
        [line.throw, percent(line.chance), line.keep]
        + (
            [percent(line.mean)]
            if rules.is_yes_or_no
            else [percent(line.success), amount(line.mean)]
        )
        for line in exact.view(PoolSolution.crib)
    ]
    options = [each.view(PoolSolution.advice, throw, 1) for each in (exact, design.result)]
    assert rerolls.next_best(rules, throw, options[0]) == rerolls.next_best(
        rules, throw, options[1]
    )


def test_a_reroll_that_is_too_large_is_not_left_out_in_silence():
    rules = DicePool(faces="d20", count=14, score="run", need=5)
    assert one_more.chart(solved(rules)).title.endswith("A free reroll could not be worked out")


def test_a_die_for_the_other_side_is_said_to_lower_success():
    rules = PRESETS["Attack against defence"].replace(role="fixed", score="0 - block", need=0)
    title = one_more.chart(solved(rules)).title
    assert title == "One more die in Defence lowers success from 29.6% to 19.8%"  # ⅔³ and ⅔⁴
